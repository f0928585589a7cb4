"""A name is not a person: history, private deals and mutes belong to the player."""

import pytest
from twisted.internet.defer import Deferred

from harness.world import DEAL, play_deal, play_until
from marias.hall.login.passwords import hashed
from marias.hall.players.sessions import ABSENCE_SECONDS
from marias.hall.storage import AccountSaved, saved
from marias.store import writes

PHONE, LAPTOP = "a" * 32, "b" * 64
KEY, OTHER_KEY = (f"SHA256:{letter * 43}" for letter in "AB")
PASSWORD = "long-enough"
REGISTER = f"account register {PASSWORD}"


def arrive(world, line, device=None):
    client = world.connect()
    client.name = line.split()[2]
    client.say("serv hello 2", *([f"serv device {device}"] if device else []), line)
    return client


def guest(world, name, device=None):
    return arrive(world, f"serv newClient {name}", device)


def member(world, name, device=None):
    return arrive(world, f"serv login {name} {PASSWORD}", device)


def play_privately(player):
    player.say("lobby create voleny private=yes", "lobby bot", "lobby bot")
    play_deal([player])
    player.say("lobby leave")
    return player.last(r"table paid (\S+) .*")


def deals(reader, name=""):
    *rows, end = reader.say(f"history deals {name}")
    assert end == "history end deals"
    return [row.split()[2] for row in rows]


def assert_owns(player, deal):
    assert deals(player) == [deal]
    assert player.say(f"history show {deal}")[-1] == "history end show"
    assert player.say("history stats")[0].startswith("history stat voleny")


def assert_has_nothing(player, deal):
    assert deals(player) == []
    assert player.say("history stats") == ["history end stats"]
    assert player.refusal(f"history show {deal}") == "notYours"
    assert player.refusal(f"coach review {deal}") == "notYours"


def by_key(world, name, key):
    tokens = []
    coming = world.hall.login.token_for_key(name, key, "127.0.0.1")
    Deferred.fromCoroutine(coming).addBoth(tokens.append)
    world.wait(0)
    return tokens[0] and arrive(world, f"serv resume {tokens[0]}")


ENDINGS = {
    "closed": lambda world, player: player.drop(),
    "quit": lambda world, player: player.say("serv quit"),
    "expired": lambda world, player: (player.drop(), world.wait(ABSENCE_SECONDS)),
    "restarted": lambda world, player: world.crash_and_restart(),
}
each_ending = pytest.mark.parametrize("end", ENDINGS.values(), ids=ENDINGS)


def test_a_private_tables_deal_is_listed_only_to_its_players(world):
    anna, jiri, _ = players = world.table("voleny private=yes")
    play_deal(players)
    shared = anna.last(r"table paid (\S+) .*")
    anna.say("lobby leave")
    alone = play_privately(anna)
    assert deals(anna) == [alone, shared]
    assert deals(jiri, "Anna") == [shared]
    assert deals(world.player("Nosy"), "Anna") == []


@pytest.mark.parametrize(("private", "listed"), [("no", 1), ("yes", 0)])
def test_a_prepared_deal_is_listed_as_its_table_is_and_opens_only_to_its_players(
    new_world, private, listed
):
    world = new_world(deals=[DEAL])
    players = world.table(f"voleny private={private}")
    play_deal(players)
    nosy, deal = world.player("Nosy"), players[0].last(r"table paid (\S+) .*")
    assert len(deals(nosy, "Anna")) == listed
    assert nosy.refusal(f"history show {deal}") == "notYours"


def test_whoever_has_a_name_that_a_bot_had_gets_nothing(world):
    deal = play_privately(world.player("Anna"))
    world.database.execute("DELETE FROM settings WHERE name = 'issued'")
    world.crash_and_restart()
    assert_has_nothing(world.player("robot-1"), deal)


@each_ending
@pytest.mark.parametrize(("first", "second"), [(None, None), (PHONE, None), (PHONE, LAPTOP)])
def test_the_next_to_have_a_guests_name_inherits_nothing(world, end, first, second):
    anna = guest(world, "Anna", first)
    deal = play_privately(anna)
    anna.say("chat mute Karel")
    end(world, anna)
    stranger = guest(world, "Anna", second)
    assert stranger.last("chat muted.*") is None
    assert_has_nothing(stranger, deal)
    stranger.say(REGISTER)
    assert_has_nothing(stranger, deal)


def test_the_next_to_have_a_name_gets_no_review_of_its_public_deals(world):
    anna, *_ = players = world.table()
    play_deal(players)
    deal = anna.last(r"table paid (\S+) .*")
    anna.say("serv quit")
    assert deals(players[1], "ANNA") == [deal]
    assert world.player("Anna").refusal(f"coach review {deal}") == "notYours"
    assert deals(players[1], "Anna") == []


@each_ending
def test_a_guest_keeps_history_and_mutes_on_their_own_device(world, end):
    anna = guest(world, "Anna", PHONE)
    deal = play_privately(anna)
    anna.say("chat mute Karel")
    end(world, anna)
    guest(world, "Anna", LAPTOP).drop()
    again = guest(world, "anna", PHONE.upper())
    assert again.last("chat muted .*") == "chat muted Karel"
    assert_owns(again, deal)
    assert_has_nothing(guest(world, "Brother", PHONE), deal)


def test_only_guests_without_a_deal_are_forgotten_as_newer_ones_come(world, monkeypatch):
    monkeypatch.setattr(writes, "GUEST_KEYS_KEPT", 2)
    anna = guest(world, "Anna", PHONE)
    deal = play_privately(anna)
    anna.say("serv quit")
    for number in range(9):
        guest(world, f"passer{number}", PHONE).say("chat mute Karel", "serv quit")
    counts = "SELECT (SELECT count(*) FROM guest_keys), (SELECT count(*) FROM mutes)"
    assert world.database.execute(counts).fetchone() == (3, 2)
    assert_owns(guest(world, "Anna", PHONE), deal)


def test_ones_own_deals_spell_ones_name_as_it_is_now(world):
    anna = guest(world, "Anna", PHONE)
    play_privately(anna)
    anna.say("serv quit")
    assert (
        f"ANNA:{anna.scores['Anna']}" in guest(world, "ANNA", PHONE).say("history deals")[0].split()
    )


def test_a_guest_without_a_device_keeps_history_with_the_token_and_can_add_one(world):
    anna = world.player("Anna")
    deal = play_privately(anna)
    world.crash_and_restart()
    again = arrive(world, f"serv resume {anna.token}", PHONE)
    assert_owns(again, deal)
    again.say("serv quit")
    assert_owns(guest(world, "Anna", PHONE), deal)


def test_a_guest_who_lost_the_token_gets_the_seat_back_on_that_device_alone(world):
    anna = guest(world, "Anna", PHONE)
    anna.say("lobby create voleny")
    assert guest(world, "Anna", PHONE).last(r"serv why (\w+) .*") == "nameTaken"
    anna.drop()
    assert guest(world, "Anna", LAPTOP).last(r"serv why (\w+) .*") == "nameTaken"
    assert guest(world, "Anna", PHONE).table == anna.table


def test_registering_keeps_the_history_and_takes_it_from_the_device(world):
    anna = guest(world, "Anna", PHONE)
    deal = play_privately(anna)
    anna.say(REGISTER, "serv quit")
    world.crash_and_restart()
    assert guest(world, "Anna", PHONE).last(r"serv why (\w+) .*") == "nameRegistered"
    anna = member(world, "anna", LAPTOP)
    assert_owns(anna, deal)
    anna.say(f"account delete {PASSWORD}")
    as_a_guest = play_privately(anna)
    anna.say("serv quit")
    on_the_phone = guest(world, "Anna", PHONE)
    assert_has_nothing(on_the_phone, as_a_guest)
    on_the_phone.drop()
    assert_owns(guest(world, "Anna", LAPTOP), as_a_guest)


def test_deleting_an_account_erases_what_is_its_own_and_nothing_of_the_others(world):
    anna, jiri, _ = players = world.table("voleny private=yes")
    for player in players:
        player.say(REGISTER)
    play_deal(players)
    deal = anna.last(r"table paid (\S+) .*")
    anna.say("chat mute Karel", f"account delete {PASSWORD}")
    world.crash_and_restart()
    anna, jiri = world.resume(anna), world.resume(jiri)
    assert_has_nothing(anna, deal)
    assert anna.say("chat muted") == ["chat muted"]
    assert_owns(jiri, deal)


def test_an_account_deleted_in_a_rated_deal_is_not_rated_but_the_others_are(world):
    anna, *_ = players = world.table()
    for player in players:
        player.say(REGISTER)
    play_until(players, "ginf server newGame")
    anna.say(f"account delete {PASSWORD}")
    play_deal(players)
    assert {row.split()[3] for row in anna.say("history top voleny")[:-1]} == {"Jiří", "Karel"}


@each_ending
def test_over_ssh_a_guest_is_known_by_the_key(world, end):
    anna = world.player("Anna")
    world.hall.login.keep_for_key(anna.token, KEY)
    deal = play_privately(anna)
    end(world, anna)
    assert by_key(world, "Anna", OTHER_KEY) is None
    stranger = world.player("Anna")
    assert by_key(world, "Anna", KEY) is None
    stranger.drop()
    assert_owns(by_key(world, "Anna", KEY), deal)


def test_where_names_are_trusted_the_name_is_enough(world):
    world.hall.login.trusts_names = True
    anna = world.player("Anna")
    deal = play_privately(anna)
    anna.say("serv quit")
    assert_owns(world.player("anna"), deal)


@pytest.mark.parametrize("key", ["short", "a" * 31, "a" * 65, "g" * 32])
def test_a_weak_or_odd_device_key_is_refused(world, key):
    client = world.connect()
    client.say("serv hello 2")
    assert client.refusal(f"serv device {key}") == "badDevice"


@each_ending
def test_a_members_mutes_outlive_the_session_and_are_told(world, end):
    anna = world.player("Anna")
    anna.say(REGISTER, "chat mute Karel", "chat mute Eva", "chat unmute EVA")
    end(world, anna)
    anna = member(world, "Anna")
    assert anna.last("chat muted .*") == "chat muted Karel"
    assert anna.say("chat muted") == ["chat muted Karel"]
    world.player("karel").say("chat lobby hello", "chat to Anna hello")
    assert anna.news() == []


@pytest.mark.parametrize("ending", ["restarted", "expired"])
def test_a_resume_tells_the_mutes(world, ending):
    anna = world.player("Anna")
    anna.say(REGISTER, "chat mute Karel")
    ENDINGS[ending](world, anna)
    assert world.resume(anna).heard[-2:] == ["chat muted Karel", "serv resumed"]


def test_a_full_list_of_mutes_refuses_only_a_new_name(world):
    anna = world.player("Anna")
    anna.say(*(f"chat mute p{number}" for number in range(100)))
    assert anna.refusal("chat mute Karel") == "tooManyMuted"
    assert anna.say("chat mute p7")[0].startswith("chat muted p0 ")


CYRILLIC_A, CYRILLIC_E, CYRILLIC_O, CYRILLIC_I, CYRILLIC_K = "\u0410\u0435\u043e\u0456\u043a"
GREEK_B, GREEK_O = "\u0392\u03bf"


@pytest.mark.parametrize("registered", [True, False])
@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Anna", f"{CYRILLIC_A}nna"),
        ("Anna", f"{CYRILLIC_A}NNA"),
        ("bob", f"{GREEK_B}ob"),
        ("BOB", f"b{GREEK_O}b"),
        ("Jiří", f"J{CYRILLIC_I}ří"),
        ("Marek", f"Mare{CYRILLIC_K}"),
        ("Pavel", "PaveI"),
        (f"{CYRILLIC_A}nna", "Anna"),
    ],
)
def test_nobody_gets_the_twin_of_a_name_that_is_registered_or_in_use(world, name, twin, registered):
    owner = world.player(name)
    if registered:
        owner.say(REGISTER, "serv quit")
        world.crash_and_restart()
    assert guest(world, twin).last(r"serv why (\w+) .*") == "nameLookalike"
    assert world.classic(twin).heard[-1] == "serv changeName"
    if registered:
        member(world, name).say(f"account delete {PASSWORD}", "serv quit")
    else:
        owner.drop()
    assert world.player(twin).token


@pytest.mark.parametrize("name", [f"s{CYRILLIC_E}rver", f"r{CYRILLIC_O}bot-10", "robot-l"])
def test_nobody_passes_for_the_server_or_a_bot(world, name):
    assert guest(world, name).last(r"serv why (\w+) .*") == "reservedName"


def test_names_that_a_reader_tells_apart_are_all_given_out(world):
    names = ["Jiří", "Jiri", "Šárka", "Sárka", "Eli", "Ell", "Анна", "Anna", "Ελένη", "花子"]
    assert all(world.player(name).token for name in names)


def test_a_guest_cannot_register_the_twin_of_a_name_registered_since(world):
    twin = world.player(f"{CYRILLIC_A}nna")
    twin.drop()
    world.player("Anna").say(REGISTER)
    assert world.resume(twin).refusal(REGISTER) == "nameLookalike"


def test_accounts_that_look_alike_already_still_log_in(world):
    names = ["Anna", f"{CYRILLIC_A}nna", f"s{CYRILLIC_E}rver"]
    saved(world.store, *(AccountSaved(name, name, hashed(PASSWORD), None) for name in names))
    world.wait(0)
    world.crash_and_restart()
    assert [member(world, name).last("serv newClient (.*)") for name in names] == names
