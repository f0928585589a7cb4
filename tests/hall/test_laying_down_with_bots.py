"""Deals of each Mariáš that end early, among the real bots, and the records that they leave."""

from random import Random

import pytest

from harness.world import CATALOG, play_deal
from marias.records.fairness import verify
from marias.records.record import Action
from tests.hall.test_history import fetch, last_deal

ALONE = {"voleny": "barva spatna", "licitovany": "bid 12", "krizovy": "higher durch"}
"""An answer that makes its player a lone declarer."""

every_game = pytest.mark.parametrize("game", ALONE)


def among_bots(world, game, laydown):
    (anna,) = world.table(f"{game} match.laydown={laydown}", ["Anna"])
    while not anna.options:
        anna.say("lobby bot")
    return anna


def verified_record(anna, game):
    record = fetch(anna, last_deal(anna))
    verify(record, CATALOG[game].game)
    return record


@every_game
def test_whoever_lays_down_plays_the_hand_shown_and_leaves_an_ordinary_record(world, game):
    anna, random, claims = among_bots(world, game, "auto"), Random(1), 0
    for _ in range(10):
        start = len(anna.heard)
        play_deal([anna], random)
        heard = [line.split() for line in anna.heard[start:]]
        assert {step.action for step in verified_record(anna, game).steps} == {"deal", "say"}
        for at, words in enumerate(heard):
            if words[:2] == ["table", "claimed"]:
                name, *shown = words[2:]
                rest = heard[at:]
                assert sorted(w[3] for w in rest if w[1:3] == [name, "put"]) == sorted(shown)
                takers = {w[1] for w in rest if w[2:3] == ["takes"]}
                is_betl = any(w[2:4] == ["bill", "betl"] for w in rest)
                assert name not in takers if is_betl else takers == {name}
                assert ["game", "put"] not in rest
                claims += 1
    assert claims


@every_game
def test_a_lone_declarer_gives_up_and_the_table_plays_on(world, game):
    anna = among_bots(world, game, "ask")
    while not anna.last("table canGiveUp"):
        anna.say(f"game {ALONE[game] if ALONE[game] in anna.options else anna.options[0]}")
    anna.say("table giveUp")
    record = verified_record(anna, game)
    assert record.steps[-1].action is Action.GIVE_UP
    assert record.payments["Anna"] < 0 == sum(record.payments.values())
    assert len({amount for name, amount in record.payments.items() if name != "Anna"}) == 1
    assert anna.say(f"coach review {record.id}")[-1] == f"coach end {record.id}"
    play_deal([anna])
    assert last_deal(anna) != record.id
