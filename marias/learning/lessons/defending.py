"""Defending and smearing."""

from marias.games import Seat
from marias.games.voleny import VOLENY
from marias.learning.exercise import Exercise, Lesson, Situation
from marias.learning.notation import hands, moves, right, wrong
from marias.text.i18n import N_

_UNDER_THE_ACE = Situation(
    VOLENY,
    hands(
        "b9 l8 b7 a8 hO aK bA hU hA a7 lK aA",
        "aO lO lU l7 lA h7 b8 aU h9 bX",
        "a9 bO bK h8 aX bU hX lX hK l9",
    ),
    Seat(2),
    moves(
        "rotate 9, trumf b9, talon l8 lK, barva dobra, barva dobra, gameType normal, vys no, vys "
        "hra, vys no, aA aU"
    ),
)
_PARTNERS_ACE = Situation(
    VOLENY,
    hands(
        "bK aO bO l9 h7 h8 hA lU h9 b8 lO hU",
        "bA aX aU a9 lX bU l8 hO hK a8",
        "hX aK lA b9 bX aA b7 a7 lK l7",
    ),
    Seat(1),
    moves(
        "rotate 9, trumf bO, talon h7 aO, barva dobra, barva dobra, gameType normal, vys hra, vys "
        "no, vys no, hA hO hX, h8 hK b7, lA l9"
    ),
)
_ENDING = Situation(
    VOLENY,
    hands(
        "b9 h9 b8 bX h7 l8 l9 aO lX bA lO bU",
        "hO aK a7 a8 b7 aA hX hU hA l7",
        "h8 a9 bK bO aU hK lU lK lA aX",
    ),
    Seat(2),
    moves(
        "rotate 9, trumf b8, talon h7 h9, barva dobra, barva dobra, gameType normal, vys no, vys "
        "hra, vys no, b8 b7 bO, lA l8 l7, h8 b9 hU, bX a7 bK, lX a8 lK, lO hO lU, l9 hX a9, aO aA"
    ),
)

LESSON = Lesson(
    "defending",
    N_("Two against one"),
    N_("How the defenders help each other."),
    (
        Exercise(
            _UNDER_THE_ACE,
            N_(
                "Now Anna is the declarer. You defend with Karel: he is your partner, and your "
                "points count together. Before you play, always look at who is taking the trick."
            ),
            (
                right("a9", N_("The trick is the declarer's, so she gets nothing from you.")),
                wrong(
                    "aX",
                    N_(
                        "Anna's ace takes the trick, and your ten with it. Give the declarer a "
                        "card that is worth nothing."
                    ),
                ),
            ),
        ),
        Exercise(
            _PARTNERS_ACE,
            N_(
                "In this deal Karel is the declarer, and your partner Anna is taking the trick. "
                "Points that you add to it are safe. That is smearing: try it."
            ),
            (
                right(
                    "lX",
                    N_(
                        "That makes 20 points for your side. A ten that stays in your hand may be "
                        "trumped later."
                    ),
                ),
                wrong(
                    "l8",
                    N_(
                        "Your side gets only 10 points, and Karel may trump your {lX} later. Bring "
                        "it home now, while it is safe."
                    ),
                ),
            ),
            explains=("smear",),
        ),
        Exercise(
            _ENDING,
            N_(
                "Now decide by yourself. Anna is the declarer, three tricks are left, and it is "
                "close. Which card wins the deal?"
            ),
            (
                right(
                    "aX",
                    N_(
                        "You smeared just in time, because Anna had only trumps left. Your side "
                        "wins by 70 points to 60."
                    ),
                    then="aK aU bU, bA hA hK",
                ),
                wrong(
                    "aU",
                    N_(
                        "That was Karel's trick, and your last chance to smear. Anna trumped your "
                        "ten, and your side loses by 60 to 70."
                    ),
                    then="aK aX bU, bA hA hK",
                ),
            ),
        ),
    ),
)
