"""A tournament's public page, as HTML. page/public/ keeps it up to date and fits it to a screen."""

from collections.abc import Iterable, Iterator
from html import escape

from marias.presenters.tournament import TournamentDisplay
from marias.presenters.tournament_rows import SeatingRow, StandingRow
from marias.presenters.tournament_words import clock_text
from marias.text.i18n import LANGUAGES, _, current_locale

_MOST_ROWS_IN_LARGE_TYPE = 16


class Html(str):
    """Markup, which is not escaped again."""


def tag(name: str, *content: str, **attributes: object) -> Html:
    """All text is escaped. In an attribute's name `_` stands for `-`, and `class_` for `class`."""
    written = "".join(
        f' {key.strip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    return Html(f"<{name}{written}>{_joined(content)}</{name}>")


def page(display: TournamentDisplay, body: Html, seconds: int | None) -> str:
    """The whole document. Only the clock is newer than the `body`, which takes long to write."""
    clock = Html()
    if seconds is not None:
        before, _time, after = display.clock_form.partition("{time}")
        time = tag("b", clock_text(seconds), data_seconds=seconds, data_ticking=display.ticking)
        clock = _joined((before, time, after))
    header = tag(
        "header",
        tag("div", tag("h1", display.name), tag("p", display.headline), id="title"),
        tag("p", display.stage, id="stage", role="status"),
        tag("p", clock, id="clock", role="timer"),
    )
    return (
        f'<!doctype html><html lang="{current_locale().language}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta name="robots" content="noindex">{tag("title", display.name)}'
        '<link rel="icon" href="../icon.svg"><link rel="stylesheet" href="../public/public.css">'
        '<script type="module" src="../public/public.js"></script></head>'
        f"<body>{header}{body}</body></html>"
    )


def body_of(display: TournamentDisplay, can_be_entered: bool) -> Html:
    """Whatever can change has an id, by which the script replaces it."""
    size = "many" if len(display.entrants) > _MOST_ROWS_IN_LARGE_TYPE else "few"
    corrections = reversed(display.corrections)
    main = tag(
        "main",
        _pane("standings", *_standings(display)),
        tag(
            "div",
            _pane("seating", *_list(display.seating_title, map(_seats, display.seating))),
            _pane("corrections", *_list(_("Corrections"), corrections)),
            tag("p", *_invitation(display.id) if can_be_entered else (), id="invitation"),
        ),
        class_=size,
    )
    languages = (
        tag("a", name, href=f"?lang={code}", lang=code) for code, name in LANGUAGES.items()
    )
    footer = tag(
        "footer",
        tag("strong", _("No connection. This may be out of date."), hidden="", class_="stale"),
        tag("a", _("Standings as CSV"), href=f"{display.id}.csv?lang={current_locale().language}"),
        tag("button", _("Print"), type="button"),
        *languages,
    )
    return _joined((tag("p", *display.messages[-1:], id="message"), main, footer))


def _joined(content: Iterable[str]) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(part) for part in content))


def _pane(name: str, *content: Html) -> Html:
    """It can scroll, so the keyboard has to reach it."""
    return tag("section", *content, id=name, tabindex=0)


def _list(title: str, items: Iterable[str]) -> tuple[Html, ...]:
    listed = [tag("li", item) for item in items]
    return (tag("h2", title), tag("ul", *listed)) if listed else ()


def _standings(display: TournamentDisplay) -> tuple[Html, ...]:
    standings = display.standings
    if not standings.rows:
        return _list(_("Players"), display.entrants) or (tag("h2", _("Nobody has entered yet.")),)
    head = tag("tr", *(tag("th", column, scope="col") for column in standings.columns))
    rows = (tag("tr", *_cells(row)) for row in standings.rows)
    return tag("h2", _("Standings")), tag("table", tag("thead", head), tag("tbody", *rows))


def _cells(row: StandingRow) -> Iterator[Html]:
    yield tag("td", f"{row.place}.")
    yield tag("th", row.name, *_aside(row.state), scope="row")
    yield tag("td", tag("b", row.total))
    if row.money:
        yield tag("td", row.money)
    for cell in row.rounds:
        score = tag("s", f"({cell.text})") if cell.dropped else cell.text
        yield tag("td", score, *_aside(cell.money))


def _aside(text: str) -> tuple[str, ...]:
    return (" ", tag("small", text)) if text else ()


def _seats(table: SeatingRow) -> Html:
    names = tag("span", ", ".join(table.names), *_aside(table.result))
    return _joined((tag("b", str(table.number)), " ", names))


def _invitation(tournament: str) -> tuple[Html, ...]:
    """The script adds the QR code, since only a browser knows the address behind a proxy."""
    link = tag("a", tag("b", _("Enter the tournament")), href=f"../#tournament={tournament}")
    return (link,)
