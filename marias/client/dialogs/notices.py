"""Dialogs that only tell: the keys, the rules and the final score."""

from collections.abc import Mapping, Sequence

import urwid

from marias import __version__
from marias.client.i18n import _
from marias.client.session.lobby import Offer, pairs
from marias.client.table.model import TableModel
from marias.client.widgets.action import Action, Keys
from marias.client.widgets.dialog import Dialog
from marias.client.widgets.scroller import Scroller

_WIDTH, _WIDE = 64, 76
_MAX_SETTINGS = 100


def notice(title: str, *paragraphs: str, actions: Sequence[Action] = ()) -> Dialog:
    text = Scroller([urwid.Text(line) for line in paragraphs])
    return Dialog(title, [text], actions, _WIDTH)


def about() -> Dialog:
    return notice(
        f"marias {__version__}",
        _("A terminal client and server for Mariáš, Mau-Mau and other card games."),
        _("The manual is one command away: man marias"),
    )


def key_help(here: Keys, with_chat: bool) -> Dialog:
    everywhere = [
        ("F10 Esc", _("Open the menu")),
        ("F1 ?", _("Show this help")),
        ("F2", _("Protocol console")),
        ("Ctrl+L", _("Draw the screen again")),
        ("Ctrl+C", _("Quit at once, and keep the seat")),
    ]
    chat = [
        ("t Tab", _("Write a message; Esc goes back")),
        ("↑↓", _("Choose who gets it")),
        ("PgUp PgDn", _("Read older messages")),
        ("/msg", _("/msg NAME TEXT writes to one player")),
        ("/mute", _("/mute NAME hides a player, /unmute NAME ends that")),
    ]
    rows: list[urwid.Widget] = []
    sections = (_("Here"), here), (_("Chat"), chat * with_chat), (_("Everywhere"), everywhere)
    for heading, keys in sections:
        rows += [urwid.Text(("title", heading))] * bool(keys)
        for key, meaning in keys:
            rows.append(
                urwid.Columns([(13, urwid.Text(("accent", f" {key}"))), urwid.Text(meaning)])
            )
    return Dialog(_("Keys"), [Scroller(rows)], width=_WIDE)


def table_rules(model: TableModel, offer: Offer | None) -> Dialog:
    options = offer.options if offer else {}
    rows = [
        _with_value(_(options[key].description) if key in options else key, _(value or "-"))
        for key, value in [*pairs(model.settings).items(), *model.terms.items()][:_MAX_SETTINGS]
    ]
    rows.append(_with_value(_("The code that others join this table with"), model.table))
    title = _("Rules of this table")
    return Dialog(title, [Scroller(rows)], width=_WIDE)


def final_score(scores: Mapping[str, int], why: str = "") -> Dialog:
    ranked = sorted(scores.items(), key=lambda entry: -entry[1])
    rows = [_with_value(name, signed(score)) for name, score in ranked]
    rows = [urwid.Text(why), urwid.Divider()] * bool(why) + rows
    return Dialog(_("Final score"), [Scroller(rows or [urwid.Divider()])], width=44)


def signed(amount: int) -> str:
    return f"{amount:+}" if amount else "0"


def _with_value(label: str, value: str) -> urwid.Widget:
    return urwid.Columns([urwid.Text(label), (13, urwid.Text(("accent", value), "right"))])
