"""What the owner of a reserved table asks of it. A failing store delays these, but refuses none."""

from twisted.internet.defer import Deferred, succeed

from marias.hall.table import entries
from marias.hall.table.driver import Driver
from marias.hall.table.reservations import seat_of_player
from marias.hall.table.state import TableState


class OwnerControls:
    def __init__(self, state: TableState, driver: Driver) -> None:
        self._state, self._driver = state, driver

    @property
    def seconds_left(self) -> int | None:
        """Of a match against the clock."""
        match, clock = self._state.match, self._driver.match_clock
        if clock is None or (length := match.length(self._state.match_terms)) is None:
            return None
        return max(0, length - (clock.seconds or match.seconds))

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

    def extend(self, seconds: int) -> Deferred[None]:
        """Even after the bell, as long as the last deal is under way."""
        return self._submit(None if self._state.match.ended else entries.AddTime(seconds))

    def hold(self, why: str | None) -> None:
        """No move is taken and no clock runs, until `hold(None)` or a restart."""
        self._driver.pause.by_owner = why
        self._driver.pause_changed()

    def reveal(self) -> Deferred[None]:
        """Tell the secrets of the sealed deals that have been played here."""
        return self._submit(entries.RevealSecrets() if self._state.kept.unrevealed else None)

    def _submit(self, entry: entries.TableEntry | None) -> Deferred[None]:
        committer = self._driver.committer
        return succeed(None) if entry is None or committer.closed else committer.submit(entry)
