"""Connections to a hall in this process, driven by a script."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from unittest import mock

from argon2 import PasswordHasher, profiles

from fuzz.script import directive, number
from harness.world import CATALOG, Client, World
from marias.hall.login import passwords
from marias.plugin import GamePlugin

# A search would take all the time, and reads no input.
PLUGINS = {name: GamePlugin(plugin.game, plugin.bots) for name, plugin in CATALOG.items()}
GAMES = {name: plugin.game for name, plugin in CATALOG.items()}

_CONNECTIONS = 5
_LONGEST_WAIT = 400
_MOST_MOVES = 150
_CHEAP_HASHER = PasswordHasher.from_parameters(profiles.CHEAPEST)
_CHOSEN_BY_THE_SERVER = {
    b"$table": r"lobby joined (\S+) .*",
    b"$token": r"serv session (\S+)",
    b"$deal": r"table paid (\S+) .*",
    b"$id": r"tournament created (\S+)",
}


@contextmanager
def party() -> Iterator["Party"]:
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(passwords, "HASHER", _CHEAP_HASHER),
    ):
        world = World(Path(folder), catalog=PLUGINS, bot_delay=0.1)
        try:
            yield Party(world)
        finally:
            world.store.close()


class Party:
    """A script's line is sent as it is, but for `$table`, `$token`, `$deal`, `$id` and these:

    `#as N` goes on with another connection, `#drop` cuts it, and `#part X` sends no line ending.
    `#play N` gives so many legal answers, `#wait N` lets seconds pass, and `#restart` is a crash.
    `#hold` and `#release` stop and start the disk.
    """

    def __init__(self, world: World) -> None:
        self.world = world
        self.everyone: list[Client] = []
        self._connections: dict[int, Client] = {}
        self._current = 0
        self._random = Random(0)

    @property
    def client(self) -> Client:
        """The current connection, or a new one in place of one that has ended."""
        if (old := self._connections.get(self._current)) is None or old.gone:
            self.everyone.append(self.world.connect(f"192.0.2.{self._current + 1}"))
            self._connections[self._current] = self.everyone[-1]
        return self._connections[self._current]

    def follow(self, line: bytes) -> None:
        match directive(line):
            case "as", which:
                self._current = number(which, _CONNECTIONS - 1)
            case "drop", _:
                self.client.drop()
            case "part", _:
                self.client.send(line.removeprefix(b"#part "))
            case "play", moves:
                self.play(number(moves, _MOST_MOVES))
            case "wait", seconds:
                self.world.wait(number(seconds, _LONGEST_WAIT))
            case "restart", _:
                self.world.crash_and_restart()
            case "hold", _ if self.world.held_writes is None:
                self.world.hold_writes()
            case "release", _ if self.world.held_writes is not None:
                self.world.release_writes()
            case _:
                self._send(re.sub(rb"\$(table|token|deal|id)", self._chosen, line))

    def _send(self, line: bytes) -> None:
        client = self.client
        client.send(line + b"\n")
        client.name = client.name or client.last(r"serv newClient (\S+)")

    def play(self, moves: int) -> None:
        """Stops at the end of a deal."""
        paid = self._newest(b"$deal")
        for _ in range(moves):
            if asked := next((one for one in self.world.clients if one.options), None):
                # The first answer is mostly the modest one, which keeps a deal on its usual course.
                options = asked.options[: None if self._random.random() < 0.5 else 1]
                heard = asked.say(f"game {self._random.choice(options)}")
            else:
                self.world.wait(1)
                heard = ["table paid"]
            if any("table paid" in line for line in heard) and self._newest(b"$deal") != paid:
                return

    def _chosen(self, name: re.Match[bytes]) -> bytes:
        return self._newest(name[0]).encode()

    def _newest(self, name: bytes) -> str:
        found = (client.last(_CHOSEN_BY_THE_SERVER[name]) for client in self.everyone)
        return next(filter(None, found), "none")
