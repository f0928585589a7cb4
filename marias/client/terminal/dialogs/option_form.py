"""A form that follows from the options that a server offers, in tabs."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import urwid

from marias.client.connection.offers import (
    SECTIONS,
    OfferedGame,
    as_typed,
    few_values,
    meant,
    no_limit,
    section_of,
    with_range,
)
from marias.client.terminal.widgets.action import Keys, UserAction
from marias.client.terminal.widgets.controls import Field, Selector, Tabs, lit
from marias.client.terminal.widgets.dialog import Dialog
from marias.client.terminal.widgets.scroller import Scroller
from marias.presenters.tournament_terms import FREE_TEXTS
from marias.protocol.tournament_terms import EVENT_PREFIX, LONGEST_PHRASE
from marias.text.i18n import _

_WIDTH = 78
_WIDE_VALUE, _NARROW_VALUE = 40, 14
_LONGEST_VALUE = 20
_TAB_KEYS = {"page up": -1, "page down": 1}


class OptionsDialog(Dialog):
    """`head` stays above the tabs. It has no options until `_show_options`."""

    def __init__(
        self,
        title: str,
        head: Sequence[tuple[str, Selector | Field]],
        actions: Sequence[UserAction],
    ) -> None:
        self._tabs = Tabs({}, SECTIONS[0], self._show_tab)
        self._head = [_option_row(*row, _WIDE_VALUE) for row in head]
        self._controls: dict[str, Selector | Field] = {}
        self._rows: dict[str, list[urwid.Widget]] = {}
        self._options: urwid.WidgetPlaceholder[urwid.Widget]
        self._options = urwid.WidgetPlaceholder(Scroller([self._tabs]))
        rows = [Scroller(self._head), lit(self._tabs), self._options]
        super().__init__(title, rows, actions, _WIDTH)

    @property
    def _offer(self) -> OfferedGame:
        raise NotImplementedError

    def _selected(self, key: str) -> None:
        """The player has stepped to another value of this option."""

    def keys(self) -> Keys:
        first, *others = super().keys()
        return [first, ("PgDn", _("More options")), *others]

    def keypress(self, size: Any, key: str) -> str | None:
        if key not in _TAB_KEYS:
            return super().keypress(size, key)
        self._tabs.step(_TAB_KEYS[key])
        self.focus_on(self._tabs)
        return None

    def complain(self, text: str) -> None:
        keys = self._offer.options_in(text)
        if keys and keys[0] in self._controls:
            self._tabs.choose(section_of(keys[0]))
            self.focus_on(self._controls[keys[0]])
        super().complain(with_labels(text, self._offer))

    def _values(self) -> dict[str, str]:
        return {key: meant(control.value, key) for key, control in self._controls.items()}

    def _show_options(self, values: Mapping[str, str]) -> None:
        offer, self._controls, self._rows = self._offer, {}, {}
        for key, value in values.items():
            option, label = offer.options[key], offer.label(key)
            control: Selector | Field
            if key in FREE_TEXTS:
                label, control = with_range(option), Field(as_typed(option, value), LONGEST_PHRASE)
            elif words := few_values(option):
                labels = {word: offer.value_name(key, word) for word in words}
                control = Selector(labels, value, partial(self._selected, key))
            else:
                label = with_range(option)
                control = Field(as_typed(option, value), _LONGEST_VALUE, unset=no_limit())
            self._controls[key] = control
            width = _WIDE_VALUE if key.startswith(EVENT_PREFIX) else _NARROW_VALUE
            self._rows.setdefault(section_of(key), []).append(_option_row(label, control, width))
        tabs = {tab: _(tab) for tab in SECTIONS if tab in self._rows}
        shown = self._tabs.value
        self._tabs.offer(tabs, shown if shown in tabs else next(iter(tabs), shown))
        self._show_tab()

    def _show_tab(self) -> None:
        rows = self._rows.get(self._tabs.value) or [urwid.Divider()]
        self._options.original_widget = Scroller(rows, len(self._head) + 1, steady=True)


def with_labels(refusal: str, offer: OfferedGame) -> str:
    """A refusal names options by their keys, which the player has never seen."""
    if not (options := [offer.options[key] for key in offer.options_in(refusal)]):
        return refusal
    named = map(with_range, options) if len(options) == 1 else (_(o.description) for o in options)
    return f"{refusal.partition(':')[0]}: {'; '.join(named)}"


def _option_row(label: str, control: Selector | Field, width: int) -> urwid.Widget:
    return urwid.Columns([urwid.Text(label), (width, lit(control))], dividechars=1)
