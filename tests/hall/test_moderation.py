import pytest
from twisted.internet.defer import CancelledError, Deferred

from harness.world import play_deal, play_until, step
from marias.games import Refusal

FINGERPRINT = "SHA256:" + "a" * 43


def outcome_of(deferred):
    outcomes = []
    deferred.addBoth(outcomes.append)
    return outcomes


def knock(world, line, address="127.0.0.1"):
    client = world.connect(address)
    reply = client.say("serv hello 2", line)[1:]
    return reply, client.gone


def test_a_ban_unseats_its_player_at_once_and_tells_why(world):
    anna, jiri, _ = players = world.table()
    play_until(players, "ginf server newGame")
    world.hall.moderation.ban_name(" JIŘÍ ", "rude\nwords", seconds=3600)
    world.wait(0)
    assert jiri.heard[-1] == "serv bye banned rude words (until 1970-01-01 01:00 UTC)"
    assert jiri.gone
    assert "table abandoned Jiří" in anna.heard


def test_a_banned_name_has_no_way_in_even_after_a_restart(world):
    anna = world.player("Anna")
    anna.say("account register password1", f"account tie {FINGERPRINT} password1")
    anna.drop()
    world.wait(3600)
    world.hall.moderation.ban_name("anna")
    world.wait(0)
    world.crash_and_restart()
    for line in ("serv newClient ANNA", "serv login Anna password1", f"serv resume {anna.token}"):
        assert knock(world, line) == (["serv bye banned"], True)
    by_key = Deferred.fromCoroutine(world.hall.login.token_for_key("Anna", FINGERPRINT, ""))
    assert outcome_of(by_key)[0].value.rule.code == "banned"
    classic = world.classic("Anna")
    assert (classic.heard[-1], classic.gone) == (
        "serv badCmd you are banned from this server",
        True,
    )

    world.hall.moderation.unban("Anna")
    world.wait(0)
    world.crash_and_restart()
    assert world.resume(anna).heard[-1] == "serv resumed"


@pytest.mark.parametrize(
    ("typed", "subject", "inside", "outside"),
    [
        ("192.0.2.7", "192.0.2.7/32", "::ffff:192.0.2.7", "192.0.2.8"),
        (" 192.0.2.7/25 ", "192.0.2.0/25", "192.0.2.100", "192.0.2.200"),
        ("::ffff:192.0.2.7", "192.0.2.7/32", "192.0.2.7", "2001:db8::7"),
        ("[2001:DB8::1]", "2001:db8::/64", "2001:db8::ffff", "2001:db8:0:1::1"),
        ("2001:db8::1/128", "2001:db8::1/128", "2001:db8::1", "2001:db8::2"),
    ],
)
def test_an_address_ban_meets_everyone_inside_it(world, typed, subject, inside, outside):
    here, absent = world.player("Anna", inside), world.player("Eva", inside)
    other = world.player("Karel", outside)
    absent.drop()
    assert world.hall.moderation.ban_address(typed, "spam").subject == subject
    world.wait(0)
    assert (here.heard[-1], here.gone, other.gone) == ("serv bye banned spam", True, False)
    assert [session.name for session in world.hall.sessions] == ["Karel"]
    world.crash_and_restart()
    for line in ("serv newClient Ota", "serv login Ota password1", f"serv resume {other.token}"):
        assert knock(world, line, inside) == (["serv bye banned spam"], True)
    world.hall.moderation.unban(typed)
    assert world.player("Ota", inside).token


def test_a_ban_on_a_whole_classic_table_ends_each_session_once(world):
    players = [world.classic(name) for name in ("Anna", "Jiří", "Karel")]
    for player in players:
        player.say("game start")
    world.hall.moderation.ban_address("127.0.0.0/8")
    world.wait(0)
    assert (len(world.hall.sessions), world.hall.lobby.tables) == (0, {})


@pytest.mark.parametrize(("ban", "subject"), [("ban_name", "Anna"), ("ban_address", "192.0.2.7")])
def test_a_ban_meets_one_whose_name_is_still_being_stored(world, ban, subject):
    world.hold_writes()
    anna = world.player("Anna", "192.0.2.7")
    getattr(world.hall.moderation, ban)(subject)
    world.release_writes()
    assert (anna.heard[-1], anna.gone) == ("serv bye banned", True)


def test_a_timed_ban_ends_by_itself(world):
    ban = world.hall.moderation.ban_name("Anna", seconds=60)
    world.wait(59)
    assert (world.hall.moderation.bans(), world.player("Anna").token) == ([ban], None)
    world.wait(1)
    assert world.player("Anna").token
    assert world.hall.moderation.bans() == []


@pytest.mark.parametrize(
    ("method", "arguments", "code"),
    [
        ("ban_name", ["two words"], "badName"),
        ("ban_name", ["Anna", "", 0], "badDuration"),
        ("ban_name", ["Anna", "", float("nan")], "badDuration"),
        ("ban_name", ["Anna", "x" * 201], "tooWordy"),
        ("ban_address", ["192.0.2.0/33"], "badAddress"),
        ("ban_address", ["example.org"], "badAddress"),
        ("unban", ["Anna"], "notBanned"),
        ("unmute", ["Anna"], "notMuted"),
        ("drain", [-1], "badDuration"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(world, method, arguments, code):
    moderation = world.hall.moderation
    with pytest.raises(Refusal) as refusal:
        getattr(moderation, method)(*arguments)
    assert (refusal.value.rule.code, moderation.bans(), moderation.draining) == (code, [], False)


def test_a_muted_name_plays_but_cannot_chat(world):
    anna, *_ = world.table()
    mute = world.hall.moderation.mute("anna", "shouting")
    world.wait(0)
    world.crash_and_restart()
    anna = world.resume(anna)
    assert (world.hall.moderation.mutes(), world.hall.moderation.bans()) == ([mute], [])
    for line in ("chat table hi", "chat lobby hi", "chat to Anna hi"):
        assert anna.say(line)[-1] == "serv badCmd the operator has muted you: shouting"
    assert "table ready Anna" in anna.say("game start")
    world.hall.moderation.unmute("Anna")
    assert anna.say("chat table hi") == ["chat table Anna hi"]


def test_the_message_of_the_day_greets_each_arrival_once(world):
    notice = "serv notice Turnaj je v pátek."
    world.hall.moderation.set_motd("Turnaj je\nv pátek.")
    world.wait(0)
    world.crash_and_restart()
    anna = world.player("Anna")
    assert anna.heard[-1] == notice
    anna.say("account register password1")
    assert notice not in world.resume(anna).heard
    assert notice in knock(world, "serv login Anna password1")[0]
    assert notice not in world.classic("Karel").heard
    world.hall.moderation.set_motd("")
    assert world.player("Eva").last("serv notice .*") is None


def test_a_drain_lets_the_running_deal_finish_and_nothing_begin(world):
    players, idler = world.table(), world.player("Eva")
    play_until(players, "ginf server newGame")
    drained = outcome_of(world.hall.moderation.drain(600))
    world.wait(5)
    assert idler.heard[-1].startswith("serv notice The server will stop soon")
    for line in ("lobby create voleny", "lobby quick maumau", f"lobby join {players[0].table}"):
        assert idler.refusal(line) == "draining"
    assert world.player("Ota").last(r"serv why (\w+) .*") == "draining"
    players[1] = world.resume(players[1])
    assert drained == []
    play_deal(players)
    for player in players:
        player.say("game start")
    world.wait(1)
    assert drained == [0]
    assert players[0].heard.count("ginf server newGame") == 1

    world.hall.moderation.cancel_drain()
    world.wait(0)
    play_deal(players)
    assert world.player("Ota").token


def test_a_drain_gives_up_at_its_time_limit(world):
    play_until(world.table(), "ginf server newGame")
    drained = outcome_of(world.hall.moderation.drain(10))
    world.wait(9.9)
    assert drained == []
    world.wait(0.2)
    assert (drained, world.hall.moderation.draining) == ([1], True)


@pytest.mark.parametrize("by_deferred", [False, True])
def test_a_drain_can_be_cancelled_while_it_waits(world, by_deferred):
    players = world.table()
    play_until(players, "ginf server newGame")
    wait = world.hall.moderation.drain(600)
    drained = outcome_of(wait)
    (wait.cancel if by_deferred else world.hall.moderation.cancel_drain)()
    assert (drained[0].type, world.hall.moderation.draining) == (CancelledError, False)
    assert step(players).last("serv notice (.*)") == "The server will not stop after all."


@pytest.mark.parametrize("registered", [True, False])
@pytest.mark.parametrize("restart", [True, False])
def test_a_banned_players_resume_is_told_of_the_ban_until_it_is_lifted(world, registered, restart):
    anna = world.player("Anna")
    if registered:
        anna.say("account register long-enough")
    world.hall.moderation.ban_name("anna", "spam")
    world.wait(0)
    if restart:
        world.crash_and_restart()
    assert world.resume(anna).heard[-1] == "serv bye banned spam"
    world.hall.moderation.unban("Anna")
    assert world.resume(anna).last(r"serv why (\w+) .*") == "unknownToken"


def test_a_ban_ends_by_the_wall_clock(world):
    world.step_wall_clock(1_000_000)
    assert world.hall.moderation.ban_name("Anna", seconds=60).until == 1_000_060
    world.step_wall_clock(60)
    assert world.player("Anna").token
