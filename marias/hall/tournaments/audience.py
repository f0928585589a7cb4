"""Who hears what of a tournament. It reads only what has been stored."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

from marias.clock import Timer
from marias.games import Event
from marias.hall.players.session import Session
from marias.hall.tournaments import report
from marias.hall.tournaments.hall_parts import HallParts
from marias.hall.tournaments.parts import Bulletin, Correction, Entrant, Part, Progress, Sitting
from marias.hall.tournaments.state import TournamentState
from marias.protocol import tournament as lines
from marias.protocol.content import name_key
from marias.protocol.grammar import render
from marias.protocol.tournament import EntrantState, Stage

UPDATE_SECONDS = 1
UPDATE_LINES_AT_ONCE, UPDATE_LINES_A_SECOND = 1000, 4000
"""Many followers of a large field are each brought up to date less often."""

_STANDINGS, _SEATING = "standings", "seating"


class Audience:
    def __init__(
        self,
        state: TournamentState,
        hall: HallParts,
        seconds_left: Callable[[], float | None],
        table_at: Callable[[Sitting], str | None],
    ) -> None:
        self._state, self._hall = state, hall
        self._seconds_left, self._table_at = seconds_left, table_at
        self._followers: WeakKeyDictionary[Session, set[str]] = WeakKeyDictionary()
        """With the listings that each is owed."""
        self._listings: dict[str, str] = {}
        self._told_entrants = len(state.field())
        self._steps: Iterator[float] = iter(())
        self._timer = Timer(hall.services.clock, self._update)

    def overview(self, reader: Session) -> lines.TournamentIs:
        return self._for(reader, report.overview(self._state, self._seconds_left()))

    def standings(self) -> str:
        """The whole listing, which is worded once for all its readers."""
        if _STANDINGS not in self._listings:
            self._listings[_STANDINGS] = _listing(report.standings(self._state), _STANDINGS)
        return self._listings[_STANDINGS]

    def seating(self, round_: int | None = None) -> str:
        if round_ is not None:
            return _listing(map(self._seat, self._state.sittings(round_)), _SEATING)
        if _SEATING not in self._listings:
            self._listings[_SEATING] = self.seating(self._state.progress.round)
        return self._listings[_SEATING]

    def show(self, reader: Session) -> None:
        state = self._state
        self._followers[reader] = set()
        reader.tell(self.overview(reader))
        reader.tell(report.terms_of(state))
        reader.send(self.seating())
        reader.send(self.standings())
        reader.send(_listing((*report.corrections(state), *self._bulletins_for(reader)), "show"))

    def hide(self, reader: Session) -> None:
        self._followers.pop(reader, None)

    def brief(self, reader: Session) -> None:
        """For an entrant or the organiser who has just arrived."""
        reader.tell(self.overview(reader))
        self.tell_seat(reader)
        for bulletin in self._bulletins_for(reader):
            reader.tell(bulletin)

    def tell_seat(self, reader: Session) -> None:
        state = self._state
        entrant = state.entry_of(reader.player_id)
        sitting = entrant and state.sitting_of(state.progress.round, entrant.name)
        if sitting and state.progress.stage is Stage.PLAYING:
            reader.tell(self._seat(sitting))

    def tell_seats(self, sitting: Sitting) -> None:
        _deliver([self._seat(sitting)], self._sessions_at(sitting))
        self.tables_changed()

    def tell_table(self, sitting: Sitting, event: Event) -> None:
        """Its players and the organiser."""
        _deliver([event], {*self._sessions_at(sitting), *self._organiser()})

    def announce(self, parts: Iterable[Part]) -> None:
        """These have just been stored."""
        state = self._state
        for part in parts:
            match part:
                case Progress():
                    self._tell_overview()
                    self._outdate(_SEATING, _STANDINGS)
                case Entrant():
                    self._outdate(_STANDINGS)
                case Sitting(finished=True):
                    if self._only_long_tables_are_left(part):
                        self._tell_overview()
                    self._outdate(_SEATING, _STANDINGS)
                case Sitting(money=money) if money and not state.terms.duplicate:
                    self._outdate(_STANDINGS)
                case Correction():
                    _deliver(report.corrected(state, part), self._everyone())
                case Bulletin():
                    _deliver([report.said(state, part)], filter(self._listens, self._everyone()))

    def tell_over(self) -> None:
        _deliver([lines.TournamentOver(self._state.id)], self._everyone(with_leavers=True))

    def tables_changed(self) -> None:
        self._outdate(_SEATING)

    def stop(self) -> None:
        self._timer.stop()

    def _only_long_tables_are_left(self, finished: Sitting) -> bool:
        """From then on, the round's clock is theirs."""
        state = self._state
        playing = [one for one in state.sittings(finished.round) if not one.finished]
        return bool(playing) and all(map(state.extra_seconds, playing))

    def _outdate(self, *listings: str) -> None:
        for listing in listings:
            self._listings.pop(listing, None)
        for owed in self._followers.values():
            owed.update(listings)
        if not self._timer.running:
            self._timer.start(0)

    def _update(self) -> None:
        """Take the next step of bringing everyone up to date, and wait as long as it says."""
        if (pause := next(self._steps, None)) is None and self._is_behind():
            self._steps = self._catch_up()
            pause = next(self._steps)
        if pause is not None:
            self._timer.start(pause)

    def _is_behind(self) -> bool:
        return any(self._followers.values()) or self._told_entrants != len(self._state.field())

    def _catch_up(self) -> Iterator[float]:
        if self._told_entrants != len(self._state.field()):
            self._tell_overview()
        texts = {_SEATING: self.seating, _STANDINGS: self.standings}
        sent = 0
        for follower in list(self._followers):
            if follower.connection is None:
                self.hide(follower)
            owed = self._followers.get(follower, set())
            for text in [texts[listing]() for listing in sorted(owed)]:
                follower.send(text)
                sent += text.count("\n") + 1
            owed.clear()
            if sent >= UPDATE_LINES_AT_ONCE:
                yield sent / UPDATE_LINES_A_SECOND
                sent = 0
        yield UPDATE_SECONDS

    def _tell_overview(self) -> None:
        overview = report.overview(self._state, self._seconds_left())
        self._told_entrants = overview.entrants
        texts: dict[tuple[bool, bool], str] = {}
        for reader in self._everyone(with_leavers=self._state.has_ended):
            if (role := self._role_of(reader)) not in texts:
                texts[role] = render(self._for(reader, overview))
            reader.send(texts[role])

    def _seat(self, sitting: Sitting) -> lines.TableDrawn:
        return report.seat(self._state, sitting, self._table_at(sitting))

    def _for(self, reader: Session, overview: lines.TournamentIs) -> lines.TournamentIs:
        organising, entered = self._role_of(reader)
        return replace(overview, organising=organising, entered=entered)

    def _role_of(self, reader: Session) -> tuple[bool, bool]:
        state, player_id = self._state, reader.player_id
        return player_id == state.setup.organiser_id, state.has_entered(player_id)

    def _bulletins_for(self, reader: Session) -> list[lines.OrganiserSaid]:
        return report.last_bulletins(self._state) if self._listens(reader) else []

    def _listens(self, reader: Session) -> bool:
        return name_key(self._state.setup.organiser) not in reader.muted

    def _everyone(self, with_leavers: bool = False) -> set[Session]:
        entrants = self._state.field() if with_leavers else self._state.having(EntrantState.IN)
        return {*self._sessions_of(entrants), *self._organiser(), *self._followers}

    def _organiser(self) -> list[Session]:
        setup = self._state.setup
        return list(filter(None, [self._hall.session_of(setup.organiser, setup.organiser_id)]))

    def _sessions_at(self, sitting: Sitting) -> Iterator[Session]:
        return self._sessions_of(filter(None, map(self._state.named, sitting.names)))

    def _sessions_of(self, entrants: Iterable[Entrant]) -> Iterator[Session]:
        return filter(None, (self._hall.session_of(one.name, one.player_id) for one in entrants))


def _listing(events: Iterable[Event], topic: str) -> str:
    return "\n".join(map(render, (*events, lines.TournamentEnd(topic))))


def _deliver(events: Iterable[Event], readers: Iterable[Session]) -> None:
    text = "\n".join(map(render, events))
    for reader in readers:
        reader.send(text)
