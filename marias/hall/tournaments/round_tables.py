"""The tables at which a tournament's rounds are played, and what is read from them."""

import itertools
from collections import deque
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial

from msgspec.structs import replace
from twisted.logger import Logger

from marias.clock import Timer
from marias.hall.players.session import Session
from marias.hall.storage import Seal, round_group
from marias.hall.table import DealSource, Reservation, SharedDeals, Table, TablePlan
from marias.hall.tournaments.hall_parts import HallParts
from marias.hall.tournaments.parts import Entrant, Sitting
from marias.hall.tournaments.state import TournamentState
from marias.protocol.content import name_key
from marias.protocol.tournament import EntrantState

TABLES_A_TURN = 3
"""So many are opened or closed in one turn of the reactor, and then the other tables go on."""
TURNS_AHEAD = 3
"""Of the store. All that one commit holds is told in one turn, so that must not be much."""
RETRY_SECONDS = 2

PAUSED = "the organiser has paused the tournament"

_OWNER = "tournament"


def place_of(table: Table) -> tuple[str, int, int] | None:
    """The tournament, the round and the number of a table, if it is a tournament's."""
    match table.plan.owner.split(":"):
        case [kind, tournament, round_, number] if kind == _OWNER:
            return tournament, int(round_), int(number)
    return None


def with_result(sitting: Sitting, table: Table) -> Sitting:
    """A table that the organiser, the operator or a fault has closed counts as it stands."""
    match = table.summary.match
    assert match is not None
    finished = table.summary.closed or match.ended is not None
    if not (match.played or finished):
        return sitting
    spelt = {name_key(name): name for name in sitting.names}
    totals = {spelt[name_key(name)]: total for name, total in match.totals.items()}
    deals = (
        {one.cards: (spelt[name_key(one.name)], one.amount) for one in held}
        for _, held in itertools.groupby(match.holdings, key=lambda holding: holding.number)
    )
    money = {name: Decimal(totals.get(name, 0)) for name in sitting.names}
    return replace(sitting, money=money, deals=tuple(deals), finished=finished)


class RoundTables:
    """`state` is what has been stored. `on_opened` hears of a table before its players come."""

    _log = Logger()

    def __init__(
        self, state: TournamentState, hall: HallParts, on_opened: Callable[[Sitting], None]
    ) -> None:
        self._state, self._hall, self._on_opened = state, hall, on_opened
        self._tables: dict[str, Table] = {}
        """By the keys of their sittings."""
        self._sittings: dict[str, Sitting] = {}
        """As they were drawn, by the ids of their tables."""
        self._jobs: deque[Callable[[], object]] = deque()
        self._unsaved_turns = 0
        self._timer = Timer(hall.services.clock, self._work)

    def table_at(self, sitting: Sitting) -> Table | None:
        return self._tables.get(sitting.key)

    def id_at(self, sitting: Sitting) -> str | None:
        table = self.table_at(sitting)
        return None if table is None else table.id

    @property
    def seconds_left(self) -> int | None:
        """Until the next bell at a table that is still playing."""
        clocks = (table.owner_controls.seconds_left for table in self._playing())
        return min((seconds for seconds in clocks if seconds is not None), default=None)

    def adopt(self, sitting: Sitting, table: Table) -> None:
        self._tables[sitting.key], self._sittings[table.id] = table, sitting
        if self._state.progress.paused:
            table.owner_controls.hold(PAUSED)
        for entrant in self._entrants_at(sitting):
            if entrant.player_id and entrant.state is not EntrantState.IN:
                table.owner_controls.withdraw(entrant.player_id)

    def find(self, table_id: str) -> tuple[Sitting, Table] | None:
        sitting = self._sittings.get(table_id)
        return None if sitting is None else (sitting, self._tables[sitting.key])

    def forget(self, table_id: str) -> None:
        del self._tables[self._sittings.pop(table_id).key]

    def seat_round(self) -> None:
        """Open the round's missing tables, and then close those of earlier rounds."""
        sittings = self._state.sittings(self._state.progress.round)
        earlier = self._tables.keys() - {sitting.key for sitting in sittings}
        missing = [one for one in sittings if not one.finished and one.key not in self._tables]
        self._jobs += (partial(self._open, sitting) for sitting in missing)
        self._jobs += (partial(self._close, key, "") for key in sorted(earlier))
        self._timer.start(0)

    def close_all(self, why: str, after: float = 0) -> None:
        self._jobs = deque(partial(self._close, key, why) for key in self._tables)
        self._timer.start(after)

    def bring(self, session: Session) -> None:
        entrant = self._state.entry_of(session.player_id)
        if entrant is not None and (table := self._table_of(entrant)) is not None:
            self._hall.lobby.bring(session, table)

    def withdraw(self, entrant: Entrant) -> None:
        if entrant.player_id and (table := self._table_of(entrant)) is not None:
            table.owner_controls.withdraw(entrant.player_id)

    def hold(self, paused: bool) -> None:
        for table in list(self._tables.values()):
            table.owner_controls.hold(PAUSED if paused else None)

    def extend(self, seconds: int) -> None:
        for table in list(self._playing()):
            table.owner_controls.extend(seconds)

    def reveal(self) -> None:
        for table in list(self._tables.values()):
            table.owner_controls.reveal()

    def stop(self) -> None:
        self._jobs.clear()
        self._timer.stop()

    def _work(self) -> None:
        if self._hall.is_held_up:
            self._timer.start(RETRY_SECONDS)
            return
        jobs = [self._jobs.popleft() for _ in range(min(TABLES_A_TURN, len(self._jobs)))]
        self._unsaved_turns += 1
        self._go_on()
        for job in jobs:
            with self._log.failuresHandled("A fault in tournament {id}", id=self._state.id):
                job()
        self._hall.services.store.save([], self._turn_saved)

    def _turn_saved(self) -> None:
        self._unsaved_turns -= 1
        self._go_on()

    def _go_on(self) -> None:
        if self._jobs and self._unsaved_turns < TURNS_AHEAD and not self._timer.running:
            self._timer.start(0)

    def _open(self, sitting: Sitting) -> None:
        table = self._hall.lobby.open(self._plan(sitting))
        self.adopt(sitting, table)
        if more := self._state.extra_seconds(sitting):
            table.owner_controls.extend(more)
        self._on_opened(sitting)
        for entrant in self._entrants_at(sitting):
            if session := self._hall.session_of(entrant.name, entrant.player_id):
                self._hall.lobby.bring(session, table)

    def _close(self, key: str, why: str) -> None:
        if (table := self._tables.get(key)) is not None and not table.summary.closed:
            table.shut(why)

    def _plan(self, sitting: Sitting) -> TablePlan:
        state, setup = self._state, self._state.setup
        game = self._hall.services.catalog[setup.game].game
        seed = state.draws[sitting.round].seed
        return TablePlan(
            setup.game,
            game.rules.parse([*setup.rules, f"seats={len(sitting.names)}"]).settings(),
            setup.table_terms,
            deals=DealSource.PREPARED if game.prepared_sizes and not seed else DealSource.SHUFFLED,
            play=f"t{sitting.number}" if seed else "",
            match=setup.match_terms,
            reserved=tuple(
                Reservation(one.name, one.player_id)
                if one.player_id
                else Reservation(one.name, level=state.terms.bots)
                for one in self._entrants_at(sitting)
            ),
            owner=f"{_OWNER}:{state.id}:{sitting.round}:{sitting.number}",
            shared=SharedDeals(seed, Seal(round_group(state.id, sitting.round))) if seed else None,
        )

    def _entrants_at(self, sitting: Sitting) -> list[Entrant]:
        return [self._state.entrants[name_key(name)] for name in sitting.names]

    def _table_of(self, entrant: Entrant) -> Table | None:
        """Unless it has finished."""
        sitting = self._state.sitting_of(self._state.progress.round, entrant.name)
        return None if sitting is None or sitting.finished else self._tables.get(sitting.key)

    def _playing(self) -> Iterator[Table]:
        for sitting in self._state.sittings(self._state.progress.round):
            if not sitting.finished and sitting.key in self._tables:
                yield self._tables[sitting.key]
