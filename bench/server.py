"""The server beside a bare relay: CPU a move, latency and memory, and the time of a restart."""

import argparse
import contextlib
import resource
import statistics
import subprocess
import sys
import tempfile
import time

from bench import load
from tests.daemon import Daemon


@contextlib.contextmanager
def seated(seat, port, tables, pause):
    players = [player for number in range(tables) for player in seat(port, f"t{number}", pause)]
    load.stagger(players)
    yield players
    load.hang_up(players)


@contextlib.contextmanager
def daemon():
    with tempfile.TemporaryDirectory() as folder, Daemon(folder) as running:
        yield running


def measured(pid, seat, port, tables, seconds, pause):
    """Also returns how much the process has grown for each player."""
    empty = load.resident_bytes(pid)
    with seated(seat, port, tables, pause) as players:
        measurement = load.play(players, pid, seconds, warm_up=2 + 2 * pause)
        return measurement, (load.resident_bytes(pid) - empty) / len(players)


def on_relay(tables, seconds, pause=0.0):
    with subprocess.Popen([sys.executable, "-m", "bench.relay"], stdout=subprocess.PIPE) as relay:
        try:
            port = int(relay.stdout.readline())
            return measured(relay.pid, load.seat_at_relay, port, tables, seconds, pause)
        finally:
            relay.kill()


def on_server(tables, seconds, pause=0.0):
    with daemon() as server:
        return measured(server.process.pid, load.seat_people, server.port, tables, seconds, pause)


def cpu(options):
    """CPU a move with every table saturated, for each number of tables in turn."""
    ratios = {tables: [] for tables in options.tables or [1000]}
    for _ in range(options.rounds):
        for tables, found in ratios.items():
            relay, server = (run(tables, options.seconds)[0] for run in (on_relay, on_server))
            found.append(server.cpu_a_move / relay.cpu_a_move)
            print(
                f"{tables} tables: relay {relay.cpu_a_move * 1e6:.0f} µs, "
                f"server {server.cpu_a_move * 1e6:.0f} µs "
                f"at {server.moves_a_second:.0f} moves a second: {found[-1]:.2f}×"
            )
    for tables, found in ratios.items():
        print(f"{tables} tables: median {statistics.median(found):.2f}×")


def crowd(options):
    """Latency and memory with 10,002 connections, each table moving every `--pause` seconds."""
    for tables in options.tables or [3334]:
        for name, run in (("relay", on_relay), ("server", on_server)):
            measurement, growth = run(tables, options.seconds, options.pause)
            print(f"{name}: {_latency(measurement)}, {growth / 1000:.1f} kB a player")


def restart(options):
    """From SIGTERM, with tables in mid-deal, until one player has resumed, and until all have."""
    (tables,) = options.tables or [3000]
    with daemon() as server, seated(load.seat_people, server.port, tables, 0) as players:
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
        with daemon() as server, seated(load.seat_people, server.port, 1, 0.01) as players:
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
