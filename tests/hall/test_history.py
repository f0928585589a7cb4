"""Finished deals: their lists, statistics, ratings and proofs."""

import dataclasses
import hashlib
from random import Random

import pytest

from harness.world import CATALOG, DEAL, play_deal, play_until, step
from marias.records.fairness import Unfair, verify
from marias.records.record import DealRecord


def last_deal(player):
    return player.last(r"table paid (\S+) .*")


def fetch(player, deal):
    head, *steps, _ = (line.split()[2] for line in player.say(f"history show {deal}"))
    return DealRecord.from_parts(head, steps)


def register(players):
    for player in players:
        player.say("account register long-enough")
    return players


def test_a_players_deals_are_listed_newest_first_in_pages(new_world):
    (anna,) = new_world().table(names=["Anna"])
    anna.say("lobby bot", "lobby bot")
    deals = []
    for _ in range(52):
        play_deal([anna])
        deals.insert(0, last_deal(anna))
    assert [line.split()[2] for line in anna.say("history deals")[:-1]] == deals[:50]
    assert [line.split()[2] for line in anna.say(f"history deals anna {deals[49]}")[:-1]] == deals[
        50:
    ]


def test_statistics_add_up_by_contract_and_role(new_world):
    _, jiri, _ = players = new_world(deals=[DEAL] * 3).table()
    for _ in range(3):
        play_deal(players)
    assert jiri.say("history stats Anna") == [
        "history stat voleny normal no 2 0 -2",
        "history stat voleny normal yes 1 1 2",
        "history end stats",
    ]


def test_the_winner_of_a_rated_deal_leads(world):
    players = register(world.table())
    play_deal(players)
    *rows, _ = (line.split() for line in players[0].say("history top voleny"))
    scores = players[0].scores
    assert [scores[row[3]] for row in rows] == sorted(scores.values(), reverse=True)
    assert int(rows[0][4]) > int(rows[-1][4])


@pytest.mark.parametrize("reason", ["guest", "bot", "prepared"])
def test_other_deals_are_not_rated(new_world, reason):
    world = new_world(deals=[DEAL] if reason == "prepared" else [])
    players = world.table(names=["A", "B"] if reason == "bot" else ["A", "B", "C"])
    register(players[:2] if reason == "guest" else players)
    if reason == "bot":
        players[0].say("lobby bot")
    play_deal(players)
    assert players[0].say("history top voleny") == ["history end top"]


@pytest.mark.parametrize("game", CATALOG)
def test_a_player_can_prove_a_deal_fair(world, game):
    (anna,) = world.table(game, ["Anna"])
    while not anna.options:
        anna.say("lobby bot")
    promised = anna.last("fair commit (.*)")
    assert anna.say("fair add C0FFEE") == []
    assert anna.refusal("fair add 00") == "entropyLate"
    play_deal([anna], Random(2))
    heard, secret = anna.deal_lines[1:-1], anna.last(r"fair reveal \S+ (.*)")
    record = fetch(anna, last_deal(anna))
    assert hashlib.sha256(secret.encode()).hexdigest() == promised
    assert (record.secret, record.entropy, record.lines_for(0)) == (secret, ("c0ffee",), heard)
    verify(record, CATALOG[game].game)
    for forgery in (
        {"entropy": ()},
        {"secret": "00"},
        {"payments": {}},
        {"contract": "durch9"},
        {"declarers": ("nobody",)},
        {"steps": record.steps[:-1]},
    ):
        with pytest.raises(Unfair):
            verify(dataclasses.replace(record, **forgery), CATALOG[game].game)


def test_a_deal_that_players_joined_and_left_can_be_proved_too(world):
    anna, jiri, karel = players = world.table("maumau seats=3 scoring=pips")
    play_until(players, "table turn .*")
    jiri.say("lobby leave")
    step([anna, karel])
    jiri.say(f"lobby join {anna.table}")
    play_deal(players)
    verify(fetch(anna, last_deal(anna)), CATALOG["maumau"].game)


def test_a_deal_that_would_give_the_next_away_stays_sealed_until_one_is_played_out(new_world):
    anna, *_ = players = new_world().table("voleny shuffle=first")
    play_deal(players)
    unplayed = last_deal(anna)
    assert anna.last("fair reveal .*") is None
    assert anna.refusal(f"history show {unplayed}") == "stillSealed"
    play_until(players, "table turn .* vys")
    next(player for player in players if player.options).say("game vys hra")
    play_deal(players)
    for deal in (unplayed, last_deal(anna)):
        assert anna.last(f"fair reveal {deal} .*")
        verify(fetch(anna, deal), CATALOG["voleny"].game)


def test_closing_the_table_unseals_its_deals(new_world):
    anna, *_ = players = new_world().table("voleny shuffle=first")
    play_deal(players)
    for player in players:
        player.say("lobby leave")
    assert fetch(anna, last_deal(anna)).contract == "normal"


def test_only_its_players_see_a_private_tables_deal(world):
    anna, *_ = players = world.table("voleny private=yes")
    play_deal(players)
    assert world.player("Nosy").refusal(f"history show {last_deal(anna)}") == "notYours"
    assert anna.table not in fetch(anna, last_deal(anna)).to_json()


def test_before_a_name_only_a_public_deal_is_shown(world):
    reader = world.connect()
    reader.say("serv hello 2")
    anna, *_ = players = world.table("voleny")
    play_deal(players)
    assert fetch(reader, last_deal(anna)) == fetch(anna, last_deal(anna))
    dora, *_ = players = world.table("voleny private=yes", ("Dora", "Emil", "Filip"))
    play_deal(players)
    assert reader.refusal(f"history show {last_deal(dora)}") == "notYours"


def test_a_player_banned_for_ever_is_off_the_leaderboard_until_the_ban_is_lifted(world):
    def leaders():
        world.wait(0)
        return [line.split()[3] for line in reader.say("history top voleny")[:-1]]

    play_deal(register(world.table()))
    reader, moderation = world.player("Reader"), world.hall.moderation
    first, second, third = leaders()
    moderation.ban_name(first.upper())
    moderation.ban_name(second, seconds=3600)
    moderation.mute(third)
    assert leaders() == [second, third]
    moderation.unban(first)
    assert leaders() == [first, second, third]


def test_a_damaged_deal_is_refused_in_one_line_and_the_others_are_still_listed(world):
    anna, *_ = players = world.table()
    play_deal(players)
    damaged = last_deal(anna)
    world.database.execute("UPDATE deals SET record = x'00', payments = '{'")
    play_deal(players)
    assert anna.refusal(f"history show {damaged}") == "damagedDeal"
    assert anna.refusal(f"coach review {damaged}") == "damagedDeal"
    assert [line.split()[2] for line in anna.say("history deals")[:-1]] == [last_deal(anna)]


def test_a_half_close_waits_for_the_coachs_reply(world):
    anna, *_ = players = world.table()
    play_deal(players)
    world.thoughts = []
    anna.say(f"coach review {last_deal(anna)}")
    anna.protocol.readConnectionLost()
    assert not anna.transport.disconnecting
    world.thoughts.pop().callback(None)
    world.wait(0)
    assert anna.heard[-1] == f"coach end {last_deal(anna)}"
    assert anna.transport.disconnecting
