"""What workers take off the server, how many tables one serves, and what their death costs.

Each table has one person and two strong bots, at the usual pace. `cpu` needs two idle cores: on a
busy machine a server without workers merely thinks less, and the workers' jobs are `late`.
"""

import argparse
import contextlib
import random
import signal
import sys
import tempfile
import threading
import time
from pathlib import Path

from bench import load
from harness.daemon import eventually
from harness.valkey import ValkeyServer, WatchedDaemon, WorkerProcess

BOT_DELAY, PERSONS_PAUSE = 0.8, 2.0
MOST_CPU_SHARE, LONGEST_STALL = 0.2, 2.0


class Host(load.Player):
    """It notes the longest silence while it waited for the bots, their pause included."""

    def __init__(self, port, name, pause, level):
        super().__init__(port, pause)
        self.longest_wait, self._since = 0.0, None
        hello = f"serv hello 2\nserv newClient {name}\nlobby create voleny play=always\n"
        self.request(hello + f"lobby bot {level}\n" * 2, f"table seat 2 .* {level}")

    def move(self):
        super().move()
        self._since = time.monotonic()

    def receive(self):
        super().receive()
        if self._since is not None:
            self.longest_wait = max(self.longest_wait, self.waited())
            self._since = time.monotonic()

    def waited(self):
        return 0.0 if self.answer or self._since is None else time.monotonic() - self._since


@contextlib.contextmanager
def playing(tables, workers, delay=BOT_DELAY, pause=PERSONS_PAUSE, level="strong"):
    """Gives the server, the people, Valkey and the workers."""
    with contextlib.ExitStack() as stack:
        folder, valkey = Path(stack.enter_context(tempfile.TemporaryDirectory())), None
        flags = ["--bot-delay", delay]
        if workers:
            valkey = stack.enter_context(ValkeyServer(folder))
            flags += ["--valkey", valkey.url]
        processes = [
            stack.enter_context(WorkerProcess(valkey.url, folder / f"worker-{number}.log"))
            for number in range(workers)
        ]
        server = stack.enter_context(WatchedDaemon(folder, *flags))
        eventually(lambda: server.scrape().get("marias_workers same", 0) == workers, "the workers")
        people = [Host(server.port, f"h{number}", pause, level) for number in range(tables)]
        stack.callback(load.hang_up, people)
        yield server, people, valkey, processes


def cpu(options):
    """The server's own CPU with and without workers, and the tables that a worker's core serves."""
    # The three run side by side, so that noise hits all alike.
    with (
        playing(options.tables, 0) as (without, first, _, _),
        playing(options.tables, options.workers) as (helped, second, _, _),
        playing(options.tables, 0, level="normal") as (quick, third, _, _),
    ):
        people, pids = first + second + third, [s.process.pid for s in (without, helped, quick)]
        load.play(people, pids[0], options.seconds / 4, 1)
        before, began = list(map(load.cpu_seconds, pids)), time.monotonic()
        played = load.play(people, pids[0], options.seconds, 1)
        seconds = time.monotonic() - began
        cores = [(load.cpu_seconds(p) - cpu) / seconds for p, cpu in zip(pids, before, strict=True)]
        print(
            f"{options.tables} tables cost the server {cores[0]:.1%} of a core without workers, "
            f"and {cores[1]:.1%} with {options.workers}{_ends(helped)}"
        )
    print(f"that is {cores[1] / cores[0]:.1%}; with normal bots they cost {cores[2]:.1%} of a core")
    # A lone table has one job at a time, so each gets its full effort.
    with playing(1, 1, delay=0, pause=0) as (_, people, _, (worker,)):
        alone = load.play(people, worker.process.pid, options.seconds / 2)
    a_table = alone.cpu_a_move * played.moves_a_second / (3 * options.tables)
    print(f"one worker core serves {1 / a_table:.0f} such tables at full effort")
    if cores[1] > MOST_CPU_SHARE * cores[0]:
        sys.exit(f"missed: at most {MOST_CPU_SHARE:.0%}")


def kills(options):
    """The longest that a table waits for a bot, while a worker or Valkey is killed or frozen."""
    longest = 0
    for victim in ("worker", "Valkey"):
        for how in (signal.SIGKILL, signal.SIGSTOP):
            with playing(options.tables, options.workers) as (server, people, valkey, workers):
                process = workers[0] if victim == "worker" else valkey
                done, strikes = threading.Event(), []
                arguments = (process, how, done, strikes)
                killer = threading.Thread(target=_strike, args=arguments)
                killer.start()
                try:
                    load.play(people, server.process.pid, options.seconds)
                    stall = max(max(host.longest_wait, host.waited()) for host in people)
                finally:
                    done.set()
                    killer.join()
                # The rules refuse a move that is made twice, and the server counts that as a fault.
                faults = server.scrape()["marias_faults_total"]
                print(
                    f"{victim}, {len(strikes)} × {how.name}: the longest wait is {stall:.2f} s "
                    f"with the pause of {BOT_DELAY} s, {faults:.0f} faults{_ends(server)}"
                )
                longest = max(longest, stall)
    if longest > LONGEST_STALL:
        sys.exit(f"missed: at most {LONGEST_STALL} s")


def _strike(process, how, done, strikes):
    while not done.wait(random.uniform(2, 4)):
        process.process.send_signal(how)
        strikes.append(how)
        done.wait(3)
        process.stop()
        process.start()


def _ends(server):
    prefix, suffix = "marias_worker_jobs_total ", " bots"
    return "".join(
        f", {count:.0f} {key.removeprefix(prefix).removesuffix(suffix)}"
        for key, count in server.scrape().items()
        if key.startswith(prefix) and count
    )


def main():
    measures = {measure.__name__: measure for measure in (cpu, kills)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    measures[options.measure](options)


if __name__ == "__main__":
    main()
