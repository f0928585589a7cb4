"""An action's form, one question at a time."""

from collections.abc import Callable
from functools import partial

from marias.client.plain.console import Console
from marias.client.plain.prompts import Blank, MenuItem, NumberedMenu
from marias.presenters.tournament_actions import TournamentAction
from marias.protocol.commands import Command
from marias.text.i18n import _


def fill_in(
    console: Console,
    action: TournamentAction,
    send: Callable[[Command], object],
    back: Callable[[], object],
) -> None:
    values: dict[str, str] = {}

    def ask_next() -> None:
        if field := next((it for it in action.fields if it.key not in values), None):
            text = _("{field}? Enter alone means {default}.") if field.default else "{field}?"
            question = text.format(field=field.label, default=field.default)
            console.ask(Blank(question, partial(take, field.key, field.default)))
        elif action.confirm:
            options = [MenuItem(_("Back"), back), MenuItem(action.label, finish)]
            console.ask(NumberedMenu(action.confirm, options))
        else:
            finish()

    def take(key: str, default: str, typed: str) -> None:
        values[key] = typed or default
        ask_next() if values[key] else back()

    def finish() -> None:
        try:
            command = action.command(values)
        except ValueError as error:
            console.say(str(error))
            values.clear()
            ask_next()
        else:
            send(command)

    if action.fields:
        console.say(_("{action}. An empty answer goes back.").format(action=action.label))
    ask_next()
