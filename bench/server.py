"""The server beside a bare relay: CPU a move, latency, and latency while strong bots think."""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile

from bench import load
from tests.daemon import Daemon


def on_relay(tables, seconds, pause=0.0):
    with subprocess.Popen([sys.executable, "-m", "bench.relay"], stdout=subprocess.PIPE) as relay:
        try:
            port = int(relay.stdout.readline())
            players = [p for n in range(tables) for p in load.seat_at_relay(port, n, pause)]
            return load.play(players, relay.pid, seconds)
        finally:
            relay.kill()


def on_server(tables, seconds, pause=0.0, thinking_tables=0):
    with tempfile.TemporaryDirectory() as folder, Daemon(folder) as daemon:
        players = [p for n in range(tables) for p in load.seat_people(daemon.port, f"t{n}", pause)]
        for number in range(thinking_tables):
            players.append(load.Player(daemon.port, timed=False))
            hello = f"serv hello 2\nserv newClient host{number}\nlobby create voleny play=always\n"
            players[-1].request(hello + "lobby bot strong\n" * 2, "table seat 2 .* strong")
        return load.play(players, daemon.process.pid, seconds)


def cpu(options):
    ratios = []
    for _ in range(options.rounds):
        relay, server = (run(options.tables, options.seconds) for run in (on_relay, on_server))
        ratios.append(server.cpu_a_move / relay.cpu_a_move)
        print(
            f"relay {relay.cpu_a_move * 1e6:.0f} µs, server {server.cpu_a_move * 1e6:.0f} µs "
            f"at {server.moves_a_second:.0f} moves a second: {ratios[-1]:.2f}×"
        )
    print(f"median {statistics.median(ratios):.2f}×")


def latency(options):
    for name, run in (("relay", on_relay), ("server", on_server)):
        _print_latency(name, run(options.tables, options.seconds, pause=options.tables / 1000))


def thinking(options):
    for tables in (0, 20):
        _print_latency(f"{tables} tables thinking", on_server(1, options.seconds, 0.01, tables))


def _print_latency(name, measured):
    median, p99 = (1000 * measured.latency(share) for share in (0.5, 0.99))
    print(
        f"{name}: median {median:.1f} ms, p99 {p99:.1f} ms, {measured.moves_a_second:.0f} moves/s"
    )


def main():
    measures = {measure.__name__: measure for measure in (cpu, latency, thinking)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    measures[options.measure](options)


if __name__ == "__main__":
    main()
