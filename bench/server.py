"""The server beside a bare relay or another checkout: CPU a move, latency, memory, restarts."""

import argparse
import contextlib
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from bench import load
from harness.daemon import BIN, Daemon
from harness.postgres import Cluster, run_sql

TURN_SECONDS = 2
MOST_CPU_RATIO, MOST_BYTES_A_PLAYER = 1.2, 15_000
MOST_P99_ON_POSTGRES = 0.030


class Crowd(NamedTuple):
    pid: int
    players: list[load.Player]
    bytes_before: int

    def bytes_a_player(self):
        return (load.resident_bytes(self.pid) - self.bytes_before) / len(self.players)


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
def at_server(tables, pause=0.0, programs=BIN, flags=()):
    """Gives the daemon too."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Daemon(folder, *flags, programs=programs) as daemon,
        seated(daemon.process.pid, load.seat_people, daemon.port, tables, pause) as crowd,
    ):
        yield crowd, daemon


def cpu(options):
    """CPU a move at saturation."""
    for tables in options.tables or [1000]:
        with at_relay(tables) as relay, at_server(tables) as (server, _):
            _compare_cpu("relay", relay, server, options.seconds)


def beside(options):
    """CPU a move and memory a seated player, against another checkout. Fails on a missed target."""
    (tables,) = options.tables or [1000]
    programs = options.checkout.absolute() / ".venv" / "bin"
    with at_server(tables, programs=programs) as (other, _), at_server(tables) as (server, _):
        ratio = _compare_cpu(options.checkout.name, other, server, options.seconds)
        theirs, ours = other.bytes_a_player(), server.bytes_a_player()
    print(f"a player: {options.checkout.name} {theirs / 1000:.1f} kB, server {ours / 1000:.1f} kB")
    if ratio > MOST_CPU_RATIO or ours > MOST_BYTES_A_PLAYER:
        sys.exit(f"missed: at most {MOST_CPU_RATIO}× and {MOST_BYTES_A_PLAYER // 1000} kB")


def _compare_cpu(name, baseline, server, seconds):
    """The two take short turns, so noise hits both alike. Returns the median ratio."""
    turns = [
        [load.play(each.players, each.pid, TURN_SECONDS, 0.7) for each in (baseline, server)]
        for _ in range(round(seconds / TURN_SECONDS))
    ]
    ratios = sorted(ours.cpu_a_move / theirs.cpu_a_move for theirs, ours in turns)
    theirs, ours = (
        1e6 * statistics.median(turn.cpu_a_move for turn in each)
        for each in zip(*turns, strict=True)
    )
    rate, ratio = (
        statistics.median(turn.moves_a_second for _, turn in turns),
        statistics.median(ratios),
    )
    print(
        f"{len(server.players) // 3} tables: {name} {theirs:.0f} µs, server {ours:.0f} µs "
        f"at {rate:.0f} moves a second: {ratio:.2f}× ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    )
    return ratio


def crowd(options):
    """Latency and memory with 10,002 connections, each table moving every `--pause` seconds."""

    def report(name, crowd):
        measurement = load.play(crowd.players, crowd.pid, options.seconds, 2 + 2 * options.pause)
        print(f"{name}: {_latency(measurement)}, {crowd.bytes_a_player() / 1000:.1f} kB a player")

    for tables in options.tables or [3334]:
        with at_relay(tables, options.pause) as relay:
            report("relay", relay)
        with at_server(tables, options.pause) as (server, _):
            report("server", server)


def postgres(options):
    """Latency on SQLite, and on a PostgreSQL of this machine that waits for its disk."""

    def measured(name, *flags):
        with at_server(tables, options.pause, flags=flags) as ((pid, players, _), _):
            measurement = load.play(players, pid, options.seconds, 2 + 2 * options.pause)
        print(f"{tables} tables on {name}: {_latency(measurement)}")
        return measurement

    (tables,) = options.tables or [1000]
    measured("SQLite")
    with Cluster(durable=True) as cluster:
        url = cluster.new_database()
        p99 = measured("PostgreSQL", "--database", url).latency(0.99)
        ((size,),) = run_sql(url, "SELECT pg_total_relation_size('journal')")
    print(f"the entry log takes {size / 1e6:.1f} MB")
    if p99 > MOST_P99_ON_POSTGRES:
        sys.exit(f"missed: a p99 of at most {1000 * MOST_P99_ON_POSTGRES:.0f} ms")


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
    measures = {
        measure.__name__: measure for measure in (cpu, beside, crowd, restart, thinking, postgres)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--tables", type=int, nargs="+")
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--pause", type=float, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--checkout", type=Path, help="for `beside`: a folder with a .venv")
    options = parser.parse_args()
    if options.measure == "beside" and options.checkout is None:
        parser.error("beside needs --checkout")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    measures[options.measure](options)


if __name__ == "__main__":
    main()
