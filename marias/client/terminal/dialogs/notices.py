"""Dialogs of text: the keys, a notice, the final score and a certificate that is not trusted."""

import re
from collections.abc import Callable, Mapping, Sequence

import urwid

from marias import __version__
from marias.client.look.writing import spaced
from marias.client.terminal.widgets.action import Keys, UserAction
from marias.client.terminal.widgets.dialog import Dialog
from marias.client.terminal.widgets.scroller import Scroller
from marias.presenters.money import money_text
from marias.protocol.stake import Money
from marias.text.i18n import _

_WIDTH, _WIDE = 64, 76
_HALVES = re.compile(r"^((?:[0-9A-F]{2}:){16})(.*)$", re.MULTILINE)


def notice(title: str, *paragraphs: str, actions: Sequence[UserAction] = ()) -> Dialog:
    text = Scroller([urwid.Text(line) for line in paragraphs])
    return Dialog(title, [text], actions, _WIDTH)


def confirmation(title: str, question: str, *actions: UserAction) -> Dialog:
    return notice(title, question, actions=[*actions, UserAction(_("Cancel"))])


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


def final_score(scores: Mapping[str, int], stake: Money | None, why: str = "") -> Dialog:
    ranked = sorted(scores.items(), key=lambda entry: -entry[1])
    rows = [with_value(name, spaced(money_text(score, stake))) for name, score in ranked]
    rows = [urwid.Text(why), urwid.Divider()] * bool(why) + rows
    return Dialog(_("Final score"), [Scroller(rows or [urwid.Divider()])], width=44)


def signed(amount: int) -> str:
    return f"{amount:+}" if amount else "0"


def with_value(label: str, value: str) -> urwid.Widget:
    return urwid.Columns([urwid.Text(label), (13, urwid.Text(("accent", value), "right"))])


def certificate_warning(text: str) -> Dialog:
    return notice(_("Certificate refused"), _laid_out(text))


def certificate_question(
    text: str, trust: Callable[[], object], decline: Callable[[], object]
) -> Dialog:
    """Only the second button trusts. Enter and Esc decline."""

    def accept() -> None:
        dialog.on_close = trust

    actions = [UserAction(_("Cancel")), UserAction(_("Trust it from now on"), accept)]
    dialog = notice(_("Unknown certificate"), _laid_out(text), actions=actions)
    dialog.on_close = decline
    return dialog


def _laid_out(text: str) -> str:
    """A fingerprint is wider than the window, and is easier to compare in even halves."""
    return _HALVES.sub(r"    \1\n    \2", text)
