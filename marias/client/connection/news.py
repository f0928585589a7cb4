"""What a session tells its listeners, besides the events of the protocol's client."""

from marias.games.message import Message
from marias.games.spelling import fold
from marias.protocol.replies import Bye, Farewell
from marias.text.i18n import N_, _

_FAREWELLS = {
    Farewell.QUIT: N_("You have left {server}."),
    Farewell.KICKED: N_("The operator of {server} has disconnected you."),
    Farewell.BANNED: N_("The operator of {server} has banned you."),
    Farewell.REPLACED: N_("You have connected to {server} from somewhere else."),
}
_SECRET_AFTER = {
    ("serv", "login"): 3,
    ("serv", "resume"): 2,
    ("serv", "device"): 2,
    ("serv", "session"): 2,
    ("account", "register"): 2,
    ("account", "password"): 2,
    ("account", "delete"): 2,
    ("account", "tie"): 3,
}


class Traffic(Message):
    """A line as it went over the wire, without its password or token."""

    line: str
    sent: bool


class BotsRequested(Message):
    """Bots have been asked for, to take every free seat."""


class NameRefused(Message):
    """The connection is closed. `ClientSession.open` tries another name or a password."""

    why: str
    needs_password: bool


class Interrupted(Message):
    """The connection is down, and the session will try again by itself."""

    first: bool
    announced: bool
    """Whether the server said that it would stop, as it does for a restart."""


class Ended(Message):
    """The session is over against the player's will."""

    why: str


class Distrusted(Ended):
    """Nothing was sent, because of the server's certificate. `why` has several lines."""

    fingerprint: str
    """If not empty, the player may be asked, and `ClientSession.trust` takes their yes."""


class Declined(Message):
    """A refusal that neither a move nor a request waits for."""

    why: str


def explained(refusal: str) -> str:
    """A server's `reason` or `reason: detail` as a sentence in the player's language."""
    reason, colon, detail = refusal.partition(":")
    reason = _(reason) if reason else _("the server refused that")
    return reason[0].upper() + reason[1:] + (colon + detail or ".")


def farewell(bye: Bye, server: str) -> str:
    sentence = _(_FAREWELLS[bye.reason]).format(server=server)
    return f"{sentence}\n{bye.details}" if bye.details else sentence


def without_secrets(line: str) -> str:
    words = line.split()
    shown = _SECRET_AFTER.get((fold(words[0]), fold(words[1]))) if len(words) > 2 else None
    return " ".join([*words[:shown], "***"]) if shown else line
