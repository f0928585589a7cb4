from marias.games import PACK
from marias.games.siebzehn import SIEBZEHN
from tests.games.stacked import StackedDeal


def dealt(*hands, rules="", players=None, carried=None, newcomers=""):
    """The ranks that each player will get, in playing order and the banker's last.

    In a first round A starts and the last player holds the bank.
    """
    unused = list(PACK)

    def take(rank):
        return unused.pop([card.rank for card in unused].index(rank))

    cards = [[take(rank) for rank in hand.split()] for hand in hands]
    pack = [hand[0] for hand in cards] + [card for hand in cards for card in hand[1:]]
    players = players or "ABCDEF"[: len(hands)]
    return StackedDeal(SIEBZEHN, ["seats=6", *rules.split()], players, pack, carried, newcomers)


def carried(*chips, banker, bank=0, rounds=1, held=()):
    """A match between A, B and so on, in which `banker` has or last had the bank."""
    return {
        "chips": {str(seat): count for seat, count in enumerate(chips)},
        "banker": banker,
        "bank": bank,
        "rounds": rounds,
        "held": [banker, *held],
        "over": False,
    }
