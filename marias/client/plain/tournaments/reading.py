"""A tournament's lists as sentences. A long one is cut short, unless more is asked for."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from marias.client.plain.prompts import Mistyped, plain_words
from marias.presenters.tournament import ComparedRow, TournamentDisplay
from marias.presenters.tournament_rows import RoundCell, SeatingRow, StandingRow
from marias.text.i18n import _

MAX_TOLD = 10
"""The rows that are read out unasked, besides the player's own."""
ALL = "all"

Row = TypeVar("Row", StandingRow, SeatingRow, ComparedRow)


def overview(display: TournamentDisplay) -> Iterator[str]:
    yield f"{display.name}: {display.headline}."
    yield display.notice
    if display.messages:
        yield _("The organiser wrote: {text}").format(text=display.messages[-1])


def standings(display: TournamentDisplay, wanted: str = "") -> Iterator[str]:
    """`wanted` is `all`, or a part of a name."""
    if not display.standings.rows:
        yield _entrants(display.entrants, wanted)
        return
    rows = chosen(display.standings.rows, wanted, lambda row: [row.name])
    yield from map(_standing, rows)
    yield _rest(len(rows), len(display.standings.rows), "standings") * (not wanted)


def leaders(display: TournamentDisplay) -> Iterator[str]:
    """The standings in one line, for when nobody has asked for them."""
    rows = [row for n, row in enumerate(display.standings.rows) if n < 3 or row.mine]
    if any(cell.played for row in rows for cell in row.rounds):
        told = "; ".join(f"{row.place}. {row.name} {row.total}" for row in rows)
        yield f"{_('Standings')}: {told}."


def seating(tables: Sequence[SeatingRow], wanted: str = "") -> Iterator[str]:
    if not tables:
        yield _("No seats have been drawn yet.")
        return
    rows = chosen(tables, wanted, lambda row: row.names)
    for row in rows:
        table = _("Table {number}").format(number=row.number)
        way = f" (watch {row.table})" * bool(row.table and not (row.result or row.mine))
        yield f"{table}: {', '.join(row.names)}{way}. {row.result}".rstrip()
    yield _rest(len(rows), len(tables), "seating") * (not wanted)


def chosen(rows: Sequence[Row], wanted: str, names: Callable[[Row], Sequence[str]]) -> list[Row]:
    part = plain_words(wanted).replace(" ", "_")
    if not part:
        return [row for n, row in enumerate(rows) if n < MAX_TOLD or row.mine]
    if part == ALL:
        return list(rows)
    if found := [row for row in rows if any(part in plain_words(it) for it in names(row))]:
        return found
    raise Mistyped(_("Nobody of that name has entered."))


def _rest(told: int, count: int, command: str) -> str:
    text = _("That is {told} of {count}. For more, type {command} all, or {command} and a name.")
    return text.format(told=told, count=count, command=command) * (told < count)


def _entrants(names: Sequence[str], wanted: str) -> str:
    if not names:
        return _("Nobody has entered yet.")
    told = names if wanted else names[:MAX_TOLD]
    entered = _("Entered: {names}.").format(names=", ".join(told))
    return f"{entered} {_rest(len(told), len(names), 'standings')}".rstrip()


def _standing(row: StandingRow) -> str:
    # A line that began with the bare number would sound like a choice.
    who = _("Place {place}: {name}").format(place=row.place, name=row.name)
    money = row.money and f"{_('money')} {row.money}"
    sums = ", ".join(filter(None, (who, row.state, row.total, money)))
    rounds = "; ".join(map(_round, row.rounds))
    return f"{sums}. {_('Rounds')}: {rounds}." if rounds else f"{sums}."


def _round(cell: RoundCell) -> str:
    # A screen reader passes over a dash, and the rounds after it would seem to be earlier ones.
    text = cell.text if cell.played else _("no result")
    return f"{text} {_('dropped')}" if cell.dropped else text
