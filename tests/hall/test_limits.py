import pytest

from harness.world import play_deal, play_until
from marias.frontends.line import dispatch, factory
from marias.hall import chat
from marias.hall.limits import quotas
from marias.hall.lobby import table_quotas
from marias.hall.players import sessions
from marias.protocol import commands

HOME, ELSEWHERE = "192.0.2.1", "198.51.100.1"
CROWDED = "serv badCmd too many connections come from your address"


def code_of(client):
    return client.last(r"serv why (\w+) .*")


def sit_down(host, *guests):
    host.say("lobby create voleny seats=4")
    for guest in guests:
        guest.say(f"lobby join {host.table}", "chat table ahoj")
    play_until([host, *guests], "table turn .* put")
    return [host, *guests]


def test_a_club_behind_one_address_meets_no_refusal(world):
    """The clock never moves, so no allowance is ever refilled."""
    club = [world.player(f"member{n}", HOME) for n in range(40)]
    for member in club:
        member.say("account register password1", "lobby games", "lobby list", "lobby who")
        member.say("chat lobby dobrý večer", "history stats", "history deals", "serv ping")
    tables = [sit_down(*club[n : n + 4]) for n in range(0, 40, 4)]
    everyone = list(club)
    for old_connections_linger in (True, False, True):
        for player in () if old_connections_linger else everyone[-40:]:
            player.drop()
        tables = [[world.resume(player, HOME) for player in table] for table in tables]
        everyone += [player for table in tables for player in table]
        for player in everyone[-40:]:
            player.say("lobby games", "lobby list", "lobby who", "chat to member0 zpět")
    for table in tables:
        play_deal(table)
    for member in club:
        everyone.append(again := world.connect(HOME))
        again.say("serv hello 2", f"serv login {member.name} password1", "lobby leave")
        again.say("lobby create voleny", "lobby bot strong", "lobby bot strong")
    refusals = ("serv badCmd", "serv why", "serv connRefused")
    assert [line for one in everyone for line in one.heard if line.startswith(refusals)] == []
    assert len(world.hall.lobby.tables) == 40


@pytest.mark.parametrize(
    ("first", "second", "other"),
    [
        (HOME, f"::ffff:{HOME}", "192.0.2.2"),
        ("2001:db8::1", "2001:db8::beef", "2001:db8:0:1::1"),
    ],
)
def test_an_address_has_only_so_many_connections(world, first, second, other):
    world.front.max_per_address = 2
    one, _, third = world.connect(first), world.connect(second), world.connect(first)
    assert (third.heard, third.gone) == (["serv connRefused", CROWDED], True)
    assert not any(world.connect(at).gone for at in (other, *["127.0.0.1"] * 3))
    one.drop()
    assert world.connect(second).heard == ["serv connAccepted"]


def test_a_crowded_address_still_lets_a_half_open_player_back(world):
    world.front.max_per_address = 1
    anna = world.player("Anna", HOME)
    anna.say("lobby create voleny")
    stranger = world.player("Stranger", HOME)
    assert (stranger.heard[-2:], stranger.gone) == ([CROWDED, "serv connRefused"], True)
    anna = world.resume(anna, HOME)
    world.wait(60)
    assert (anna.heard[-1], anna.gone) == ("serv resumed", False)


def test_strangers_at_the_door_of_a_full_server_lock_nobody_out(new_world):
    world = new_world(max_players=3)
    anna, *_ = world.table()
    returning = world.connect(ELSEWHERE)
    strangers = [world.connect(HOME) for _ in range(factory.MAX_OVER_LIMIT + 20)]
    assert sum(not stranger.gone for stranger in strangers) == factory.MAX_OVER_LIMIT - 1
    assert returning.say("serv hello 2", f"serv resume {anna.token}")[-1] == "serv resumed"
    world.wait(10)
    assert len(world.front.connections) == 3


def test_an_address_cannot_connect_again_and_again(world):
    for _ in range(quotas.CONNECTING.burst):
        world.connect(HOME).drop()
    assert world.connect(HOME).gone
    world.wait(1)
    assert not world.connect(HOME).gone


@pytest.mark.parametrize("dribble", [b"", b"s", b"serv ping\n"])
def test_no_dribble_gains_time_to_give_a_name(world, dribble):
    client = world.connect()
    client.say("serv hello 2")
    for _ in range(10):
        assert not client.gone
        client.send(dribble)
        world.wait(30)
    assert (code_of(client), client.gone) == ("tooSlow", True)


@pytest.mark.parametrize("waste", ["", "nonsense", "game put kule:7", "lobby quick voleny"])
def test_wasted_lines_count_and_a_flood_of_them_is_cut_off(world, waste):
    anna = world.player("Anna", HOME)
    anna.say("lobby create voleny", "lobby bot", "lobby bot", *[waste] * 100)
    assert anna.refusal("info hraci") == "tooFast"
    assert "ginf server newGame" in anna.say("game start")
    assert not anna.gone
    assert len(anna.say(*[waste] * 5000)) < 1000
    assert (code_of(anna), anna.gone) == ("flood", True)
    assert world.resume(anna, HOME).options


def test_loopback_may_waste_lines(world):
    client = world.player("Anna")
    assert client.say(*["nonsense"] * 1000, "serv ping")[-1] == "serv pong"


def test_a_player_cannot_churn_through_tables(world):
    anna = world.player("Anna", HOME)
    for _ in range(100):
        anna.say("lobby create voleny", "lobby leave")
        world.wait(0.2)
    assert "serv why tooFast you are sending too fast" in anna.heard
    assert 60 <= anna.heard.count("lobby left") <= 80


def test_long_replies_are_limited_for_a_whole_address(world):
    for number in range(11):
        reader = world.player(f"reader{number}", HOME)
        reader.say(*["lobby who"] * 95)
    assert code_of(reader) == "addressBusy"
    assert world.player("Anna", ELSEWHERE).say("lobby who")[0].startswith("lobby players 12 ")


def test_a_player_can_leave_only_so_many_deals_to_bots(new_world):
    world = new_world(bot_delay=1, rules=["play=always"])
    anna = world.player("Anna")
    for _ in range(table_quotas.MAX_LEFT_BEHIND):
        anna.say("lobby create voleny", "lobby bot easy", "lobby bot easy", "game start")
        anna.say("lobby leave")
    assert anna.refusal("lobby create voleny") == "leftBehind"
    world.wait(100)
    assert anna.say("lobby create voleny")[0].startswith("lobby joined")


def test_new_names_gain_an_address_no_more_tables_or_strong_bots(world, monkeypatch):
    monkeypatch.setattr(table_quotas, "MAX_TABLES_AN_ADDRESS", 3)
    monkeypatch.setattr(table_quotas, "MAX_STRONG_TABLES_AN_ADDRESS", 2)
    hosts = [world.player(f"host{n}", HOME) for n in range(4)]
    for host in hosts[:2]:
        host.say("lobby create voleny", "lobby bot strong", "lobby bot strong")
        assert code_of(host) is None
    hosts[1].drop()
    hosts[2].say("lobby create voleny")
    assert hosts[2].refusal("lobby bot strong") == "tooManyStrong"
    assert hosts[2].say("lobby bot normal")[0].endswith(" normal")
    assert hosts[3].refusal("lobby create maumau") == "tooManyTables"
    assert world.player("Anna", ELSEWHERE).say("lobby create maumau")[0].startswith("lobby joined")
    hosts[0].say("lobby leave")
    assert hosts[3].say("lobby create voleny", "lobby bot strong")[-2].endswith(" strong")


def test_an_address_has_only_so_many_sessions_and_no_seat_gives_way(world, monkeypatch):
    monkeypatch.setattr(sessions, "MAX_AN_ADDRESS", 3)
    seated, idle, _ = (world.player(name, HOME) for name in ("Seated", "Idle", "Here"))
    seated.say("lobby create voleny")
    seated.drop()
    idle.drop()
    assert world.player("Fourth", HOME).token
    assert code_of(world.player("Fifth", HOME)) == "tooManyNames"
    assert [session.name for session in world.hall.sessions] == ["Seated", "Here", "Fourth"]
    world.front.max_per_address *= 2
    assert world.player("Fifth", HOME).token


def test_the_longest_absent_gives_way_when_too_many_are_stored(world, monkeypatch):
    monkeypatch.setattr(sessions, "MAX_ABSENT", 3)
    for number in range(6):
        guest = world.player(f"guest{number}")
        guest.say("lobby create voleny")
        guest.drop()
    assert [session.name for session in world.hall.sessions] == ["guest3", "guest4", "guest5"]
    stored = world.store.load()
    assert (len(stored.sessions), len(stored.tables)) == (3, 3)


def test_an_address_can_register_only_so_many_names(world):
    for number in range(quotas.REGISTERING.burst + 1):
        guest = world.player(f"guest{number}", HOME)
        guest.say("account register password1")
    assert (code_of(guest), len(world.hall.accounts)) == ("tooManyAccounts", 100)


def test_lobby_chat_is_limited_by_how_many_must_hear_it(new_world, monkeypatch):
    monkeypatch.setattr(chat, "DELIVERY_BURST", 10)
    world = new_world()
    talkers = [world.player(f"talker{n}", f"192.0.2.{n}") for n in range(4)]
    for talker in talkers:
        talker.say("chat lobby hello")
    assert [code_of(talker) for talker in talkers] == [None, None, "lobbyBusy", "lobbyBusy"]


def test_a_fault_in_a_handler_costs_only_its_command(world, monkeypatch, faults):
    faulty = dispatch.ROWS[commands.ListPlayers]._replace(handler=lambda *_: 1 / 0)
    monkeypatch.setitem(dispatch.ROWS, commands.ListPlayers, faulty)
    assert world.player("Anna").say("lobby who", "serv ping") == [
        "serv why fault the server failed to carry that out",
        "serv badCmd the server failed to carry that out",
        "serv pong",
    ]
    assert "ZeroDivisionError" in faults.pop()
