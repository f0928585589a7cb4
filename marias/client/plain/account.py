"""Registering a name, which an organiser needs."""

from collections.abc import Callable
from functools import partial

from marias.client.connection.session import ClientSession
from marias.client.connection.status import password_warning
from marias.client.plain.console import Console
from marias.client.plain.prompts import Blank
from marias.client.plain.waiting import PendingReplies
from marias.protocol import commands, replies
from marias.protocol.content import Password
from marias.text.i18n import _


def register(
    console: Console, session: ClientSession, pending: PendingReplies, then: Callable[[], object]
) -> None:
    """`then` follows, whether or not the name has been registered."""

    def repeat(first: str) -> None:
        if first:
            console.ask(Blank(_("Type it once more."), partial(send, first), secret=True))
        else:
            then()

    def send(first: str, second: str) -> None:
        console.ask(None)
        if first == second:
            outcomes = pending.expect(lambda _lines: then(), then)
            session.ask(commands.Register(Password(first)), *outcomes, replies.Account)
        else:
            console.say(_("The two passwords differ."))
            then()

    if not session.target.confidential:
        console.say(password_warning(session.target))
    question = _("Type a password for {name}, or nothing to go back.").format(name=session.name)
    console.ask(Blank(question, repeat, secret=True))
