"""The small dialogs of a tournament: an action's form, its code, and saving its standings."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import urwid

from marias.client.connection.session import ClientSession
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.chat import MAX_MESSAGE
from marias.client.terminal.widgets.controls import Field, Selector, labelled, lit
from marias.client.terminal.widgets.dialog import Dialog, Mistake, Rows
from marias.presenters.tournament_actions import ActionField, TournamentAction
from marias.protocol.commands import Command
from marias.text.i18n import _

_WIDTH = 72
_LONGEST_LABEL = 20
_MOST_TO_STEP_THROUGH = 16
_LONGEST_PATH = 1000


class ActionDialog(Dialog):
    """`chosen` is the name that the player has pointed to, if any."""

    def __init__(self, session: ClientSession, action: TournamentAction, chosen: str = "") -> None:
        self._session, self._action = session, action
        self._controls = {field.key: _control(field, chosen) for field in action.fields}
        rows: list[urwid.Widget | str] = [action.confirm] if action.confirm else []
        for field in action.fields:
            control = self._controls[field.key]
            fits = len(field.label) <= _LONGEST_LABEL
            rows += [labelled(field.label, control)] if fits else [field.label, lit(control)]
        actions = [
            UserAction(_("Confirm"), self._submit, closes=False),
            UserAction(_("Back")),
        ]
        super().__init__(action.label, rows, actions, _WIDTH)

    def _submit(self) -> None:
        """Enter after each number is how a table's result is typed, so it moves on to the next."""
        empty = [control for control in self._controls.values() if not control.value]
        if empty and self.field and self.field.value:
            self.focus_on(empty[0])
            return
        try:
            command = self._action.command({key: it.value for key, it in self._controls.items()})
        except ValueError as error:
            raise Mistake(str(error), next(iter(empty), None)) from None
        if not is_on_its_way(self._session, command):
            self._session.ask(command, lambda _lines: self.close(), self.complain)


def is_on_its_way(session: ClientSession, command: Command) -> bool:
    """So that a doubled Enter does not do a thing twice."""
    return session.request is not None and session.request.command == command


def _control(field: ActionField, chosen: str) -> Field | Selector:
    if not field.choices:
        return Field(field.default, MAX_MESSAGE, unset=field.default)
    if len(field.choices) > _MOST_TO_STEP_THROUGH:
        return Field(chosen, unset=chosen)
    value = chosen if chosen in field.choices else field.choices[0]
    return Selector({choice: choice for choice in field.choices}, value)


def code_dialog(find: Callable[[str, Dialog], object]) -> Dialog:
    typed = Field(limit=MAX_MESSAGE)
    actions = [
        UserAction(_("Show"), lambda: find(typed.value, dialog), closes=False),
        UserAction(_("Cancel")),
    ]
    dialog = Dialog(_("Find a tournament"), [labelled(_("Code or link"), typed)], actions, _WIDTH)
    return dialog


def saving_dialog(
    name: str, write: Callable[[BinaryIO], None], saved: Callable[[str], object]
) -> Dialog:
    """It replaces a file only at the second request."""
    warned: set[Path] = set()

    def save() -> None:
        try:
            path = Path(typed.value or name).expanduser().absolute()
            path = path / name if path.is_dir() else path
            with path.open("wb" if path in warned else "xb") as file:
                write(file)
        except FileExistsError:
            warned.add(path)
            raise Mistake(_("That file exists. Save again to replace it.")) from None
        except (OSError, RuntimeError) as error:
            cause = getattr(error, "strerror", error)
            raise Mistake(_("The file cannot be written: {cause}").format(cause=cause)) from None
        saved(_("The standings are saved in {path}").format(path=path))

    typed = Field(name, _LONGEST_PATH)
    rows: Rows = [labelled(_("File"), typed)]
    actions = [UserAction(_("Save"), save), UserAction(_("Cancel"))]
    return Dialog(_("Save as CSV"), rows, actions, _WIDTH)
