"""No order of leaving, returning, adding bots, registering or deleting improves a player's lot."""

from random import Random

import pytest

from harness.world import CATALOG, play_deal, play_until, step
from marias.records.fairness import verify
from tests.hall.test_history import fetch, last_deal, register

FOUR = ("Anna", "Jiří", "Karel", "Dana")


def under_way(world, options, names=FOUR[:3], rated=False):
    players = world.table(options, names)
    if rated:
        register(players)
    players[0].say("lobby start")
    play_until(players, "table turn .*")
    return players


def rated_names(player, game):
    return {line.split()[3] for line in player.say(f"history top {game}")[:-1]}


def rejoin(player):
    return player.say("lobby leave", f"lobby join {player.table}")


def chips(player):
    """As this round began, with the bank counted as its holder's."""
    pairs = (pair.split(":") for pair in player.last("ginf server chips (.*)").split())
    owned = {name: int(count) for name, count in pairs}
    _, banker, _, bank, _ = player.last(r"ginf \S+ bank .*").split()
    return {**owned, banker: owned[banker] + int(bank)}


def asked(players):
    return next(player for player in players if player.options)


def assert_provable(player, game):
    verify(fetch(player, last_deal(player)), CATALOG[game].game)


@pytest.mark.parametrize("game", ["maumau", "17und4"])
@pytest.mark.parametrize("trick", ["bot", "guest", "delete"])
def test_a_rated_deal_stays_rated(world, game, trick):
    anna, _, karel = players = under_way(world, game, rated=True)
    if trick == "bot":
        assert "table waits robot-1 nextDeal" in karel.say("lobby bot")
    elif trick == "guest":
        assert "table waits Guest rated" in world.player("Guest").say(f"lobby join {anna.table}")
    else:
        karel.say("account delete long-enough")
    world.crash_and_restart()
    anna, *_ = players = [world.resume(player) for player in players]
    play_deal(players)
    assert rated_names(anna, game) == set(FOUR[: 2 if trick == "delete" else 3])


@pytest.mark.parametrize("game", ["voleny", "maumau", "17und4"])
def test_registering_in_mid_deal_does_not_make_it_rated(world, game):
    players = register(under_way(world, game))
    play_deal(players)
    assert rated_names(players[0], game) == set()
    play_deal(players)
    assert rated_names(players[0], game) == set(FOUR[:3])


def test_a_bot_added_in_mid_deal_pays_no_pips(world):
    anna, *_ = players = under_way(world, "maumau scoring=pips")
    anna.say("lobby bot")
    play_deal(players)
    assert "robot-1" not in anna.last("table paid .*")
    play_deal(players)
    assert "robot-1" in anna.last("table paid .*")


def test_a_newcomer_to_an_unrated_deal_of_maumau_is_still_dealt_in(world):
    anna, *_ = under_way(world, "maumau")
    assert "ginf Dana joins" in world.player("Dana").say(f"lobby join {anna.table}")


def test_a_newcomer_who_must_wait_is_told_why_on_resuming_too(world):
    anna, *_ = under_way(world, "17und4")
    dana = world.player("Dana")
    assert "table waits Dana nextDeal" in dana.say(f"lobby join {anna.table}")
    assert "table waits Dana nextDeal" in world.resume(dana).heard


def test_a_returner_to_maumau_gets_no_new_hand(world):
    anna, jiri, _ = players = under_way(world, "maumau")
    assert "table waits Jiří returned" in rejoin(jiri)
    assert jiri.say("info cards") == ["info cards"]
    play_deal(players)
    # A client checks the record against what it has heard.
    heard = [line for line in jiri.deal_lines[1:-1] if not line.startswith("info")]
    assert fetch(anna, last_deal(anna)).lines_for(1) == heard
    assert_provable(anna, "maumau")
    play_until(players, "table turn .*")
    assert len(jiri.say("info cards")[0].split()) == 2 + 7


def test_a_winner_is_not_dealt_in_again_while_the_others_play_for_places(world):
    players = under_way(world, "maumau finish=places")
    play_until(players, r"ginf \S+ out 1")
    winner = next(p for p in players if p.last(f"ginf {p.name} out 1"))
    rejoin(winner)
    assert winner.last(r"ginf \S+ joins") is None
    play_deal(players)
    assert winner.scores == {player.name: player is winner for player in players}


def test_nobody_waits_in_a_seat_whose_cards_were_anothers(world):
    anna, jiri, _ = under_way(world, "maumau seats=3", rated=True)
    jiri.say("lobby leave")
    assert world.player("Dana").refusal(f"lobby join {anna.table}") == "waitForDeal"


@pytest.mark.parametrize(
    ("pending", "taken"),
    [("ginf server penalty 2", "ginf {} draw 2"), ("ginf server skip", "ginf {} skipped")],
)
def test_a_leaver_passes_no_penalty_or_skip_on(world, pending, taken):
    players = under_way(world, "maumau preset=prsi scoring=pips")
    play_until(players, pending)
    leaver = asked(players)
    stayer, *_ = others = [player for player in players if player is not leaver]
    stayer.news()
    leaver.say("lobby leave")
    assert taken.format(leaver.name) in stayer.news()
    play_deal(others)
    assert_provable(stayer, "maumau")


@pytest.mark.parametrize("seated", [2, 3])
@pytest.mark.parametrize("who", [0, -1], ids=["player", "banker"])
def test_rejoining_between_rounds_changes_nothing_at_17und4(new_world, seated, who):
    told = []
    for does_rejoin in (False, True):
        players = under_way(new_world(), "17und4", FOUR[:seated])
        play_deal(players, Random(1))
        if does_rejoin:
            rejoin(players[who])
        play_until(players, "table turn .*")
        told.append([line for line in players[0].deal_lines if line.startswith("ginf")])
        assert set(chips(players[0]).values()) != {100}
        play_deal(players)
        assert_provable(players[0], "17und4")
    assert told[0] == told[1]


@pytest.mark.parametrize("who", [1, 2], ids=["player", "banker"])
def test_chips_wait_through_rounds_and_a_restart_and_follow_to_another_seat(world, who):
    players = under_way(world, "17und4 bank_rounds=9")
    play_deal(players, Random(1))
    leaver = players.pop(who)
    owned = 100 + leaver.scores[leaver.name]
    assert owned != 100
    leaver.say("lobby leave")
    players[0].say("lobby bot")
    play_deal(players)
    world.crash_and_restart()
    players = [world.resume(player) for player in (*players, leaver)]
    players[-1].say(f"lobby join {players[0].table}")
    play_until(players, "table turn .*")
    assert chips(players[0])[leaver.name] == owned


def test_a_forfeited_stake_stays_lost_on_returning(world):
    anna, jiri, _ = players = under_way(world, "17und4")
    anna.say("game stake 5")
    rejoin(anna)
    assert "ginf Anna settles forfeit -5" in jiri.heard
    play_deal(players)
    play_until(players, "table turn .*")
    assert chips(anna)["Anna"] == 95


@pytest.mark.parametrize(("seated", "who"), [(2, 0), (3, 0), (3, 1), (3, 2)])
def test_leaving_gets_nobody_out_of_a_round_or_a_match(world, seated, who):
    players = under_way(world, "17und4", FOUR[:seated])
    if seated == 2:
        step(players)
    leaver = players.pop(who)
    start = len(players[0].heard)
    leaver.say("lobby leave")
    while not players[0].last("info skore .*"):
        step(players)
    assert f"table abandoned {leaver.name}" in players[0].heard[start:]
    scores = players[0].scores
    assert scores[leaver.name] != 0 or who == 2
    leaver.say(f"lobby join {players[0].table}")
    play_until([*players, leaver], "table turn .*")
    assert chips(leaver) == {name: 100 + score for name, score in scores.items()}


def test_chips_do_not_outlast_their_match(world):
    anna, jiri, karel = players = under_way(world, "17und4 bank_rounds=1")
    play_deal(players, Random(1))
    assert anna.scores["Anna"]
    anna.say("lobby leave")
    play_until([jiri, karel], "ginf server newMatch")
    anna.say(f"lobby join {jiri.table}")
    play_deal(players)
    play_until(players, "table turn .*")
    assert chips(anna)["Anna"] == 100


def test_a_returner_cannot_pick_another_role_in_marias(world):
    anna, jiri, karel = players = world.table()
    play_deal(players)
    jiri.say("lobby leave")
    rejoin(karel)
    assert anna.last(r"table seat (\d) Karel .*") == "2"


def test_deleting_the_account_wipes_no_debt(world):
    players = register(world.table())
    play_deal(players)
    scores = players[0].scores
    loser = min(players, key=lambda player: scores[player.name])
    loser.say("account delete long-enough")
    rejoin(loser)
    assert loser.last(rf"table seat \d {loser.name} (.*)") == str(scores[loser.name])


def test_a_score_does_not_pass_to_the_next_bearer_of_a_name(world):
    anna, _, karel = players = world.table()
    play_deal(players)
    assert anna.scores["Karel"]
    karel.say("serv quit")
    assert "table seat 2 Karel 0" in world.player("Karel").say(f"lobby join {anna.table}")


def test_table_ids_and_bots_names_do_not_recur_after_a_restart(world):
    (anna,) = world.table(names=["Anna"])
    anna.say("lobby bot", "lobby leave")
    world.crash_and_restart()
    assert world.classic("robot-1").heard[-1] == "serv changeName"
    (karel,) = world.table(names=["Karel"])
    assert (anna.table, karel.table) == ("1", "2")
    assert "serv newClient robot-2" in karel.say("lobby bot")


def test_the_view_of_17und4_knows_a_bust_banker(world):
    *_, banker = players = under_way(world, "17und4")
    view = world.hall.lobby.table(banker.table)._driver.broadcaster.view
    for player in players[:2]:
        player.say("game stake 1", "game stand")
    assert not view(None).banker_is_bust
    while "draw" in banker.options:
        banker.say("game draw")
    assert view(None).banker_is_bust
