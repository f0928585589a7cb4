"""Hours in the life of a public server, in minutes: does it level off, and does play go on?"""

import argparse
import asyncio
import random
import re
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from bench import soak_crowd as crowd
from bench.load import cpu_seconds
from harness.daemon import Daemon

BOT_DELAY = 0.2
FEWEST_SAMPLES = 9
MEMORY_SLACK = 0.05
DESCRIPTOR_SLACK = 0.25
"""The last third of the run may peak so much above the middle third. The first warms up."""
IDLE_DESCRIPTORS = 10
"""The database and the threads open these only when they are first needed."""


class Sample(NamedTuple):
    megabytes: float
    descriptors: int


def sample(pid):
    kilobytes = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]
    return Sample(int(kilobytes) / 1024, len(list(Path(f"/proc/{pid}/fd").iterdir())))


async def live(snapshot, character, visitors, faults):
    """Play one character again and again, until the time is up."""
    await asyncio.sleep(random.uniform(0, 5))
    while time.monotonic() < snapshot.ends:
        try:
            await character(snapshot, *visitors)
            snapshot.counts[f"{character.__name__} visits"] += 1
        except (TimeoutError, ConnectionError) as error:
            faults.append(f"{visitors[0].name} was stuck or cut off: {error!r}")
            print(faults[-1], flush=True)
            return
        finally:
            for visitor in visitors:
                visitor.hang_up()
        await asyncio.sleep(random.uniform(0.5, 2))


async def watch(snapshot, pid, seconds):
    count = max(FEWEST_SAMPLES, round(seconds / 60))
    samples, started = [], time.monotonic()
    for _ in range(count):
        cpu = cpu_seconds(pid)
        await asyncio.sleep(seconds / count)
        samples.append(now := sample(pid))
        share = (cpu_seconds(pid) - cpu) * count / seconds
        print(
            f"{(time.monotonic() - started) / 60:5.1f} min: {now.megabytes:6.1f} MB, "
            f"{now.descriptors} descriptors, {share:4.0%} CPU, "
            f"{snapshot.counts['moves']} moves",
            flush=True,
        )
    return samples


async def tables_left(snapshot):
    """With everyone gone, bots finish their deals and every table closes."""
    last = crowd.Visitor(snapshot, "caretaker")
    await last.arrive()
    deadline = time.monotonic() + 2 * crowd.PATIENCE
    while True:
        last.say("lobby list")
        tables = []
        while (found := await last.until("lobby (table .*|end list)"))[1] != "end list":
            tables.append(found[0])
        if not tables or time.monotonic() > deadline:
            last.hang_up()
            return tables
        await asyncio.sleep(2)


def growth(samples):
    third = len(samples) // 3
    middle, last = samples[-2 * third : -third], samples[-third:]
    for what, slack in (("megabytes", MEMORY_SLACK), ("descriptors", DESCRIPTOR_SLACK)):
        before, after = (max(getattr(one, what) for one in part) for part in (middle, last))
        if after > before * (1 + slack):
            yield f"{what} grew from {before:.0f} to {after:.0f}"


async def soak(daemon, seconds, parties):
    pid, faults = daemon.process.pid, []
    ports = map(int, re.findall(r"starting on (\d+)", daemon.log))
    snapshot, idle = crowd.Scene(*ports, ends=time.monotonic() + seconds), sample(pid)
    lives = [
        live(
            snapshot,
            role,
            [crowd.Visitor(snapshot, f"{role.__name__}{n}-{m}") for m in range(size)],
            faults,
        )
        for role, how_many, size in (
            (crowd.party, parties, 3),
            (crowd.spectator, 8, 1),
            (crowd.classic_trio, 1, 3),
            (crowd.slow_reader, 2, 1),
            (crowd.vandal, 4, 1),
        )
        for n in range(how_many)
    ]
    samples, *_ = await asyncio.gather(watch(snapshot, pid, seconds), *lives)
    faults += [f"stuck: {table}" for table in await tables_left(snapshot)]
    faults += growth(samples)
    if (left := sample(pid).descriptors) > idle.descriptors + IDLE_DESCRIPTORS:
        faults.append(f"{left} descriptors are open, and {idle.descriptors} were at the start")
    faults += [
        f"no deal of {game}" for game in crowd.SEATS if not snapshot.counts[f"deals of {game}"]
    ]
    print(", ".join(f"{count} {what}" for what, count in sorted(snapshot.counts.items())))
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--parties", type=int, default=50, help="tables at one time")
    options = parser.parse_args()
    flags = ("--listen", "haproxy:tcp:0:interface=127.0.0.1", "--bot-delay", BOT_DELAY)
    with tempfile.TemporaryDirectory() as folder:
        daemon = Daemon(folder, *flags).start()
        try:
            faults = asyncio.run(soak(daemon, options.minutes * 60, options.parties))
        finally:
            daemon.stop()
            if (traceback := daemon.log.find("Traceback")) >= 0:
                print(daemon.log[max(0, traceback - 200) :][:5000])
    faults += ["the log has a traceback"] * (traceback >= 0)
    print(
        "\n".join(["FAILED", *faults]) if faults else "PASSED: level, no traceback, nothing stuck"
    )
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
