"""The crowd of the soak test. Each character has fixed names, so their number stays steady."""

import asyncio
import contextlib
import random
import re
import socket
import time
from collections import Counter, deque
from dataclasses import dataclass, field

PATIENCE = 45
"""Seconds without the expected line, after which a table or the server counts as stuck."""
SEATS = {
    "voleny": (3, 4),
    "licitovany": (3, 4),
    "krizovy": (4,),
    "maumau": (2, 4),
    "17und4": (3, 5),
}
LEVELS = ("easy",) * 10 + ("normal",) * 10 + ("strong",)
LOOK_UPS = ("lobby list", "lobby who", "lobby games", "history deals", "history top voleny")


@dataclass
class Scene:
    port: int
    proxy_port: int
    ends: float
    counts: Counter = field(default_factory=Counter)


class Visitor:
    """Two in three connections come through the PROXY protocol, and so meet every limit."""

    def __init__(self, snapshot, name):
        self.snapshot, self.name = snapshot, name
        self.last_heard = deque(maxlen=8)
        self.token = self._reader = self._writer = None

    async def connect(self, proxied=None):
        """An older connection stays half-open until `hang_up`."""
        proxied = random.random() < 2 / 3 if proxied is None else proxied
        port = self.snapshot.proxy_port if proxied else self.snapshot.port
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", port)
        self.snapshot.counts["connections"] += 1
        if proxied and random.random() < 0.5:
            self.send(b"PROXY TCP4 192.0.2.%d 198.51.100.1 5 6\r\n" % random.randrange(20))
        elif proxied:
            self.send(b"PROXY TCP6 2001:db8:%x::1 2001:db8::2 5 6\r\n" % random.randrange(2**16))

    async def arrive(self):
        """Resume if there is a token, and end up in the lobby."""
        await self.connect()
        if self.token:
            self.say("serv hello 2", f"serv resume {self.token}", "lobby leave")
            await self.until("lobby left|serv why notInLobby .*")
        else:
            self.say("serv hello 2", f"serv newClient {self.name}")
            self.token = (await self.until(r"serv session (\S+)"))[1]

    async def depart(self):
        """For good, or only until the next `arrive`."""
        if random.random() < 0.7:
            self.say("serv quit")
            await self.until("serv bye quit")
            self.token = None
        self.hang_up()

    async def come_back(self):
        old = self._writer
        if random.random() < 0.5:
            self.hang_up()
            await asyncio.sleep(random.uniform(0, 3))
        await self.connect()
        self.say("serv hello 2", f"serv resume {self.token}")
        await self.until("lobby joined .*")
        old.transport.abort()
        self.snapshot.counts["resumes"] += 1

    def send(self, data):
        self._writer.write(data)

    def say(self, *lines):
        self.send("".join(f"{line}\n" for line in lines).encode())

    async def until(self, pattern):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while line := (await self._reader.readline()).decode():
                    if not line.startswith("chat"):
                        self.last_heard.append(line[:-1][:100])
                    if found := re.fullmatch(pattern, line[:-1]):
                        return found
        raise ConnectionError(f"{self.name} never heard {pattern!r} after {list(self.last_heard)}")

    async def be_dropped(self, line):
        """Keep sending, and never read, until the server hangs up."""
        self._writer.transport.pause_reading()
        self._writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        async with asyncio.timeout(4 * PATIENCE):
            while not self._writer.is_closing():
                self.send(line)
                await asyncio.sleep(0.5)

    def hang_up(self):
        if self._writer is not None:
            self._writer.transport.abort()


async def party(snapshot, host, *guests):
    game = random.choice(list(SEATS))
    seats = random.choice(SEATS[game])
    people = [host, *guests[: random.randrange(seats)]]
    for person in people:
        await person.arrive()
    host.say(f"lobby create {game} seats={seats} clock={random.choice(['none', 2, 30])}")
    table = (await host.until(r"lobby joined (\S+) .*"))[1]
    for guest in people[1:]:
        guest.say(f"lobby join {table}")
        await guest.until("lobby joined .*")
    host.say(*(f"lobby bot {random.choice(LEVELS)}" for _ in range(seats - len(people))))
    ends = min(snapshot.ends, time.monotonic() + random.uniform(20, 120))
    plays = [asyncio.create_task(_play(person, game, ends, person is host)) for person in people]
    try:
        # The first to have had enough ends it for all, mostly in mid-deal.
        (first, *_), _ = await asyncio.wait(plays, return_when=asyncio.FIRST_COMPLETED)
        first.result()
    finally:
        for play in plays:
            play.cancel()
    for person in people:
        person.hang_up()
        await person.arrive()
        await person.depart()


async def _play(person, game, ends, counts_deals):
    counts = person.snapshot.counts
    while time.monotonic() < ends:
        heard = await person.until("game options (.*)|table (paid|turn) .*")
        counts[f"deals of {game}"] += counts_deals and heard[2] == "paid"
        if heard[1] is None:
            continue
        await asyncio.sleep(random.uniform(0, 0.4))
        person.say(f"game {random.choice(heard[1].split(' | '))}")
        counts["moves"] += 1
        if (chance := random.random()) < 0.02:
            await person.come_back()
        elif chance < 0.05:
            person.say(random.choice(["chat table dobrá!", "info cards", "game put kule:1"]))


async def spectator(snapshot, visitor):
    await visitor.arrive()
    visitor.say(random.choice(LOOK_UPS), "chat lobby dobrý den", "lobby list")
    tables = []
    while table := (await visitor.until(r"lobby table (\S+) .*|lobby end list"))[1]:
        tables.append(table)
    for table in random.sample(tables, min(3, len(tables))):
        visitor.say(f"lobby watch {table}", "chat table hodně štěstí")
        await asyncio.sleep(random.uniform(0, 3))
        visitor.say("lobby leave")
    await visitor.depart()


async def classic_trio(snapshot, *trio):
    """They play as far as the cut, and then the table breaks up."""
    for visitor in trio:
        await visitor.connect()
        visitor.say(f"serv newClient {visitor.name}")
        await visitor.until(f"serv newClient {visitor.name}")
    for visitor in trio:
        await visitor.until("game start")
        visitor.say("game start")
    await trio[0].until("ginf server newGame")
    trio[0].hang_up()
    await trio[1].until("info skore .*")
    await asyncio.sleep(5)


async def slow_reader(snapshot, visitor):
    await visitor.arrive()
    await visitor.be_dropped(b"lobby games\n" * 4)
    await asyncio.sleep(5)


async def vandal(snapshot, visitor):
    mischief = random.randrange(5)
    await visitor.connect(proxied=True if mischief == 0 else None)
    if mischief == 0:
        await visitor.be_dropped(b"nonsense\n\n" * 300)
    elif mischief == 1:
        await visitor.be_dropped(b"x" * 600)
    elif mischief == 2:
        visitor.send(random.randbytes(4000))
    elif mischief == 3:
        visitor.say("serv hello 2", "serv resume 00", "serv login nobody password", "lobby who")
    with contextlib.suppress(TimeoutError, ConnectionError):
        await asyncio.wait_for(visitor.until("serv bye .*"), random.uniform(0, 3))
