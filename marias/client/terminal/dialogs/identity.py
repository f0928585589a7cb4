"""Asking who the player is."""

from collections.abc import Callable

import urwid

from marias.client.connection.news import explained
from marias.client.connection.status import password_warning
from marias.client.connection.target import ServerTarget
from marias.client.terminal.dialogs.notices import notice
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.controls import Field, labelled
from marias.client.terminal.widgets.dialog import Dialog, Mistake, Rows
from marias.client.terminal.window import Window
from marias.games import Refusal
from marias.protocol.content import MAX_NAME, checked_name
from marias.text.i18n import _

MAX_PASSWORD = 128


class NameField(Field):
    def __init__(self, name: str) -> None:
        # A name is shorter once its accents are composed.
        super().__init__(name, limit=2 * MAX_NAME)

    def checked(self) -> str:
        try:
            return checked_name(self.value)
        except Refusal as refusal:
            raise Mistake(explained(str(refusal)), self) from None


def password_field() -> Field:
    return Field(limit=MAX_PASSWORD, secret=True)


def before_sending_password(
    window: Window, target: ServerTarget, send: Callable[[], object]
) -> None:
    """Call `send`, but ask first if others could read the password on its way."""
    if target.confidential:
        send()
        return
    actions = [UserAction(_("Cancel")), UserAction(_("Send it anyway"), send)]
    window.open(notice(_("Unencrypted password"), password_warning(target), actions=actions))


def identity_dialog(
    window: Window,
    target: ServerTarget,
    text: str,
    name: str,
    enter: Callable[[str, str], object],
    password_first: bool = False,
) -> Dialog:
    """`enter` gets the name and the password, which is empty for a guest."""
    name_field, password = NameField(name), password_field()

    def submit() -> None:
        chosen = name_field.checked()

        def proceed() -> None:
            dialog.on_close = None
            dialog.close()
            enter(chosen, password.edit_text)

        if password.edit_text:
            before_sending_password(window, target, proceed)
        else:
            proceed()

    fields = [labelled(_("Your name"), name_field), labelled(_("Password (optional)"), password)]
    rows: Rows = [text, urwid.Divider(), urwid.Pile(fields, focus_item=int(password_first))]
    actions = [UserAction(_("Connect"), submit, closes=False), UserAction(_("Cancel"))]
    dialog = Dialog(target.title, rows, actions)
    return dialog
