"""The names of Mariáš contracts and fleks, and the lines of a bill."""

from marias.games.marias_core.contract import Contract, Flek, GameType, Part, Side, Stake
from marias.games.marias_core.events import Billed, Item
from marias.presenters.display import BillRow
from marias.presenters.words import capital, signed
from marias.text.i18n import N_, _, pgettext

_FLEKS = (N_("flek"), N_("re"), N_("tutti"), N_("boty"), N_("kalhoty"), N_("kajzr"))
_CONTRACTS = {
    "normal": N_("hra"),
    "sedma": N_("sedma"),
    "sto": N_("sto"),
    "stosedma": N_("sto and sedma"),
    "betl": N_("betl"),
    "durch": N_("durch"),
    "dvesedmy": N_("dvě sedmy"),
    "dvesedmysto": N_("dvě sedmy and sto"),
    "omyl": N_("omyl"),
}
_ITEMS = {
    Item.HRA: N_("hra"),
    Item.QUIET_STO: N_("quiet sto"),
    Item.STO: N_("sto"),
    Item.STO_PROTI: N_("sto proti"),
    Item.SEDMA: N_("sedma"),
    Item.SEDMA_PROTI: N_("sedma proti"),
    Item.QUIET_SEDMA: N_("quiet sedma"),
    Item.DVE_SEDMY: N_("dvě sedmy"),
    Item.BETL: N_("betl"),
    Item.DURCH: N_("durch"),
    Item.OMYL: N_("omyl"),
    Item.RED: N_("red trumps double"),
    Item.LIMIT: N_("cut to the limit"),
}
# Whole phrases, because Czech declines the part.
_DOUBLINGS = {
    Item.HRA: N_("{flek} on hra"),
    Item.STO: N_("{flek} on sto"),
    Item.STO_PROTI: N_("{flek} on sto proti"),
    Item.SEDMA: N_("{flek} on sedma"),
    Item.SEDMA_PROTI: N_("{flek} on sedma proti"),
    Item.DVE_SEDMY: N_("{flek} on dvě sedmy"),
    Item.BETL: N_("{flek} on betl"),
    Item.DURCH: N_("{flek} on durch"),
}
_PROTIS = {Part.STO: Item.STO_PROTI, Part.SEDMA: Item.SEDMA_PROTI}


def game_name(game: GameType, owner: Side = Side.DECLARER) -> str:
    if owner is Side.DEFENCE and game in (GameType.SEDMA, GameType.STO):
        return stake_name(Stake(Part(game), owner))
    return contract_title(game.lower())


def contract_title(name: str) -> str:
    """A contract as results and records name it, in words."""
    return _(_CONTRACTS[name]) if name in _CONTRACTS else name


def as_announced(name: str) -> str:
    """The name of a contract as the object of a sentence, which Czech declines."""
    declined = {
        _("hra"): pgettext("announced", "hra"),
        _("sedma"): pgettext("announced", "sedma"),
        _("red sedma"): pgettext("announced", "red sedma"),
        _("sedma proti"): pgettext("announced", "sedma proti"),
        _("sto and sedma"): pgettext("announced", "sto and sedma"),
        _("red sto and sedma"): pgettext("announced", "red sto and sedma"),
        _("betl"): pgettext("announced", "betl"),
        _("durch"): pgettext("announced", "durch"),
    }
    return declined.get(name, name)


def stake_name(stake: Stake) -> str:
    return _(_ITEMS[_item_of(stake)])


def _item_of(stake: Stake) -> Item:
    proti = _PROTIS.get(stake.part) if stake.owner is Side.DEFENCE else None
    return proti or Item(stake.part)


def flek_name(fleks: int) -> str:
    """What is said to double a part for that many times, from 1."""
    return _(_FLEKS[fleks - 1]) if 0 < fleks <= len(_FLEKS) else _("double")


def with_fleks(name: str, fleks: int, brief: bool = False) -> str:
    if not fleks:
        return name
    return f"{name} ×{1 << fleks}" + ("" if brief else f" ({flek_name(fleks)})")


def contract_text(contract: Contract, brief: bool) -> str:
    return " + ".join(with_fleks(stake_name(s), s.fleks, brief) for s in contract.stakes)


def flek_text(contract: Contract, flek: Flek, ahead: int) -> str:
    """A doubling in words. `ahead` is 1 before the contract has counted it, and 0 after."""
    main = [contract.main] if flek in (Flek.HRA, Flek.BOTH) else []
    seven = [contract.seven] if contract.seven and flek in (Flek.SEDMA, Flek.BOTH) else []
    calls = [(flek_name(stake.fleks + ahead), _item_of(stake)) for stake in main + seven]
    if len(calls) == 2 and calls[0][0] == calls[1][0]:
        return _("{flek} on both").format(flek=calls[0][0])
    return ", ".join(_(_DOUBLINGS[item]).format(flek=call) for call, item in calls)


def bill_row(item: Billed) -> BillRow:
    """The amount is the declarer's net from each defender."""
    fleks = 0 if item.item is Item.RED else max(item.multiplier, 1).bit_length() - 1
    return BillRow(capital(with_fleks(_(_ITEMS[item.item]), fleks)), signed(item.amount))
