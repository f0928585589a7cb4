"""Finished deals, statistics and ratings, as players ask for them."""

from collections.abc import Iterable

from marias.games import Event, Refusal, Rule, Text
from marias.hall.session import Session
from marias.hall.storage import Store
from marias.wire import replies
from marias.wire.record import DealRecord
from marias.wire.text import name_key

DEALS_A_PAGE = 50
LEADERS_SHOWN = 50

NO_SUCH_DEAL = Rule("noSuchDeal", "there is no such deal")
NOT_YOURS = Rule("notYours", "only its players may see this deal")
STILL_SEALED = Rule("stillSealed", "this deal stays closed while it could give the next one away")


class History:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def list_deals(self, session: Session, name: str | None, before: str | None) -> None:
        deals = await self._store.deals_of(
            name or session.name, before and before.lower(), DEALS_A_PAGE
        )
        _reply(session, "deals", deals)

    async def show_deal(self, session: Session, deal_id: str) -> None:
        head, *steps = map(Text, (await self.record_for(session, deal_id)).to_parts())
        _reply(session, "show", [replies.RecordHead(head), *map(replies.RecordStep, steps)])

    async def record_for(self, session: Session, deal_id: str) -> DealRecord:
        stored = await self._store.deal(deal_id.lower())
        if stored is None:
            raise Refusal(NO_SUCH_DEAL)
        record = stored.record
        players = map(name_key, (*record.players.values(), *record.payments))
        if stored.private and session.key not in players:
            raise Refusal(NOT_YOURS)
        if stored.sealed:
            raise Refusal(STILL_SEALED)
        return record

    async def show_statistics(self, session: Session, name: str | None) -> None:
        _reply(session, "stats", await self._store.statistics_of(name or session.name))

    async def show_leaders(self, session: Session, game: str) -> None:
        _reply(session, "top", await self._store.leaders(game, LEADERS_SHOWN))


def _reply(session: Session, listing: str, events: Iterable[Event]) -> None:
    for event in (*events, replies.HistoryEnd(listing)):
        session.tell(event)
