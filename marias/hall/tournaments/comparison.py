"""`tournament compare`: what each table of a duplicate round made of one player's cards."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from marias.games import Refusal
from marias.hall.players.session import Session
from marias.hall.storage import (
    STORE_DAMAGED,
    DamagedRecord,
    GroupedDeal,
    HistoryStore,
    round_group,
)
from marias.protocol.content import name_key
from marias.protocol.grammar import render
from marias.protocol.tournament import DealCompared, TournamentEnd

MOST_COMPARED = 2000
"""Lines in one reply. Beyond that, each deal shows the reader's table and those nearest to it."""


async def compare(
    store: HistoryStore,
    session: Session,
    tournament: str,
    round_: int,
    name: str,
    numbers: Mapping[str, int],
) -> None:
    """`numbers` gives each player's table in that round, by name. A sealed round shows nothing."""
    try:
        deals = await store.deals_in(round_group(tournament, round_))
    except DamagedRecord:
        raise Refusal(STORE_DAMAGED) from None
    lines = _compared(tournament, round_, name_key(name), deals, _table_numbers(deals, numbers))
    session.send("\n".join(map(render, [*lines, TournamentEnd("compare")])))


def _table_numbers(deals: Sequence[GroupedDeal], numbers: Mapping[str, int]) -> dict[str, int]:
    """By table id. A guest may have come back in another letter case."""
    by_key = {name_key(name): number for name, number in numbers.items()}
    found: dict[str, int] = {}
    for deal in deals:
        if not found.get(deal.table):
            found[deal.table] = max(by_key.get(name_key(name), 0) for name in deal.held)
    return found


def _compared(
    tournament: str, round_: int, key: str, deals: Sequence[GroupedDeal], numbers: Mapping[str, int]
) -> Iterator[DealCompared]:
    holders: dict[str, list[tuple[GroupedDeal, str]]] = defaultdict(list)
    positions: dict[str, int] = defaultdict(int)
    own = []
    for deal in deals:
        positions[deal.table] += 1
        for name, cards in deal.held.items():
            holders[cards].append((deal, name))
            if name_key(name) == key:
                own.append((positions[deal.table], numbers[deal.table], cards))
    for position, own_number, cards in own:
        nearest = sorted(holders[cards], key=lambda it: abs(numbers[it[0].table] - own_number))
        for deal, name in nearest[: max(2, MOST_COMPARED // len(own))]:
            where = (tournament, round_, position, numbers[deal.table], deal.deal)
            net = deal.payments.get(name, 0)
            yield DealCompared(*where, name, deal.contract, net, deal.declarers)
