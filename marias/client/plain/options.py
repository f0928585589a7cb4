"""Setting up a table, one menu at a time."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from marias.client.connection.offers import (
    NONE,
    SECTIONS,
    NamedRules,
    OfferedGame,
    few_values,
    meant,
    section_of,
    with_range,
)
from marias.client.plain.console import Console
from marias.client.plain.prompts import Blank, MenuItem, Mistyped, NumberedMenu
from marias.client.settings.rule_sets import SavedRules, checked_set_name
from marias.client.settings.settings import SettingsStore
from marias.text.i18n import _

G = TypeVar("G")

_BY_MINUTES = "match.deals", NONE
"""It says nothing that the minutes do not."""


def ask_for_game(
    console: Console,
    games: Mapping[str, G],
    start: Callable[[G], object],
    set_up: Callable[[G], object] | None,
    back: Callable[[], object],
) -> None:
    """The way to the options comes last, so a script's numbers start a game at once."""
    options = [MenuItem(title, partial(start, game)) for title, game in games.items()]
    options.append(MenuItem(_("Back"), back))
    if set_up:
        again = partial(ask_for_game, console, games, set_up, None, back)
        options.append(MenuItem(_("Set the rules and the match first"), again))
    console.ask(NumberedMenu(_("Which game?"), options))


class OptionsMenu:
    """`start` gets the settings that have to be named, and may raise `Mistyped`."""

    def __init__(
        self,
        console: Console,
        store: SettingsStore,
        offer: OfferedGame,
        start: Callable[[tuple[str, ...]], object],
        back: Callable[[], object],
    ) -> None:
        self._console, self._store, self._offer = console, store, offer
        self._start, self._back = start, back
        self._values = offer.values_with(())
        self._start_label = _("Start")

    def show_for_tournament(self, values: Mapping[str, str]) -> None:
        self._values, self._start_label = dict(values), _("Make the tournament")
        self.show()

    def show(self) -> None:
        offer = self._offer
        sets = offer.named_rules(self._store.current.rule_sets)
        own = [one for one in sets if one.own]
        sections = [name for name in SECTIONS if name in map(section_of, offer.options)]
        options = [
            MenuItem(self._start_label, lambda: self._start(offer.settings_for(self._values))),
            *(MenuItem(_(name), partial(self._show_section, name)) for name in sections),
            *[MenuItem(_("Saved set"), partial(self._pick, sets, self._apply))] * bool(sets),
            MenuItem(_("Save the set"), self._ask_for_name),
            *[MenuItem(_("Delete the set"), partial(self._pick, own, self._delete))] * bool(own),
            MenuItem(_("Back"), self._back),
        ]
        usual = offer.values_with(())
        changed = (key for key, value in self._values.items() if value != usual[key])
        changes = [self._label(key) for key in changed if (key, self._values[key]) != _BY_MINUTES]
        rules = "; ".join(changes) or _("the usual rules")
        self._console.ask(NumberedMenu(f"{_(offer.title)}: {rules}.", options))

    def _label(self, key: str) -> str:
        return ": ".join(self._offer.worded(key, self._values[key]))

    def _ask(self, question: str, options: Sequence[MenuItem]) -> None:
        self._console.ask(NumberedMenu(question, [*options, MenuItem(_("Back"), self.show)]))

    def _show_section(self, name: str) -> None:
        keys = [key for key in self._values if section_of(key) == name]
        options = [MenuItem(self._label(key), partial(self._ask_for_value, key)) for key in keys]
        self._ask(_("What do you want to change?"), options)

    def _ask_for_value(self, key: str) -> None:
        option, name = self._offer.options[key], partial(self._offer.value_name, key)
        if words := few_values(option):
            options = [MenuItem(name(word), partial(self._set, key, word)) for word in words]
            self._ask(_(option.description), options)
        else:
            self._console.ask(
                Blank(with_range(option), lambda typed: self._set(key, meant(typed, key)))
            )

    def _set(self, key: str, value: str) -> None:
        self._values = self._offer.with_value(self._values, key, value)
        self.show()

    def _pick(self, sets: Sequence[NamedRules], then: Callable[[NamedRules], None]) -> None:
        self._ask(_("Which set?"), [MenuItem(one.label, partial(then, one)) for one in sets])

    def _apply(self, chosen: NamedRules) -> None:
        try:
            self._values = self._offer.values_with(chosen.settings)
        except ValueError as error:
            raise Mistyped(str(error)) from None
        self.show()

    def _delete(self, chosen: NamedRules) -> None:
        self._store.delete_rules(self._offer.name, chosen.label)
        self._console.say(self._store.fault or _("The set is deleted."))
        self.show()

    def _ask_for_name(self) -> None:
        self._console.ask(Blank(_("Type a name for the set, or nothing to go back."), self._save))

    def _save(self, name: str) -> None:
        if name:
            settings = self._offer.settings_for(self._values)
            try:
                self._store.save_rules(
                    SavedRules(checked_set_name(name), self._offer.name, settings)
                )
            except ValueError as error:
                raise Mistyped(str(error)) from None
            self._console.say(self._store.fault or _("The set is saved."))
        self.show()
