"""All tournaments: creating, finding and restoring them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from random import SystemRandom

from twisted.logger import Logger

from marias.games import Refusal, Rule
from marias.games.spelling import fold
from marias.hall.codes import new_code
from marias.hall.limits.quotas import ORGANISING, Quotas
from marias.hall.players.session import Session
from marias.hall.storage import TournamentParts, check_saving, round_group
from marias.hall.table import SeatsChanged, TableReport
from marias.hall.tournaments.hall_parts import HallParts
from marias.hall.tournaments.report import TournamentReport, report_of
from marias.hall.tournaments.round_tables import place_of
from marias.hall.tournaments.setting_up import read_setup, seconds_to_start
from marias.hall.tournaments.state import TournamentState
from marias.hall.tournaments.tournament import Tournament
from marias.protocol.tournament import Stage, TournamentCreated

MAX_TOURNAMENTS, MAX_AN_ADDRESS, MAX_AN_ORGANISER = 200, 10, 5
"""Of those that have not ended."""
ENDED_KEPT = 50
"""So many that have ended stay in memory, and the others are read from the store."""

NO_SUCH_TOURNAMENT = Rule("noSuchTournament", "there is no such tournament")
TOO_MANY = Rule("tooManyTournaments", "too many tournaments are open")
REGISTER_FIRST = Rule("registerFirst", "only a registered player can organise a tournament")


class TournamentRegistry:
    _log = Logger()

    def __init__(
        self, hall: HallParts, is_registered: Callable[[str], bool], quotas: Quotas
    ) -> None:
        self._hall, self._is_registered, self._quotas = hall, is_registered, quotas
        self._store = hall.services.store
        self.running: dict[str, Tournament] = {}
        self._ended: dict[str, Tournament] = {}
        self._households: dict[str, str] = {}
        """Where each running tournament was created, unless a restart has forgotten it."""
        hall.lobby.listeners.append(self._on_report)

    def restore(self, stored: dict[str, TournamentParts]) -> None:
        """After the tables. Those of a tournament that has ended are closed."""
        tables = defaultdict(list)
        for table in list(self._hall.lobby.tables.values()):
            if (place := place_of(table)) and place[0] in stored:
                tables[place[0]].append((place[1:], table))
            elif place and not table.summary.closed:
                table.shut("")
        for id_, parts in stored.items():
            with self._log.failuresHandled(
                "Tournament {id} stays stored, but cannot be opened", id=id_
            ):
                tournament = self._of(partial(TournamentState.decode, id_, parts))
                self._hall.lobby.plugin(tournament.told.setup.game)
                sittings = ((tournament.told.sitting(*at), table) for at, table in tables[id_])
                self.running[id_] = tournament
                tournament.reopen([(one, table) for one, table in sittings if one])

    def stop(self) -> None:
        for tournament in self.in_memory():
            tournament.stop()

    def in_memory(self) -> list[Tournament]:
        return [*self.running.values(), *self._ended.values()]

    async def create(self, organiser: Session | None, game: str, settings: Sequence[str]) -> str:
        """The organiser `None` is the operator, who has no limits. Returns the id."""
        if organiser is not None and not self._is_registered(organiser.name):
            raise Refusal(REGISTER_FIRST)
        setup = read_setup(self._hall.lobby, organiser, game, settings)
        seconds = seconds_to_start(setup, self._hall.services.wall_time())
        self._hall.lobby.check_not_draining()
        check_saving(self._store)
        id_ = new_code(SystemRandom(), self.running)
        if organiser is not None:
            self._count(id_, organiser)
        tournament = self.running[id_] = self._of(partial(TournamentState, id_, setup))
        created = partial(organiser.tell, TournamentCreated(id_)) if organiser else None
        await tournament.open(seconds, first=created)
        return id_

    async def find(self, typed: str) -> Tournament:
        id_ = fold(typed.strip())
        if known := self.running.get(id_) or self._ended.get(id_):
            return known
        parts = await self._store.tournament(id_) if id_.isalnum() else None
        loaded = self._of(partial(TournamentState.decode, id_, parts)) if parts else None
        if loaded is None or not loaded.told.has_ended:
            raise Refusal(NO_SUCH_TOURNAMENT, typed[:20])
        if id_ not in self._ended:
            self._keep(loaded)
        return self._ended[id_]

    async def report(self, id_: str) -> TournamentReport:
        tournament = await self.find(id_)
        return report_of(tournament.told, tournament.seconds_left())

    def welcome(self, session: Session) -> None:
        for tournament in self.in_memory():
            tournament.audience.hide(session)
        for tournament in self.running.values():
            state = tournament.told
            if (
                state.has_entered(session.player_id)
                or state.setup.organiser_id == session.player_id
            ):
                tournament.welcome(session)

    def sealed_group_of(self, player_id: str) -> str | None:
        """The duplicate round in which this player has a seat, while any table still plays it."""
        for state in (tournament.told for tournament in self.running.values()):
            if state.terms.duplicate and state.progress.stage is Stage.PLAYING:
                entrant = state.entry_of(player_id)
                if entrant and state.sitting_of(state.progress.round, entrant.name):
                    return round_group(state.id, state.progress.round)
        return None

    def _count(self, id_: str, organiser: Session) -> None:
        organisers = [one.booked.setup.organiser_id for one in self.running.values()]
        household = organiser.calling_from
        if organisers.count(organiser.player_id) >= MAX_AN_ORGANISER:
            raise Refusal(TOO_MANY, f"an organiser may have {MAX_AN_ORGANISER}")
        most = int(MAX_AN_ADDRESS * self._quotas.scale)
        if sum(other == household for other in self._households.values()) >= most:
            raise Refusal(TOO_MANY, f"an address may have {most}")
        if len(organisers) >= MAX_TOURNAMENTS:
            raise Refusal(TOO_MANY, f"the server may have {MAX_TOURNAMENTS}")
        self._quotas.spend(ORGANISING, household)
        if household is not None:
            self._households[id_] = household

    def _of(self, load: Callable[[], TournamentState]) -> Tournament:
        return Tournament(load, self._hall, self._keep)

    def _keep(self, ended: Tournament) -> None:
        self.running.pop(ended.id, None)
        self._households.pop(ended.id, None)
        self._ended[ended.id] = ended
        if len(self._ended) > ENDED_KEPT:
            del self._ended[next(iter(self._ended))]

    def _on_report(self, report: TableReport) -> None:
        if not isinstance(report, SeatsChanged):
            for tournament in self.in_memory():
                tournament.hear(report)
