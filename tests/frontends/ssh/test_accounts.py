"""Registered names over SSH."""

import pytest

from harness.company import say_in_console
from harness.openssh import fingerprint

PASSWORD = "four-aces"


def register(club, name, *keys):
    member = club.player(name)
    ties = [f"account tie {fingerprint(key)} {PASSWORD}" for key in keys]
    member.say(f"account register {PASSWORD}", *ties, "serv quit")
    member.until("serv bye quit")


def test_a_member_comes_by_password_ties_the_key_comes_by_that_and_unties_it(ssh, club, key):
    register(club, "Anna")
    mine = key()
    anna = ssh("anna", keys=[mine])
    anna.see("name is registered")
    anna.press("wrong-one", "enter")
    anna.see("Wrong name or password")
    anna.press(PASSWORD, "enter")
    anna.see("as Anna.")
    anna.menu("Player", "SSH keys…")
    anna.see("No key is tied")
    anna.click("Tie this key…")
    anna.see(fingerprint(mine))
    anna.press(PASSWORD, "enter")
    anna.see(fingerprint(mine) + "  this key")

    again = ssh("anna", keys=[key("other"), mine])
    again.see("as Anna.")
    anna.see("from somewhere else")
    again.menu("Player", "SSH keys…")
    again.see("  this key")
    again.click("[ Untie ]")
    again.see("No key is tied")
    ssh("anna", keys=[mine]).see("name is registered")


@pytest.mark.parametrize(
    ("kind", "bits", "outcome"),
    [("ecdsa", 256, "Connected"), ("rsa", 2048, "Connected"), ("rsa", 1024, "name is registered")],
)
def test_other_kinds_of_key_log_in_unless_they_are_weak(ssh, club, key, kind, bits, outcome):
    mine = key(kind=kind, bits=bits)
    register(club, f"{kind}{bits}", mine)
    ssh(f"{kind}{bits}", keys=[mine]).see(outcome)


def test_a_password_given_to_ssh_itself_is_under_the_halls_throttle(ssh, club):
    def log_in():
        member = ssh("Karel", "-oPreferredAuthentications=password")
        member.see("password:")
        member.press(PASSWORD, "enter")
        return member

    register(club, "Karel")
    log_in().see("as Karel.")
    guesser = club.connect()
    guesser.say("serv hello 2", *["serv login Karel guess"] * 6)
    while "tooManyTries" not in guesser.read():
        pass
    log_in().see("Too many tries")


def test_a_guest_who_has_left_is_known_again_by_the_key(ssh, key):
    def visit(with_key, line, reply):
        guest = ssh("Returner", keys=[with_key])
        guest.see("as Returner.")
        say_in_console(guest, line)
        guest.see(reply)
        guest.press("ctrl c")
        assert guest.exit_status() == 0

    mine = key()
    visit(mine, "chat mute Pest", "Pest")
    visit(key("other"), "chat mute Bore", "Bore")
    visit(mine, "chat mute Third", "Pest")
