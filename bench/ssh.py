"""What players over SSH cost the server: what visits leave behind, and a TCP table's latency."""

import argparse
import contextlib
import fcntl
import multiprocessing
import os
import re
import selectors
import struct
import subprocess
import tempfile
import termios
import time
from pathlib import Path

from bench import load
from harness.daemon import PATIENCE, eventually
from harness.openssh import SSH, SshDaemon

AT_ONCE = 10
WINDING_UP = 0.5
"""Seconds for the last client, which ends a few turns after its player has left the hall."""
CONSOLE = "\x1bOQ"
SIT_DOWN = f"{CONSOLE}lobby create voleny play=always\rlobby bot easy\rlobby bot easy\r{CONSOLE}"


class Player:
    """OpenSSH on a terminal whose output is only searched, to leave the cores to the server."""

    def __init__(self, daemon, name):
        self.terminal, far = os.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        command = [SSH, *daemon.arguments(name)]
        streams = {"stdin": far, "stdout": far, "stderr": far}
        self.process = subprocess.Popen(command, env={"TERM": "xterm-256color"}, **streams)
        os.close(far)

    def see(self, text):
        seen = b""
        while text.encode() not in seen:
            seen += os.read(self.terminal, 2**16)

    def type(self, text):
        os.write(self.terminal, text.encode())

    def drop(self):
        self.process.kill()
        self.process.wait(PATIENCE)
        os.close(self.terminal)


@contextlib.contextmanager
def in_the_lobby(daemon, names):
    players = [Player(daemon, name) for name in names]
    try:
        for player in players:
            player.see("Connected to")
        yield players
    finally:
        for player in players:
            player.drop()


def descriptors(daemon):
    return len(list(Path(f"/proc/{daemon.process.pid}/fd").iterdir()))


def megabytes(daemon):
    status = Path(f"/proc/{daemon.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


def leftovers(daemon, options):
    def visits(count):
        for _ in range(count // AT_ONCE):
            with in_the_lobby(daemon, (f"visitor{next(numbers)}" for _ in range(AT_ONCE))):
                pass
        eventually(lambda: players_present(observer) == 1, "everyone to have left")
        time.sleep(WINDING_UP)
        return f"{descriptors(daemon)} descriptors, {megabytes(daemon):.1f} MB"

    numbers, observer = iter(range(10**6)), daemon.player("observer")
    print(f"at the start: {visits(0)}")
    print(f"after {2 * AT_ONCE} visits to warm up: {visits(2 * AT_ONCE)}")
    print(f"after {options.visits} more: {visits(options.visits)}")


def players_present(observer):
    observer.say("lobby who")
    return int(observer.until("lobby players .*").split()[2])


def keep_playing(players, received):
    """Each presses Enter once a second, which makes the first move on offer."""
    selector = selectors.DefaultSelector()
    for player in players:
        selector.register(player.terminal, selectors.EVENT_READ)
    due = time.monotonic()
    while True:
        for player in players:
            due += 1 / len(players)
            while (wait := due - time.monotonic()) > 0:
                for key, _ in selector.select(wait):
                    received.value += len(os.read(key.fd, 2**16))
            player.type("\r")


def latency(daemon, options):
    def measure(label):
        table = load.seat_people(daemon.port, label.split()[0], pause=0.01)
        measured = load.play(table, daemon.process.pid, options.seconds, warm_up=1)
        load.hang_up(table)
        median, p99 = (1000 * measured.latency(share) for share in (0.5, 0.99))
        cpu = measured.cpu_a_move * measured.moves_a_second
        print(f"{label}: median {median:.1f} ms, p99 {p99:.1f} ms, server at {cpu:.0%} of a core")

    measure("no players over SSH")
    with in_the_lobby(daemon, (f"player{n}" for n in range(options.players))) as players:
        for player in players:
            player.type(SIT_DOWN)
        for player in players:
            player.see("Ready to play?")
        received = multiprocessing.RawValue("q", 0)
        hands = multiprocessing.get_context("fork").Process(
            target=keep_playing, args=(players, received), daemon=True
        )
        hands.start()
        measure(f"{options.players} players over SSH")
        hands.kill()
        drawn = received.value / 1024 / (options.seconds + 1)
        print(f"they were sent {drawn:.0f} KB a second; the server has {megabytes(daemon):.1f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=200)
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=10)
    options = parser.parse_args()
    flags = ("--ssh-max", 1000, "--ssh-max-per-address", 1000, "--bot-delay", 0.8)
    with tempfile.TemporaryDirectory() as folder, SshDaemon(folder, *flags) as daemon:
        leftovers(daemon, options)
        latency(daemon, options)


if __name__ == "__main__":
    main()
