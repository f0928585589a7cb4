"""Players who know no game: each sends a random one of the `game options` that it is given."""

import itertools
from random import Random

MAX_MOVES = 5000

_numbers = itertools.count()


class BlindTable:
    """A table at a real daemon, with a spectator who follows it. Any refusal fails the test."""

    def __init__(self, daemon, game, settings, players):
        self.daemon, self.random = daemon, Random(0)
        self.players = {}
        host = self._new_client()
        host.say(f"lobby create {game} {settings}")
        self.id = host.until(r"lobby joined .*").split()[2]
        self.players[host.name] = host
        self.spectator = self._new_client()
        self.spectator.say(f"lobby watch {self.id}")
        for _ in range(players - 1):
            self.join()

    def join(self):
        player = self._new_client()
        player.say(f"lobby join {self.id}")
        player.until(r"lobby joined .*")
        self.players[player.name] = player

    def leave(self, name):
        player = self.players.pop(name)
        player.say("lobby leave")
        player.until("lobby left")
        player.close()

    def seats_taken(self):
        """A leaver's seat stays taken while a bot finishes the deal there."""
        self.spectator.say("info hraci")
        return len(self.spectator.until("info hraci .*").split()[2:])

    def close(self):
        for name in list(self.players):
            self.leave(name)
        self.spectator.close()

    def resume(self):
        """Everyone comes back over a new connection."""
        for name, old in self.players.items():
            self.players[name] = self._resumed(old)
        self.spectator = self._new_client()
        self.spectator.say(f"lobby watch {self.id}")

    def begin_deal(self):
        for name in self.players:
            self._answer(name)
        self.spectator.until("ginf server newGame")

    def move(self):
        """Make one move and return True, or return False if the deal is over."""
        _catch_up(self.spectator)
        latest = _latest(self.spectator, ("table turn ", "info skore")).split()
        while latest[0] == "table" and latest[2] not in self.players:
            # A bot is about to move for a leaver.
            latest = self.spectator.until("(table turn|info skore) .*").split()
        if latest[0] == "info":
            return False
        if latest[2] in self.players:
            self._answer(latest[2])
        else:
            # A bot finishes the deal for one who has left.
            self.spectator.until("table turn .*|info skore .*")
        return True

    def finish_deal(self, meanwhile=lambda: None):
        """Return the `table paid` line."""
        for _ in range(MAX_MOVES):
            if not self.move():
                return _latest(self.spectator, "table paid ")
            meanwhile()
        raise AssertionError("the deal does not end")

    def _answer(self, name):
        player = self.players[name]
        _catch_up(player)
        options = _latest(player, "game options ").removeprefix("game options ").split(" | ")
        player.say(f"game {self.random.choice(options)}")
        _catch_up(player)

    def _new_client(self):
        return self.daemon.player(f"Hráč{next(_numbers)}")

    def _resumed(self, old):
        client = self.daemon.connect()
        client.name, client.token = old.name, old.token
        client.say("serv hello 2", f"serv resume {old.token}")
        client.until("serv resumed")
        return client


def _catch_up(client):
    client.say("serv ping")
    client.until("serv pong")


def _latest(client, start):
    return next(line for line in reversed(client.heard) if line.startswith(start))
