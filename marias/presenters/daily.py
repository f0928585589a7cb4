"""The daily deals in words, for every client."""

from collections.abc import Iterator
from typing import NamedTuple

from marias.games import Text
from marias.presenters.money import amount_text
from marias.protocol.daily import (
    DEALS_A_DAY,
    DailyDealListed,
    DailyReport,
    DailyStage,
    OtherDay,
    PlayDaily,
    ShowDaily,
)
from marias.protocol.grammar import render
from marias.text.i18n import N_, _, ngettext, pgettext

DAILY_DEALS = N_("Daily deals")
_UNKNOWN = "…"


class DailyRow(NamedTuple):
    """A deal, or the total, which has no `deal`."""

    label: str
    deal: str
    own: str
    strong: str
    difference: str


class PlaceRow(NamedTuple):
    place: str
    name: str
    total: str
    own: bool


class DailyLink(NamedTuple):
    label: str
    line: str


class DailyDisplay(NamedTuple):
    game: str
    day: str
    headline: str
    streak: str
    play: DailyLink | None
    headings: tuple[str, str, str, str]
    rows: tuple[DailyRow, ...]
    players: str
    places: tuple[PlaceRow, ...]
    other_days: tuple[DailyLink, ...]


def daily_display(report: DailyReport) -> DailyDisplay:
    head = report.head
    label = _("Continue") if head.stage is DailyStage.BEGUN else _("Play")
    play = DailyLink(label, render(PlayDaily(head.game, Text(head.day))))
    streak = ngettext("Streak: {count} day", "Streak: {count} days", abs(head.streak))
    return DailyDisplay(
        game=head.game,
        day=head.day,
        headline=_headline(report),
        streak=streak.format(count=head.streak) if head.streak else "",
        play=play if head.stage.is_playable else None,
        headings=(pgettext("column", "Deal"), _("You"), _("Strong bot"), _("Difference")),
        rows=tuple(_rows(report.deals)),
        players=_players(report),
        places=tuple(
            PlaceRow(f"{it.place}.", it.name, _amount(it.total), it.own) for it in report.places
        ),
        other_days=tuple(_way_to(head.game, other) for other in report.other_days),
    )


def _headline(report: DailyReport) -> str:
    played, stage = len(report.deals), report.head.stage
    if stage is DailyStage.OPEN:
        return _("Six deals against strong bots, the same for everyone. You have one try.")
    if stage is not DailyStage.FINISHED:
        text = _("You have played {played} of {count} deals.")
        progress = text.format(played=played, count=DEALS_A_DAY)
        return progress if stage.is_playable else f"{progress} {_('That day is closed.')}"
    own, strong = _totals(report.deals)
    if strong is None:
        return _("The strong bot is still playing your cards. Look again in a moment.")
    if own == strong:
        return _("You did just as well as the strong bot in your seat.")
    if own > strong:
        text = _("You did better than the strong bot in your seat, by {units}.")
    else:
        text = _("The strong bot did better in your seat, by {units}.")
    return text.format(units=abs(own - strong))


def _rows(deals: tuple[DailyDealListed, ...]) -> Iterator[DailyRow]:
    for deal in deals:
        yield _row(str(deal.number), deal.deal, deal.amount, deal.strong)
    if deals:
        yield _row(_("Total"), "", *_totals(deals))


def _row(label: str, deal: str, own: int, strong: int | None) -> DailyRow:
    difference = None if strong is None else own - strong
    return DailyRow(label, deal, _amount(own), _amount(strong), _amount(difference))


def _totals(deals: tuple[DailyDealListed, ...]) -> tuple[int, int | None]:
    strong = [deal.strong for deal in deals if deal.strong is not None]
    return sum(deal.amount for deal in deals), sum(strong) if len(strong) == len(deals) else None


def _players(report: DailyReport) -> str:
    if not (count := report.head.players):
        return ""
    text = ngettext("{count} player has finished.", "{count} players have finished.", abs(count))
    finished = text.format(count=count)
    return finished if report.places else f"{finished} {_('Finish too, to see their results.')}"


def _way_to(game: str, other: OtherDay) -> DailyLink:
    if other.stage is DailyStage.FINISHED:
        state = _amount(other.total)
    elif other.stage.is_playable:
        state = _("still to play: {count}").format(count=DEALS_A_DAY - other.played)
    else:
        state = _("unfinished")
    return DailyLink(f"{other.day} · {state}", render(ShowDaily(game, Text(other.day))))


def _amount(units: int | None) -> str:
    return _UNKNOWN if units is None else amount_text(units, None)
