"""The real protocol, hall and store in one process, on a fake clock and with no threads."""

import re
from random import Random

from twisted.internet.address import IPv4Address
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from marias.frontends.line.factory import LineFactory
from marias.games import Card
from marias.hall.config import HallConfig
from marias.hall.hall import Hall
from marias.hall.services import Services
from marias.hall.thinking import Thinking
from marias.plugin import find_games
from marias.store.postgres.address import DatabaseAddress
from marias.store.sqlite.store import SqliteStore

CATALOG = find_games()


def cards(text):
    """`kule 7 eso zelene 8` is three cards."""
    found = []
    for word in text.split():
        if word in ("cervene", "kule", "zaludy", "zelene"):
            suit = word
        else:
            found.append(Card.parse(f"{suit}:{word}"))
    return tuple(found)


DEAL = (
    cards("kule eso 10 kral svrsek 7 zaludy eso 8 zelene eso 10 7 cervene 7 8"),
    cards("kule 8 9 zaludy 7 9 10 zelene 8 9 cervene 9 10 eso"),
    cards(
        "kule spodek zaludy spodek svrsek kral zelene spodek svrsek kral cervene spodek svrsek kral"
    ),
)


class World:
    """On SQLite, or on the PostgreSQL database whose URL is `postgres`."""

    def __init__(
        self,
        folder,
        *,
        max_players=1000,
        rules=(),
        deals=(),
        seed=0,
        catalog=CATALOG,
        postgres=None,
        **config,
    ):
        self.folder, self.max_players, self.catalog = folder, max_players, catalog
        self.config = HallConfig("voleny", {"voleny": rules}, {"voleny": deals}, **config)
        self.random, self.postgres = Random(seed), postgres
        self.held_writes = None
        self.wall_offset = 0
        self._start()

    def wall_time(self):
        return self.clock.seconds() + self.wall_offset

    def step_wall_clock(self, seconds):
        self.wall_offset += seconds

    def _start(self, before_opening=lambda: None):
        self.clock = Clock()
        self.store = self._open_store()
        self.database = self.store._writing
        self.thoughts = None
        thinking = Thinking(self._think, threads=1, longest_queue=30)
        parts = (self.catalog, self.config, self.clock, self.random, self.store)
        self.front = LineFactory(self.clock, self.max_players)
        self.hall = Hall(
            Services(*parts, maybeDeferred, thinking, thinking, self.front.shares, self.wall_time)
        )
        self.front.hall = self.hall
        self.clients = []
        before_opening()
        self.hall.open()
        self.wait(0)

    def _open_store(self):
        parts = (self.clock, self._write, maybeDeferred)
        if self.postgres:
            from marias.store.postgres.startup import prepare
            from marias.store.postgres.store import PostgresStore

            prepare(DatabaseAddress(self.postgres), self.folder)
            return PostgresStore(DatabaseAddress(self.postgres), *parts)
        store = SqliteStore(self.folder, *parts)
        store._writing.execute("PRAGMA synchronous = OFF")
        return store

    def _write(self, function, *arguments):
        if self.held_writes is None:
            return maybeDeferred(function, *arguments)
        self.held_writes.append(Deferred().addCallback(lambda _: function(*arguments)))
        return self.held_writes[-1]

    def _think(self, job):
        """Set `thoughts` to a list to collect the jobs there, and call back each to run it."""
        if self.thoughts is None:
            return maybeDeferred(job)
        self.thoughts.append(Deferred().addCallback(lambda _: job()))
        return self.thoughts[-1]

    def hold_writes(self):
        self.held_writes = []

    def release_writes(self):
        held, self.held_writes = self.held_writes, None
        for write in held:
            write.callback(None)
        self.wait(0)

    def crash_and_restart(self, before_opening=lambda: None):
        for client in self.clients:
            client.gone = True
        self.store.close()
        self.held_writes = None
        self._start(before_opening)

    def wait(self, seconds):
        """Let time pass, stopping at each timer as a real reactor would."""
        end = self.clock.seconds() + seconds
        while (calls := self.clock.getDelayedCalls()) and (
            due := min(c.getTime() for c in calls)
        ) <= end:
            self.clock.advance(max(0, due - self.clock.seconds()))
            self._finish_closing()
        self.clock.advance(end - self.clock.seconds())
        self._finish_closing()

    def _finish_closing(self):
        for client in self.clients:
            if client.transport.disconnecting and not client.gone:
                client.gone = True
                client.protocol.connectionLost()
                self.clock.advance(0)
        self.clients = [client for client in self.clients if not client.gone]

    def connect(self, address="127.0.0.1"):
        client = Client(self, address)
        self.clients.append(client)
        self.wait(0)
        return client

    def classic(self, name, address="127.0.0.1"):
        client = self.connect(address)
        client.name = name
        client.say(f"serv newClient {name}")
        return client

    def player(self, name, address="127.0.0.1"):
        client = self.connect(address)
        client.name = name
        client.say("serv hello 2", f"serv newClient {name}")
        client.token = client.last(r"serv session (\S+)")
        return client

    def resume(self, old, address="127.0.0.1"):
        client = self.connect(address)
        client.name, client.token = old.name, old.token or old.last(r"serv session (\S+)")
        client.say("serv hello 2", f"serv resume {client.token}")
        return client

    def table(self, options="voleny", names=("Anna", "Jiří", "Karel")):
        host, *guests = players = [self.player(name) for name in names]
        host.say(f"lobby create {options}")
        for guest in guests:
            guest.say(f"lobby join {host.table}")
        return players


class Client:
    def __init__(self, world, address):
        self.world = world
        self.name = self.token = None
        self.gone = False
        self.transport = StringTransport(
            peerAddress=IPv4Address("TCP", address, 1234), lenient=True
        )
        self.protocol = world.front.buildProtocol(None)
        self.protocol.makeConnection(self.transport)
        self._heard, self._taken = [], 0

    @property
    def heard(self):
        self._heard += self.transport.value().decode().splitlines()
        self.transport.clear()
        return self._heard

    def news(self):
        """What was heard since the last call, or since the last thing said."""
        taken, self._taken = self._taken, len(self.heard)
        return self._heard[taken:]

    def say(self, *lines):
        """Returns what was heard in reply."""
        return self.send("".join(f"{line}\n" for line in lines).encode())

    def send(self, data):
        start = len(self.heard)
        self.protocol.dataReceived(data)
        self.world.wait(0)
        self._taken = len(self.heard)
        return self._heard[start:]

    def refusal(self, line):
        """The code with which a line is refused."""
        reply = self.say(line)
        assert reply[0].startswith("serv why "), reply
        return reply[0].split()[2]

    def drop(self):
        self.gone = True
        self.protocol.connectionLost()
        self.world.wait(0)

    def last(self, pattern):
        """The newest line that matches whole, or its first group."""
        for line in reversed(self.heard):
            if match := re.fullmatch(pattern, line):
                return match[match.lastindex or 0]
        return None

    @property
    def table(self):
        return self.last(r"lobby (?:joined|watching) (\S+) \S+")

    @property
    def options(self):
        """The answers to the open question, as far as the lines heard tell."""
        for line in reversed(self.heard):
            if line.startswith("game options "):
                return line.removeprefix("game options ").split(" | ")
            closers = (
                "table turn",
                "table waiting",
                "table paid",
                "ginf server newGame",
                "lobby left",
            )
            if line.startswith(closers) or line == f"table ready {self.name}":
                break
        return []

    @property
    def deal_lines(self):
        """The current or last deal, without questions and refusals."""
        starts = [n for n, line in enumerate(self.heard) if line == "ginf server newGame"]
        asking = r"game (options .*|repeat \w+|(?!leader)\w+)"
        lines = self.heard[starts[-1] :] if starts else []
        told = (line for line in lines if line.startswith(("game", "ginf", "info")))
        return [line for line in told if not re.fullmatch(asking, line)]

    @property
    def scores(self):
        pairs = (pair.split(":") for pair in self.last(r"info skore (.*)").split())
        return {name: int(total) for name, total in pairs}


def step(players, random=None):
    """Let whoever is asked give their first answer, or a random one."""
    asked = next(player for player in players if not player.gone and player.options)
    asked.say(f"game {random.choice(asked.options) if random else asked.options[0]}")
    return asked


def play_until(players, pattern, random=None):
    """Play on until the first player hears a new line that matches."""
    start = len(players[0].heard)
    while not any(re.fullmatch(pattern, line) for line in players[0].heard[start:]):
        start = len(players[0].heard)
        step(players, random)


def play_deal(players, random=None):
    play_until(players, "info skore .*", random)
