"""Setting up a table. The form follows from the options that each game declares."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import urwid

from marias.client.connection.offers import (
    SECTIONS,
    NamedRules,
    OfferedGame,
    as_typed,
    few_values,
    meant,
    no_limit,
    section_of,
    with_range,
)
from marias.client.settings.rule_sets import SavedRules
from marias.client.settings.settings import SettingsStore
from marias.client.terminal.dialogs.rule_sets import deleting_dialog, saving_dialog
from marias.client.terminal.widgets.action import Keys, UserAction
from marias.client.terminal.widgets.controls import Field, Selector, Tabs, lit
from marias.client.terminal.widgets.dialog import Dialog, Mistake
from marias.client.terminal.widgets.scroller import Scroller
from marias.client.terminal.window import Window
from marias.presenters.registry import presenter_class
from marias.protocol.replies import OptionOffered
from marias.text.i18n import _

_WIDTH = 78
_GAME_WIDTH, _VALUE_WIDTH = 40, 14
_LONGEST_VALUE = 20
_TAB_KEYS = {"page up": -1, "page down": 1}


class TableDialog(Dialog):
    """`submit` gets the game and the settings that have to be named."""

    def __init__(
        self,
        window: Window,
        store: SettingsStore,
        title: str,
        offers: Mapping[str, OfferedGame],
        submit: Callable[[str, tuple[str, ...]], object],
        above: Sequence[tuple[str, Selector | Field]] = (),
        closes: bool = True,
        game_chosen: Callable[[OfferedGame], object] = lambda _offer: None,
    ) -> None:
        self._window, self._store = window, store
        self._offers, self._game_chosen = offers, game_chosen
        self._usual: dict[str, tuple[OptionOffered, str]] = {}
        """Each option with the value that it had before the player came to it."""
        self._changed: dict[tuple[str, str], str] = {}
        """The player's own values, by key and allowed values, across games and presets."""
        self._game = game_choice(offers, self._show_game)
        self._set = Selector({}, "", self._apply_set)
        self._sets: dict[str, NamedRules] = {}
        self._tabs = Tabs({}, SECTIONS[0], self._show_tab)
        head = (_("Game"), self._game), *above, (_("Saved set"), self._set)
        self._head = [_option_row(*row, _GAME_WIDTH) for row in head]
        self._controls: dict[str, Selector | Field] = {}
        self._rows: dict[str, list[urwid.Widget]] = {}
        self._options: urwid.WidgetPlaceholder[urwid.Widget]
        self._options = urwid.WidgetPlaceholder(urwid.Divider())
        self._show_game()
        actions = [
            UserAction(
                _("Start"), lambda: submit(self._game.value, self._settings()), closes=closes
            ),
            UserAction(_("Cancel")),
            UserAction(_("Save the set"), self._save_set, closes=False),
            UserAction(_("Delete the set"), self._delete_set, closes=False),
        ]
        super().__init__(
            title, [Scroller(self._head), lit(self._tabs), self._options], actions, _WIDTH
        )

    @property
    def _offer(self) -> OfferedGame:
        return self._offers[self._game.value]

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
        """A refusal names options by their keys, which the player has never seen."""
        if keys := self._offer.options_in(text):
            options = [self._offer.options[key] for key in keys]
            named = (
                map(with_range, options) if len(keys) == 1 else (_(o.description) for o in options)
            )
            text = f"{text.partition(':')[0]}: {'; '.join(named)}"
            if keys[0] in self._controls:
                self._tabs.choose(section_of(keys[0]))
                self.focus_on(self._controls[keys[0]])
        super().complain(text)

    def _show_game(self) -> None:
        self._note_changes()
        self._show_options(self._offer.defaults())
        self._list_sets()
        self._game_chosen(self._offer)

    def _show_preset(self) -> None:
        self._note_changes()
        usual = self._offer.defaults(self._controls["preset"].value)
        for key, (option, before) in self._usual.items():
            if usual[key] != before:
                self._changed.pop((key, option.allowed), None)
        self._show_options(usual)

    def _note_changes(self) -> None:
        for key, (option, usual) in self._usual.items():
            self._changed.pop((key, option.allowed), None)
            if key != "preset" and (value := meant(self._controls[key].value)) != usual:
                self._changed[key, option.allowed] = value

    def _show_options(self, usual: Mapping[str, str]) -> None:
        self._controls, self._usual, self._rows = {}, {}, {}
        for key, option in self._offer.options.items():
            if key == "hints" and not self._offer.bots.coach:
                continue
            self._usual[key] = option, usual[key]
            value = self._changed.get((key, option.allowed), usual[key])
            label = _(option.description)
            if words := few_values(option):
                changed = self._show_preset if key == "preset" else lambda: None
                self._controls[key] = Selector(
                    {word: self._offer.value_name(key, word) for word in words}, value, changed
                )
            else:
                self._controls[key] = Field(
                    as_typed(option, value), _LONGEST_VALUE, unset=no_limit()
                )
                label = with_range(option)
            self._rows.setdefault(section_of(key), []).append(
                _option_row(label, self._controls[key])
            )
        tabs = {tab: _(tab) for tab in SECTIONS if tab in self._rows}
        self._tabs.offer(tabs, self._tabs.value)
        self._show_tab()

    def _show_tab(self) -> None:
        rows = self._rows.get(self._tabs.value) or [urwid.Divider()]
        self._options.original_widget = Scroller(rows, len(self._head) + 1, steady=True)

    def _settings(self) -> tuple[str, ...]:
        values = {key: meant(control.value) for key, control in self._controls.items()}
        return self._offer.settings_for(values)

    def _list_sets(self, chosen: str = "") -> None:
        sets = self._offer.named_rules(self._store.current.rule_sets)
        self._sets = {one.label: one for one in sets}
        self._set.offer({"": "–"} | {label: label for label in self._sets}, chosen)

    def _apply_set(self) -> None:
        chosen = self._sets.get(self._set.value)
        try:
            values = self._offer.values_with(chosen.settings if chosen else ())
        except ValueError as error:
            super().complain(str(error))
            values = self._offer.values_with(())
        else:
            super().complain("")
        options = self._offer.options
        self._changed = {(key, options[key].allowed): value for key, value in values.items()}
        self._show_options(self._offer.defaults(values.get("preset")))

    @property
    def _own_set(self) -> str:
        chosen = self._sets.get(self._set.value)
        return chosen.label if chosen and chosen.own else ""

    def _save_set(self) -> None:
        rules = SavedRules(self._own_set, self._game.value, self._settings())
        self._window.open(saving_dialog(self._store, rules, self._sets_changed))

    def _delete_set(self) -> None:
        if not (name := self._own_set):
            raise Mistake(_("Choose one of your own sets first."), self._set)
        self._window.open(deleting_dialog(self._store, self._game.value, name, self._sets_changed))

    def _sets_changed(self, chosen: str) -> None:
        self._list_sets(chosen)
        self.focus_on(self._set)
        super().complain(self._store.fault)


def game_choice(
    offers: Mapping[str, OfferedGame], changed: Callable[[], None] = lambda: None
) -> Selector:
    names = sorted(offers, key=lambda name: presenter_class(name).position)
    return Selector({name: _(offers[name].title) for name in names}, names[0], changed)


def _option_row(label: str, control: Selector | Field, width: int = _VALUE_WIDTH) -> urwid.Widget:
    return urwid.Columns([urwid.Text(label), (width, lit(control))], dividechars=1)
