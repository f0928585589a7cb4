from random import Random

import pytest

from harness.world import DEAL, play_deal, play_until


def test_a_newcomer_gets_a_token_and_is_not_seated(world):
    heard = world.player("Anna").heard
    assert heard[1].startswith("serv hello 2 marias/")
    assert [line.rsplit(" ", 1)[0] for line in heard[2:]] == ["serv newClient", "serv session"]


def test_commands_sent_together_are_carried_out_in_order(world):
    anna = world.connect()
    anna.say(
        "serv hello 2", "serv newClient A", "lobby create voleny", "lobby bot", "lobby bot easy"
    )
    assert anna.heard[-2:] == ["game options start", "game start"]
    assert anna.last("table seat 2 .*") == "table seat 2 robot-2 0 easy"


def test_only_the_player_asked_gets_the_options_directly_before_the_question(world):
    players = world.table()
    play_deal(players, Random(1))
    for player in players:
        for before, line in zip(player.heard, player.heard[1:], strict=False):
            is_question = (
                line.startswith("game ") and line.count(" ") == 1 and line != "game leader"
            )
            assert is_question == before.startswith("game options ")


def test_a_refused_card_comes_with_its_rule(new_world):
    players = f, m, _ = new_world(deals=[DEAL], rules=["play=always"]).table()
    play_until(players, "game put")
    f.say("game put zelene:eso")
    assert m.say("game put cervene:9") == [
        "serv why followSuit you must follow suit",
        "game badCard",
        "game repeat put",
    ]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("poker", "this server has no such game: poker (known: "),
        ("voleny limt=5", "there is no such option: limt (did you mean limit?)"),
        ("voleny max_flek=13", "the option cannot have that value: max_flek=13 (allowed: 1..12)"),
        (
            "voleny clock=soon",
            "the option cannot have that value: clock=soon (allowed: 1..3600, none)",
        ),
        ("voleny club", "an option is written as key=value: club"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(world, options, complaint):
    anna = world.player("Anna")
    assert anna.say(f"lobby create {options}")[1].startswith(f"serv badCmd {complaint}")
    assert not world.hall.lobby.tables


def test_house_rules_hold_unless_the_table_names_a_preset(new_world):
    world = new_world(rules=["betl=7", "durch=9"])
    anna, karel = world.player("Anna"), world.player("Karel")
    anna.say("LOBBY create Volený Durch = 20")
    karel.say("lobby create voleny durch=20 preset=club")
    assert " betl=7 durch=20 " in anna.last("table rules .*")
    assert " betl=15 durch=20 " in karel.last("table rules .*")


def test_the_games_are_listed_with_their_options_and_presets(world):
    lines = world.player("Anna").say("lobby games")
    assert "lobby game voleny Volený Mariáš" in lines
    assert any(line.startswith("lobby option voleny play always flek,re,always ") for line in lines)
    assert any(line.startswith("lobby option voleny clock none 1..3600,none ") for line in lines)
    assert any(line.startswith("lobby preset voleny club preset=club seats=3 ") for line in lines)
    assert lines[-1] == "lobby end games"


def test_a_burst_of_changes_reaches_the_lobby_as_one_line(world):
    follower = world.player("Follower")
    assert follower.say("lobby list") == ["lobby end list"]
    players = world.table("voleny clock=30")
    world.wait(1)
    assert follower.news() == [
        "lobby table 1 voleny waiting 0 Anna,Jiří,Karel preset=pub seats=3 play=always clock=30"
    ]
    for player in players:
        player.say("lobby leave")
    world.wait(1)
    assert follower.news() == ["lobby gone 1"]


def test_moves_and_scores_are_no_news_in_the_lobby(world):
    players, follower = world.table(), world.player("Follower")
    play_deal(players)
    world.wait(1)
    follower.say("lobby list")
    play_deal(players)
    world.wait(1)
    assert follower.news() == []


def test_a_private_table_is_found_only_by_its_code(world):
    anna, karel = world.player("Anna"), world.player("Karel")
    karel.say("lobby list")
    anna.say("lobby create voleny private=yes")
    world.wait(1)
    assert karel.news() + karel.say("lobby list") == ["lobby end list"]
    assert world.player("Quick").say("lobby quick voleny")[0] != f"lobby joined {anna.table} voleny"
    assert karel.say(f"lobby join {anna.table.upper()}")[0] == f"lobby joined {anna.table} voleny"


def test_a_quick_match_joins_the_fullest_table_or_opens_one_with_a_clock(world):
    world.table(names=["Alone"])
    pair = world.table(names=["One", "Two"])
    assert (
        world.player("Anna").say("lobby quick voleny")[0] == f"lobby joined {pair[0].table} voleny"
    )
    assert "table terms private=no clock=60 hints=no" in world.player("Karel").say(
        "lobby quick maumau"
    )


def test_a_full_table_takes_neither_player_nor_bot(world):
    anna, *_ = world.table()
    assert anna.refusal("lobby bot") == "tableFull"
    assert world.player("Late").refusal(f"lobby join {anna.table}") == "tableFull"


def test_a_bot_takes_any_seat_and_only_the_host_dismisses_it(world):
    anna, karel = world.table("voleny seats=4", ["Anna", "Karel"])
    assert "table seat 3 robot-1 0 normal" in karel.say("lobby bot normal 3")
    assert karel.refusal("lobby bot normal 3") == "seatTaken"
    assert karel.refusal("lobby dismiss robot-1") == "hostOnly"
    assert anna.refusal("lobby dismiss Karel") == "noSuchBot"
    assert "table free 3" in anna.say("lobby dismiss Robot-1")


def test_a_bots_name_is_unique_on_the_server(world):
    world.player("robot-1")
    (anna,) = world.table(names=["Anna"])
    assert "serv newClient robot-2" in anna.say("lobby bot")
    assert world.classic("Robot-2").heard[-1] == "serv changeName"


def test_the_host_starts_early_only_where_the_game_allows_it(world):
    assert world.table(names=["A", "B"])[0].refusal("lobby start") == "tooFew"
    anna, karel = world.table("maumau seats=4", ["Anna", "Karel"])
    assert karel.refusal("lobby start") == "hostOnly"
    assert anna.say("lobby start") == ["game options start", "game start"]


def test_a_bot_finishes_a_leavers_deal_on_their_account(world):
    anna, jiri, karel = players = world.table()
    play_until(players, "game put")
    assert karel.say("lobby leave") == ["lobby left"]
    assert karel.refusal(f"lobby join {anna.table}") == "tableFull"
    play_deal([anna, jiri])
    owed = anna.scores["Karel"]
    assert owed != 0
    assert sum(anna.scores.values()) == 0
    assert anna.heard[-3:-1] == ["table free 2", "table waiting"]
    assert f"table seat 2 Karel {owed}" in karel.say(f"lobby join {anna.table}")


def test_a_deal_that_everyone_has_left_is_finished_and_billed(world):
    players = world.table()
    play_until(players, "game put")
    for player in players:
        player.say("lobby leave")
    assert players[0].say("history deals")[0].startswith("history deal ")
    assert not world.hall.lobby.tables


def test_a_newcomer_does_not_hear_the_cards_of_the_seats_last_player(world):
    anna, jiri, karel = players = world.table("maumau seats=3")
    play_until(players, "table turn .*")
    hand = jiri.last("game cards .*")
    jiri.say("lobby leave")
    newcomer = world.player("New")
    newcomer.say(f"lobby join {anna.table}")
    assert "table seat 1 New 0" in karel.heard
    assert hand not in newcomer.heard + world.resume(newcomer).heard


def test_a_spectator_hears_only_what_everyone_hears(world):
    players = world.table()
    early, late = world.player("Early"), world.player("Late")
    early.say(f"lobby watch {players[0].table}")
    play_until(players, "game put")
    assert late.say(f"lobby watch {players[0].table}")[0] == "lobby watching 1 voleny"
    assert late.say("info cards") == ["info cards"]
    assert late.refusal("game put kule:7") == "notWatching"
    play_deal(players)
    common = [line for line in players[0].deal_lines if all(line in p.deal_lines for p in players)]
    assert early.deal_lines == common
    assert [line for line in late.deal_lines if line != "info cards"] == common


def test_classic_clients_share_a_table_with_dialect_2(world):
    old, older = world.classic("Old"), world.classic("Older")
    new = world.player("New")
    new.say(f"lobby join {new.say('lobby list')[0].split()[2]}")
    for player in (old, older, new):
        player.say("game start")
    new.say("chat table hello")
    assert older.heard[-3:] == ["ginf server newGame", "info leader Old", "game rotate"]
    old.drop()
    assert (older.gone, new.gone) == (True, False)
    assert new.heard[-2:] == ["info skore Old:-2 Older:1 New:1", "lobby left"]


def test_hidden_cards_make_no_difference_to_what_a_seat_hears(new_world):
    first, middle, dealer = DEAL
    swapped = (first, (*middle[:-1], dealer[-1]), (*dealer[:-1], middle[-1]))
    heard = []
    for deal in (DEAL, swapped):
        world = new_world(deals=[deal])
        players, watcher = world.table(), world.player("Watcher")
        play_until(players, "game gameType")
        watcher.say(f"lobby watch {players[0].table}")
        players[0] = world.resume(first_connection := players[0])
        play_deal(players)
        heard.append((first_connection.heard, players[0].heard, watcher.heard))
    assert heard[0] == heard[1]


def test_a_flood_is_refused_but_never_a_valid_answer(world):
    anna = world.player("Anna", "192.0.2.1")
    anna.say("lobby create voleny", "lobby bot", "lobby bot", *["info hraci"] * 100)
    assert anna.refusal("info hraci") == "tooFast"
    assert "ginf server newGame" in anna.say("game start")
    assert world.player("Local").say(*["serv ping"] * 200) == ["serv pong"] * 200


def test_leaving_bots_to_finish_a_deal_erases_no_loss(world):
    (anna,) = world.table("maumau seats=3 scoring=pips", ["Anna"])
    anna.say("lobby bot", "lobby bot", "game start", "lobby leave")
    assert " Anna:-" in anna.say("history deals")[0]
    assert not world.hall.lobby.tables


def test_an_absent_host_holds_nobody_up(world):
    ghost, karel = world.table("maumau", ["Ghost", "Karel"])
    ghost.drop()
    assert "game start" in karel.say("lobby start")
    karel.drop()
    assert world.player("Anna").say("lobby quick maumau")[0] == "lobby joined 2 maumau"


def test_a_list_read_between_two_changes_is_put_right(world):
    (anna,), karel, reader = world.table(names=["Anna"]), world.player("Karel"), world.player("R")
    world.wait(1)
    karel.say(f"lobby join {anna.table}")
    reader.say("lobby list")
    karel.say("lobby leave")
    world.wait(1)
    assert reader.news()[0].startswith("lobby table 1 voleny waiting 2 Anna ")


def test_the_record_of_a_deal_with_many_joiners_fits_its_lines(world):
    anna, *_ = players = world.table("maumau seats=3", ["Anna", "Karel"])
    anna.say("lobby start")
    play_until(players, "table turn .*")
    for number in range(50):
        world.player(f"{'𐐨' * 18}{number:02}").say("lobby join 1", "lobby leave")
    assert world.player("Late").refusal("lobby join 1") == "waitForDeal"
    play_deal(players)
    lines = anna.say("history show " + anna.last(r"table paid (\S+) .*"))
    assert 4000 < max(len(line.encode()) for line in lines) <= 8192
