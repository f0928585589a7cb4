"""What a player's keys and clicks do at a table."""

import math
from collections.abc import Callable, Hashable
from enum import Enum, auto

from marias.client.terminal.table.controller import SETTLE, TableController
from marias.client.terminal.table.controls import OFFER_KEYS, PICK_ONE, SCROLLS, AnswerButton, Item
from marias.client.terminal.table.drawing.pages import Overlay
from marias.client.terminal.table.drawing.players import Addressee
from marias.client.terminal.table.drawing.sheet import DealRow
from marias.client.terminal.table.preferences import ORDER_NAMES
from marias.games import Card
from marias.presenters.display import Offer
from marias.text.i18n import _


class Tool(Enum):
    SORT = auto()
    HINT = auto()
    STANDINGS = auto()


class TableInput:
    def __init__(self, table: TableController, now: Callable[[], float]) -> None:
        self._table, self._now = table, now
        self._commanded_at = -math.inf

    def key(self, key: str) -> bool:
        """Returns whether the key means anything here."""
        table = self._table
        notice, table.notice = table.notice, ""
        if target := self._shortcuts().get(key.lower()):
            self.click(target)
        elif table.page not in (None, Overlay.SEATS):
            return self._page_key(key)
        elif self._takes_keys_ahead and table.ahead.key(key):
            return True
        elif table.behind and key in ("enter", " "):
            table.catch_up()
        elif not table.controls.move(key):
            if (item := table.controls.item_for(key)) is None:
                is_lost = key == "enter" and table.guidance and table.page is None
                table.notice = _(PICK_ONE) if is_lost else notice
                return self._page_key(key)
            self._press(item)
        return True

    def click(self, target: Hashable) -> None:
        table = self._table
        table.notice = ""
        match target:
            case Overlay():
                table.show(None if target is table.page else target)
            case Addressee(name):
                table.outside.address(name)
            case DealRow(deal) if deal:
                table.outside.replay(deal)
            case Offer():
                self._take_up(target)
            case Tool():
                self._use(target)
            case _ if table.behind:
                table.catch_up()
            case Card() if table.can_choose_ahead:
                table.ahead.click(target)
            case Card() | AnswerButton():
                self._press(target)

    @property
    def _takes_keys_ahead(self) -> bool:
        """A chosen card can be taken back until the moment in which it is played."""
        table = self._table
        return table.page is None and (table.can_choose_ahead or table.ahead.chosen is not None)

    def _shortcuts(self) -> dict[str, Hashable]:
        table = self._table
        keys: dict[str, Hashable] = {page.key: page for page in table.pages}
        keys |= {OFFER_KEYS[offer.kind]: offer for offer in table.offers}
        return keys | {"o": Tool.SORT, "c": Tool.HINT if table.can_ask_for_hint else None}

    def _take_up(self, offer: Offer) -> None:
        if offer.confirm:
            self._table.outside.confirm(offer)
        elif self._may_command():
            self._table.outside.send(offer.line)

    def _may_command(self) -> bool:
        """Of a doubled key, only the first may."""
        if may := self._now() >= self._commanded_at + SETTLE:
            self._commanded_at = self._now()
        return may

    def _use(self, tool: Tool) -> None:
        table = self._table
        if tool is Tool.SORT:
            table.preferences.sort_differently()
            table.notice = _(ORDER_NAMES[table.preferences.hand_order])
        elif tool is Tool.STANDINGS:
            table.outside.standings()
        elif table.can_ask_for_hint:
            table.ask_for_hint()

    def _press(self, item: Item) -> None:
        table = self._table
        pick, choice = item if isinstance(item, Card) else item.pick, table.controls.choice
        if pick is not None and choice is not None:
            # A card that only begins an answer stays where it was, and can be taken back.
            binds = not isinstance(pick, Card) or choice.answer_after(pick)
            if table.model.pending or (self._now() < table.settled_at and binds):
                return
        elif isinstance(item, AnswerButton) and item.command and not self._may_command():
            return
        table.controls.press(item)

    def _page_key(self, key: str) -> bool:
        table = self._table
        if table.page is not None and key in SCROLLS:
            table.scroll(SCROLLS[key])
        elif table.page is Overlay.SCORES and key == "enter" and (rows := table.sheet_rows):
            self.click(DealRow(rows[-1 - min(table.scrolled, len(rows) - 1)].deal))
        elif table.page is not None and key in ("enter", "esc", "backspace", " "):
            table.show(None)
            if key == "enter":
                table.new_step()
        else:
            return False
        return True
