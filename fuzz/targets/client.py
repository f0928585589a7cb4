"""What a server sends, to the full-screen client, the plain one or the bot kit.

The first line says who listens. `#key K`, `#menu LABEL` and `#type TEXT` are the player's doing.
"""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from twisted.internet.defer import Deferred, succeed
from twisted.internet.error import ConnectionLost
from twisted.internet.protocol import Factory
from twisted.python.failure import Failure

from fuzz.checks import check_message, nothing_logged
from fuzz.party import GAMES, PLUGINS, party
from fuzz.samples import protocol_words, table_with_bots
from fuzz.script import directive, lines_of, number, script
from harness.embedded import Embedded
from harness.plain_client import Conversation
from marias.kit import BotError
from marias.kit.session import BotGoal, BotSession
from marias.protocol.commands import QuickMatch
from marias.protocol.content import printable

_NAME = "Ana"
_LONGEST_WAIT = 40
_KEYS = ("enter", "esc", "tab", "left", "right", "up", "down", "end", "f2", *"1bchnrs ")


class _Cable:
    """An endpoint and its transport in one, with nothing at the other end."""

    def __init__(self) -> None:
        self.sent = b""
        self._protocol: Any = None

    def connect(self, factory: Factory) -> Deferred[Any]:
        self.cut()
        self._protocol = factory.buildProtocol(None)
        self._protocol.makeConnection(self)
        return succeed(self._protocol)

    def deliver(self, line: bytes) -> None:
        if self._protocol:
            self._protocol.dataReceived(line + b"\n")

    def write(self, data: bytes) -> None:
        self.sent += data

    def cut(self) -> None:
        if protocol := self._protocol:
            self._protocol = None
            protocol.connectionLost(Failure(ConnectionLost()))

    def pump(self, seconds: float = 0) -> None:
        pass

    loseConnection = abortConnection = cut


class _Screen(Embedded):
    in_a_deal = ("#key enter", "#menu Rules of this table")
    after_a_deal = (
        *("#menu Leaderboard", "#key esc", "#menu My statistics", "#key esc"),
        *("#menu My deals", "#key enter", "#key end"),
    )

    def feed(self, data: bytes) -> None:
        """The frames are drawn, but a terminal that shows them would take most of the time."""

    def act(self, word: str, argument: str) -> None:
        if word == "key" and argument in _KEYS:
            self.hand_over(argument)
        elif word == "menu":
            for menu in self.app.window.menus():
                for action in filter(None, menu.actions()):
                    if action.label == argument and action.enabled:
                        action.run()
        self.app.display.redraw()
        self.wait(number(argument, _LONGEST_WAIT))


class _Plain(Conversation):
    in_a_deal = tuple(f"#type {line}" for line in ("", "hand", "table", "rules", "hint", "1"))
    after_a_deal = tuple(f"#type {line}" for line in ("who", "history", "score", "bill"))

    def write(self, line: str) -> None:
        assert printable(line) == line, f"control characters in {line!r:.300}"

    def act(self, word: str, argument: str) -> None:
        if word == "type":
            self.type(argument)
        self.clock.advance(number(argument, _LONGEST_WAIT))


_CLIENTS = {b"screen": _Screen, b"plain": _Plain}


def seeds() -> Iterator[bytes]:
    for kind, client in _CLIENTS.items():
        lobby = ["lobby who", f"chat to {_NAME} hi", "lobby quick maumau"]
        yield script(_recorded(kind, "maumau", lobby, 0, client.after_a_deal))
        for game in GAMES:
            table = table_with_bots(game)
            yield script(_recorded(kind, game, table, 6, client.in_a_deal))
            whole = _recorded(kind, game, table, 150, client.after_a_deal * (game == "voleny"))
            yield script(whole)
            if client is _Plain:
                yield script(["kit", *(line for line in whole[1:] if not line.startswith("#"))])


def _recorded(
    kind: bytes, game: str, commands: list[str], moves: int, doings: Iterable[str]
) -> list[str]:
    """What a real server says to this client, with the commands and moves made on its behalf."""
    lines, cable = [kind.decode()], _Cable()

    def exchange() -> None:
        while len(guests.client.heard) > len(heard) or cable.sent:
            for line in guests.client.heard[len(heard) :]:
                heard.append(line)
                # The options of the other games would be half of every input.
                if not line.startswith("lobby option") or line.split()[2] == game:
                    lines.append(line)
                    cable.deliver(line.encode())
            sent, cable.sent = cable.sent, b""
            guests.client.send(sent)

    with party() as guests, _listening(kind, cable) as follow:
        heard: list[str] = []
        exchange()
        guests.client.say(*commands)
        exchange()
        guests.play(moves)
        for line in ("#wait 3", *doings):
            exchange()
            lines.append(line)
            follow(line.encode())
        exchange()
    return lines


def words() -> Iterable[str]:
    return (*protocol_words(), *_KEYS, "drop")


def check(data: bytes) -> bool:
    kind, *lines = lines_of(data)
    if kind not in _CLIENTS:
        return _check_kit(lines)
    cable = _Cable()
    with nothing_logged(), _listening(kind, cable) as follow:
        for line in (*lines, b"#wait 3"):
            follow(line)
    return b"lobby" in cable.sent


@contextlib.contextmanager
def _listening(kind: bytes, cable: _Cable) -> Iterator[Callable[[bytes], None]]:
    def follow(line: bytes) -> None:
        match directive(line):
            case "drop", _:
                cable.cut()
            case word, argument:
                client.act(word, argument)
            case None:
                cable.deliver(line)

    with contextlib.closing(_CLIENTS[kind](cable, _NAME)) as client:
        yield follow


def _check_kit(lines: list[bytes]) -> bool:
    session = BotSession(
        BotGoal(_NAME, QuickMatch("voleny"), None), lambda turn: turn.suggestion(), PLUGINS
    )
    try:
        for line in lines:
            for said in session.hear(printable(line.decode(errors="replace"))):
                check_message(said)
    except BotError as error:
        check_message(str(error))
        return False
    return True
