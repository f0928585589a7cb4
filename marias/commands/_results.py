"""Results as the rows of a spreadsheet: one for each player of a deal, or of a match."""

from collections.abc import Callable
from typing import BinaryIO

import msgspec

from marias.commands._period import Period
from marias.protocol.settling import as_debts
from marias.protocol.stake import Money
from marias.records.match import MatchRecord
from marias.records.record import joined_id, preset_of
from marias.store.connection import Database
from marias.store.export import DealResult, exported_matches
from marias.text.i18n import _, pgettext
from marias.text.spreadsheet import Cell, CsvWriter, UserText


def deal_writer(output: BinaryIO, period: Period, database: Database) -> Callable[[bytes], None]:
    middle = pgettext("column", "Deal"), pgettext("column", "Contract")
    sheet = CsvWriter(output, _headings(period, *middle, pgettext("column", "Declarer")))
    matches = _matches_by_deal(database, period)

    def write(record: bytes) -> None:
        deal = msgspec.json.decode(record, type=DealResult)
        deal_id, ended = joined_id(deal.id, deal.play), period.local_time(deal.ended)
        match_id, stake = matches.get(deal_id, (None, None))
        head = ended, deal.game, preset_of(deal.rules), match_id, deal_id, deal.contract
        debts = as_debts(deal.payments)
        for name, units in deal.payments.items():
            share = _share(name, units, debts[name], stake)
            sheet.write([*head, int(name in deal.declarers), *share])

    return write


def match_writer(output: BinaryIO, period: Period) -> Callable[[bytes], None]:
    sheet = CsvWriter(output, _headings(period, pgettext("column", "Deals")))

    def write(record: bytes) -> None:
        match = msgspec.json.decode(record, type=MatchRecord)
        head = period.local_time(match.ended), match.game, preset_of(match.rules), match.id
        for name, units in match.totals.items():
            share = _share(name, units, match.balance_of(name), match.unit)
            sheet.write([*head, match.deals, *share])

    return write


def _matches_by_deal(database: Database, period: Period) -> dict[str, tuple[str, Money | None]]:
    """The id and the stake. A deal's match may end long after the period."""
    found: dict[str, tuple[str, Money | None]] = {}
    since = Period(period.first, None, period.zone).seconds
    for record in exported_matches(database, None, None, since):
        if isinstance(record, bytes):
            match = msgspec.json.decode(record, type=MatchRecord)
            found |= dict.fromkeys((row.deal for row in match.rows), (match.id, match.unit))
    return found


def _headings(period: Period, *middle: str) -> list[str]:
    return [
        _("Ended ({zone})").format(zone=period.zone_name),
        *(pgettext("column", "Game"), pgettext("column", "Rules"), pgettext("column", "Match")),
        *middle,
        *(pgettext("column", "Player"), pgettext("column", "Units"), pgettext("column", "Stake")),
        *(pgettext("column", "Money"), pgettext("column", "Currency")),
    ]


def _share(name: str, units: int, balance: int, stake: Money | None) -> list[Cell]:
    """The balance differs from the units where they count wins."""
    if stake is None:
        return [UserText(name), units, None, None, None]
    return [UserText(name), units, stake.amount, stake.times(balance).amount, stake.currency]
