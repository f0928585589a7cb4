"""How long a large field takes to be seated, and what the other tables feel of it.

    python -m bench.tournament [--players 400] [--rounds 3] [SETTING ...]

Each round is timed from the organiser's `tournament start` to the last entrant's `lobby joined`.
Meanwhile another process plays at an ordinary table, and times each move until it is told.
"""

import argparse
import contextlib
import multiprocessing
import selectors
import statistics
import tempfile
import time

from harness.daemon import Client, Daemon

MOVE_GAP = 0.003
AFTERMATH = 0.5
"""Seconds after the last is seated that still count, as the first deals begin in them."""


class Players:
    """Connections that are read together."""

    def __init__(self, port, names):
        self.selector = selectors.DefaultSelector()
        self.sockets = []
        for name in names:
            client = Client(port)
            client.say("serv hello 2", f"serv newClient {name}")
            client.until(r"serv session \S+")
            self.sockets.append(client.socket)
            self.selector.register(client.socket, selectors.EVENT_READ, bytearray())

    def lines(self):
        """Each line with its socket, for ever."""
        while ready := self.selector.select(60):
            for key, _ in ready:
                *whole, key.data[:] = (key.data + key.fileobj.recv(1 << 16)).split(b"\n")
                yield from ((key.fileobj, bytes(line)) for line in whole)
        raise TimeoutError("the server has fallen silent")


def first_answer(options):
    return b"game " + options.removeprefix(b"game options ").split(b" | ")[0] + b"\n"


def play_beside(port, stop, results):
    """Sends back when each move was made, and how long its first reply took."""
    players, moves, mover = Players(port, ["Anna", "Bára", "Cyril"]), [], None
    host, *guests = players.sockets
    host.sendall(b"lobby create voleny\n")
    for socket, line in players.lines():
        if socket is host and line.startswith(b"lobby joined"):
            for guest in guests:
                guest.sendall(b"lobby join " + line.split()[2] + b"\n")
        elif line.startswith(b"game options "):
            if mover is not None:
                moves.append((mover, time.monotonic() - mover))
            if stop.is_set():
                results.send(moves)
                return
            time.sleep(MOVE_GAP)
            socket.sendall(first_answer(line))
            # Between deals several are asked at once, so the next question is no reply.
            mover = None if line == b"game options start" else time.monotonic()


def time_rounds(daemon, arguments):
    """When each round was started, and when everyone sat."""
    host = daemon.player("Olga")
    terms = [f"event.rounds={arguments.rounds}", "event.break=3600", "match.deals=1"]
    host.say("account register heslo-heslo")
    host.say(" ".join(["tournament create voleny", *terms, *arguments.settings]))
    id_ = host.until("tournament created .*").split()[2]
    field = Players(daemon.port, [f"hrac{number}" for number in range(arguments.players)])
    lines = field.lines()

    def until_all_hear(start, questions):
        waiting = set(field.sockets)
        while waiting:
            socket, line = next(lines)
            if line.startswith(start):
                waiting.discard(socket)
            elif line.startswith(b"game options "):
                questions(socket, line)

    def answer(socket, line):
        socket.sendall(first_answer(line))

    for socket in field.sockets:
        socket.sendall(f"tournament join {id_}\n".encode())
    until_all_hear(b"tournament joined", answer)
    for number in range(1, arguments.rounds + 1):
        time.sleep(1)
        asked = []
        started = time.monotonic()
        host.say(f"tournament start {id_}")
        until_all_hear(b"lobby joined", lambda *question, asked=asked: asked.append(question))
        yield started, time.monotonic()
        time.sleep(AFTERMATH)
        for question in asked:
            answer(*question)
        until_all_hear(b"table over", answer)
        host.until(rf"tournament is \S+ \S+ (break|over) no {number} .*")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--players", type=int, default=400)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("settings", nargs="*", metavar="SETTING")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as running:
        daemon = running.enter_context(Daemon(folder))
        stop, (ours, theirs) = multiprocessing.Event(), multiprocessing.Pipe()
        other = multiprocessing.Process(target=play_beside, args=(daemon.port, stop, theirs))
        other.start()
        running.callback(other.kill)
        rounds = list(time_rounds(daemon, arguments))
        stop.set()
        moves = ours.recv()
    felt = []
    for number, (started, seated) in enumerate(rounds, 1):
        print(f"round {number}: {arguments.players} seated in {1000 * (seated - started):.0f} ms")
        felt += [1000 * took for at, took in moves if started - took <= at <= seated + AFTERMATH]
    cuts = statistics.quantiles(felt, n=100, method="inclusive")
    print(
        f"{len(felt)} moves at another table meanwhile: "
        f"p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms, longest {max(felt):.1f} ms"
    )


if __name__ == "__main__":
    main()
