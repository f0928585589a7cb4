"""Write the fixtures of a store format: `python -m tests.store.make_fixture <path without suffix>`.

It leaves the data folder as a crash would, a backup of it, and what each player had heard.
"""

import json
import sys
import tarfile
import tempfile
from pathlib import Path

from harness.daemon import run_marias
from harness.tournaments import created, entered, organiser, play_out
from harness.world import World, play_deal, play_until, step

PASSWORD = "long-enough"
GUEST_KEY = f"SHA256:{'G' * 43}"
DEVICE = "d" * 32
TABLES = {
    "voleny": ["Anna", "Jiří", "Karel"],
    "licitovany private=yes": ["L1", "L2", "L3"],
    "krizovy": ["K1", "K2", "K3"],
    "maumau seats=3 private=yes": ["M1", "M2"],
    "17und4 seats=3": ["S1", "S2", "S3"],
}
REGISTERED = {"Anna", "Jiří", "Karel", "L1", "M1", "M2"}
MATCHES = {
    "finished": "voleny match.deals=1 match.stake=0,20Kč private=yes",
    "adjourned": "voleny match.deals=2 match.stake=1€",
    "running": "voleny match.minutes=30 match.purse=100000",
}


def fill_matches(world):
    """Each after one deal, unrated. The players are accounts named `finished1` and so on."""
    for state, options in MATCHES.items():
        players = world.table(f"{options} hints=yes", [f"{state}{number}" for number in (1, 2, 3)])
        for player in players:
            player.say(f"account register {PASSWORD}")
        play_deal(players)
        if state == "adjourned":
            players[0].say("table adjourn")
        elif state == "running":
            play_until(players, "ginf server newGame")
            step(players)
            world.wait(5 * 60)


def fill_tournaments(world):
    """Duplicate ones, each after one deal. The entrants are accounts named `over1` and so on."""
    host = organiser(world)
    for state, deals in {"over": 1, "playing": 2}.items():
        id_ = created(host, f"voleny match.deals={deals} event.rounds=1 event.duplicate=yes")
        players = entered(world, id_, [f"{state}{number}" for number in (1, 2, 3)])
        for player in players:
            player.say(f"account register {PASSWORD}")
        host.say(f"tournament start {id_}")
        if state == "over":
            play_out(world, players, host)
        else:
            play_deal(players)


def fill_daily(world):
    player = world.player("Daily")
    player.say(f"account register {PASSWORD}", "daily play")
    play_deal([player])
    player.say("lobby leave")


def fill(world):
    (gone,) = world.table("voleny private=yes", ["Gone"])
    gone.say("lobby bot", "lobby bot")
    play_deal([gone])
    gone.say("serv quit")
    regular = world.connect()
    regular.say("serv hello 2", f"serv device {DEVICE}", "serv newClient Regular")
    regular.say("chat mute Troll", "lobby create voleny private=yes", "lobby bot", "lobby bot")
    regular.name = "Regular"
    play_deal([regular])
    regular.say("serv quit")
    tables = [world.table(options, names) for options, names in TABLES.items()]
    _, licitovany, krizovy, maumau, siebzehn = tables
    krizovy.append(world.player("K4"))
    krizovy[-1].say("lobby quick krizovy")
    maumau[0].say("lobby start")
    for players in tables:
        for player in players:
            if player.name in REGISTERED:
                player.say(f"account register {PASSWORD}")
        play_deal(players)
        play_until(players, "ginf server newGame")
        step(players)
    maumau[0].say("lobby bot")
    banker = siebzehn[0].last(r"ginf (\S+) bank .*")
    siebzehn.pop(TABLES["17und4 seats=3"].index(banker)).say("lobby leave")
    world.hall.login.keep_for_key(licitovany[1].token, GUEST_KEY)
    world.wait(0)
    return [[as_heard(player) for player in players] for players in tables]


def as_heard(player):
    known = {"name": player.name, "token": player.token, "heard": player.deal_lines}
    player.say("info skore")
    return {**known, "options": player.options, "scores": player.scores}


def main(stem):
    with tempfile.TemporaryDirectory() as folder:
        world = World(Path(folder), rules=["play=always"])
        world.database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        fill_matches(world)
        fill_tournaments(world)
        fill_daily(world)
        tables = fill(world)
        with tarfile.open(f"{stem}.folder.tar.xz", "w:xz") as archive:
            for path in sorted(Path(folder).iterdir()):
                archive.add(path, path.name)
        run_marias("backup", "--data", folder, f"{stem}.tar.gz").check_returncode()
        world.store.close()
    lines = ",\n".join(json.dumps(table, ensure_ascii=False) for table in tables)
    Path(f"{stem}.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
