"""When to promise a sedma, and how to bring it home."""

from marias.games import Seat
from marias.games.voleny import VOLENY
from marias.learning.exercise import Exercise, Lesson, Situation
from marias.learning.notation import after, hands, moves, right, wrong
from marias.text.i18n import N_

_TO_THE_CONTRACT = moves("rotate 9, trumf l9, talon a7 h7, barva dobra, barva dobra")
_LONG = Situation(
    VOLENY,
    hands(
        "l9 lA lX lU l7 l8 bA a7 h7 b9 aA hA",
        "hO lO hX bX hU b8 a8 aX a9 bO",
        "b7 aU h9 aO h8 bU lK aK hK bK",
    ),
    Seat(0),
    _TO_THE_CONTRACT,
)
_SHORT = Situation(
    VOLENY,
    hands(
        "l9 lU l7 bA bX aK aA a7 h7 aX hA hX",
        "hK lK hU bU hO b9 a9 aO aU bK",
        "b8 l8 h9 lX h8 bO lA lO b7 a8",
    ),
    Seat(0),
    _TO_THE_CONTRACT,
)
_ENDING = Situation(
    VOLENY,
    hands(
        "aU a7 lA l8 lU l7 b8 b7 bU h7 lO aA",
        "hA h8 hK bO bX hX a8 aO bK aX",
        "aK b9 lX bA lK hU a9 hO h9 l9",
    ),
    Seat(0),
    moves(
        "rotate 9, trumf l8, talon b7 b8, barva dobra, barva dobra, gameType sedma, vys no, vys "
        "no, lA hK l9, aA a8 a9, a7 aX aK, hX h9 h7, h8 hU l8, aU aO lK, hO lU hA"
    ),
)

LESSON = Lesson(
    "sedma",
    N_("The smallest trump"),
    N_("A promise about the last trick."),
    (
        Exercise(
            _LONG,
            N_(
                "A sedma is a hra with one more promise: to take the last trick with the smallest "
                "trump, here {l7}. It pays 2 more. It works if your trumps outlast the defenders'. "
                "What do you play?"
            ),
            (
                right(
                    "sedma",
                    N_(
                        "You hold six trumps, and the defenders only two. Theirs will be gone long "
                        "before the last trick."
                    ),
                ),
                wrong(
                    "normal",
                    N_(
                        "That is safe, but it earns little. Count the trumps: there are eight, and "
                        "you hold six."
                    ),
                ),
            ),
            explains=("sedma",),
        ),
        Exercise(
            _SHORT,
            N_(
                "A new deal. You hold {l7} again, and many aces and tens. What do you play this "
                "time?"
            ),
            (
                right(
                    "normal",
                    N_(
                        "Right: three trumps against five will not last to the end. A sedma wants "
                        "about five."
                    ),
                ),
                wrong(
                    "sedma",
                    N_(
                        "You have three trumps, and the defenders five. They would double the "
                        "sedma and keep a higher trump for the last trick."
                    ),
                ),
            ),
        ),
        Exercise(
            _ENDING,
            N_(
                "You have promised a sedma, and three tricks are left. The defenders still hold "
                "one trump, {lX}. How do you get it out of the way?"
            ),
            (
                right(
                    "lO",
                    N_(
                        "Karel had to follow suit with his last trump, and {l7} came home. Each "
                        "promise is paid by itself: you lose the hra for 1, and win the sedma for "
                        "2."
                    ),
                    then="bO lX, bA bU bK, b9 l7 bX",
                ),
                wrong(
                    "bU",
                    N_(
                        "Karel made you use up {lO}, and kept {lX} to beat {l7}. Lead a trump "
                        "yourself, so that he must play his."
                    ),
                    then="bX bA, b9 lO bO, l7 bK lX",
                ),
            ),
            forbidden=(
                wrong(
                    "l7",
                    N_(
                        "You have promised {l7} for the last trick, so you must keep it while you "
                        "have any other card to play."
                    ),
                ),
            ),
        ),
        Exercise(
            after(_ENDING, "lO bO lX, bA bU bK, b9 l7 bX"),
            N_(
                "A defender who holds the smallest trump may make the same promise, as a sedma "
                "proti. It is rare, because the declarer usually has the most trumps."
            ),
            explains=("proti",),
        ),
    ),
)
