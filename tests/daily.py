"""Daily deals that are played quickly, in a store that a real server can then open."""

import time
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

from harness.world import CATALOG, World, play_deal
from marias.plugin import GamePlugin, Level

PASSWORD = "password1"


def with_quick_expert(plugin, thoughts):
    """It stands in for `strong`, and uses its chance at every card."""

    def think(view, question, random, effort):
        thoughts.append(effort)
        if question.word == "put":
            return random.choice(question.answers)
        return plugin.bots[Level.NORMAL](view, question, random)

    return GamePlugin(plugin.game, plugin.bots, lambda: replace(plugin.expert, think=think))


def played_today(folder, deals_by_name, registered=()):
    """Returns the environment of a server for which midnight is far away."""
    now = datetime.fromtimestamp(time.time(), UTC)
    folder.mkdir(parents=True)
    world = World(folder, catalog={"voleny": with_quick_expert(CATALOG["voleny"], [])})
    world.hall.login.trusts_names = True
    world.step_wall_clock(datetime(now.year, now.month, now.day, 12).timestamp())
    for seed, (name, deals) in enumerate(deals_by_name.items()):
        player = world.player(name)
        if name in registered:
            player.say(f"account register {PASSWORD}")
        player.say("daily play")
        for _ in range(deals):
            play_deal([player], Random(seed) if seed else None)
        player.say("lobby leave", "serv quit")
    world.store.close()
    return {"TZ": f"NOON{now.hour - 12}"}
