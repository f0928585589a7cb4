"""The score sheet, as a value that any screen can draw."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from marias.presenters.display import MatchOutcome
from marias.presenters.match import outcome_of
from marias.presenters.money import amount_text, payments_text
from marias.presenters.registry import presenter_class
from marias.protocol import replies
from marias.protocol import table as lines
from marias.protocol.stake import Money, UnitWorth
from marias.text.i18n import ngettext


class ScoreRow(Struct, frozen=True, gc=False):
    number: int
    deal: str
    """Its id, for the way to its replay. It is empty if the deal has no record."""
    declarer: str
    contract: str
    fleks: str
    payments: tuple[str, ...]
    """For each name of the sheet. It is empty for one who had no part in the deal."""
    totals: tuple[str, ...]


class ScoreSheet(Struct, frozen=True, gc=False):
    names: tuple[str, ...]
    """Leavers too."""
    currency: str
    """That of all amounts, which do not repeat it."""
    rows: tuple[ScoreRow, ...]
    totals: tuple[str, ...]
    series: tuple[tuple[int, ...], ...]
    """For each name, the total in units before the first row and after each."""


class PastMatch(Struct, frozen=True, gc=False):
    sheet: ScoreSheet
    result: MatchOutcome


class SeenDeal(NamedTuple):
    """What a viewer notes of a deal at a table that keeps no sheet."""

    paid: lines.Paid
    contract: str
    declarers: tuple[str, ...]
    fleks: int


def score_sheet(
    game: str, rows: Sequence[lines.SheetRow], stake: Money | None, scores: Mapping[str, int]
) -> ScoreSheet:
    """`scores` are of those who are seated, and may be in no row yet."""
    totals = dict(scores)
    for row in reversed(rows):
        totals |= {name: total - paid for name, (paid, total) in row.amounts}
    series = {name: [total] for name, total in totals.items()}
    shown = []
    for row in rows:
        paid = {name: amount_text(units, stake) for name, (units, _total) in row.amounts}
        totals |= {name: total for name, (_units, total) in row.amounts}
        for name, total in totals.items():
            series[name].append(total)
        contract = _unless_nothing(row.contract)
        shown.append(
            ScoreRow(
                row.number,
                _unless_nothing(row.deal),
                _unless_nothing(row.declarers).replace(",", " & "),
                contract and presenter_class(game).contract_name(contract),
                _fleks_text(row.fleks),
                tuple(paid.get(name, "") for name in totals),
                tuple(amount_text(total, stake) for total in totals.values()),
            )
        )
    return ScoreSheet(
        tuple(totals),
        stake.currency if stake else "",
        tuple(shown),
        tuple(amount_text(total, stake) for total in totals.values()),
        tuple(map(tuple, series.values())),
    )


def past_match(told: Sequence[replies.Reply]) -> PastMatch | None:
    """From the lines that answer `history sheet`. Others among them do no harm."""
    head = next((it for it in told if isinstance(it, replies.MatchListed)), None)
    end = next((it for it in told if isinstance(it, replies.ResultListed)), None)
    if head is None or end is None:
        return None
    rows = [lines.SheetRow(**vars(it)) for it in told if isinstance(it, replies.RowListed)]
    pays = [lines.Pays(**vars(it)) for it in told if isinstance(it, replies.PaymentListed)]
    stake = _stake_of(head)
    sheet = score_sheet(head.game, rows, stake, dict(head.totals))
    return PastMatch(sheet, outcome_of(end.why, head.totals, pays, stake))


def listed_totals(match: replies.MatchListed) -> str:
    return payments_text(match.totals, _stake_of(match))


def _stake_of(match: replies.MatchListed) -> Money | None:
    """Totals that do not sum to zero count wins, and are not money."""
    if sum(total for _name, total in match.totals):
        return None
    with contextlib.suppress(ValueError):
        return UnitWorth().read(match.stake)
    return None


def rows_of(deals: Sequence[SeenDeal], scores: Mapping[str, int]) -> Iterator[lines.SheetRow]:
    """The totals are counted back from the `scores`, since we may have come late."""
    totals = dict(scores)
    for deal in deals:
        for name, units in deal.paid.payments:
            totals[name] = totals.get(name, 0) - units * (name in scores)
    for number, (paid, contract, declarers, fleks) in enumerate(deals, 1):
        for name, units in paid.payments:
            totals[name] += units
        amounts = tuple((name, (units, totals[name])) for name, units in paid.payments)
        yield lines.SheetRow(number, paid.deal, contract, ",".join(declarers), fleks, amounts)


def _fleks_text(count: int) -> str:
    """They are counted over all parts of the contract, so two need not be a re."""
    return ngettext("{count} flek", "{count} fleks", count).format(count=count) if count else ""


def _unless_nothing(word: str) -> str:
    return "" if word == lines.NOTHING else word
