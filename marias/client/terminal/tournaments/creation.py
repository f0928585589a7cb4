"""Making a tournament: a name, a game and a ready format, with the details on demand."""

import textwrap
from collections.abc import Callable, Mapping

import urwid

from marias.client.connection.lobby import LobbyModel
from marias.client.connection.offers import NONE, OfferedGame, meant, pairs, section_of
from marias.client.connection.tournament_offer import FORMAT, TournamentOffer
from marias.client.settings.settings import SettingsStore
from marias.client.terminal.dialogs.option_form import OptionsDialog, with_labels
from marias.client.terminal.dialogs.options import game_choice
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.controls import Field, Selector, labelled
from marias.client.terminal.widgets.dialog import Dialog
from marias.client.terminal.window import Window
from marias.presenters.tournament_terms import format_summary
from marias.protocol.tournament import CreateTournament
from marias.protocol.tournament_terms import EVENT_PREFIX, LONGEST_PHRASE
from marias.text.i18n import _

_NAME = "event.name"
_WIDTH, _MOST_TOLD = 72, 300
_LENGTHS = ("match.deals", "match.minutes")

Submit = Callable[[CreateTournament, Dialog], object]
"""The dialog is the one that shows a refusal."""


class NewTournamentDialog(Dialog):
    def __init__(
        self, window: Window, lobby: LobbyModel, store: SettingsStore, submit: Submit
    ) -> None:
        self._window, self._lobby, self._store, self._submit = window, lobby, store, submit
        self._name = Field(limit=LONGEST_PHRASE)
        self._game = game_choice(lobby.offers, self._change_game)
        self._offer = offer = lobby.tournament_offer(self._game.value)
        formats = {name: offer.value_name(FORMAT, name) for name in (*offer.formats, NONE)}
        self._format = Selector(formats, next(iter(formats)), self._change_format)
        self._values = offer.defaults()
        self._summary = urwid.Text("")
        self._change_format()
        rows = [
            labelled(_("Tournament"), self._name),
            labelled(_("Game"), self._game),
            labelled(_("Format"), self._format),
            urwid.Divider(),
            self._summary,
        ]
        actions = [
            UserAction(_("Create"), lambda: self._create(self), closes=False),
            UserAction(_("Details…"), self._show_details, closes=False),
            UserAction(_("Cancel")),
        ]
        super().__init__(_("New tournament"), rows, actions, _WIDTH)

    def complain(self, text: str) -> None:
        super().complain(with_labels(text, self._offer))

    def _change_game(self) -> None:
        """What is not the game's own stays as it was."""
        self._offer = self._lobby.tournament_offer(self._game.value)
        kept = (EVENT_PREFIX, "match.", "clock")
        self._take(
            {
                key: self._values.get(key, usual) if key.startswith(kept) else usual
                for key, usual in self._offer.defaults().items()
            }
        )

    def _change_format(self) -> None:
        self._take(self._offer.with_value(self._values, FORMAT, self._format.value))

    def _take(self, values: Mapping[str, str]) -> None:
        offer, self._values = self._offer, dict(values)
        ready = offer.with_value(offer.defaults(), FORMAT, self._format.value)
        changes = [
            ": ".join(offer.worded(key, value))
            for key, value in values.items()
            if value != ready[key]
        ]
        changed = _("Changed: {terms}").format(terms=" · ".join(changes)) if changes else ""
        told = ("faint", f"\n{textwrap.shorten(changed, _MOST_TOLD, placeholder=' …')}")
        self._summary.set_text([format_summary(self._format.value), told])

    def _create(self, asker: Dialog) -> None:
        values = self._values | {_NAME: meant(self._name.value, _NAME)}
        self._submit(CreateTournament(self._offer.name, self._offer.settings_for(values)), asker)

    def _show_details(self) -> None:
        def create() -> None:
            self._take(details.chosen())
            self._create(details)

        game = self._lobby.offer_of(self._offer.name)
        details = _Details(self._offer, game, self._store, self._values, create)
        details.on_close = lambda: self._take(details.chosen())
        self.focus_on(self._name)
        self._window.open(details)


class _Details(OptionsDialog):
    """Every term but the name and the format."""

    def __init__(
        self,
        offer: TournamentOffer,
        game: OfferedGame,
        store: SettingsStore,
        values: Mapping[str, str],
        create: Callable[[], object],
    ) -> None:
        self._terms, self._game = offer, game
        self._sets = {one.label: one for one in game.named_rules(store.current.rule_sets)}
        self._set = Selector(
            {"": "–"} | {label: label for label in self._sets}, "", self._apply_set
        )
        actions = [UserAction(_("Create"), create, closes=False), UserAction(_("Back"))]
        super().__init__(_("New tournament"), [(_("Saved set"), self._set)], actions)
        self._show(values)
        self._tabs.choose(section_of(FORMAT))

    @property
    def _offer(self) -> TournamentOffer:
        return self._terms

    def chosen(self) -> dict[str, str]:
        """With what each change brings along, unless the player has changed that too."""
        changes = {key: new for key, new in self._values().items() if new != self._shown[key]}
        values = self._shown
        for key, new in changes.items():
            values = self._terms.with_value(values, key, new)
        return values | changes

    def _selected(self, key: str) -> None:
        if key == "preset":
            self._show(self.chosen())

    def _show(self, values: Mapping[str, str]) -> None:
        self._shown = dict(values)
        self._show_options({key: it for key, it in values.items() if key not in (_NAME, FORMAT)})

    def _apply_set(self) -> None:
        """A set has the rules of a table. The length of a round stays, unless the set names one."""
        named = self._sets[self._set.value].settings if self._set.value else ()
        try:
            rules = self._game.values_with(named)
        except ValueError as error:
            self.complain(str(error))
            return
        values = self.chosen()
        kept = () if pairs(named).keys() & _LENGTHS else _LENGTHS
        self._show({key: it if key in kept else rules.get(key, it) for key, it in values.items()})
