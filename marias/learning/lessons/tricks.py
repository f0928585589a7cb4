"""Tricks and their duties. In each exercise the rules leave one card."""

from marias.games import Seat
from marias.games.voleny import VOLENY
from marias.learning.exercise import Exercise, Lesson, Situation
from marias.learning.notation import ANY_OTHER, after, hands, moves, right, wrong
from marias.text.i18n import N_

_DEAL = Situation(
    VOLENY,
    hands(
        "lA lX lK lU l9 bA bX hK aA a9 a8 a7",
        "b8 hX hU h8 h7 l8 aX aK aU aO",
        "hA hO h9 bK bO bU b9 b7 lO l7",
    ),
    Seat(1),
    moves(
        "rotate 9, trumf l9, talon a8 a7, barva dobra, barva dobra, gameType normal, vys no, vys "
        "hra, vys no"
    ),
)

LESSON = Lesson(
    "tricks",
    N_("Your first cards"),
    N_("Which card you may play, and which one wins."),
    (
        Exercise(
            _DEAL,
            N_(
                "You play with Anna and Karel, and each of you holds ten cards. Every card belongs "
                "to one of four suits: {hearts} (hearts), {bells} (bells), {acorns} (acorns) or "
                "{leaves} (leaves)."
            ),
            explains=("suit",),
        ),
        Exercise(
            after(_DEAL, "bA"),
            N_(
                "Everyone plays one card, and the three make a trick. Karel leads, which means "
                "that he plays first: {bA}. You must follow suit, so pick a card of the same suit."
            ),
            (
                right(
                    "b8",
                    N_(
                        "The highest card of the suit takes the trick, and that is Karel's ace, "
                        "{bA}. Whoever takes a trick leads to the next."
                    ),
                    then="b7",
                ),
            ),
            forbidden=(
                wrong(
                    ANY_OTHER,
                    N_("{card} is of another suit. Look for your card with {bells}, like Karel's."),
                ),
            ),
            explains=("trick", "lead", "follow"),
        ),
        Exercise(
            after(_DEAL, "bA b8 b7"),
            N_(
                "Each suit has eight cards. From high to low they are the ace {hA}, the ten {hX}, "
                "the king {hK}, the upper knave {hO}, the lower knave {hU}, and then {h9}, {h8} "
                "and {h7}."
            ),
        ),
        Exercise(
            after(_DEAL, "bA b8 b7, hK"),
            N_(
                "There is a second duty: if you can beat the best card in the trick, you must. "
                "Karel leads {hK}. Follow suit with a higher card."
            ),
            (
                right(
                    "hX",
                    N_(
                        "Yes, the ten is the second highest card. But the same duty binds Anna, "
                        "and her {hA} takes the trick."
                    ),
                    then="hA",
                ),
            ),
            forbidden=(
                wrong(
                    "hearts",
                    N_(
                        "{card} is the right suit, but lower than {hK}. Only the ace and the ten "
                        "are higher than the king, and you hold one of them."
                    ),
                ),
                wrong(
                    ANY_OTHER,
                    N_("{card} does not follow suit. Play {hearts}, and higher than {hK}."),
                ),
            ),
        ),
        Exercise(
            after(_DEAL, "bA b8 b7, hK hX hA, bU bX"),
            N_(
                "One suit beats all the others: the trumps. This time it is {leaves}. You have no "
                "{bells} left, and whoever cannot follow suit must play a trump."
            ),
            (
                right(
                    "l8",
                    N_(
                        "Even a small trump beats {bX}, so the trick is yours. Remember: follow "
                        "suit, or else trump, and beat the best card if you can. With neither the "
                        "suit nor a trump, play any card."
                    ),
                ),
            ),
            forbidden=(
                wrong(
                    ANY_OTHER,
                    N_(
                        "{card} is not a trump. You hold a card with {leaves}, so you must play it."
                    ),
                ),
            ),
            explains=("trump",),
        ),
    ),
)
