"""The words of Mariáš."""

import urwid

from marias.client.terminal.widgets.dialog import Dialog
from marias.client.terminal.widgets.scroller import Scroller
from marias.games.spelling import fold
from marias.learning.glossary import TERMS, terms_in
from marias.text.i18n import _

_WIDTH, _NAME_WIDTH = 78, 18


def glossary_dialog(text: str = "") -> Dialog:
    """The words that `text` uses come first."""
    used = dict.fromkeys(term for _start, _end, term in terms_in(text))
    others = sorted((term for term in TERMS if term not in used), key=lambda it: fold(_(it.name)))
    rows: list[urwid.Widget] = [
        urwid.Columns(
            [(_NAME_WIDTH, urwid.Text(("title", _(term.name)))), urwid.Text(_(term.meaning))], 1
        )
        for term in (*used, *others)
    ]
    if used:
        rows.insert(len(used), urwid.Divider("─"))
    return Dialog(_("Glossary"), [Scroller(rows)], width=_WIDTH)
