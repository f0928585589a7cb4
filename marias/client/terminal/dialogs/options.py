"""Setting up a table: its game, its options, and the saved sets of them."""

from collections.abc import Callable, Mapping, Sequence

from marias.client.connection.offers import (
    NamedRules,
    OfferedGame,
    meant,
)
from marias.client.settings.rule_sets import SavedRules
from marias.client.settings.settings import SettingsStore
from marias.client.terminal.dialogs.option_form import OptionsDialog
from marias.client.terminal.dialogs.rule_sets import deleting_dialog, saving_dialog
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.controls import Field, Selector
from marias.client.terminal.widgets.dialog import Dialog, Mistake
from marias.client.terminal.window import Window
from marias.presenters.registry import presenter_class
from marias.protocol.replies import OptionOffered
from marias.text.i18n import _


class TableDialog(OptionsDialog):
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
        actions = [
            UserAction(
                _("Start"), lambda: submit(self._game.value, self._settings()), closes=closes
            ),
            UserAction(_("Cancel")),
            UserAction(_("Save the set"), self._save_set, closes=False),
            UserAction(_("Delete the set"), self._delete_set, closes=False),
        ]
        head = (_("Game"), self._game), *above, (_("Saved set"), self._set)
        super().__init__(title, head, actions)
        self._show_game()

    @property
    def _offer(self) -> OfferedGame:
        return self._offers[self._game.value]

    def _show_game(self) -> None:
        self._note_changes()
        self._show_over(self._offer.defaults())
        self._list_sets()
        self._game_chosen(self._offer)

    def _selected(self, key: str) -> None:
        if key == "preset":
            self._show_preset()

    def _show_preset(self) -> None:
        self._note_changes()
        usual = self._offer.defaults(self._controls["preset"].value)
        for key, (option, before) in self._usual.items():
            if usual[key] != before:
                self._changed.pop((key, option.allowed), None)
        self._show_over(usual)

    def _note_changes(self) -> None:
        for key, (option, usual) in self._usual.items():
            self._changed.pop((key, option.allowed), None)
            if key != "preset" and (value := meant(self._controls[key].value)) != usual:
                self._changed[key, option.allowed] = value

    def _show_over(self, usual: Mapping[str, str]) -> None:
        options = self._offer.options
        keys = [key for key in options if key != "hints" or self._offer.bots.coach]
        self._usual = {key: (options[key], usual[key]) for key in keys}
        self._show_options(
            {key: self._changed.get((key, options[key].allowed), usual[key]) for key in keys}
        )

    def _settings(self) -> tuple[str, ...]:
        return self._offer.settings_for(self._values())

    def _list_sets(self, chosen: str = "") -> None:
        sets = self._offer.named_rules(self._store.current.rule_sets)
        self._sets = {one.label: one for one in sets}
        self._set.offer({"": "–"} | {label: label for label in self._sets}, chosen)

    def _apply_set(self) -> None:
        chosen = self._sets.get(self._set.value)
        try:
            values = self._offer.values_with(chosen.settings if chosen else ())
        except ValueError as error:
            Dialog.complain(self, str(error))
            values = self._offer.values_with(())
        else:
            Dialog.complain(self, "")
        options = self._offer.options
        self._changed = {(key, options[key].allowed): value for key, value in values.items()}
        self._show_over(self._offer.defaults(values.get("preset")))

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
        Dialog.complain(self, self._store.fault)


def game_choice(
    offers: Mapping[str, OfferedGame], changed: Callable[[], None] = lambda: None
) -> Selector:
    names = sorted(offers, key=lambda name: presenter_class(name).position)
    return Selector({name: _(offers[name].title) for name in names}, names[0], changed)
