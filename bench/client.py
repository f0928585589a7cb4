"""The real client on a Linux pseudo-terminal: its start, its answer to a key, and its rest."""

import argparse
import os
import select
import statistics
import tempfile
import time
from pathlib import Path

from harness.terminal import KEYS, Terminal

_QUIET = 0.03
"""Seconds without output that end a redraw."""


class TimedTerminal(Terminal):
    """It reads first and emulates later, so that the emulator's time is not the client's."""

    def time_until(self, text):
        read = b""
        while text not in read:
            assert select.select([self.master], [], [], 60)[0], read.decode()
            read += os.read(self.master, 1 << 16)
        now = time.perf_counter()
        self.feed(read)
        return now

    def redraw_time(self, key):
        pressed, read, patience = time.perf_counter(), b"", 5
        self.send(KEYS[key])
        while select.select([self.master], [], [], patience)[0]:
            read += os.read(self.master, 1 << 16)
            drawn, patience = time.perf_counter(), _QUIET
        assert read, f"{key} drew nothing"
        return drawn - pressed

    @property
    def cpu(self):
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def play(home, size=(80, 24)):
    # As after an installation, the modules are compiled once.
    env = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{home}/bytecode"}
    return TimedTerminal(home, "play", "--new", "--bot-delay", 0, size=size, env=env)


def start(home, rounds):
    runs = []
    for _ in range(1 + rounds):
        began = time.perf_counter()
        with play(home) as client:
            first, table = client.time_until(b"Help"), client.time_until(b"Pick a card")
            runs.append((first - began, table - began, client.cpu))
    first, table, cpu = map(statistics.median, zip(*runs[1:], strict=True))
    print(f"first screen {first:.2f} s, table {table:.2f} s, CPU {cpu:.2f} s: medians of {rounds}")


def at_the_table(home, size, keys, idle):
    with play(home, size) as client:
        client.see("Pick a card")
        client.pump(0.5)
        before = client.cpu
        times = [client.redraw_time("right") * 1000 for _ in range(keys)]
        p50, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        cpu, wakeups = client.cpu, client.wakeups
        time.sleep(idle)
        print(
            f"{size[0]}×{size[1]}: key to redraw p50 {p50:.1f} ms, p95 {p95:.1f} ms of {keys}, "
            f"CPU {(cpu - before) / keys * 1000:.1f} ms a key; "
            f"idle for {idle} s: CPU {(client.cpu - cpu) * 1000:.1f} ms, "
            f"{client.wakeups - wakeups} wake-ups"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=9)
    parser.add_argument("--keys", type=int, default=300)
    parser.add_argument("--idle", type=int, default=30, metavar="SECONDS")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        start(home, options.starts)
        for size in (80, 24), (160, 48):
            at_the_table(home, size, options.keys, options.idle)


if __name__ == "__main__":
    main()
