"""Registering a name, changing its password and deleting it."""

from collections.abc import Callable, Sequence

from marias.client.connection.session import ClientSession
from marias.client.terminal.dialogs.identity import before_sending_password, password_field
from marias.client.terminal.dialogs.tables import submit_from
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.controls import labelled
from marias.client.terminal.widgets.dialog import Dialog, Mistake, Rows
from marias.client.terminal.window import Window
from marias.protocol import commands, replies
from marias.protocol.content import Password
from marias.text.i18n import _


def register(window: Window, session: ClientSession) -> None:
    text = _("A password keeps the name {name} for you, and lets your deals count for a rating.")
    labels = _("Password"), _("Once more")
    _ask(window, session, _("Register"), text, labels, lambda *new: commands.Register(_same(*new)))


def change_password(window: Window, session: ClientSession) -> None:
    def command(old: Password, *new: Password) -> commands.Command:
        return commands.ChangePassword(old, _same(*new))

    labels = _("Old password"), _("New password"), _("Once more")
    _ask(window, session, _("Change password"), _("For the account {name}."), labels, command)


def delete_account(window: Window, session: ClientSession) -> None:
    text = _(
        "This deletes the account {name} for good, with its history, statistics, ratings and "
        "SSH keys. Anyone can take the name."
    )
    _ask(window, session, _("Delete account"), text, [_("Password")], commands.DeleteAccount)


def _same(new: Password, again: Password) -> Password:
    if new.plain != again.plain:
        raise Mistake(_("The two passwords differ."))
    return new


def _ask(
    window: Window,
    session: ClientSession,
    title: str,
    text: str,
    labels: Sequence[str],
    command: Callable[..., commands.Command],
) -> None:
    fields = [password_field() for _label in labels]

    def submit() -> None:
        if empty := [field for field in fields if not field.edit_text]:
            raise Mistake(_("Fill in every field. Tab goes to the next one."), empty[0])
        request = command(*(Password(field.edit_text) for field in fields))
        before_sending_password(
            window, session.target, lambda: submit_from(dialog, session, request, replies.Account)
        )

    rows: Rows = [text.format(name=session.name), "", *map(labelled, labels, fields)]
    dialog = Dialog(title, rows, [UserAction(title, submit, closes=False), UserAction(_("Cancel"))])
    window.open(dialog)
