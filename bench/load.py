"""A load generator that plays legal moves over TCP, for the server and the relay alike."""

import gc
import heapq
import itertools
import os
import random
import re
import select
import socket
import time
from pathlib import Path
from typing import NamedTuple

MOVES_A_DEAL = 41
_PLAYERS_STAGGERED_AT_ONCE = 300
_FIRST_OPTION = re.compile(rb"game options ([^|\n]*)")


class Measurement(NamedTuple):
    moves_a_second: float
    cpu_a_move: float
    latencies: list[float]

    def latency(self, share):
        return self.latencies[int(share * len(self.latencies))]


class Player:
    """Gives the first legal answer, on average `pause` seconds after it is asked."""

    def __init__(self, port, pause=0.0, timed=True):
        self.pause, self.timed = pause, timed
        self.table = self
        self.connect(port)

    def connect(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.sent_at = self.answer = None
        self.unread = b""

    def request(self, lines, reply):
        """Blocks until a line matches `reply`, and keeps what came for `play`."""
        self.socket.sendall(lines.encode())
        while not (found := re.search(f"{reply}\n".encode(), self.unread)):
            self.receive()
        return found

    def receive(self):
        if not (data := self.socket.recv(65536)):
            raise ConnectionError(f"hung up on, after {self.unread[-300:]}")
        self.unread += data

    def find_answer(self):
        """Whether a question has come. Its answer is then ready for `move`."""
        complete, _, self.unread = self.unread.rpartition(b"\n")
        if b"serv badCmd" in complete or b"game badCard" in complete:
            raise RuntimeError(f"a move was refused: {complete[-300:]}")
        last = complete.rpartition(b"\n")[2]
        if last.startswith(b"game options"):
            self.unread = last + b"\n" + self.unread
        elif found := _FIRST_OPTION.search(complete):
            self.answer = b"game " + found[1] + b"\n"
            return True
        elif last == b"game put":
            # The relay offers no options.
            self.answer = b"game put kule:7\n"
            return True
        return False

    def move(self):
        self.sent_at = time.monotonic()
        self.socket.sendall(self.answer)
        self.answer = None


def seat_people(port, name, pause=0.0, kind=Player):
    players = [kind(port, pause) for _ in range(3)]
    command = "lobby create voleny play=always"
    for seat, player in enumerate(players):
        hello = f"serv hello 2\nserv newClient {name}-{seat}\n{command}\n"
        command = "lobby join " + player.request(hello, r"lobby joined (\d+) voleny")[1].decode()
        player.token = re.search(rb"serv session (\S+)", player.unread)[1].decode()
        player.table = players[0]
    return players


def seat_at_relay(port, name, pause=0.0):
    players = []
    for _ in range(3):
        players.append(Player(port, pause))
        players[-1].request("", "serv connAccepted")
        players[-1].table = players[0]
    return players


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_bytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def stagger(players):
    """Play a whole deal at each table and a random part of the next, so that none is in step."""
    for start in range(0, len(players), _PLAYERS_STAGGERED_AT_ONCE):
        _play_ahead(players[start : start + _PLAYERS_STAGGERED_AT_ONCE])


def _play_ahead(players):
    left = {player.table: random.randrange(MOVES_A_DEAL, 2 * MOVES_A_DEAL) for player in players}
    with select.epoll() as poller:
        by_descriptor = _registered(players, poller)
        heard = players
        while heard:
            for player in heard:
                if (player.find_answer() or player.answer) and left[player.table]:
                    left[player.table] -= 1
                    player.move()
            ready = poller.poll(30 if any(left.values()) else 0.1)
            heard = [by_descriptor[descriptor] for descriptor, _ in ready]
            for player in heard:
                player.receive()
                player.sent_at = None
    if any(left.values()):
        raise RuntimeError("a table is stuck")


def play(players, pid, seconds, warm_up=2.0):
    """Latency runs from sending a move to the first byte back."""
    due, order = [], itertools.count()

    def schedule(player, now):
        # With equal pauses, moves that once met in a commit would arrive together ever after.
        heapq.heappush(due, (now + random.uniform(0, 2 * player.pause), next(order), player))

    # The generator's own pauses would count as the server's.
    gc.disable()
    with select.epoll() as poller:
        by_descriptor = _registered(players, poller)
        for player in players:
            if player.find_answer() or player.answer:
                schedule(player, time.monotonic())
        for length in (warm_up, seconds):
            moves, latencies, cpu, start = 0, [], cpu_seconds(pid), time.monotonic()
            while (now := time.monotonic()) < start + length:
                while due and due[0][0] <= now:
                    heapq.heappop(due)[-1].move()
                    moves += 1
                for descriptor, _ in poller.poll(due[0][0] - now if due else 0.1):
                    player, now = by_descriptor[descriptor], time.monotonic()
                    player.receive()
                    if player.sent_at and player.timed:
                        latencies.append(now - player.sent_at)
                    player.sent_at = None
                    if player.find_answer():
                        schedule(player, now)
    cpu = cpu_seconds(pid) - cpu
    gc.enable()
    return Measurement(moves / seconds, cpu / moves, sorted(latencies))


def hang_up(players):
    for player in players:
        player.socket.close()


def _registered(players, poller):
    for player in players:
        poller.register(player.socket, select.EPOLLIN)
    return {player.socket.fileno(): player for player in players}
