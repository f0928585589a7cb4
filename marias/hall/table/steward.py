"""What the owner of a reserved table asks of it. A failing store delays these, but refuses none."""

from collections.abc import Callable

from twisted.internet.defer import Deferred, succeed

from marias.games import Refusal
from marias.hall.table import entries
from marias.hall.table.driver import Driver
from marias.hall.table.match_requests import MATCH_OVER, NAME_IN_MATCH
from marias.hall.table.plan import Reservation
from marias.hall.table.requests import TABLE_FULL
from marias.hall.table.reservations import seat_of_player
from marias.hall.table.snapshot import Occupant
from marias.hall.table.state import TableState
from marias.protocol.content import name_key


class Steward:
    def __init__(self, state: TableState, driver: Driver, new_bot_name: Callable[[], str]) -> None:
        self._state, self._driver, self._new_bot_name = state, driver, new_bot_name

    @property
    def seconds_left(self) -> int | None:
        """Of a match against the clock."""
        match, clock = self._state.match, self._driver.match_clock
        if clock is None or (length := match.length(self._state.match_terms)) is None:
            return None
        return max(0, length - (clock.seconds or match.seconds))

    def add_latecomer(self, who: Reservation) -> Deferred[None]:
        """They play from the next deal on."""
        state = self._state
        if seat_of_player(state, who.player) is not None:
            return succeed(None)
        if not self._is_playing or state.match.closing:
            raise Refusal(MATCH_OVER)
        if not state.free_seats:
            raise Refusal(TABLE_FULL)
        if any(name_key(one.name) == name_key(who.name) for one in state.kept.seating.values()):
            raise Refusal(NAME_IN_MATCH)
        occupant = Occupant(who.name or self._new_bot_name(), who.level, player=who.player)
        if occupant.is_person:
            self._driver.presence.went_away(occupant.name)
        kind = entries.SitDown if state.recorder is None else entries.SitOut
        return self._submit(kind(state.free_seats[0], occupant))

    def withdraw(self, player: str) -> Deferred[None]:
        """The player goes to the lobby, and a stand-in plays on their account to the end."""
        driver = self._driver
        if (seat := seat_of_player(self._state, player)) is None or driver.committer.closed:
            return succeed(None)
        name = self._state.kept.seating[seat].name
        if (session := driver.attendees.get(seat)) is not None:
            driver.leave(session)
        driver.presence.forget(name)
        return self._submit(entries.RetirePlayer(seat))

    def ring_bell(self) -> Deferred[None]:
        """The deal under way is the last. A table that has played none still plays one."""
        is_due = self._is_playing and not self._state.match.bell
        return self._submit(entries.RingBell() if is_due else None)

    def extend(self, seconds: int) -> Deferred[None]:
        return self._submit(entries.AddTime(seconds) if self._is_playing else None)

    def hold(self, why: str | None) -> None:
        """No move is taken and no clock runs, until `hold(None)` or a restart."""
        self._driver.pause.by_owner = why
        self._driver.pause_changed()

    def reveal(self) -> Deferred[None]:
        """Tell the secrets of the sealed deals that have been played here."""
        return self._submit(entries.RevealSecrets() if self._state.kept.unrevealed else None)

    @property
    def _is_playing(self) -> bool:
        return not (self._driver.committer.closed or self._state.match.ended)

    def _submit(self, entry: entries.TableEntry | None) -> Deferred[None]:
        committer = self._driver.committer
        return succeed(None) if entry is None or committer.closed else committer.submit(entry)
