"""A load generator that plays legal moves over TCP, for the server and the relay alike."""

import heapq
import itertools
import os
import random
import re
import selectors
import socket
import time
from pathlib import Path
from typing import NamedTuple

_QUESTION = re.compile(rb"(?:^game options ([^|\n]*)[^\n]*\n)?^game (?!leader)\w+$", re.MULTILINE)


class Measurement(NamedTuple):
    moves_a_second: float
    cpu_a_move: float
    latencies: list[float]

    def latency(self, share):
        return self.latencies[int(share * len(self.latencies))]


class Player:
    """Gives the first legal answer, on average `pause` seconds after it is asked."""

    def __init__(self, port, pause=0.0, timed=True):
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.pause, self.timed = pause, timed
        self.sent_at = None
        self.unread = b""

    def request(self, lines, reply):
        """Blocks until a line matches `reply`, and keeps what came for `play`."""
        self.socket.sendall(lines.encode())
        while not (found := re.search(f"{reply}\n".encode(), self.unread)):
            self.unread += self.socket.recv(65536)
        return found

    def take_answer(self):
        complete, _, self.unread = self.unread.rpartition(b"\n")
        if b"serv badCmd" in complete or b"game badCard" in complete:
            raise RuntimeError(f"a move was refused: {complete[-300:]}")
        last = complete.rpartition(b"\n")[2]
        if last.startswith(b"game options"):
            self.unread = last + b"\n" + self.unread
        elif last.startswith(b"game ") and (questions := _QUESTION.findall(complete)):
            return b"game " + (questions[-1] or b"put kule:7") + b"\n"
        return None


def seat_people(port, name, pause=0.0):
    players = [Player(port, pause) for _ in range(3)]
    command = "lobby create voleny play=always"
    for seat, player in enumerate(players):
        hello = f"serv hello 2\nserv newClient {name}-{seat}\n{command}\n"
        command = "lobby join " + player.request(hello, r"lobby joined (\d+) voleny")[1].decode()
    return players


def seat_at_relay(port, name, pause=0.0):
    players = []
    for _ in range(3):
        players.append(Player(port, pause))
        players[-1].request("", "serv connAccepted")
    return players


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def play(players, pid, seconds, warm_up=2.0):
    """Latency runs from sending a move to the first byte back."""
    due, order = [], itertools.count()

    def schedule(player, now):
        # With equal pauses, moves that once met in a commit would arrive together ever after.
        if answer := player.take_answer():
            heapq.heappush(
                due, (now + random.uniform(0, 2 * player.pause), next(order), player, answer)
            )

    selector = selectors.DefaultSelector()
    for player in players:
        selector.register(player.socket, selectors.EVENT_READ, player)
        schedule(player, time.monotonic())
    for length in (warm_up, seconds):
        moves, latencies, cpu, start = 0, [], cpu_seconds(pid), time.monotonic()
        while (now := time.monotonic()) < start + length:
            while due and due[0][0] <= now:
                *_, player, answer = heapq.heappop(due)
                player.sent_at = time.monotonic()
                player.socket.sendall(answer)
                moves += 1
            for key, _ in selector.select(due[0][0] - now if due else 0.1):
                player, now = key.data, time.monotonic()
                player.unread += player.socket.recv(65536)
                if player.sent_at and player.timed:
                    latencies.append(now - player.sent_at)
                player.sent_at = None
                schedule(player, now)
    cpu = cpu_seconds(pid) - cpu
    selector.close()
    for player in players:
        player.socket.close()
    return Measurement(moves / seconds, cpu / moves, sorted(latencies))
