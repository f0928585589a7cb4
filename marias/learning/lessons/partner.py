"""The hidden partner of křížový, and the way into a real game."""

from marias.games import Seat
from marias.games.krizovy import KRIZOVY
from marias.learning.exercise import Exercise, Lesson, Situation
from marias.learning.notation import after, hands, moves, right, wrong
from marias.text.i18n import N_

_CALLING = Situation(
    KRIZOVY,
    hands(
        "lK lO b8 aA hU aX lX l9",
        "h9 b7 hX a7 bA aO bO hK",
        "aK hA h7 a8 a9 b9 bK aU",
        "lA hO h8 l7 bX bU lU l8",
    ),
    Seat(0),
    moves("rotate 9, trumf lO"),
)
_TO_THE_LAST_SEAT = moves(
    "rotate 9, trumf l9, call eso, pass, pass, pass, pass, vys no, vys hra, vys no, vys no, vys "
    "hra, vys no, vys no, vys no, bA b7 b9"
)
_CALLED = Situation(
    KRIZOVY,
    hands(
        "l9 lX lU bA hK a7 aO aU",
        "lK lO b7 h9 l7 aX bO bK",
        "b9 hO hA bU aA h7 a8 hX",
        "lA l8 bX b8 aK a9 hU h8",
    ),
    Seat(3),
    _TO_THE_LAST_SEAT,
)
_NOT_CALLED = Situation(
    KRIZOVY,
    hands(
        "l9 lX lU bA hX a7 aU h9",
        "lK lO b7 hK aX bO bK hO",
        "b9 lA hA bU aO h7 a8 aA",
        "l7 l8 bX b8 aK a9 hU h8",
    ),
    Seat(3),
    _TO_THE_LAST_SEAT,
)

LESSON = Lesson(
    "partner",
    N_("The hidden partner"),
    N_("Křížový, for four players."),
    (
        Exercise(
            _CALLING,
            N_(
                "Křížový, “cross” Mariáš, is for two against two. You have picked {leaves} as "
                "trumps, and now you call a trump: whoever holds the called card is your secret "
                "partner. Which brings the most help?"
            ),
            (
                right(
                    "eso",
                    N_(
                        "The highest trump is a sure trick, and now it is on your side. You will "
                        "learn who holds it only when it is played, or when its holder doubles."
                    ),
                ),
                wrong(
                    "kral, svrsek",
                    N_(
                        "You hold that card yourself, so you would play alone against three. Call "
                        "one that you lack."
                    ),
                ),
                wrong(
                    "call",
                    N_(
                        "That may find you a partner, but the highest trump may then be against "
                        "you. Call the best one that you lack."
                    ),
                ),
            ),
            explains=("call",),
        ),
        Exercise(
            _CALLED,
            N_(
                "Now Anna is the declarer, and she has called {lA}. Look at your hand to see whose "
                "side you are on. Her {bA} is taking this trick: what do you add?"
            ),
            (
                right(
                    "bX",
                    N_(
                        "You hold the called card, so Anna is your partner, and you smear. From "
                        "that, the others can guess your secret."
                    ),
                ),
                wrong(
                    "b8",
                    N_(
                        "You hold {lA}, so Anna is your partner, though she does not know it yet. "
                        "Her trick was a safe place for your ten."
                    ),
                ),
            ),
        ),
        Exercise(
            _NOT_CALLED,
            N_(
                "The same trick in another deal, and again Anna has called {lA}. Look at your hand "
                "once more. What do you add now?"
            ),
            (
                right(
                    "b8",
                    N_(
                        "Without the called card you are a defender, so Anna gets nothing. Watch "
                        "who smears for her, and who doubles: that shows the sides."
                    ),
                ),
                wrong(
                    "bX",
                    N_(
                        "This time you do not hold {lA}, so you are a defender. You have given the "
                        "other side 10 points."
                    ),
                ),
            ),
        ),
        Exercise(
            after(_NOT_CALLED, "b8"),
            N_(
                "That was the whole course. Next comes a real game of volený, for three, against "
                "two computer players. The guide stays with you, and suggests what to do at each "
                "turn."
            ),
        ),
    ),
)
