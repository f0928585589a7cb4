"""A server whose tables all play one known deal, and moves made at it by the protocol."""

import json

from harness.company import open_table, say_in_console
from harness.daemon import Daemon
from marias.protocol.content import checked_name

HANDS = (
    "cervene:7 cervene:eso cervene:10 cervene:kral cervene:svrsek kule:7 kule:8 "
    "zelene:7 zelene:8 zelene:eso zaludy:7 zaludy:8",
    "cervene:8 cervene:9 kule:9 kule:10 kule:eso zelene:9 zelene:10 zaludy:9 zaludy:10 zaludy:eso",
    "cervene:spodek kule:spodek kule:svrsek kule:kral zelene:spodek zelene:svrsek zelene:kral "
    "zaludy:spodek zaludy:svrsek zaludy:kral",
)
# Each move with the seat that makes it.
TO_THE_COLOUR = ((1, "rotate 5"), (0, "trumf cervene:7"), (0, "talon kule:7 kule:8"))
TO_THE_FLEKS = ((2, "barva dobra"), (0, "gameType sedma"))
TO_THE_LEAD = (
    *TO_THE_COLOUR,
    (1, "barva dobra"),
    *TO_THE_FLEKS,
    (1, "vys sedmaHra"),
    (2, "vys no"),
    (0, "vys no"),
)


def prepared_daemon(folder, kind=Daemon):
    deals = folder / "deals.jsonl"
    deals.write_text(json.dumps({"hands": [hand.split() for hand in HANDS]}))
    return kind(folder, "--deals", deals)


def _player(daemon, name):
    player = daemon.player(name)
    player.name = checked_name(name)
    return player


class Neighbours:
    """Two players around a client, which has seat 1 and sends what is given to `say`."""

    def __init__(self, daemon, say, first, name, last):
        self._say, self.name = say, name
        self.first, self.last = (_player(daemon, each) for each in (first, last))
        table = open_table(self.first)
        self._say(f"lobby join {table}")
        self.first.until(f"table seat 1 {name} .*")
        self.last.say(f"lobby join {table}")
        self.last.until("game start")
        self.last.say("game start")

    def deal(self):
        self.first.say("game start")
        self._say("game start")

    def play(self, *moves):
        for seat, move in moves:
            mover = (self.first.name, self.name, self.last.name)[seat]
            self.last.until(f"table turn {mover} .*")
            (self.first.say, self._say, self.last.say)[seat](f"game {move}")


class Company(Neighbours):
    """Two players around a terminal."""

    def __init__(self, daemon, terminal, first, name, last):
        self.terminal = terminal
        super().__init__(daemon, self._say_in_console, first, name, last)

    def _say_in_console(self, line):
        say_in_console(self.terminal, line)
        self.terminal.miss("Protocol console")
