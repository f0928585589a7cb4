"""Many tables of random players against a real daemon that is killed and restarted under them."""

import re
import selectors
import signal
import time

from harness.daemon import PATIENCE
from marias.hall.storage import CANNOT_SAVE

_TOLD = re.compile(r"(ginf|info|game (cards|discarded|picked|result)|table paid) ")


class Player:
    """Keeps the deal as heard. After a resume, the retold deal must begin with it."""

    def __init__(self, client):
        self.name, self.token = client.name, client.token
        self.deal, self.finished = [], 0
        self.attach(client)

    def attach(self, client):
        self.socket, self.unread = client.socket, b""
        self.before_crash = None
        self.options = None

    def resume(self, daemon):
        heard = self.deal
        self.attach(daemon.connect())
        self.before_crash, self.deal = heard, []
        self.say(f"serv hello 2\nserv resume {self.token}")

    def say(self, line):
        self.socket.sendall(f"{line}\n".encode())

    def read(self):
        """False once the connection is closed."""
        try:
            data = self.socket.recv(65536)
        except ConnectionResetError:
            return False
        *lines, self.unread = (self.unread + data).split(b"\n")
        for line in lines:
            self.hear(line.decode())
        return bool(data)

    def hear(self, line):
        if line.startswith(f"serv badCmd {CANNOT_SAVE.text}"):
            return  # The question is asked again after the pause.
        assert not line.startswith(("serv badCmd", "game badCard")), (self.name, line)
        if line.startswith("fair commit"):
            self.promised = line
        if line == "ginf server newGame":
            self.deal = [self.promised]
        if _TOLD.match(line):
            self.deal.append(line)
        if line.startswith("game options "):
            self.options = line.removeprefix("game options ").split(" | ")
        if line == "serv resumed":
            self.check_nothing_was_lost()
        if line.startswith("info skore") and self.before_crash is None:
            self.finished += 1

    def check_nothing_was_lost(self):
        heard, self.before_crash = self.before_crash, None
        if heard and heard[0] != self.deal[0]:
            # The next deal was saved but not yet told, so the last one had been heard to its end.
            assert heard[-1].startswith("info skore"), (self.name, heard[-3:])
        else:
            assert self.deal[: len(heard)] == heard, self.name


class Crowd:
    def __init__(self, daemon, tables, random):
        self.daemon, self.random = daemon, random
        self.players = []
        self.moves = 0
        for number in range(tables):
            game = ("voleny play=always", "licitovany", "17und4 seats=3")[number % 3]
            host, *guests = clients = [daemon.player(f"p{number}-{seat}") for seat in range(3)]
            host.say(f"lobby create {game}")
            table = host.until("lobby joined .*").split()[2]
            for guest in guests:
                guest.say(f"lobby join {table}")
                guest.until("lobby joined .*")
            self.players += map(Player, clients)
        # Resuming starts everyone from a clean line, whatever the blocking clients have buffered.
        self.resume()

    def play(self, until):
        deadline = time.monotonic() + 5 * PATIENCE
        with selectors.DefaultSelector() as selector:
            for player in self.players:
                selector.register(player.socket, selectors.EVENT_READ, player)
            while not until():
                assert time.monotonic() < deadline, "the tables are stuck"
                for key, _ in selector.select(0.1):
                    assert key.data.read(), f"{key.data.name} was disconnected"
                    self._answer(key.data)

    def _answer(self, player):
        if player.options and player.before_crash is None:
            player.say(f"game {self.random.choice(player.options)}")
            player.options = None
            self.moves += 1

    def play_moves(self, moves):
        """Returns while answers are on their way."""
        target = self.moves + moves
        self.play(until=lambda: self.moves >= target and self.all_resumed())
        time.sleep(self.random.random() / 200)

    def hear_out(self):
        """Read until the daemon has hung up on everyone."""
        for player in self.players:
            while player.read():
                pass

    def crash_after(self, moves):
        """Kill the daemon while answers are on their way, then restart it and resume everyone."""
        self.play_moves(moves)
        self.daemon.stop(signal.SIGKILL)
        assert "Traceback" not in self.daemon.log, self.daemon.log
        self.hear_out()
        self.daemon.start()
        self.resume()

    def resume(self, elsewhere=None):
        self.daemon.hang_up()
        self.daemon = elsewhere or self.daemon
        for player in self.players:
            player.resume(self.daemon)

    def finish_a_deal_everywhere(self):
        before = {player: player.finished for player in self.players}
        self.play(until=lambda: all(player.finished > count for player, count in before.items()))

    def all_resumed(self):
        return all(player.before_crash is None for player in self.players)
