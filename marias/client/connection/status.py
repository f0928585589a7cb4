"""What the player is told in passing about the session."""

from collections.abc import Iterator
from typing import NamedTuple

from marias.client.connection import news
from marias.client.connection.session import ClientSession
from marias.client.connection.target import ServerTarget
from marias.games import Event, Refusal
from marias.games.message import Message
from marias.protocol import replies
from marias.protocol.grammar import Grammar
from marias.protocol.table import TermsAre, WatchersAre
from marias.text.i18n import N_, _

_TABLE_NEWS = Grammar[Event]([TermsAre, WatchersAre])
_ACCOUNT = {
    replies.AccountState.REGISTERED: N_("The name {name} is registered to you."),
    replies.AccountState.CHANGED: N_("The password of {name} is changed."),
    replies.AccountState.DELETED: N_("The account {name} is deleted. You play on as a guest."),
}


class StatusMessage(NamedTuple):
    text: str
    bad: bool = False


def tidings_in(message: Message, session: ClientSession) -> Iterator[StatusMessage]:
    match message:
        case news.Entered(resumed, again):
            yield from map(StatusMessage, filter(None, _welcome(session, resumed, again)))
        case news.Interrupted(first=True, announced=True):
            yield StatusMessage(_("Waiting for the server to come back. Your seat is kept."))
        case news.Interrupted(first=True):
            yield StatusMessage(
                _("The connection is lost. Trying again; your seat is kept."), bad=True
            )
        case news.SeatExpired():
            yield StatusMessage(_("The server no longer keeps your earlier seat."), bad=True)
        case news.Declined(why):
            yield StatusMessage(why, bad=True)
        case replies.Account(state) if session.online:
            yield StatusMessage(_(_ACCOUNT[state]).format(name=session.name))
        case replies.MutedAre(names) if session.online:
            muted = _("Muted: {names}").format(names=", ".join(names))
            yield StatusMessage(muted if names else _("Nobody is muted."))
        case news.TableLine(line) if session.table:
            yield from map(StatusMessage, _of_the_table(line, session.table.table))


def _welcome(session: ClientSession, resumed: bool, again: bool) -> list[str]:
    place = session.place
    if again:
        return [_("Connected again.")]
    if place.practice:
        continued = _("Your unfinished game goes on. The Game menu starts a new one.")
        return [continued if resumed and session.table and not session.replaces_table else ""]
    connected = _("Connected to {server} as {name}.").format(server=place.title, name=session.name)
    page = place.page and f"{_('In a browser:')} {place.page}"
    return [connected, _privacy(place), page, place.invitation]


def _privacy(place: ServerTarget) -> str:
    if place.pin:
        return _("The connection is encrypted.")
    return "" if place.confidential else _("The connection is not encrypted.")


def _of_the_table(line: str, table: str) -> Iterator[str]:
    try:
        event = _TABLE_NEWS.parse(line)
    except Refusal:
        return
    match event:
        case TermsAre(settings) if "private=yes" in settings:
            invitation = _("This table is private. Others join it with the invitation code {code}")
            yield invitation.format(code=table)
        case WatchersAre(0):
            yield _("Nobody is watching any more.")
        case WatchersAre(total, names):
            listed = ", ".join(names) + ", …" * (total > len(names))
            yield _("Watching, and reading the chat: {names}").format(names=listed)
