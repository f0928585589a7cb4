"""Start-up, a player's history and the leaderboard, with 10,000 and with 100,000 stored deals."""

import dataclasses
import functools
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from harness.daemon import Daemon
from harness.world import World, play_deal
from marias.hall.storage import AccountSaved, DealFinished
from marias.store import reads, writes
from marias.store.sqlite.database import open_for_writing

SIZES = (10_000, 100_000)
DEALS_A_PLAYER = 300


def one_record(folder):
    world = World(folder, rules=["play=always"])
    players = world.table()
    play_deal(players)
    with closing(world.store):
        return reads.deal(world.database, players[0].last(r"table paid (\S+) .*")).record


def fill(folder, record, size):
    """The same deal under ever new ids and names. The number of players grows with the deals."""
    random = Random(0)
    names = [f"p{number}" for number in range(3 * size // DEALS_A_PLAYER)]
    folder.mkdir(parents=True)
    with closing(open_for_writing(folder)) as database:
        accounts = (AccountSaved(name, name, "no hash", None) for name in names)
        writes.Writer(database).commit(writes.Batch().add(accounts))
        for _ in range(size // 1000):
            deals = []
            for _ in range(1000):
                payments = dict(zip(random.sample(names, 3), (2, -1, -1), strict=True))
                copy = dataclasses.replace(record, id=random.randbytes(8).hex(), payments=payments)
                people = {name: name for name in payments}
                deals.append(DealFinished("1", copy, people, False, False, rated=True))
            writes.Writer(database).commit(writes.Batch().add(deals))


def compare(name, action, few, many, times):
    """In turns, so that both sides meet the same noise."""
    seconds = {few: [], many: []}
    for subject in (few, many) * times:
        start = time.perf_counter()
        action(subject)
        seconds[subject].append(time.perf_counter() - start)
    small, large = (1000 * statistics.median(seconds[subject]) for subject in (few, many))
    print(f"{name}: {small:.1f} ms and {large:.1f} ms, {large / small:.2f}×")


def ask(query, client):
    client.say(query)
    client.until("history end .*")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        record = one_record(Path(scratch))
        few, many = daemons = [Daemon(Path(scratch, str(size))) for size in SIZES]
        for daemon, size in zip(daemons, SIZES, strict=True):
            fill(daemon.data, record, size)
        print(f"{(many.data / 'marias.sqlite3').stat().st_size / SIZES[1] / 1000:.1f} kB a deal")
        compare("start-up", lambda daemon: daemon.start().kill(), few, many, 5)
        with few, many:
            clients = [daemon.player("reader") for daemon in daemons]
            for query in ("history deals p1", "history stats p1", "history top voleny"):
                compare(query, functools.partial(ask, query), *clients, 200)


if __name__ == "__main__":
    main()
