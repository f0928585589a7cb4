"""What the player is told in passing about the session."""

from collections.abc import Iterator
from typing import NamedTuple

from marias.client.connection import news
from marias.client.connection.session import ClientSession
from marias.client.connection.target import ServerTarget
from marias.games import Event
from marias.games.message import Message
from marias.protocol import replies
from marias.protocol.client import Entered, SeatExpired, TableLine
from marias.protocol.table import TermsAre, WatchersAre
from marias.protocol.table_model import TableModel
from marias.text.i18n import N_, _

_ACCOUNT = {
    replies.AccountState.REGISTERED: N_("The name {name} is registered to you."),
    replies.AccountState.CHANGED: N_("The password of {name} is changed."),
    replies.AccountState.DELETED: N_("The account {name} is deleted. You play on as a guest."),
}


class StatusMessage(NamedTuple):
    text: str
    bad: bool = False


def status_of(message: Message, session: ClientSession) -> Iterator[StatusMessage]:
    match message:
        case Entered(resumed, again):
            yield from map(StatusMessage, filter(None, _welcome(session, resumed, again)))
        case news.Interrupted(first=True, announced=True):
            yield StatusMessage(_("Waiting for the server to come back. Your seat is kept."))
        case news.Interrupted(first=True):
            yield StatusMessage(
                _("The connection is lost. Trying again; your seat is kept."), bad=True
            )
        case SeatExpired():
            yield StatusMessage(_("The server no longer keeps your earlier seat."), bad=True)
        case news.Declined(why):
            yield StatusMessage(why, bad=True)
        case replies.Account(state) if session.online:
            yield StatusMessage(_(_ACCOUNT[state]).format(name=session.name))
        case replies.MutedAre(names) if session.online:
            muted = _("Muted: {names}").format(names=", ".join(names))
            yield StatusMessage(muted if names else _("Nobody is muted."))
        case replies.AdjournedListed(players=players) if not (session.table or session.request):
            text = _("The match of {names} is adjourned. It goes on from the lobby.")
            yield StatusMessage(text.format(names=players.replace(",", ", ")))
        case TableLine(event=event) if session.table:
            yield from map(StatusMessage, _of_the_table(event, session.table))


def _welcome(session: ClientSession, resumed: bool, again: bool) -> list[str]:
    target = session.target
    if again:
        return [_("Connected again.")]
    if target.solo:
        continued = _("Your unfinished game goes on. The Game menu starts a new one.")
        return [continued if resumed and session.table and not session.replaces_table else ""]
    connected = _("Connected to {server} as {name}.").format(server=target.title, name=session.name)
    page = target.page and f"{_('In a browser:')} {target.page}"
    return [connected, _privacy(target), page, target.invitation]


def _privacy(target: ServerTarget) -> str:
    if target.pin:
        return _("The connection is encrypted.")
    return "" if target.confidential else _("The connection is not encrypted.")


def _of_the_table(event: Event | None, table: TableModel) -> Iterator[str]:
    match event:
        case TermsAre(settings) if "private=yes" in settings and not table.match.reserved_for:
            invitation = _("This table is private. Others join it with the invitation code {code}")
            yield invitation.format(code=table.table)
        case WatchersAre(0):
            yield _("Nobody is watching any more.")
        case WatchersAre(total, names):
            listed = ", ".join(names) + ", …" * (total > len(names))
            yield _("Watching, and reading the chat: {names}").format(names=listed)


def parting_words(session: ClientSession) -> str:
    """Empty if there is no seat to come back to."""
    if not (session.seated and session.saved):
        return ""
    if session.target.solo:
        return _("Your game is saved. To go on, start marias and choose Continue.")
    return _("Your seat is kept for a while. To go on, start marias and choose Continue.")


def leaving_mid_deal() -> str:
    return _("The deal is not over. If you leave now, it still counts towards your score.")


def leaving_warning(table: TableModel) -> str:
    if table.match.tournament:
        return _("Your seat is kept. A stand-in plays for you, and its results count as yours.")
    return leaving_mid_deal()


def password_warning(target: ServerTarget) -> str:
    warning = _(
        "The connection to {server} is not encrypted, so others on the network can read the "
        "password. Do not send one that you use anywhere else."
    )
    return warning.format(server=target.title)
