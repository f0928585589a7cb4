"""Choosing trumps, and laying the talon aside."""

from marias.games import Seat
from marias.games.voleny import VOLENY
from marias.learning.exercise import Exercise, Lesson, Situation
from marias.learning.notation import ANY_OTHER, after, hands, moves, right, wrong
from marias.text.i18n import N_

_LONG_SUIT = Situation(
    VOLENY,
    hands(
        "lA lX l9 l8 bK aA h9 lU bO bA b8 h7",
        "hK lO hU bX hO b9 a9 aU aX a7",
        "b7 aO hX aK h8 bU lK l7 hA a8",
    ),
    Seat(0),
    moves("rotate 9"),
)
_TWO_SUITS = Situation(
    VOLENY,
    hands(
        "bK bO b9 lK l9 l8 aA hU aO h9 b7 hX",
        "a9 a8 aK bA hK h8 hA h7 aU bU",
        "b8 aX a7 lU hO lO lX lA l7 bX",
    ),
    Seat(0),
    moves("rotate 9"),
)

LESSON = Lesson(
    "trumps",
    N_("Choosing trumps"),
    N_("How a deal begins."),
    (
        Exercise(
            _LONG_SUIT,
            N_(
                "The player left of the dealer is the forhont, who chooses trumps and becomes the "
                "declarer. That is you. You see 7 of your 12 cards: pick one of the suit that you "
                "have most of."
            ),
            (
                right(
                    "leaves",
                    N_(
                        "Four cards, with the two highest: {leaves} will take many tricks. Now you "
                        "get your other five cards."
                    ),
                ),
                wrong(
                    "aA",
                    N_(
                        "{aA} will probably take a trick anyway. As your only trump, it would "
                        "leave nearly all the others to the defenders. Count your cards of each "
                        "suit."
                    ),
                ),
                wrong(
                    "bells, hearts",
                    N_(
                        "{card} was the only card of its suit that you saw, so the defenders may "
                        "well hold most of the trumps. In another suit you saw four."
                    ),
                ),
            ),
            explains=("forhont",),
        ),
        Exercise(
            after(_LONG_SUIT, "trumf l8"),
            N_(
                "Now pick two cards to lay aside, face down: the talon. Aces, tens and the card "
                "you picked must stay. Get rid of a whole suit, so that you can trump it when it "
                "is led."
            ),
            (
                right(
                    "h7 h9",
                    N_(
                        "With no {hearts} left, you can trump {hA} or {hX} and take its points. "
                        "Anna and Karel say “good”: they let you play."
                    ),
                    then="barva dobra, barva dobra",
                ),
                wrong(
                    "bK, bO",
                    N_("That breaks up {bK} and {bO}, a marriage worth 20 points. Keep both."),
                ),
                wrong(
                    "leaves",
                    N_(
                        "You have laid a trump aside, and even a small one can take a trick. Keep "
                        "them all."
                    ),
                ),
                wrong(
                    "talon",
                    N_(
                        "You still hold one card with {hearts}. You would have to follow suit with "
                        "it, and could not trump. Lay both aside."
                    ),
                ),
            ),
            forbidden=(
                wrong(
                    ANY_OTHER,
                    N_(
                        "Aces and tens may not go to the talon, and neither may the card that you "
                        "picked. Look among your other small cards."
                    ),
                ),
            ),
            explains=("talon",),
        ),
        Exercise(
            _TWO_SUITS,
            N_(
                "A new deal, and you choose again. This time two suits are equally long. Which "
                "makes the better trumps?"
            ),
            (
                right(
                    "bells",
                    N_(
                        "Yes: in trumps, your marriage is worth 40 points and not 20. If you like "
                        "no suit, a real game also lets you pick blind, from the five cards that "
                        "you have not seen."
                    ),
                ),
                wrong(
                    "leaves",
                    N_(
                        "That leaves {bK} and {bO} at 20 points. What would they be worth as "
                        "trumps?"
                    ),
                ),
                wrong(
                    "aA",
                    N_(
                        "One trump is too few, even if it is the ace. Choose between your two "
                        "suits of three cards."
                    ),
                ),
            ),
        ),
    ),
)
