"""The bids of a deal as evidence: each makes some hands likelier than others."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from marias.bots.solver import Stakes
from marias.bots.solver.encoding import MOST_TELLS, SIDES, Deed, Tell
from marias.bots.strong.facts import place_of
from marias.bots.strong.nets import net_for
from marias.games import Rank, Seat
from marias.games.licitovany.rules import LicitovanyRules
from marias.games.marias_core.contract import Flek, Part, Side, Stake
from marias.games.marias_core.events import Doubled
from marias.games.marias_core.view import MariasView

ANNOUNCING = -1
"""As a stake's `fleks`: it is not there yet, and to raise it is to announce it."""

_LEVELS = range(ANNOUNCING, 4)
_CALLS = (Rank.ESO, Rank.TEN, Rank.KRAL)


def circumstances(stakes: Stakes, stake: Stake | None = None) -> int:
    """The first inputs of a net, as bits. With no `stake` the deed is declaring the contract."""
    contract, seven = stakes.contract, stakes.contract.seven
    sto_owner = contract.main.owner if contract.main.part is Part.STO else None
    seven_owner = seven.owner if seven else None
    flags = [True, stakes.players == 4, isinstance(stakes.rules, LicitovanyRules)]
    flags += [contract.helper is not None]
    flags += [stakes.called is not None and stakes.called.rank is rank for rank in _CALLS]
    if stake is None:
        declared = stakes.players == 3
        flags += [declared and owner is Side.DECLARER for owner in (sto_owner, seven_owner)]
    else:
        announcing = stake.fleks == ANNOUNCING
        flags += [not announcing and o is side for o in (sto_owner, seven_owner) for side in Side]
        flags += [stake.part is part for part in Part]
        flags += [stake.owner is Side.DEFENCE, stake.doubler is Side.DEFENCE]
        flags += [min(stake.fleks, _LEVELS[-1]) == level for level in _LEVELS]
    return sum(flag << bit for bit, flag in enumerate(flags))


def declaring(stakes: Stakes) -> Tell:
    net, seats = net_for("declaring", stakes), 1 << stakes.contract.declarer
    return Tell(net, Deed.DECLARED, SIDES[Side.DECLARER], seats, circumstances(stakes))


def raising(stakes: Stakes, stake: Stake, places: Iterable[int], deed: Deed = Deed.RAISED) -> Tell:
    """Of the `places`, only those count that turn out to be on the side whose turn it is."""
    net, seats = net_for("raising", stakes), sum(1 << place for place in places)
    return Tell(net, deed, SIDES[stake.doubler], seats, circumstances(stakes, stake))


def tells_of(view: MariasView, stakes: Stakes) -> tuple[Tell, ...]:
    """What the other seats have declared, announced, doubled and let pass."""
    tells = [] if view.seat == view.leader else [declaring(stakes)]
    for stake in stakes.contract.stakes:
        if _announced_in_doubling(stakes, stake):
            seats = view.order if stake.part is Part.STO else [view.seven_holder]
            if view.seat not in seats or len(seats) > 1:
                places = (place_of(view, seat) for seat in seats)
                tells.append(raising(stakes, replace(stake, fleks=ANNOUNCING), places))
        for seat, before, deed in turns_on(view, stakes, stake):
            may_speak = stakes.called or (seat == view.leader) == (before.doubler is Side.DECLARER)
            if seat != view.seat and may_speak:
                tells.append(raising(stakes, before, [place_of(view, seat)], deed))
    return tuple(tells[:MOST_TELLS])


def turns_on(view: MariasView, stakes: Stakes, stake: Stake) -> Iterator[tuple[Seat, Stake, Deed]]:
    """Each seat's first word on each level of a stake, with the stake as it then stood."""
    naming = (Flek.BOTH, Flek.HRA if stake is stakes.contract.main else Flek.SEDMA)
    level, spoken = 0, set()
    for word in _since_announced(view, stakes, stake, naming):
        if word.flek in naming:
            yield word.seat, replace(stake, fleks=level), Deed.RAISED
            level, spoken = level + 1, {word.seat}
        elif word.seat not in spoken and level < stakes.rules.max_flek:
            yield word.seat, replace(stake, fleks=level), Deed.PASSED
            spoken.add(word.seat)


def _announced_in_doubling(stakes: Stakes, stake: Stake) -> bool:
    announceable = stake.part in (Part.STO, Part.SEDMA)
    return announceable and (stake.owner is Side.DEFENCE or stakes.called is not None)


def _since_announced(
    view: MariasView, stakes: Stakes, stake: Stake, naming: tuple[Flek, Flek]
) -> list[Doubled]:
    words = view.fleks
    if not _announced_in_doubling(stakes, stake):
        return words
    if stake.part is Part.SEDMA:
        seats = [word.seat for word in words]
        return words[seats.index(view.seven_holder) :] if view.seven_holder in seats else []
    # A view does not say when a sto replaced the hra, so only the last raises are surely its own.
    raises = [at for at, word in enumerate(words) if word.flek in naming]
    return words[raises[-stake.fleks] if stake.fleks else stakes.players :]
