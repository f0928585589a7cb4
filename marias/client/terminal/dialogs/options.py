"""Setting up a table. The form follows from the options that each game declares."""

import re
from collections.abc import Callable, Mapping, Sequence

import urwid

from marias.client.connection.lobby import NONE, OfferedGame, no_limit
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.controls import Field, Selector, lit
from marias.client.terminal.widgets.dialog import Dialog
from marias.client.terminal.widgets.scroller import Scroller
from marias.games.spelling import fold
from marias.presenters.registry import presenter_class
from marias.protocol.replies import OptionOffered
from marias.text.i18n import _

_WIDTH = 78
_GAME_WIDTH, _VALUE_WIDTH = 24, 14
_LONGEST_CHOICE = 12
_RANGE = re.compile(r"([0-9]{1,9})\.\.([0-9]{1,9})")


class TableDialog(Dialog):
    """`submit` gets the game and the settings that differ from its defaults."""

    def __init__(
        self,
        title: str,
        offers: Mapping[str, OfferedGame],
        submit: Callable[[str, tuple[str, ...]], object],
        above: Sequence[tuple[str, Selector | Field]] = (),
        closes: bool = True,
        game_chosen: Callable[[OfferedGame], object] = lambda _offer: None,
    ) -> None:
        self._offers, self._game_chosen = offers, game_chosen
        self._usual: dict[str, tuple[OptionOffered, str]] = {}
        """Each option with the value that it had before the player came to it."""
        self._changed: dict[tuple[str, str], str] = {}
        """The player's own values, by key and allowed values, across games and presets."""
        self._game = game_choice(offers, self._show_game)
        self._head = [_option_row(*row, _GAME_WIDTH) for row in ((_("Game"), self._game), *above)]
        self._controls: dict[str, Selector | Field] = {}
        self._options: urwid.WidgetPlaceholder[urwid.Widget]
        self._options = urwid.WidgetPlaceholder(urwid.Divider())
        self._show_game()
        start = UserAction(
            _("Start"), lambda: submit(self._game.value, self._settings()), closes=closes
        )
        rows = [Scroller(self._head), urwid.Divider("─"), self._options]
        super().__init__(title, rows, [start, UserAction(_("Cancel"))], _WIDTH)

    @property
    def _offer(self) -> OfferedGame:
        return self._offers[self._game.value]

    def complain(self, text: str) -> None:
        """A refusal names options by their keys, which the player has never seen."""
        if keys := self._offer.options_in(text):
            options = [self._offer.options[key] for key in keys]
            named = (
                map(_with_range, options) if len(keys) == 1 else (_(o.description) for o in options)
            )
            text = f"{text.partition(':')[0]}: {'; '.join(named)}"
            if keys[0] in self._controls:
                self.focus_on(self._controls[keys[0]])
        super().complain(text)

    def _show_game(self) -> None:
        self._note_changes()
        self._show_options(self._offer.defaults())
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
            if key != "preset" and (value := _meant(self._controls[key].value)) != usual:
                self._changed[key, option.allowed] = value

    def _show_options(self, usual: Mapping[str, str]) -> None:
        self._controls, self._usual, rows = {}, {}, []
        for key, option in self._offer.options.items():
            if key == "hints" and not self._offer.bots.coach:
                continue
            self._usual[key] = option, usual[key]
            value = self._changed.get((key, option.allowed), usual[key])
            label = _(option.description)
            if words := _few_values(option):
                changed = self._show_preset if key == "preset" else lambda: None
                self._controls[key] = Selector(
                    {word: self._offer.value_name(key, word) for word in words}, value, changed
                )
            else:
                self._controls[key] = Field(_shown(value), _VALUE_WIDTH)
                label = _with_range(option)
            rows.append(_option_row(label, self._controls[key]))
        self._options.original_widget = Scroller(rows or [urwid.Divider()], len(self._head) + 1)

    def _settings(self) -> tuple[str, ...]:
        values = {key: _meant(control.value) for key, control in self._controls.items()}
        usual = self._offer.defaults(values.get("preset"))
        usual["preset"] = self._offer.defaults().get("preset", "")
        return tuple(f"{key}={value}" for key, value in values.items() if value != usual[key])


def game_choice(
    offers: Mapping[str, OfferedGame], changed: Callable[[], None] = lambda: None
) -> Selector:
    names = sorted(offers, key=lambda name: presenter_class(name).position)
    return Selector({name: _(offers[name].title) for name in names}, names[0], changed)


def _option_row(label: str, control: Selector | Field, width: int = _VALUE_WIDTH) -> urwid.Widget:
    return urwid.Columns([urwid.Text(label), (width, lit(control))], dividechars=1)


def _with_range(option: OptionOffered) -> str:
    return f"{_(option.description)} ({', '.join(map(_shown, option.allowed.split(',')))})"


def _shown(value: str) -> str:
    """A value or a range of a typed option, in the player's language."""
    if span := _RANGE.fullmatch(value):
        return _("{low} to {high}").format(low=span[1], high=span[2])
    return no_limit() if value == NONE else value


def _meant(typed: str) -> str:
    return NONE if fold(typed).split() == fold(no_limit()).split() else "".join(typed.split())


def _few_values(option: OptionOffered) -> list[str]:
    """Every allowed value, or none if they are too many to step through."""
    words: list[str] = []
    for part in filter(None, option.allowed.split(",")):
        if span := _RANGE.fullmatch(part):
            numbers = range(int(span[1]), int(span[2]) + 1)
            if len(numbers) > _LONGEST_CHOICE:
                return []
            words += map(str, numbers)
        else:
            words.append(part)
    return words
