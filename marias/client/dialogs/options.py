"""Setting up a table. The form follows from the options that each game declares."""

import re
from collections.abc import Callable, Mapping, Sequence

import urwid

from marias.client.i18n import _
from marias.client.session.lobby import Offer, offered
from marias.client.session.news import explained
from marias.client.widgets.action import Action
from marias.client.widgets.controls import Choice, Field, lit
from marias.client.widgets.dialog import Dialog, Mistake
from marias.client.widgets.scroller import Scroller
from marias.games import Refusal
from marias.games.options import Options
from marias.wire.replies import OptionOffered

FIRST_GAME = "voleny"

_WIDTH = 78
_GAME_WIDTH, _VALUE_WIDTH = 24, 14
_LONGEST_CHOICE = 12
_RANGE = re.compile(r"([0-9]{1,9})\.\.([0-9]{1,9})")


class TableDialog(Dialog):
    """`submit` gets the game, the settings that differ from its defaults, and the terms."""

    def __init__(
        self,
        title: str,
        offers: Mapping[str, Offer],
        terms: Options,
        submit: Callable[[str, tuple[str, ...], Options], object],
        above: Sequence[tuple[str, Choice | Field]] = (),
        closes: bool = True,
    ) -> None:
        self._offers, self._usual_terms, self._submit = offers, terms, submit
        self._terms = {
            option: _control(option, option.default) for option in offered(terms).values()
        }
        self._game = game_choice(offers, self._show_game)
        self._head = [_option_row(*row, _GAME_WIDTH) for row in ((_("Game"), self._game), *above)]
        self._controls: dict[str, Choice | Field] = {}
        self._options: urwid.WidgetPlaceholder[urwid.Widget]
        self._options = urwid.WidgetPlaceholder(urwid.Divider())
        self._show_game()
        start = Action(_("Start"), self._start, closes=closes)
        rows = [Scroller(self._head), urwid.Divider("─"), self._options]
        super().__init__(title, rows, [start, Action(_("Cancel"))], _WIDTH)

    def _start(self) -> None:
        settings = (f"{option.key}={_typed(control)}" for option, control in self._terms.items())
        try:
            self._submit(self._game.value, self._settings(), self._usual_terms.parse(settings))
        except Refusal as refusal:
            raise Mistake(explained(str(refusal))) from None

    @property
    def _offer(self) -> Offer:
        return self._offers[self._game.value]

    def _show_game(self) -> None:
        self._show_options(self._offer.defaults())

    def _show_preset(self) -> None:
        self._show_options(self._offer.defaults(self._controls["preset"].value))

    def _show_options(self, values: Mapping[str, str]) -> None:
        options = self._offer.options
        self._controls = {
            key: _control(option, values[key], self._show_preset if key == "preset" else None)
            for key, option in options.items()
        }
        controls = (
            *zip(options.values(), self._controls.values(), strict=True),
            *self._terms.items(),
        )
        rows = [_option_row(_label(option), control) for option, control in controls]
        self._options.original_widget = Scroller(rows or [urwid.Divider()], len(self._head) + 1)

    def _settings(self) -> tuple[str, ...]:
        values = {key: _typed(control) for key, control in self._controls.items()}
        usual = self._offer.defaults(values.get("preset"))
        usual["preset"] = self._offer.defaults().get("preset", "")
        return tuple(f"{key}={value}" for key, value in values.items() if value != usual[key])


def game_choice(offers: Mapping[str, Offer], changed: Callable[[], None] = lambda: None) -> Choice:
    names = sorted(offers, key=lambda name: name != FIRST_GAME)
    return Choice({name: _(offers[name].title) for name in names}, names[0], changed)


def _control(
    option: OptionOffered, value: str, changed: Callable[[], None] | None = None
) -> Choice | Field:
    if words := _few_values(option):
        return Choice({word: _(word) for word in words}, value, changed or (lambda: None))
    return Field(value, _VALUE_WIDTH)


def _label(option: OptionOffered) -> str:
    allowed = "" if _few_values(option) else f" ({option.allowed.replace(',', ', ')})"
    return _(option.description) + allowed


def _typed(control: Choice | Field) -> str:
    return "".join(control.value.split())


def _option_row(label: str, control: Choice | Field, width: int = _VALUE_WIDTH) -> urwid.Widget:
    return urwid.Columns([urwid.Text(label), (width, lit(control))], dividechars=1)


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
