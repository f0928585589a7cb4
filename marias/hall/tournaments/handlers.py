"""Carries out the commands about tournaments. The sender `None` is the operator."""

from functools import partial

from marias.games import Refusal, Rule
from marias.games.spelling import fold
from marias.hall.limits.rate import RateLimit
from marias.hall.login.accounts import Accounts
from marias.hall.moderation.sanctions import SanctionKind, details_of
from marias.hall.players.session import Session
from marias.hall.storage import check_saving
from marias.hall.tournaments import report, requests
from marias.hall.tournaments.comparison import compare
from marias.hall.tournaments.hall_parts import HallParts
from marias.hall.tournaments.registry import TournamentRegistry
from marias.hall.tournaments.setting_up import OPERATOR, offers
from marias.hall.tournaments.tournament import Tournament
from marias.protocol import tournament as lines
from marias.protocol.grammar import render
from marias.protocol.tournament import EntrantState, Stage

MOST_LISTED = 30
ORDER_BURST, SECONDS_AN_ORDER = 30, 2
"""Of an organiser's requests that every entrant hears."""

NOT_DUPLICATE = Rule("notDuplicate", "only duplicate play can be compared")
ORGANISER_ONLY = Rule("organiserOnly", "only the tournament's organiser may do that")
ORGANISER_MUTED = Rule(
    "organiserMuted", "the operator has muted you, so you cannot write to entrants"
)
TOO_MANY_ORDERS = Rule("organisingTooFast", "you are changing the tournament too fast")


class TournamentHandlers:
    def __init__(
        self, tournaments: TournamentRegistry, hall: HallParts, accounts: Accounts
    ) -> None:
        self._tournaments, self._hall, self._accounts = tournaments, hall, accounts
        self._store = hall.services.store
        self._orders = RateLimit(hall.services.clock, ORDER_BURST, SECONDS_AN_ORDER)
        self._offers = "\n".join(map(render, offers()))

    # What anyone may ask.

    def offer_terms(self, reader: Session) -> None:
        reader.send(self._offers)

    def list_running(self, reader: Session) -> None:
        for tournament in self._tournaments.running.values():
            overview = tournament.audience.overview(reader)
            if overview.entered or overview.organising or not tournament.told.terms.private:
                reader.tell(overview)
        reader.tell(lines.TournamentEnd("list"))

    async def list_past(self, reader: Session, name: str | None) -> None:
        player_id = name and await self._accounts.player_named(name)
        for listed in await self._store.tournaments_of(
            player_id, reader.player_id, None, MOST_LISTED
        ):
            reader.tell(report.past_overview(listed, reader.name))
        reader.tell(lines.TournamentEnd("history"))

    async def show(self, reader: Session, id_: str) -> None:
        tournament = await self._tournaments.find(id_)
        for other in self._tournaments.in_memory():
            other.audience.hide(reader)
        tournament.audience.show(reader)

    def hide(self, reader: Session, id_: str) -> None:
        for tournament in self._tournaments.in_memory():
            if tournament.id == fold(id_):
                tournament.audience.hide(reader)

    async def show_standings(self, reader: Session, id_: str) -> None:
        reader.send((await self._tournaments.find(id_)).audience.standings())

    async def show_seating(self, reader: Session, id_: str, round_: int | None) -> None:
        tournament = await self._tournaments.find(id_)
        if round_ is not None:
            requests.check_begun(tournament.told, round_)
        reader.send(tournament.audience.seating(round_))

    async def compare(self, reader: Session, id_: str, round_: int | None) -> None:
        state = (await self._tournaments.find(id_)).told
        if not state.terms.duplicate:
            raise Refusal(NOT_DUPLICATE)
        if round_ is None:
            round_ = max(1, state.progress.round - (state.progress.stage is Stage.PLAYING))
        requests.check_not_sealed(state, round_)
        if (entrant := state.entry_of(reader.player_id)) is None:
            raise Refusal(requests.NOT_ENTERED, reader.name)
        numbers = {name: one.number for one in state.sittings(round_) for name in one.names}
        await compare(self._store, reader, state.id, round_, entrant.name, numbers)

    # Entrants.

    async def join(self, session: Session, id_: str) -> None:
        tournament = await self._open(id_)
        entrant = requests.to_join(
            tournament.booked,
            session.name,
            session.player_id,
            self._accounts.is_registered(session.name),
        )
        joined = partial(session.tell, lines.TournamentJoined(tournament.id))
        if entrant == tournament.told.entry_of(session.player_id):
            joined()
        else:
            await tournament.commit(entrant, first=joined)
        tournament.audience.brief(session)
        tournament.tables.bring(session)

    async def withdraw(self, session: Session, id_: str) -> None:
        tournament = await self._open(id_)
        entrant = tournament.booked.entry_of(session.player_id)
        await tournament.commit(requests.to_take_out(entrant, session.name, EntrantState.WITHDRAWN))

    async def enter_result(self, sender: Session | None, it: lines.EnterResult) -> None:
        tournament = await self._tournaments.find(it.id)
        check_saving(self._store)
        player_id = sender.player_id if sender and not _organises(sender, tournament) else None
        sitting = requests.to_enter_result(
            tournament.booked, it.round, it.number, it.amounts, player_id
        )
        amounts = tuple((name, lines.Amount(money)) for name, money in sitting.money.items())
        by = sender.name if sender else OPERATOR
        entered = lines.ResultEntered(tournament.id, it.round, it.number, by, amounts)
        await tournament.commit(
            sitting, first=partial(tournament.audience.tell_table, sitting, entered)
        )

    # The organiser.

    async def start(self, sender: Session | None, id_: str) -> None:
        await (await self._ordered(sender, id_)).start()

    async def pause(self, sender: Session | None, id_: str, paused: bool) -> None:
        await (await self._ordered(sender, id_)).pause(paused)

    async def extend(self, sender: Session | None, id_: str, minutes: int) -> None:
        await (await self._ordered(sender, id_)).extend(minutes)

    async def end_sitting(self, sender: Session | None, id_: str, number: int) -> None:
        await (await self._ordered(sender, id_)).end_sitting(number)

    async def cancel(self, sender: Session | None, id_: str) -> None:
        await (await self._ordered(sender, id_)).cancel()

    async def enter(self, sender: Session | None, id_: str, name: str) -> None:
        tournament = _own(sender, await self._open(id_))
        await tournament.commit(requests.to_enter(tournament.booked, name))
        if sender is not None:
            sender.tell(tournament.audience.overview(sender))

    async def remove(self, sender: Session | None, id_: str, name: str) -> None:
        tournament = _own(sender, await self._open(id_))
        entrant = tournament.booked.meant_by(name)
        await tournament.commit(requests.to_take_out(entrant, name, EntrantState.REMOVED))
        if sender is not None:
            sender.tell(tournament.audience.overview(sender))

    async def say(self, sender: Session | None, id_: str, text: str) -> None:
        tournament = await self._ordered(sender, id_)
        if sender and (mute := self._hall.sanctions.find(SanctionKind.MUTE, sender.key)):
            raise Refusal(ORGANISER_MUTED, details_of(mute))
        await tournament.commit(requests.to_say(tournament.booked, text))

    async def correct(self, sender: Session | None, id_: str, round_: int, text: str) -> None:
        """Also after the end, when most mistakes are found."""
        tournament = _own(sender, await self._tournaments.find(id_))
        check_saving(self._store)
        await tournament.commit(*requests.to_correct(tournament.booked, round_, text))

    async def _open(self, id_: str) -> Tournament:
        """One that can still be changed."""
        tournament = await self._tournaments.find(id_)
        requests.check_not_ended(tournament.booked)
        check_saving(self._store)
        return tournament

    async def _ordered(self, sender: Session | None, id_: str) -> Tournament:
        tournament = _own(sender, await self._open(id_))
        if sender and sender.calling_from and not self._orders.allows(sender.player_id):
            raise Refusal(TOO_MANY_ORDERS)
        return tournament


def _organises(sender: Session, tournament: Tournament) -> bool:
    return sender.player_id == tournament.booked.setup.organiser_id


def _own(sender: Session | None, tournament: Tournament) -> Tournament:
    if sender is not None and not _organises(sender, tournament):
        raise Refusal(ORGANISER_ONLY)
    return tournament
