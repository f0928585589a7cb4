"""Fleks, and why some deals are not played."""

from marias.games import Seat
from marias.games.voleny import VOLENY
from marias.learning.exercise import Exercise, Lesson, Situation
from marias.learning.notation import after, hands, moves, right, wrong
from marias.text.i18n import N_

_TO_THE_FLEKS = moves("rotate 9, trumf l9, talon a7 h7, barva dobra, barva dobra, gameType normal")
_WEAK = Situation(
    VOLENY,
    hands(
        "l9 lA lX lK bA lO h8 a7 h7 hA aK hO",
        "l8 bU b9 b7 aO a9 a8 hK hU h9",
        "bX aA aX bK b8 bO l7 hX lU aU",
    ),
    Seat(1),
    _TO_THE_FLEKS,
)
_STRONG = Situation(
    VOLENY,
    hands(
        "l9 lA lU l8 bK b9 h8 a7 h7 hK aU hO",
        "lX lK lO bA bX b7 aA a9 hU h9",
        "b8 aO a8 bO hA bU aK hX l7 aX",
    ),
    Seat(1),
    _TO_THE_FLEKS,
)
_DECLARER = Situation(
    VOLENY,
    hands(
        "l9 lA lX lK bA lO h8 a7 h7 l8 aA b8",
        "hK l7 hU bX hO b9 a8 aX a9 bO",
        "b7 aU hX aO h9 bU lU aK hA bK",
    ),
    Seat(0),
    _TO_THE_FLEKS,
)

LESSON = Lesson(
    "fleks",
    N_("Raising the price"),
    N_("When to double, and why some deals are not played."),
    (
        Exercise(
            _WEAK,
            N_(
                "Before the first trick, the declarer makes a promise: the contract. Karel's is "
                "the plain one, a hra: to get more points than you two. Each defender pays him 1 "
                "chip if he does, and gets 1 if he fails."
            ),
            explains=("contract", "hra"),
        ),
        Exercise(
            _WEAK,
            N_(
                "A defender who expects to win may double the price. That is a flek, and it takes "
                "trumps, aces and tens. Trumps are {leaves}: do you give a flek, or let it pass?"
            ),
            (
                right(
                    "vys no",
                    N_(
                        "Nobody thinks that Karel can lose, so there is no need to play. A hra "
                        "without a flek is paid at once, and this one costs you only 1."
                    ),
                    then="vys no",
                ),
                wrong(
                    "vys hra",
                    N_(
                        "You have one small trump, and no ace or ten. Karel gladly doubles again, "
                        "and you will probably pay 4 instead of 1."
                    ),
                    then="vys no, vys hra",
                ),
            ),
            explains=("flek",),
        ),
        Exercise(
            _STRONG,
            N_(
                "A new deal, and again Karel plays a hra with {leaves} as trumps. Look at your "
                "cards. What do you say now?"
            ),
            (
                right(
                    "vys hra",
                    N_(
                        "Yes: the marriage in trumps is 40 points, and you have aces and tens too. "
                        "Now the deal is played, for 2. With {hearts} as trumps, every price is "
                        "doubled once more."
                    ),
                    then="vys no, vys no",
                ),
                wrong(
                    "vys no",
                    N_(
                        "Without a flek the deal is not played, and you pay Karel. Yet with the "
                        "marriage in trumps and two aces you would very likely have won."
                    ),
                    then="vys no",
                ),
            ),
        ),
        Exercise(
            after(_DECLARER, "vys hra, vys no"),
            N_(
                "Now you are the declarer, and Anna has given a flek. If you still expect to win, "
                "you may double again, to 4. That is a re. Do you?"
            ),
            (
                right(
                    "vys hra",
                    N_(
                        "With six trumps, their marriage and three aces you can hardly lose. The "
                        "sides may go on doubling in turn, but the defenders have had enough."
                    ),
                    then="vys no, vys no",
                ),
                wrong(
                    "vys no",
                    N_(
                        "That is too modest. You hold six of the eight trumps and their marriage, "
                        "and would win only half as much."
                    ),
                ),
            ),
            explains=("re",),
        ),
    ),
)
