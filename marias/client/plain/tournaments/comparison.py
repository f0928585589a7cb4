"""What each table made of the player's cards in duplicate play."""

from collections.abc import Callable, Sequence
from functools import partial

from marias.client.plain.console import Console
from marias.client.plain.prompts import MenuItem, NumberedMenu
from marias.client.plain.tournaments.reading import chosen
from marias.presenters.tournament import ComparedDeal, ComparedRow
from marias.text.i18n import _


def offer_comparison(
    console: Console,
    deals: Sequence[ComparedDeal],
    replay: Callable[[str], None],
    back: Callable[[], None],
) -> None:
    def ask_for_deal() -> None:
        options = [MenuItem(_deal_text(deal), partial(ask_for_table, deal)) for deal in deals]
        console.ask(NumberedMenu(_("Which deal?"), [*options, MenuItem(_("Back"), back)]))

    def ask_for_table(deal: ComparedDeal) -> None:
        rows = chosen(deal.rows, "", lambda row: [row.name])
        options = [MenuItem(_row_text(row), partial(replay, row.deal)) for row in rows]
        question = _("{deal}. Choose a table to hear its play.").format(deal=deal.title)
        console.ask(NumberedMenu(question, [*options, MenuItem(_("Back"), ask_for_deal)]))

    if deals:
        ask_for_deal()
    else:
        console.say(_("There is nothing to compare until all tables have played a round."))


def _deal_text(deal: ComparedDeal) -> str:
    return ". ".join((deal.title, *(_row_text(row) for row in deal.rows if row.mine)))


def _row_text(row: ComparedRow) -> str:
    text = _("{name} at table {number}: {result}, {against} against the average")
    result = " ".join(filter(None, (row.contract, row.result)))
    return text.format(name=row.name, number=row.table, result=result, against=row.against)
