"""Betl and durch."""

from marias.games import Seat
from marias.games.voleny import VOLENY
from marias.learning.exercise import Exercise, Lesson, Situation
from marias.learning.notation import after, hands, moves, right, wrong
from marias.text.i18n import N_

_LOW = Situation(
    VOLENY,
    hands(
        "l9 lA lX lK lO bA hA aK bK hK aU hO",
        "l7 l8 b7 b8 a7 a8 h7 h8 h9 hU",
        "bX aO a9 bO b9 bU aA hX lU aX",
    ),
    Seat(1),
    moves("rotate 9, trumf l9, talon aK bK"),
)
_DUCKING = Situation(
    VOLENY,
    hands(
        "lA lK lO bA hA h7 h9 a9 aO hU aK bK",
        "l7 l8 l9 lX b7 b8 b9 bX a7 hK",
        "aA a8 aX aU bO bU lU h8 hX hO",
    ),
    Seat(1),
    moves(
        "rotate 9, trumf lO, talon aK bK, barva spatna, talon aK bK, betlType betl, barva dobra, "
        "barva dobra, vys no, vys no, a7 aA a9, a8 aO"
    ),
)
_MIXED = Situation(
    VOLENY,
    hands(
        "l9 lA lX lK lO bA hA aK hO h9 a9 h8",
        "l7 l8 b7 b8 bK aA aO hX hU hK",
        "bX aX a7 bO b9 bU aU h7 lU a8",
    ),
    Seat(1),
    moves("rotate 9, trumf l9, talon aK hO"),
)
_HIGH = Situation(
    VOLENY,
    hands(
        "lA lK lO lU bA bK aA bO hA hK h7 a8",
        "hO l9 hX bX hU b9 aX aO aU a7",
        "b8 aK h9 l7 h8 bU lX l8 b7 a9",
    ),
    Seat(0),
    moves("rotate 9, barva spatna, talon h7 a8"),
)
_DRAWING = Situation(
    VOLENY,
    hands(
        "lA lK lO lU l7 bA aA bK hA hK h7 a8",
        "hO l9 hX bX hU b9 aX aO aU a7",
        "b8 aK h9 bO h8 bU lX l8 b7 a9",
    ),
    Seat(0),
    moves(
        "rotate 9, barva spatna, talon h7 a8, betlType durch, vys no, vys no, bA b9 b7, bK bX b8, "
        "aA a7 a9, hA hX h8, hK hU h9"
    ),
)

LESSON = Lesson(
    "higher",
    N_("All or nothing"),
    N_("Two contracts without trumps or points."),
    (
        Exercise(
            _LOW,
            N_(
                "A betl is the promise to take no trick, for 5. A durch is the promise to take "
                "every trick, for 10. Both have no trumps or points, and the ten ranks lower, "
                "between {hU} and {h9}."
            ),
            explains=("betl", "durch"),
        ),
        Exercise(
            _LOW,
            N_(
                "Karel has picked trumps, and asks “Is the colour good?”, which means “May I play "
                "with trumps?”. Say “bad”, and you become the declarer of a betl or durch. What do "
                "you say?"
            ),
            (
                right(
                    "spatna",
                    N_(
                        "With the two lowest cards of every suit, you can stay under whatever is "
                        "led. As the new declarer, you get Karel's talon."
                    ),
                ),
                wrong(
                    "dobra",
                    N_(
                        "As a defender you would take nothing with these cards, and pay. But "
                        "taking nothing is just what a betl asks for."
                    ),
                ),
            ),
        ),
        Exercise(
            after(_LOW, "barva spatna"),
            N_(
                "Now lay any two cards aside. The duty to beat still holds, so a high card can "
                "force you to take a trick. Which two are the most dangerous?"
            ),
            (
                right(
                    "aK bK",
                    N_(
                        "Both high cards are gone. {hU} is safe enough, with three lower cards of "
                        "its suit beside it. You announce a betl."
                    ),
                    then="betlType betl",
                ),
                wrong(
                    "aK",
                    N_(
                        "You still hold {bK}. When {bells} are led, you may have to beat the "
                        "others with it, and one trick loses a betl."
                    ),
                ),
                wrong(
                    "talon",
                    N_(
                        "You still hold {aK}. When {acorns} are led, you may have to beat the "
                        "others with it, and one trick loses a betl."
                    ),
                ),
            ),
        ),
        Exercise(
            _DUCKING,
            N_(
                "Here is another betl of yours, in its second trick. You have no {acorns} left, "
                "and there are no trumps, so you may play any card. Which one do you get rid of?"
            ),
            (
                right(
                    "hK",
                    N_(
                        "A card of another suit never takes the trick. Your only high card is "
                        "gone, and now you can stay under every lead."
                    ),
                ),
                wrong(
                    "put",
                    N_(
                        "{card} was no danger. You kept {hK}, so Karel led a small card of that "
                        "suit, and you had to take the trick."
                    ),
                    then="h7 hK h8",
                ),
            ),
        ),
        Exercise(
            _MIXED,
            N_("A new deal, and Karel asks again. You hold four very low cards. Good or bad?"),
            (
                right(
                    "dobra",
                    N_(
                        "Right. Most hands are too high for a betl and too low for a durch, so "
                        "“good” is the usual answer."
                    ),
                ),
                wrong(
                    "spatna",
                    N_(
                        "You have no low card in {hearts} or {acorns}, and can lay only two cards "
                        "aside. The defenders would soon make you take a trick."
                    ),
                ),
            ),
        ),
        Exercise(
            _HIGH,
            N_(
                "The forhont may play without trumps too, and with these cards you have chosen to. "
                "You will lead to the first trick. Betl or durch?"
            ),
            (
                right(
                    "durch",
                    N_(
                        "You hold each suit from the ace down, and there are no trumps to stop "
                        "you. All ten tricks are yours."
                    ),
                ),
                wrong(
                    "betl",
                    N_(
                        "Nobody can beat any of your cards, so the very first trick is yours, and "
                        "the betl is lost."
                    ),
                    then="barva dobra, barva dobra, vys no, vys no, lU l9 l7",
                ),
            ),
        ),
        Exercise(
            _DRAWING,
            N_(
                "In this durch you have taken five tricks, and only {leaves} are left in your "
                "hand. The defenders may still hold three of them. Which card do you lead?"
            ),
            (
                wrong(
                    "l7",
                    N_(
                        "Any card of the suit beats {l7}, and one lost trick loses a durch. Play "
                        "the high cards first."
                    ),
                    then="l9 lX",
                ),
                right(
                    "leaves",
                    N_(
                        "The defenders must follow suit, so your high cards draw theirs out. In "
                        "the end even {l7} takes a trick."
                    ),
                ),
            ),
        ),
    ),
)
