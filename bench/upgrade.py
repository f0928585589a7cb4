"""Restart the daemon behind a held socket, and time the pause that a resuming player sees."""

import argparse
import itertools
import statistics
import tempfile
import time
from threading import Thread

from harness.activated import ActivatedDaemon


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10)
    deals = parser.parse_args().deals
    pauses, stopped, restarts = [], [], []

    def choose(turn):
        """Every tenth turn is answered into a server that has gone, and so is asked again."""
        if len(stopped) > len(pauses):
            pauses.append(time.monotonic() - stopped[-1])
            restarts[-1].join()
        elif next(turns) % 10 == 5:
            stopped.append(time.monotonic())
            daemon.stop()
            restarts.append(Thread(target=daemon.start))
            restarts[-1].start()
        return turn.suggestion()

    turns = itertools.count()
    with tempfile.TemporaryDirectory() as folder, ActivatedDaemon(folder) as daemon:
        daemon.play(choose, deals)
    print(
        f"{len(pauses)} restarts, from SIGTERM to the open question again: "
        f"median {statistics.median(pauses):.2f} s, longest {max(pauses):.2f} s"
    )


if __name__ == "__main__":
    main()
