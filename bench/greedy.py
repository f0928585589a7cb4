"""One address sends the dearest requests that the limits allow. How does another one fare?

The greedy address has a process of its own. Both name themselves by PROXY lines over loopback.
"""

import argparse
import contextlib
import multiprocessing
import re
import socket
import sys
import tempfile
import threading
import time
from typing import NamedTuple

from wsproto import events

from bench import load
from harness.daemon import Client, eventually
from harness.web import WebDaemon, WebSocketClient

GREEDY, OTHER = "192.0.2.66", "192.0.2.7"
CONNECTIONS = 180
MOST_P99 = 0.05
PASSWORD = "long-enough"
PAUSE = 0.1
"""Between the lines of one connection, which is the most that it may send."""


class Target(NamedTuple):
    port: int
    web_port: int
    long_deal: str


def proxy_line(address):
    return f"PROXY TCP4 {address} 192.0.2.1 5 6\r"


def connect(port, address, *lines):
    client = Client(port)
    client.say(proxy_line(address), "serv hello 2", *lines)
    return client


def named(target, name):
    client = connect(target.port, GREEDY, f"serv newClient {name}")
    client.until("serv session .*")
    return client


def ask(client, line, last):
    """Refusals are expected, and it goes on regardless."""
    client.say(line)
    while not re.match(f"{last}|serv badCmd", reply := client.read() or "serv badCmd"):
        pass
    return reply


def repeat(client, line, last):
    while True:
        ask(client, line, last)
        time.sleep(PAUSE)


def history(target, name):
    repeat(named(target, name), f"history show {target.long_deal}", "history end")


def web_history(target, name):
    client = WebSocketClient(target.web_port, "/ws", {"X-Forwarded-For": GREEDY})
    client.say("serv hello 2", f"serv newClient {name}")
    repeat(client, f"history show {target.long_deal}", "history end")


def lists(target, name):
    client = named(target, name)
    ask(client, "lobby create voleny", "lobby joined")
    while True:
        client.say(*["lobby list", "lobby games"] * 20)
        ask(client, "serv ping", "serv pong")
        time.sleep(40 * PAUSE)


def passwords(target, name):
    ask(named(target, name), f"account register {PASSWORD}", "account")
    repeat(connect(target.port, GREEDY), f"serv login {name} wrong-password", "serv session")


def reviews(target, name):
    client = named(target, name)
    repeat(client, f"coach review {client.play_against_bots()}", "coach end")


def hints(target, name):
    client = named(target, name)
    client.say("lobby create voleny hints=yes", "lobby bot strong", "lobby bot strong")
    while True:
        options = client.until("game options .*").removeprefix("game options ")
        ask(client, "coach hint", "coach values")
        client.say("game " + options.split(" | ")[0])


def moves(target, name):
    client = named(target, name)
    client.say("lobby create voleny", "lobby bot", "lobby bot")
    while True:
        client.say("game " + client.until("game options .*").split(" ", 2)[2].split(" | ")[0])


def pings(target, name):
    client = WebSocketClient(target.web_port, "/ws", {"X-Forwarded-For": GREEDY})
    flood(client.socket, client._frames.send(events.Ping()) * 10_000)


def pages(target, name):
    request = f"HEAD / HTTP/1.1\r\nX-Forwarded-For: {GREEDY}\r\n\r\n".encode()
    flood(socket.create_connection(("127.0.0.1", target.web_port)), request * 1000)


def connections(target, name):
    while True:
        with (
            contextlib.suppress(ConnectionError),
            contextlib.closing(connect(target.port, GREEDY)) as client,
        ):
            client.read()


def flood(connection, data):
    threading.Thread(target=discard, args=[connection], daemon=True).start()
    while True:
        connection.sendall(data)


def discard(connection):
    with contextlib.suppress(OSError):
        while connection.recv(2**20):
            pass


GREEDS = (history, web_history, lists, passwords, reviews, hints, moves, pings, pages, connections)


def be_greedy(target, greeds):
    def keep_at_it(greed, name):
        # Being refused or hung up on is within the limits too.
        with contextlib.suppress(OSError, AssertionError):
            greed(target, name)

    for number in range(CONNECTIONS):
        arguments = greeds[number % len(greeds)], f"greedy{number}"
        threading.Thread(target=keep_at_it, args=arguments).start()


def longest_deal(daemon):
    """Two players of Mau-Mau who draw rather than let their hands run low."""
    players = [daemon.player(name) for name in ("Long", "Longer")]
    players[0].say("lobby create maumau seats=2")
    players[1].say("lobby join " + players[0].until("lobby joined .*").split()[2])
    seats = [threading.Thread(target=prolong, args=[player]) for player in players]
    for seat in seats:
        seat.start()
    for seat in seats:
        seat.join()
    deal = players[0].heard[-1].split()[2]
    players[0].say(f"history show {deal}")
    players[0].until("history end show")
    return deal, sum(line.startswith("history step") for line in players[0].heard)


def prolong(player):
    answers = 0
    while (line := player.until("(game options|table paid) .*")).startswith("game"):
        options = line.removeprefix("game options ").split(" | ")
        answers += 1
        draws = "draw" in options and answers % 3 and answers < 1000
        player.say("game " + ("draw" if draws else options[0]))


class Other(load.Player):
    def connect(self, port):
        super().connect(port)
        self.socket.sendall(f"{proxy_line(OTHER)}\n".encode())


def seconds_for(client, line, last):
    start = time.monotonic()
    reply = ask(client, line, last)
    return time.monotonic() - start if re.match(last, reply) else None


def measure(greeds, seconds):
    flags = ("--listen", "haproxy:tcp:0:interface=127.0.0.1", "--web-proxy", "127.0.0.1")
    with tempfile.TemporaryDirectory() as folder, WebDaemon(folder, *flags) as daemon:
        port = int(eventually(lambda: re.findall(r"Factory\S* .*starting on (\d+)", daemon.log))[1])
        long_deal, steps = longest_deal(daemon)
        anna = daemon.player("Anna")
        ask(anna, f"account register {PASSWORD}", "account")
        own_deal = anna.play_against_bots()
        table = load.seat_people(port, "other", pause=0.02, kind=Other)
        target = Target(port, daemon.web_port, long_deal)
        greedy = multiprocessing.Process(target=be_greedy, args=[target, greeds])
        if greeds:
            greedy.start()
        try:
            played = load.play(table, daemon.process.pid, seconds, warm_up=0.1)
            anna = connect(port, OTHER)
            log_in = seconds_for(anna, f"serv login Anna {PASSWORD}", "serv session")
            review = seconds_for(anna, f"coach review {own_deal}", "coach end")
        finally:
            if greeds:
                greedy.kill()
    return steps, played, log_in, review


def main():
    by_name = {"nothing": (), **{greed.__name__: (greed,) for greed in GREEDS}, "all": GREEDS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("greeds", nargs="*", help=f"of {', '.join(by_name)}; by default, each")
    parser.add_argument("--seconds", type=float, default=15)
    options = parser.parse_args()
    if unknown := set(options.greeds) - set(by_name):
        parser.error(f"no such greed: {', '.join(sorted(unknown))}")
    missed = False
    for name in options.greeds or by_name:
        steps, played, *waits = measure(by_name[name], options.seconds)
        log_in, review = ("REFUSED" if wait is None else f"{wait:.2f} s" for wait in waits)
        median, p99 = (1000 * played.latency(share) for share in (0.5, 0.99))
        print(
            f"{name:12} {len(played.latencies):4} moves: median {median:.1f} ms, p99 {p99:.1f} ms;"
            f" log-in {log_in}, review {review} (the long deal has {steps} steps)",
            flush=True,
        )
        missed |= played.latency(0.99) >= MOST_P99 or None in waits
    sys.exit(missed)


if __name__ == "__main__":
    main()
