"""Finished deals and matches, statistics and ratings, as players ask for them."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import starmap

from twisted.logger import Logger

from marias.games import Event, Refusal, Rule, Seat, Text
from marias.hall.login.accounts import Accounts
from marias.hall.players.session import Session
from marias.hall.storage import DamagedRecord, DealSummary, HistoryStore, MatchSummary, StoredDeal
from marias.plugin import Catalog
from marias.protocol import replies
from marias.protocol.content import name_key, printable
from marias.protocol.grammar import render, template
from marias.records.record import DealRecord

DEALS_A_PAGE = 50
MATCHES_A_PAGE = 50
LEADERS_SHOWN = 50

NO_SUCH_DEAL = Rule("noSuchDeal", "there is no such deal")
NOT_YOURS = Rule("notYours", "only its players may see this deal")
DAMAGED_DEAL = Rule("damagedDeal", "the record of this deal is damaged")
STILL_SEALED = Rule("stillSealed", "this deal stays closed while it could give the next one away")
OTHERS_TO_PLAY = Rule("othersToPlay", "these cards stay closed while others have yet to play them")
NO_SUCH_MATCH = Rule("noSuchMatch", "there is no such match")
NOT_YOUR_MATCH = Rule("notYourMatch", "only its players may see this match")
DAMAGED_MATCH = Rule("damagedMatch", "the record of this match is damaged")


class History:
    _log = Logger()

    def __init__(self, store: HistoryStore, catalog: Catalog, accounts: Accounts) -> None:
        self._store, self._accounts = store, accounts
        self._usual_presets = {
            name: plugin.game.rules.parse().preset for name, plugin in catalog.items()
        }

    async def list_deals(self, session: Session, name: str | None, before: str | None) -> None:
        player_id = await self._accounts.player_named(name or session.name)
        deals = await self._store.deals_of(
            player_id, session.player_id, before and before.lower(), DEALS_A_PAGE
        )
        own_name = session.name if player_id == session.player_id else None
        _reply(session, "deals", [line for deal in deals for line in self._listed(deal, own_name)])

    async def list_matches(self, session: Session, name: str | None, before: str | None) -> None:
        player_id = await self._accounts.player_named(name or session.name)
        matches = await self._store.matches_of(
            player_id, session.player_id, before and before.lower(), MATCHES_A_PAGE
        )
        own_name = session.name if player_id == session.player_id else None
        _reply(session, "matches", [_match_listed(match, own_name) for match in matches])

    async def show_sheet(self, session: Session, match_id: str) -> None:
        try:
            stored = await self._store.match(match_id.lower(), session.player_id)
        except DamagedRecord as cause:
            self._log.error("Match {id} cannot be read: {cause}", id=match_id, cause=cause)
            raise Refusal(DAMAGED_MATCH) from None
        if stored is None:
            raise Refusal(NO_SUCH_MATCH)
        if stored.private and session.player_id not in stored.player_ids:
            raise Refusal(NOT_YOUR_MATCH)
        if stored.withheld:
            raise Refusal(OTHERS_TO_PLAY)
        match, stake = stored.record, stored.record.unit
        rows = [replies.RowListed(**vars(row)) for row in match.rows]
        payments = [
            replies.PaymentListed(payer, payee, units, stake and stake.times(units))
            for payer, payee, units in match.payments
        ]
        result = replies.ResultListed(match.id, match.why)
        _reply(session, "sheet", [_match_listed(stored.summary, None), *rows, *payments, result])

    async def deal_lines(self, reader_id: str, deal_id: str) -> str:
        """The reply to `history show`. Someone without a name has an empty id."""
        head, *steps = (await self._opened(reader_id, deal_id, in_parts=True)).parts
        lines = map(template(replies.RecordStep).format, map(printable, steps))
        first, last = replies.RecordHead(Text(head)), replies.HistoryEnd("show")
        return "\n".join([render(first), *lines, render(last)])

    async def own_deal(self, session: Session, deal_id: str) -> tuple[StoredDeal, Seat]:
        """A deal that the player began, and their seat in it."""
        stored = await self._opened(session.player_id, deal_id)
        if session.player_id in stored.player_ids:
            for seat, name in stored.record.players.items():
                if name_key(name) == session.key:
                    return stored, seat
        raise Refusal(NOT_YOURS)

    async def own_record(self, session: Session, deal_id: str) -> tuple[DealRecord, Seat]:
        """To be dealt again, which a daily deal that is open only to its player cannot be.

        The table would show it to spectators, and leave a record and statistics of its own.
        """
        stored, seat = await self.own_deal(session, deal_id)
        if stored.open_early:
            raise Refusal(OTHERS_TO_PLAY)
        return stored.record, seat

    async def show_statistics(self, session: Session, name: str | None) -> None:
        player_id = await self._accounts.player_named(name or session.name)
        totals = starmap(replies.Statistic, await self._store.statistics_of(player_id))
        ratings = starmap(replies.Rating, await self._store.ratings_of(player_id))
        _reply(session, "stats", [*totals, *ratings])

    async def show_leaders(self, session: Session, game: str) -> None:
        leaders = await self._store.leaders(game, LEADERS_SHOWN)
        _reply(session, "top", starmap(replies.Rating, leaders))

    def _listed(self, deal: DealSummary, own_name: str | None) -> Iterator[Event]:
        if deal.preset not in ("", self._usual_presets.get(deal.game)):
            yield replies.PresetOfDeal(deal.deal, deal.preset)
        payments = tuple(_respelt(deal.payments, own_name))
        yield replies.DealListed(deal.deal, deal.ended, deal.game, deal.contract, payments)

    async def _opened(self, reader_id: str, deal_id: str, in_parts: bool = False) -> StoredDeal:
        try:
            stored = await self._store.deal(deal_id.lower(), in_parts, reader_id)
        except DamagedRecord as cause:
            self._log.error("Deal {id} cannot be read: {cause}", id=deal_id, cause=cause)
            raise Refusal(DAMAGED_DEAL) from None
        if stored is None:
            raise Refusal(NO_SUCH_DEAL)
        if stored.private and reader_id not in stored.player_ids:
            raise Refusal(NOT_YOURS)
        if stored.withheld:
            raise Refusal(OTHERS_TO_PLAY)
        if stored.sealed:
            raise Refusal(STILL_SEALED)
        return stored


def _match_listed(match: MatchSummary, own_name: str | None) -> replies.MatchListed:
    totals = tuple(sorted(_respelt(match.totals, own_name), key=lambda total: -total[1]))
    return replies.MatchListed(
        match.match, match.ended, match.game, match.preset, match.deals, match.stake, totals
    )


def _respelt(amounts: Mapping[str, int], own_name: str | None) -> Iterator[tuple[str, int]]:
    """A guest may come back in another letter case, and clients find their amount by the name."""
    for name, amount in amounts.items():
        yield own_name if own_name and name_key(name) == name_key(own_name) else name, amount


def _reply(session: Session, listing: str, events: Iterable[Event]) -> None:
    for event in (*events, replies.HistoryEnd(listing)):
        session.tell(event)
