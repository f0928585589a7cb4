"""When a hand is worth a sto."""

from marias.games import Seat
from marias.games.voleny import VOLENY
from marias.learning.exercise import Exercise, Lesson, Situation
from marias.learning.notation import after, hands, moves, right, wrong
from marias.text.i18n import N_

_PICKED = moves("rotate 9, trumf l9")
_TO_THE_CONTRACT = "talon a7 h7, barva dobra, barva dobra"
_STRONG = Situation(
    VOLENY,
    hands(
        "l9 lA lX lK lO l8 bA a7 h7 bX aA b8",
        "hO l7 hX b9 hU b7 a8 aX a9 bO",
        "hA aU h9 aO h8 bU lU aK hK bK",
    ),
    Seat(0),
    _PICKED,
)
_TWO_MARRIAGES = Situation(
    VOLENY,
    hands(
        "l9 lA lX l8 bK bO aK a7 h7 aO lU h9",
        "hK lO hU b9 hO b8 a8 aX a9 bU",
        "b7 aU hX aA h8 bX lK l7 hA bA",
    ),
    Seat(0),
    _PICKED,
)

LESSON = Lesson(
    "sto",
    N_("A hundred points"),
    N_("A big promise for a strong hand."),
    (
        Exercise(
            _STRONG,
            N_(
                "A sto is the promise to reach 100 points with your tricks and one marriage. With "
                "the 40 in trumps, you may lose only 30 of the 90 in the tricks. Lay aside the two "
                "cards most likely to lose one."
            ),
            (
                right(
                    "a7 h7",
                    N_(
                        "Now you can trump {hearts} at once, and {acorns} after your ace. Your "
                        "small {b8} has two high cards to go before it."
                    ),
                ),
                wrong(
                    "lK, lO",
                    N_(
                        "That breaks up your only marriage, and without one you cannot promise a "
                        "sto at all."
                    ),
                ),
                wrong(
                    "l8",
                    N_(
                        "{l8} is a trump, and will take a trick. The card that you kept instead "
                        "will lose one."
                    ),
                ),
                wrong(
                    "b8",
                    N_(
                        "After {bA} and {bX}, few cards are left to beat {b8}. The small card that "
                        "you kept is in more danger, and the defenders will smear on it."
                    ),
                ),
            ),
            explains=("sto",),
        ),
        Exercise(
            after(_STRONG, _TO_THE_CONTRACT),
            N_(
                "A sto pays 4, and 4 more for each 10 points over 100. If you fail, you pay 4 for "
                "each 10 that are missing. Count the tricks that you may lose: what do you play?"
            ),
            (
                right(
                    "sto",
                    N_(
                        "Yes. You have the highest trumps and the highest cards beside them, and "
                        "will hardly lose more than one trick."
                    ),
                ),
                wrong(
                    "normal",
                    N_(
                        "Nobody gives a flek, so your best hand of the evening earns just 1 from "
                        "each. Only {b8} is likely to lose a trick."
                    ),
                    then="vys no, vys no",
                ),
            ),
        ),
        Exercise(
            after(_STRONG, f"{_TO_THE_CONTRACT}, gameType sto, vys no, vys no, aA a8 aU"),
            N_(
                "Now play your sto. The defenders hold two trumps, and could take an ace or a ten "
                "with either. Which card do you lead, to make them harmless?"
            ),
            (
                right(
                    "lA, lX, lK, lO",
                    N_(
                        "The defenders must follow suit, so your high trumps draw theirs out. "
                        "After that, your aces and tens are safe."
                    ),
                ),
                wrong(
                    "leaves",
                    N_(
                        "A defender's {lU} beats {card}, and the other may smear on it. Lead a "
                        "trump that nobody can beat."
                    ),
                ),
                wrong(
                    "bells",
                    N_(
                        "A defender who has no {bells} would trump it, and the other could smear. "
                        "Draw their trumps first, with a high one of yours."
                    ),
                ),
            ),
        ),
        Exercise(
            after(_TWO_MARRIAGES, _TO_THE_CONTRACT),
            N_("A new deal, with five trumps and two marriages. Is this a sto too?"),
            (
                right(
                    "normal",
                    N_(
                        "Right. Both marriages count in a hra, but only one counts towards a sto. "
                        "You would need 80 of the 90 points in the tricks."
                    ),
                ),
                wrong(
                    "sto",
                    N_(
                        "Only one marriage counts towards a sto, and yours are worth 20. You would "
                        "need 80 points from tricks, but the defenders hold three aces and three "
                        "tens."
                    ),
                ),
            ),
        ),
    ),
)
