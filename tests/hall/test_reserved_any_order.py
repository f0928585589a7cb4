"""Whatever its players, its owner and the server do, a reserved table ends with a right result."""

from collections import Counter
from random import Random

import pytest

from harness.world import CATALOG
from marias.hall.table import SharedDeals
from marias.records.fairness import verify
from tests.hall.reserving import NAMES, opened, plan_for, session_of


class Round:
    def __init__(self, world, game, random):
        self.world, self.random = world, random
        self.players = [world.player(name) for name in NAMES]
        match = (random.choice(["match.deals=3", "match.minutes=4"]), "match.laydown=ask")
        plan = plan_for(world, self.players, game, match=match, shared=SharedDeals("5eed"))
        self.ids = {one.name: one.player for one in plan.reserved}
        self.id = opened(world, plan, self.players[1:]).id

    @property
    def table(self):
        return self.world.hall.lobby.table(self.id)

    def act(self):
        often = [self.move] * 8 + [self.leave, self.join, self.bring, self.reconnect, self.wait]
        rarely = [self.withdraw, self.extend, self.hold, self.crash, *[self.hold_writes] * 3]
        action = self.random.choice(rarely if self.random.random() < 0.1 else often)
        action(self.random.choice(self.players))

    def move(self, _):
        for player in self.players:
            if not player.gone and player.options:
                player.say(f"game {self.random.choice(player.options)}")

    def leave(self, player):
        if not player.gone:
            player.say("lobby leave", *self.random.choice([[], ["lobby create maumau"]]))

    def join(self, player):
        if not player.gone:
            player.say(f"lobby join {self.id}")

    def bring(self, player):
        self.world.hall.lobby.bring(session_of(self.world, player), self.table)

    def reconnect(self, player):
        if player.gone:
            self.players[self.players.index(player)] = self.world.resume(player)
        else:
            player.drop()

    def wait(self, _):
        self.world.wait(self.random.choice([1, 15, 70]))

    def withdraw(self, player):
        self.table.owner_controls.withdraw(self.ids[player.name])

    def extend(self, _):
        self.table.owner_controls.extend(10)

    def hold(self, _):
        self.table.owner_controls.hold(self.random.choice(["Supper", None, None]))

    def crash(self, _):
        self.world.crash_and_restart()

    def hold_writes(self, _):
        if self.world.held_writes is None:
            self.world.hold_writes()
        else:
            self.world.release_writes()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", sorted(CATALOG))
def test_the_result_is_the_sum_of_the_stored_deals(world, game, seed):
    played = Round(world, game, Random(f"{game} {seed}"))
    for _ in range(120):
        played.act()
    if world.held_writes is not None:
        world.release_writes()
    played.table.owner_controls.hold(None)
    world.wait(0)
    for name, player in played.ids.items():
        session = world.hall.sessions.find(name)
        is_there = session is not None and session.table_id == played.id
        assert is_there == (session in played.table.listeners)
        played.table.owner_controls.withdraw(player)
    world.wait(600)
    match, totals = played.table.summary.match, Counter()
    assert match.ended in ("deals", "time")
    for row in match.rows:
        record = world.store.deal(row.deal).result.record
        verify(record, CATALOG[game].game)
        totals.update(record.payments)
    assert (match.totals, match.people) == (dict(totals), played.ids)
