"""Points and marriages."""

from marias.games import Seat
from marias.games.voleny import VOLENY
from marias.learning.exercise import Exercise, Lesson, Situation
from marias.learning.notation import after, hands, moves, right, wrong
from marias.text.i18n import N_

_DEAL = Situation(
    VOLENY,
    hands(
        "lA lU l9 l8 bX b7 h9 aK aO hU a7 h7",
        "hA hK h8 bA b9 bO lX l7 a9 a8",
        "hX hO bK bU b8 lK lO aA aX aU",
    ),
    Seat(0),
    moves(
        "rotate 9, trumf l9, talon a7 h7, barva dobra, barva dobra, gameType normal,"
        "vys hra, vys no, vys no"
    ),
)

LESSON = Lesson(
    "points",
    N_("What you play for"),
    N_("Which cards count, and how to keep them."),
    (
        Exercise(
            after(_DEAL, "h9 hA hO, bA b8"),
            N_(
                "You play alone against the other two, for points. Each {A} and {X} in the tricks "
                "you take is worth 10, and other cards nothing. Anna will take this trick: what "
                "do you give her?"
            ),
            (
                right(
                    "b7",
                    N_(
                        "That cost you nothing. And with {bA} gone, your {bX} is the highest of its suit."
                    ),
                ),
                wrong(
                    "bX",
                    N_(
                        "Anna takes 20 points, and 10 of them were yours. Give a card that is worth nothing."
                    ),
                ),
            ),
        ),
    ),
)
