"""The classic dialect, line by line."""

import pytest

from harness.world import DEAL

F7 = "kule:eso kule:10 kule:kral kule:svrsek kule:7 zaludy:eso zaludy:8"
F5 = "zelene:eso zelene:10 zelene:7 cervene:7 cervene:8"


def seat_three(world):
    return [world.classic(name) for name in ("F", "M", "D")]


def deal_cards(players):
    for player in players:
        player.say("game start")
    players[1].say("game rotate 5")
    for player in players:
        player.news()
    return players


def reach_doubling(players, contract="normal"):
    f, m, d = deal_cards(players)
    f.say("game trumf kule:7", "game talon cervene:7 cervene:8")
    m.say("game barva dobra")
    d.say("game barva dobra")
    f.say(f"game gameType {contract}")
    return players


def reach_play(players, contract="normal"):
    _, m, d = reach_doubling(players, contract)
    m.say("game vys no")
    d.say("game vys no")
    return players


@pytest.fixture
def world(new_world):
    return new_world(deals=[DEAL], rules=["play=always"])


@pytest.fixture
def players(world):
    return seat_three(world)


def test_a_deal_runs_in_the_fixed_order(players):
    f, m, d = reach_doubling(players, "stosedma")
    m.say("game vys yes")
    d.say("game vys no")
    f.say("game vys no", "game put kule:eso")
    m.say("game put kule:8")
    d.say("game put kule:spodek")
    assert m.heard == [
        "serv connAccepted",
        "serv newClient M",
        "serv newClient D",
        "game start",
        "ginf server newGame",
        "info leader F",
        "game rotate",
        "game cards " + " ".join(map(str, DEAL[1])),
        "ginf F trumf",
        "ginf F talon",
        "game barva",
        "ginf M barva dobra",
        "ginf D barva dobra",
        "game trumf kule",
        "game gameType stosedma",
        "ginf F gameType stoSedma",
        "game vys",
        "ginf M vys hra",
        "ginf D vys no",
        "ginf F vys no",
        "ginf server newTrick",
        "ginf F put kule:eso",
        "game put",
        "ginf M put kule:8",
        "ginf D put kule:spodek",
        "ginf server endTrick",
        "ginf server newTrick",
    ]
    assert f.heard[6:13] == [
        "info leader F",
        "game leader",
        f"game cards {F7}",
        "game trumf",
        "ginf F trumf",
        f"game cards {F5}",
        "game talon",
    ]


def test_a_blind_pick_is_the_first_of_the_other_five(players):
    f, m, _ = deal_cards(players)
    reply = f.say("game trumf lid")
    assert reply == ["ginf F trumf", f"game cards {F5}", "game trumf zelene:eso", "game talon"]
    assert m.news() == ["ginf F trumf"]


def test_whoever_takes_over_gets_the_talon_and_the_lead(players):
    f, m, d = deal_cards(players)
    f.say("game trumf kule:7", "game talon cervene:8 cervene:7")
    d.news()
    assert m.say("game barva spatna") == [
        "ginf M barva spatna",
        "game talon cervene:7 cervene:8",
        "game leader",
        "info leader M",
        "game talon",
    ]
    assert d.news() == ["ginf M barva spatna", "info leader M"]


def test_an_unplayed_deal_ends_with_its_result_and_the_roles_move_on(new_world):
    f, m, d = reach_play(seat_three(new_world(deals=[DEAL])))
    assert d.heard[-3:] == ["game result won", "info skore F:2 M:-1 D:-1", "game start"]
    for player in (f, m, d):
        player.say("game start")
    assert d.heard[-2:] == ["info leader M", "game rotate"]


@pytest.mark.parametrize(
    "typed",
    [
        b"Game TRUMF Kule:Kral\r\n",
        "game trumf kule:král\n".encode(),
        "game trumf KULE:KRA\u0301L\n".encode(),
        b"\n\r\n  game \t trumf   kule:kral  \n",
        b"\xef\xbb\xbfgame trumf kule:kral\n",
        b"\xff\xfb\x1f\xff\xfa\x1f\x00P\x00\x18\xff\xf0game trumf kule:kral\r\x00\n",
    ],
)
def test_a_line_as_people_type_it_works_like_a_clean_one(players, typed):
    f, _, _ = deal_cards(players)
    for byte in typed:
        f.send(bytes([byte]))
    assert f.news() == []
    assert f.heard[-3:] == ["ginf F trumf", f"game cards {F5}", "game talon"]


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("game trumf zelene:eso", ["game badCard", "game repeat trumf"]),
        ("game trumf kule:11", ["serv badCmd", "game repeat trumf"]),
        ("game put kule:7", ["serv badCmd", "game repeat trumf"]),
        ("game barva dobra", ["serv badCmd", "game repeat trumf"]),
        ("game", ["serv badCmd", "game repeat trumf"]),
        ("game trumf kule:7 kule:8", ["serv badCmd", "game repeat trumf"]),
        ("deal me in", ["serv badCmd"]),
        ("info weather", ["serv badCmd"]),
        ("lobby list", ["serv badCmd"]),
        ("serv hello 2", ["serv badCmd"]),
        ("serv newClient Other", ["serv badCmd"]),
    ],
)
def test_a_refused_line_changes_nothing(players, line, reply):
    f, m, _ = deal_cards(players)
    assert [
        " ".join(said.split()[:2]) if "badCmd" in said else said for said in f.say(line)
    ] == reply
    assert m.news() == []
    assert f.say("game trumf kule:7")[0] == "ginf F trumf"


def test_a_move_out_of_turn_is_not_asked_to_be_repeated(players):
    _, m, _ = deal_cards(players)
    assert m.say("game put kule:8") == ["serv badCmd it is not your turn"]


def test_invalid_utf8_is_refused(players):
    assert players[0].send(b"game st\xe1rt\n") == ["serv badCmd the line is not valid UTF-8"]


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_a_line_may_have_1024_bytes_and_no_more(players, ending):
    f, m, _ = players
    assert f.send(b"info hraci".ljust(1024) + ending) == ["info hraci F M D"]
    assert f.send(b"info hraci".ljust(1025) + ending)[0].startswith("serv badCmd")
    assert f.gone
    assert m.heard[-1] == "serv discClient F"


def test_an_endless_line_is_not_waited_for(world):
    client = world.connect()
    assert client.send(b"x" * 1100) == ["serv badCmd a line has at most 1024 bytes"]
    assert client.gone


def test_questions_from_the_client_before_a_deal(players):
    assert players[0].say("Info hraci", "info skore", "info cards") == [
        "info hraci F M D",
        "info skore F:0 M:0 D:0",
        "info cards",
    ]
    for topic in ("stych", "trumf", "leader"):
        assert players[0].say(f"info {topic}")[0].startswith("serv badCmd")


def test_the_trump_suit_is_told_only_to_those_who_may_know_it(players):
    f, m, _ = deal_cards(players)
    assert f.say("game trumf kule:7", "info trumf")[-1] == "info trumf kule"
    assert m.say("info trumf")[0].startswith("serv badCmd")
    assert f.say("game barva spatna", "info trumf")[-1].startswith("serv badCmd")


def test_questions_from_the_client_during_a_trick(players):
    f, m, _ = reach_play(players)
    assert m.say("info stych") == ["info stych"]
    hand = f.say("game put zaludy:8", "info cards")[-1].split()[2:]
    assert len(hand) == 9
    assert not {"zaludy:8", "cervene:7", "cervene:8"} & set(hand)
    assert m.say("info stych", "info trumf", "info leader") == [
        "info stych zaludy:8",
        "info trumf kule",
        "info leader F",
    ]


@pytest.mark.parametrize(
    "name", ["server", "SERVER", "a b", "a:b", "", "x" * 21, "a\x1b[2J", "\u3164"]
)
def test_a_name_that_would_make_lines_ambiguous_is_refused(world, name):
    refusal, again = world.connect().say(f"serv newClient {name}")
    assert refusal.startswith("serv badCmd ")
    assert again == "serv changeName"


@pytest.mark.parametrize("twin", ["jiří", "JIŘÍ", "Jir\u030ci\u0301"])
def test_a_taken_name_is_asked_again(world, twin):
    world.classic("Jiří")
    client = world.connect()
    assert client.say(f"serv newClient {twin}") == ["serv changeName"]
    assert client.say("Serv changeName हिन्दी") == ["serv newClient हिन्दी"]


def test_a_fourth_player_opens_another_table(world, players):
    assert world.classic("Next").say("info hraci") == ["info hraci Next"]
    assert players[0].last("serv newClient Next") is None


def test_those_who_arrive_in_one_instant_fill_tables_in_order(world):
    world.hold_writes()
    clients = [world.classic(f"P{number}") for number in range(4)]
    world.release_writes()
    assert clients[2].say("info hraci") == ["info hraci P0 P1 P2"]
    assert clients[3].say("info hraci") == ["info hraci P3"]


def test_a_full_server_refuses_a_connection_until_one_closes(new_world):
    world = new_world(max_players=3)
    f, _, _ = seat_three(world)
    fourth = world.connect()
    assert (fourth.heard, fourth.gone) == (["serv connRefused"], True)
    f.drop()
    assert world.connect().heard == ["serv connAccepted"]


def test_before_the_first_deal_a_leaver_only_frees_the_seat(world, players):
    f, m, d = players
    m.say("game start")
    f.drop()
    assert m.news() == ["serv discClient F"]
    new = world.classic("New")
    assert m.news() == ["serv newClient New", "game start"]
    assert m.say("info hraci") == ["info hraci M D New"]
    for player in (m, d, new):
        player.say("game start")
    assert new.last("info leader .*") == "info leader M"


def test_a_leaver_pays_a_hra_before_any_contract_and_the_table_ends(players):
    f, m, d = deal_cards(players)
    m.drop()
    assert f.news() == ["serv discClient M", "info skore F:1 M:-2 D:1"]
    assert f.gone
    assert d.gone


def test_a_leaver_pays_for_every_announced_part(players):
    f, m, _ = reach_play(players, "stosedma")
    f.drop()
    # The sto is 100 short, and the defence holds marriages worth 60: 4 × 16, and 2 for the sedma.
    assert m.scores == {"F": -132, "M": 66, "D": 66}


def test_between_deals_a_leaver_ends_the_table_without_paying(new_world):
    f, m, _ = reach_play(seat_three(new_world(deals=[DEAL])))
    m.news()
    f.drop()
    assert (m.news(), m.gone) == (["serv discClient F", "info skore F:2 M:-1 D:-1"], True)


def test_a_bot_can_take_a_leavers_seat_instead(new_world):
    f, m, _ = deal_cards(seat_three(new_world(deals=[DEAL], bot_replaces_leaver=True)))
    f.drop()
    assert m.news()[:3] == ["serv discClient F", "serv newClient robot-1", "ginf robot-1 trumf"]
    assert m.say("info hraci") == ["info hraci robot-1 M D"]


def test_a_connection_that_never_gives_a_name_is_closed(world):
    silent, named = world.connect(), world.classic("Anna")
    world.wait(300)
    assert (silent.gone, named.gone) == (True, False)
