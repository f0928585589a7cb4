"""What backups, retention and scrapes cost a server on which people are playing."""

import argparse
import itertools
import re
import resource
import statistics
import subprocess
import tempfile
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from random import Random

from bench.history import fill, one_record
from harness.crowd import Crowd
from harness.daemon import BIN, Daemon
from marias.server.monitor.service import FRESH_SECONDS
from marias.store.retention import SECONDS_BETWEEN_SWEEPS
from marias.store.sqlite.database import DATABASE_NAME, open_for_reading


def play(crowd, name, until):
    """Every table moves as fast as it can, so a gap between moves is a stall of them all."""
    moments, before = {}, crowd.moves
    start = time.monotonic()

    def note():
        moments.setdefault(crowd.moves, time.monotonic())
        return until()

    crowd.play(note)
    seconds = time.monotonic() - start
    gap = max(later - earlier for earlier, later in itertools.pairwise(moments.values()))
    rate = (crowd.moves - before) / seconds
    print(f"{name}: {seconds:.1f} s, {rate:.0f} moves a second, longest gap {1000 * gap:.0f} ms")


def after(seconds):
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


def play_beside(crowd, *command):
    with subprocess.Popen([BIN / "marias", *command], stdout=subprocess.DEVNULL) as process:
        play(crowd, command[0], lambda: process.poll() is not None)
    assert process.returncode == 0


def with_history(scratch, deals, *flags):
    """All of its deals ended in 1970."""
    daemon = Daemon(scratch / "server", *flags)
    fill(daemon.data, one_record(scratch), deals)
    return daemon


def backup(scratch, options):
    with with_history(scratch, options.deals) as daemon:
        crowd = Crowd(daemon, 50, Random(0))
        play(crowd, "alone", after(10))
        play_beside(crowd, "backup", "--data", daemon.data, scratch / "backup")
        sizes = (path.stat().st_size for path in (daemon.data / DATABASE_NAME, scratch / "backup"))
        print(" and ".join(f"{size / 1e6:.0f} MB" for size in sizes))
        play_beside(crowd, "check", daemon.data)
        play_beside(crowd, "restore", "--data", scratch / "restored", scratch / "backup")


def retention(scratch, options):
    with with_history(scratch, options.deals, "--keep-days", 1) as daemon:
        sweeping = after(SECONDS_BETWEEN_SWEEPS)
        crowd = Crowd(daemon, 50, Random(0))
        play(crowd, "alone", after(10))
        while not sweeping():
            time.sleep(0.1)
        play(crowd, "deleting", after(10))
        with closing(open_for_reading(daemon.data)) as database:
            (oldest,) = database.execute("SELECT min(serial) FROM deals").fetchone()
        print(f"{oldest - 1} deals deleted")


def scrape(scratch, options):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with Daemon(scratch, "--metrics", "tcp:0:interface=127.0.0.1") as daemon:
        port = int(re.search(r"Monitor starting on (\d+)", daemon.log)[1])
        for number in range(options.tables):
            host, *guests = (daemon.player(f"p{number}-{seat}") for seat in range(3))
            host.say("lobby create voleny")
            table = host.until("lobby joined .*").split()[2]
            for guest in guests:
                guest.say(f"lobby join {table}")
        seconds = []
        for _ in range(15):
            time.sleep(FRESH_SECONDS)
            with closing(HTTPConnection("127.0.0.1", port)) as connection:
                start = time.perf_counter()
                connection.request("GET", "/metrics")
                text = connection.getresponse().read().decode()
                seconds.append(time.perf_counter() - start)
        assert f'marias_sessions{{state="seated"}} {3 * options.tables}' in text
        print(f"a scrape: median {1000 * statistics.median(seconds):.1f} ms")


def main():
    measures = {measure.__name__: measure for measure in (backup, retention, scrape)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--deals", type=int, default=100_000)
    parser.add_argument("--tables", type=int, default=3000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measures[options.measure](Path(scratch), options)


if __name__ == "__main__":
    main()
