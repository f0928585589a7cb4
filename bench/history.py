"""Start-up, a player's history and the leaderboard, with 10,000 and with 100,000 stored deals."""

import dataclasses
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from marias.hall.storage import DealFinished
from marias.store import reads, writes
from marias.store.database import open_for_writing
from tests.daemon import Daemon
from tests.hall.world import World, play_deal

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
        for _ in range(size // 1000):
            deals = []
            for _ in range(1000):
                payments = dict(zip(random.sample(names, 3), (2, -1, -1), strict=True))
                copy = dataclasses.replace(record, id=random.randbytes(8).hex(), payments=payments)
                deals.append(DealFinished("1", copy, frozenset(payments), False, False, rated=True))
            writes.commit(database, deals)


def median_ms(action, times):
    def once():
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    return 1000 * statistics.median(once() for _ in range(times))


def measure(folder):
    daemon = Daemon(folder)
    times = {"start-up": median_ms(lambda: daemon.start().kill(), 5)}
    with daemon:
        client = daemon.player("p1")
        for query in ("history deals", "history stats", "history top voleny"):
            times[query] = median_ms(
                lambda q=query: (client.say(q), client.until("history end .*")), 200
            )
    return times


def main():
    with tempfile.TemporaryDirectory() as scratch:
        record = one_record(Path(scratch))
        folders = [Path(scratch, str(size)) for size in SIZES]
        for folder, size in zip(folders, SIZES, strict=True):
            fill(folder / "data", record, size)
        few, many = map(measure, folders)
        for name in few:
            print(
                f"{name}: {few[name]:.1f} ms and {many[name]:.1f} ms, {many[name] / few[name]:.2f}×"
            )
        stored = (folders[1] / "data/marias.sqlite3").stat().st_size
        print(f"{stored / SIZES[1] / 1000:.1f} kB a deal")


if __name__ == "__main__":
    main()
