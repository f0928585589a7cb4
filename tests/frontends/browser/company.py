"""The other people at a visitor's table, who speak the protocol."""

import contextlib
import itertools
import re
import socket
import threading

_NUMBERS = itertools.count(100)
LONG_NAME = "Maximiliane_Wurmb"
_MODEST = "pass|vys no|barva dobra|stand"


def long_name():
    """As long as a name can be, and not yet taken."""
    return f"{LONG_NAME}{next(_NUMBERS)}"


def open_table(host, settings):
    host.say(f"lobby create {settings}")
    return host.until("lobby joined .*").split()[2]


def seat(player, table):
    player.say(f"lobby join {table}")
    player.until("lobby joined .*")
    return player


def table_with_one_free_seat(daemon, settings, free):
    """Its id, its players, and a spectator."""
    seats = int(re.search(r"seats=(\d)", settings)[1])
    people = [daemon.player(long_name()) for _ in range(seats)]
    table = open_table(people[0], settings)
    for player in people[1:]:
        seat(player, table)
    spectator = people.pop(free)
    spectator.say("lobby leave", f"lobby watch {table}")
    spectator.until("lobby watching .*")
    return table, people, spectator


def answer(player, options, liked=_MODEST):
    """Gives an answer that is `liked`, or else a modest one, or else the first."""
    answers = options.removeprefix("game options ").split(" | ")
    ranked = (a for like in (liked, _MODEST, ".*") for a in answers if re.fullmatch(like, a))
    player.say(f"game {next(ranked)}")


@contextlib.contextmanager
def playing(players, liked=_MODEST):
    """Meanwhile each of them answers every question."""

    def play(player):
        for line in iter(player.read, None):
            if line.startswith("game options "):
                with contextlib.suppress(BrokenPipeError):
                    answer(player, line, liked)

    threads = [threading.Thread(target=play, args=[player]) for player in players]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        for player, thread in zip(players, threads, strict=True):
            player.socket.shutdown(socket.SHUT_RDWR)
            thread.join()
