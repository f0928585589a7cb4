from marias.games.maumau import MAUMAU
from tests.games.stacked import StackedDeal, cards

KULE = "kule:9 kule:10 kule:eso"
HEARTS = "cervene:9 cervene:10 cervene:kral"
ACORNS = "zaludy:9 zaludy:10 zaludy:kral"


def dealt(*hands, top="kule:kral", stock="", rules=""):
    """The hands go to A, B and so on, and A starts. `stock` is the next cards to be drawn."""
    settings = [f"hand_size={len(hands[0].split())}", *rules.split()]
    pack = cards(" ".join([*hands, top, stock]))
    return StackedDeal(MAUMAU, settings, "ABCDEF"[: len(hands)], pack)


def unshuffled(players, rules="", carried=None):
    """A new pack, dealt as it lies: the first hand is of cervene, from the 7 up."""
    return StackedDeal(MAUMAU, rules.split(), players, [], carried)


def draw_everything(table):
    """Everyone draws and passes, until the stock and the pile have nothing to give."""
    while "draw" in table.options:
        table.play(f"{table.turn} draw, {table.turn} pass")


def first_out(rules):
    """Of three players, A has just gone out on the eso of zelene."""
    table = dealt(
        "kule:8 zelene:8 zelene:eso",
        "cervene:9 cervene:svrsek cervene:eso",
        ACORNS,
        stock="zelene:7 zelene:9 zelene:10 zelene:kral",
        rules=rules,
    )
    table.play("A put kule:8, C draw, C pass, A put zelene:8, C draw, C pass")
    table.play("A put zelene:eso")
    return table
