"""Points and marriages, as the declarer."""

from marias.games import Seat
from marias.games.voleny import VOLENY
from marias.learning.exercise import Exercise, Lesson, Situation
from marias.learning.notation import ANY_OTHER, after, hands, moves, right, wrong
from marias.text.i18n import N_

_DEAL = Situation(
    VOLENY,
    hands(
        "lK lU aU aK l9 hO bK hX bA lX aO b8",
        "hK l7 lO aX hU a9 h7 lA hA bU",
        "h9 a7 aA b9 h8 bX bO b7 l8 a8",
    ),
    Seat(0),
    moves(
        "rotate 9, trumf l9, talon b8 aU, barva dobra, barva dobra, gameType normal, vys hra, vys "
        "no, vys no, lK lA l8"
    ),
)
_ENDING = Situation(
    VOLENY,
    hands(
        "h7 a7 b7 lO aX bO l9 l7 aO h9 b9 aK",
        "l8 hK lK bX lX a9 bA lU a8 hA",
        "aA lA hU h8 b8 hX hO aU bU bK",
    ),
    Seat(0),
    moves(
        "rotate 9, trumf aX, talon h7 h9, barva dobra, barva dobra, gameType normal, vys hra, vys "
        "no, vys no, aO a8 aA, b8 b9 bX, bA bK b7, l8 lA l7, h8 aK hK, bO a9 bU, lX aU l9, hU aX "
        "hA"
    ),
)

LESSON = Lesson(
    "points",
    N_("What you play for"),
    N_("Which cards count, and how to keep them."),
    (
        Exercise(
            _DEAL,
            N_(
                "A deal is ten tricks. One player, the declarer, plays alone against two "
                "defenders, and the side with more points wins. Now you are the declarer."
            ),
            explains=("declarer", "defender", "points"),
        ),
        Exercise(
            after(_DEAL, "hA h8"),
            N_(
                "Each ace and ten in the tricks you take is worth 10 points, and other cards "
                "nothing. You cannot beat Anna's {hA}. Which card do you give her?"
            ),
            (
                right(
                    "hO",
                    N_(
                        "That cost you nothing. And with {hA} gone, your {hX} is the highest card "
                        "of its suit."
                    ),
                ),
                wrong(
                    "hX",
                    N_(
                        "Anna takes 20 points, and 10 of them were yours. Give her a card that is "
                        "worth nothing."
                    ),
                ),
            ),
        ),
        Exercise(
            after(_DEAL, "hA h8 hO, a9 aA"),
            N_(
                "The king and upper knave of one suit in one hand are a marriage, like your {aK} "
                "and {aO}. It is worth 20 points, or 40 in trumps, once you play either card. Play "
                "one now."
            ),
            (
                right(
                    "acorns",
                    N_(
                        "The 20 points are yours, although Karel takes the trick. You need not say "
                        "anything: a marriage is announced for you."
                    ),
                ),
            ),
            forbidden=(
                wrong(
                    ANY_OTHER,
                    N_(
                        "{card} does not follow suit. Anna has led {acorns}, and your marriage is "
                        "in that very suit."
                    ),
                ),
            ),
            explains=("marriage",),
        ),
        Exercise(
            _ENDING,
            N_(
                "The last trick is worth 10 points too. With a marriage of 40 you have 60 points "
                "against 50, and {a7} is the only trump left. Which card do you lead, so that the "
                "last trick is yours?"
            ),
            (
                right(
                    "lO",
                    N_(
                        "You gave one trick away and kept the trump for the last. You win by 70 "
                        "points to 60."
                    ),
                    then="lK hX, lU hO a7",
                ),
                wrong(
                    "a7",
                    N_(
                        "Your trump took a trick with no points in it. Anna took the last one, and "
                        "you lose by 60 to 70. Keep the trump for the end."
                    ),
                    then="lU hO, lO lK hX",
                ),
            ),
        ),
    ),
)
