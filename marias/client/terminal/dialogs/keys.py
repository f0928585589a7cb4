"""The SSH keys that log in to the player's account."""

import urwid

from marias.client.connection.session import ClientSession
from marias.client.terminal.dialogs.identity import password_field
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.controls import labelled
from marias.client.terminal.widgets.dialog import Dialog, Mistake, Rows
from marias.client.terminal.widgets.picker import Column, Picker, Row
from marias.client.terminal.window import Window
from marias.protocol import commands, replies
from marias.protocol.content import Password
from marias.text.i18n import _

_WIDTH, _ROWS = 74, 5
_FINGERPRINT_WIDTH = 51


class KeysDialog(Dialog):
    """`offered` is the fingerprint of the key that the player's ssh has offered, if any."""

    def __init__(self, window: Window, session: ClientSession, offered: str) -> None:
        self._window, self._session, self._offered = window, session, offered
        columns = [Column(width=_FINGERPRINT_WIDTH), Column()]
        self._picker: Picker[str] = Picker(columns, empty=_("No key is tied to your account."))
        rows: Rows = [
            _("With one of these keys, ssh lets you in without the password."),
            "",
            urwid.BoxAdapter(self._picker, _ROWS),
        ]
        tie = [UserAction(_("Tie this key…"), self._ask_to_tie, closes=False)] if offered else []
        untie = UserAction(_("Untie"), self._untie, closes=False)
        super().__init__(_("SSH keys"), rows, [UserAction(_("Close")), *tie, untie], _WIDTH)
        self._ask(commands.ListKeys(), self)

    def _ask_to_tie(self) -> None:
        def submit() -> None:
            if not password.edit_text:
                raise Mistake(_("Fill in every field. Tab goes to the next one."))
            self._ask(commands.TieKey(self._offered, Password(password.edit_text)), dialog)

        password = password_field()
        rows: Rows = [self._offered, "", labelled(_("Password"), password)]
        actions = [UserAction(_("Tie"), submit, closes=False), UserAction(_("Cancel"))]
        dialog = Dialog(_("SSH keys"), rows, actions)
        self._window.open(dialog)

    def _untie(self) -> None:
        if self._picker.chosen:
            self._ask(commands.UntieKey(self._picker.chosen), self)

    def _ask(self, command: commands.Command, asker: Dialog) -> None:
        def show(heard: list[replies.Reply]) -> None:
            listed = [line for line in heard if isinstance(line, replies.KeysListed)]
            keys = listed[-1].fingerprints if listed else ()
            notes = {self._offered: _("this key")}
            self._picker.show([Row(key, (key, notes.get(key, ""))) for key in keys])
            if asker is not self:
                asker.close()

        self._session.ask(command, show, asker.complain)
