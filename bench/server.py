"""The server beside a bare relay: CPU a move, latency and memory, and the time of a restart."""

import argparse
import contextlib
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

from bench import load
from harness.daemon import Daemon

TURN_SECONDS = 2


class Crowd(NamedTuple):
    pid: int
    players: list[load.Player]
    bytes_before: int


@contextlib.contextmanager
def seated(pid, seat, port, tables, pause):
    bytes_before = load.resident_bytes(pid)
    players = [player for number in range(tables) for player in seat(port, f"t{number}", pause)]
    load.stagger(players)
    yield Crowd(pid, players, bytes_before)
    load.hang_up(players)


@contextlib.contextmanager
def at_relay(tables, pause=0.0):
    with subprocess.Popen([sys.executable, "-m", "bench.relay"], stdout=subprocess.PIPE) as relay:
        try:
            port = int(relay.stdout.readline())
            with seated(relay.pid, load.seat_at_relay, port, tables, pause) as crowd:
                yield crowd
        finally:
            relay.kill()


@contextlib.contextmanager
def at_server(tables, pause=0.0):
    """Gives the daemon too."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Daemon(folder) as daemon,
        seated(daemon.process.pid, load.seat_people, daemon.port, tables, pause) as crowd,
    ):
        yield crowd, daemon


def cpu(options):
    """CPU a move at saturation. Relay and server take short turns, so noise hits both alike."""
    for tables in options.tables or [1000]:
        with at_relay(tables) as relay, at_server(tables) as (server, _):
            turns = [
                [load.play(each.players, each.pid, TURN_SECONDS, 0.7) for each in (relay, server)]
                for _ in range(round(options.seconds / TURN_SECONDS))
            ]
        ratios = sorted(ours.cpu_a_move / bare.cpu_a_move for bare, ours in turns)
        bare, ours = (
            1e6 * statistics.median(turn.cpu_a_move for turn in each)
            for each in zip(*turns, strict=True)
        )
        rate = statistics.median(turn.moves_a_second for _, turn in turns)
        print(
            f"{tables} tables: relay {bare:.0f} µs, server {ours:.0f} µs at {rate:.0f} moves a "
            f"second: {statistics.median(ratios):.2f}× ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        )


def crowd(options):
    """Latency and memory with 10,002 connections, each table moving every `--pause` seconds."""

    def report(name, crowd):
        measurement = load.play(crowd.players, crowd.pid, options.seconds, 2 + 2 * options.pause)
        growth = (load.resident_bytes(crowd.pid) - crowd.bytes_before) / len(crowd.players)
        print(f"{name}: {_latency(measurement)}, {growth / 1000:.1f} kB a player")

    for tables in options.tables or [3334]:
        with at_relay(tables, options.pause) as relay:
            report("relay", relay)
        with at_server(tables, options.pause) as (server, _):
            report("server", server)


def restart(options):
    """From SIGTERM, with tables in mid-deal, until one player has resumed, and until all have."""
    (tables,) = options.tables or [3000]
    with at_server(tables) as ((_, players, _), server):
        for _ in range(options.rounds):
            start = time.monotonic()
            server.stop()
            stopped = time.monotonic() - start
            load.hang_up(players)
            begun = time.monotonic()
            server.start()
            back = [_resume(some, server) - begun for some in (players[:1], players[1:])]
            print(
                f"stopped in {stopped:.1f} s; then the first player is back after {back[0]:.1f} s, "
                f"and all {len(players)} after {back[1]:.1f} s"
            )
            load.stagger(players)


def _resume(players, server):
    for player in players:
        player.connect(server.port)
        player.socket.sendall(f"serv hello 2\nserv resume {player.token}\n".encode())
    for player in players:
        player.request("", "serv resumed")
        player.unread = player.unread.replace(b"serv resumed\n", b"")
    return time.monotonic()


def thinking(options):
    """Latency at one table of people, alone and beside tables of strong bots."""
    for tables in (0, 20):
        with at_server(1, 0.01) as ((_, players, _), server):
            for number in range(tables):
                players.append(load.Player(server.port, timed=False))
                hello = f"serv hello 2\nserv newClient h{number}\nlobby create voleny play=always\n"
                players[-1].request(hello + "lobby bot strong\n" * 2, "table seat 2 .* strong")
            measurement = load.play(players, server.process.pid, options.seconds)
        print(f"{tables} tables thinking: {_latency(measurement)}")


def _latency(measurement):
    median, p99, longest = (1000 * measurement.latency(share) for share in (0.5, 0.99, 0.999999))
    return (
        f"median {median:.1f} ms, p99 {p99:.1f} ms, longest {longest:.0f} ms, "
        f"{measurement.moves_a_second:.0f} moves a second at "
        f"{measurement.cpu_a_move * measurement.moves_a_second:.0%} of a core"
    )


def main():
    measures = {measure.__name__: measure for measure in (cpu, crowd, restart, thinking)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--tables", type=int, nargs="+")
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--pause", type=float, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    measures[options.measure](options)


if __name__ == "__main__":
    main()
