"""The server's CPU time for a move of a browser's player, beside that of a TCP player."""

import argparse
import json
import selectors
import statistics
import tempfile

from wsproto import events

from bench import load
from harness.web import WebDaemon

GAMES = {"maumau": "maumau seats=3", "voleny": "voleny seats=3 play=always"}
MODEST = ("pass", "vys no", "barva dobra")


def choose(answers):
    """The same for every kind of player, whatever the order of the answers."""
    cards = [answer for answer in answers if answer.startswith(("put ", "mau "))]
    return min(cards or [answer for answer in answers if answer in MODEST] or answers)


def questions_in(lines):
    head = "game options "
    return [line.removeprefix(head).split(" | ") for line in lines if line.startswith(head)]


class LinePlayer:
    def __init__(self, daemon):
        self.client, self._unfinished = daemon.connect(), b""
        self.client.read()

    def hear(self):
        data = self._unfinished + self.client.socket.recv(2**16)
        *lines, self._unfinished = data.split(b"\n")
        return questions_in(map(bytes.decode, lines))


class SocketPlayer:
    """On `/ws`, which shows what the WebSocket costs without any presenter."""

    path = "/ws"

    def __init__(self, daemon):
        self.client, self._message = daemon.websocket(self.path), ""

    def lines(self):
        for event in self.client.arrived():
            if isinstance(event, events.TextMessage):
                self._message += event.data + "\n" * event.message_finished
        *lines, self._message = self._message.split("\n")
        return lines

    def hear(self):
        return questions_in(self.lines())


class PagePlayer(SocketPlayer):
    path = "/ws?page"

    def __init__(self, daemon):
        super().__init__(daemon)
        self.client.say("page language cs")

    def hear(self):
        lines = self.lines()
        changes = (json.loads(line.split(" ", 2)[2]) for line in lines if '"choices":{' in line)
        return [[path["answer"] for path in change["choices"]["paths"]] for change in changes]


def seat(daemon, kind, game, tables):
    """Each player's last command has gone out, and its replies are unread."""
    selector = selectors.DefaultSelector()
    for number in range(tables):
        host = daemon.player(f"{kind.__name__[0]}{game}{number}")
        host.say(f"lobby create {GAMES[game]}")
        table = host.until("lobby joined .*").split()[2]
        # The host only opens the table, and gives way to the last of its three players.
        for at in range(3):
            player = kind(daemon)
            player.client.say("serv hello 2", f"serv newClient {host.name}-{at}")
            player.client.until("(?s).*serv session .*")
            if at == 2:
                host.say("lobby leave")
                host.until("lobby left")
            player.client.say(f"lobby join {table}")
            if at < 2:
                host.until(f"table seat .*-{at} .*")
            selector.register(player.client.socket, selectors.EVENT_READ, player)
    return selector


def cpu_a_move(pid, selector, moves):
    before, made = load.cpu_seconds(pid), 0
    while made < moves:
        ready = selector.select(10)
        assert ready, "the tables stand still"
        for key, _ in ready:
            for answers in key.data.hear():
                key.data.client.say(f"game {choose(answers)}")
                made += 1
    return (load.cpu_seconds(pid) - before) / made


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--moves", type=int, default=1000, help="in each turn")
    parser.add_argument("--turns", type=int, default=5)
    options = parser.parse_args()
    kinds = LinePlayer, SocketPlayer, PagePlayer
    for game in GAMES:
        with tempfile.TemporaryDirectory() as folder, WebDaemon(folder) as daemon:
            crowds = [seat(daemon, kind, game, options.tables) for kind in kinds]
            turns = [
                [cpu_a_move(daemon.process.pid, crowd, options.moves) for crowd in crowds]
                for _ in range(options.turns)
            ]
        tcp, ws, page = (1e6 * statistics.median(each) for each in zip(*turns, strict=True))
        ratio = statistics.median(page / tcp for tcp, _, page in turns)
        print(
            f"{game}: TCP {tcp:.0f}, /ws {ws:.0f}, browser {page:.0f} µs a move; ratio {ratio:.2f}"
        )


if __name__ == "__main__":
    main()
