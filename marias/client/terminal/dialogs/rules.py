"""The rules of the table in play."""

import urwid

from marias.client.connection.offers import OfferedGame, as_offered
from marias.client.look import Look
from marias.client.look.writing import as_on_the_cards
from marias.client.terminal.dialogs.notices import with_value
from marias.client.terminal.widgets.dialog import Dialog
from marias.client.terminal.widgets.scroller import Scroller
from marias.presenters.registry import presenter_for
from marias.protocol.table_model import TableModel
from marias.text.i18n import _

_WIDTH = 78
_MAX_SETTINGS = 100


def rules_dialog(model: TableModel, offer: OfferedGame, look: Look) -> Dialog:
    """Of a game that the client does not know, it has only the options."""
    presenter = presenter_for(model)
    deck = look.deck_or(presenter.deck())
    rows: list[urwid.Widget] = []
    for heading, sentences in presenter.rules():
        text = as_on_the_cards(" ".join(filter(None, sentences)), deck)
        title = as_on_the_cards(heading, deck)
        rows += [urwid.Text(("title", title)), urwid.Text(text), urwid.Divider()]
    rows.append(urwid.Text(("title", _("Options of this table"))))
    settings = as_offered(model.settings, model.terms) | model.terms
    rows += [with_value(*offer.worded(*setting)) for setting in [*settings.items()][:_MAX_SETTINGS]]
    rows.append(with_value(_("The code that others join this table with"), model.table))
    return Dialog(_("Rules of this table"), [Scroller(rows)], width=_WIDTH)
