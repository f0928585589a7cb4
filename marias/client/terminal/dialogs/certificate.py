"""Showing a certificate that is not trusted."""

import re
from collections.abc import Callable

from marias.client.terminal.dialogs.notices import notice
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.dialog import Dialog
from marias.text.i18n import _

_HALVES = re.compile(r"^((?:[0-9A-F]{2}:){16})(.*)$", re.MULTILINE)


def certificate_warning(text: str) -> Dialog:
    return notice(_("Certificate refused"), _laid_out(text))


def certificate_question(
    text: str, trust: Callable[[], object], decline: Callable[[], object]
) -> Dialog:
    """Only the second button trusts. Enter and Esc decline."""

    def accept() -> None:
        dialog.on_close = trust

    actions = [UserAction(_("Cancel")), UserAction(_("Trust it from now on"), accept)]
    dialog = notice(_("Unknown certificate"), _laid_out(text), actions=actions)
    dialog.on_close = decline
    return dialog


def _laid_out(text: str) -> str:
    """A fingerprint is wider than the window, and is easier to compare in even halves."""
    return _HALVES.sub(r"    \1\n    \2", text)
