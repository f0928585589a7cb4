import pytest
from twisted.internet.defer import Deferred

from harness.world import play_deal

PASSWORD = "čtyři%20esa"
KEYS = [f"SHA256:{letter * 43}" for letter in "abcdefghij+"]


@pytest.fixture
def anna(world):
    anna = world.player("Anna")
    assert anna.say(f"account register {PASSWORD}") == ["account registered"]
    return anna


def log_in(world, password=PASSWORD, name="anna", address="127.0.0.1"):
    """The code of the refusal, or the name."""
    client = world.connect(address)
    client.say("serv hello 2", f"serv login {name} {password}")
    return client.last(r"serv why (\w+) .*") or client.last("serv newClient (.*)")


def test_a_registered_name_needs_its_password_even_after_a_restart(world, anna):
    anna.say("serv quit")
    world.crash_and_restart()
    assert world.player("ANNA").heard[-1] == world.classic("anna").heard[-1] == "serv changeName"
    assert log_in(world, "wrong-one") == log_in(world, name="Nobody") == "wrongPassword"
    assert log_in(world, "c\u030ctyr\u030ci%20esa") == "Anna"


def test_neither_password_nor_token_is_stored(world, anna):
    stored = "\n".join(world.database.iterdump())
    assert "$argon2id$" in stored
    assert anna.token not in stored
    assert "čtyři" not in stored


def test_logging_in_takes_the_seat_back_and_voids_the_old_token(world, anna):
    anna.say("lobby create voleny")
    again = world.connect()
    assert "lobby joined 1 voleny" in again.say("serv hello 2", f"serv login Anna {PASSWORD}")
    assert anna.gone
    assert world.resume(anna).last("serv resumed") is None


def test_guessing_is_throttled_without_locking_the_owner_out(world, anna):
    tries = [log_in(world, "guess", address="192.0.2.9") for _ in range(6)]
    assert tries == ["wrongPassword"] * 5 + ["tooManyTries"]
    assert log_in(world, address="192.0.2.9") == "tooManyTries"
    assert log_in(world, address="192.0.2.1") == "Anna"
    world.wait(60)
    assert log_in(world, address="192.0.2.9") == "Anna"


def test_a_registered_token_outlives_its_session_but_a_guests_does_not(world, anna):
    guest = world.player("Guest")
    anna.drop()
    guest.drop()
    world.wait(24 * 3600)
    assert world.resume(anna).heard[-2:] == ["account registered", "serv resumed"]
    assert world.resume(guest).last("serv resumed") is None


def test_changing_a_password_needs_the_old_one(world, anna):
    assert anna.refusal("account password wrong-one new-password") == "wrongPassword"
    assert anna.refusal(f"account password {PASSWORD} short") == "badPassword"
    assert anna.say(f"account password {PASSWORD} new-password") == ["account changed"]
    assert (log_in(world), log_in(world, "new-password")) == ("wrongPassword", "Anna")


def test_a_reset_locks_out_whoever_had_the_old_password_or_token(world, anna):
    passwords = []
    Deferred.fromCoroutine(world.hall.reset_password("anna")).addCallback(passwords.append)
    world.wait(0)
    assert anna.gone
    assert world.resume(anna).last("serv resumed") is None
    assert (log_in(world), log_in(world, *passwords)) == ("wrongPassword", "Anna")


def test_deleting_an_account_frees_the_name_and_erases_its_history(world, anna):
    anna.say("lobby create voleny", "lobby bot", "lobby bot")
    play_deal([anna])
    assert anna.say(f"account delete {PASSWORD}") == ["account deleted"]
    assert anna.say("history deals", "history stats") == ["history end deals", "history end stats"]
    anna.say("serv quit")
    assert world.player("Anna").token is not None


def test_a_bots_name_cannot_be_registered(world):
    assert world.player("robot-7").refusal("account register long-enough") == "reservedName"


def outcome(world, coroutine):
    outcomes = []
    Deferred.fromCoroutine(coroutine).addBoth(outcomes.append)
    world.wait(0)
    return outcomes[0]


def come_by_key(world, name, key):
    """A client that has resumed with the key's token, or None."""
    if (token := outcome(world, world.hall.login.token_for_key(name, key, ""))) is None:
        return None
    client = world.connect()
    assert client.say("serv hello 2", f"serv resume {token}")[-1] == "serv resumed"
    return client


def test_keys_are_tied_with_the_password_listed_and_untied(world, anna):
    assert anna.say("account keys") == ["account keys"]
    assert anna.refusal(f"account tie {KEYS[0]} wrong-one") == "wrongPassword"
    assert anna.refusal(f"account tie ssh-ed25519 {PASSWORD}") == "badKey"
    assert world.player("Guest").refusal(f"account tie {KEYS[0]} {PASSWORD}") == "notRegistered"
    for key in (*KEYS[:10], KEYS[0]):
        listed = anna.say(f"account tie {key} {PASSWORD}")
    assert listed == [" ".join(["account keys", *KEYS[:10]])]
    assert anna.refusal(f"account tie {KEYS[10]} {PASSWORD}") == "tooManyKeys"
    assert anna.say(f"account untie {KEYS[0]}") == [" ".join(["account keys", *KEYS[1:10]])]
    assert anna.refusal(f"account untie {KEYS[0]}") == "noSuchKey"
    assert come_by_key(world, "Anna", KEYS[0]) is None


def test_a_tied_key_logs_in_to_its_own_account_alone(world, anna):
    world.player("Karel").say(f"account register {PASSWORD}")
    anna.say(f"account tie {KEYS[0]} {PASSWORD}", "serv quit")
    world.crash_and_restart()
    assert come_by_key(world, "Karel", KEYS[0]) is None
    assert "serv newClient Anna" in come_by_key(world, "ANNA", KEYS[0]).heard


def test_keys_go_with_a_reset_and_with_the_account(world, anna):
    anna.say(f"account tie {KEYS[0]} {PASSWORD}")
    anna.say(f"account delete {PASSWORD}", f"account register {PASSWORD}")
    assert anna.say(f"account tie {KEYS[1]} {PASSWORD}") == [f"account keys {KEYS[1]}"]
    outcome(world, world.hall.reset_password("anna"))
    assert come_by_key(world, "Anna", KEYS[1]) is None


def test_a_guests_key_brings_the_seat_back_even_after_a_restart(world):
    guest = world.player("Guest")
    world.hall.login.keep_for_key(guest.token, KEYS[0])
    guest.say("lobby create voleny")
    world.crash_and_restart()
    assert come_by_key(world, "guest", KEYS[1]) is None
    for _ in range(2):
        assert come_by_key(world, "guest", KEYS[0]).table == "1"


@pytest.mark.parametrize(
    "lines",
    [
        ["serv quit"],
        [f"account register {PASSWORD}"],
        [f"account register {PASSWORD}", f"account delete {PASSWORD}"],
    ],
)
def test_a_guests_key_opens_neither_an_account_nor_a_later_guests_session(world, lines):
    guest = world.player("Guest")
    world.hall.login.keep_for_key(guest.token, KEYS[0])
    guest.say(*lines)
    world.player("Guest")
    assert come_by_key(world, "Guest", KEYS[0]) is None
