"""What goes wrong in terminal clients, tried on the real program on a pseudo-terminal."""

import contextlib
import json
import re
import signal
import time

import pytest

from harness.company import say_in_console
from harness.prepared import TO_THE_COLOUR, TO_THE_FLEKS, TO_THE_LEAD, Company, prepared_daemon
from harness.terminal import Terminal
from marias.client.terminal.table.pacing import LINGER

SUITS = "♥♠●♣"


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with prepared_daemon(tmp_path_factory.mktemp("prepared")) as daemon:
        yield daemon


@contextlib.contextmanager
def connected(daemon, home, name, **options):
    with Terminal(home, "connect", f"127.0.0.1:{daemon.port}", "--name", name, **options) as client:
        client.see(f"as {name}.")
        yield client


@pytest.fixture(scope="module")
def program(daemon, tmp_path_factory):
    with connected(daemon, tmp_path_factory.mktemp("home"), "Ana") as client:
        yield client


@pytest.fixture
def ana(program):
    """The one program, which every test leaves in the lobby."""
    yield program
    say_in_console(program, "lobby leave")
    program.see("Who is here")


@pytest.fixture
def company(daemon, ana, names):
    return Company(daemon, ana, names[1], "Ana", names[2])


def lead_the_ace(company):
    company.deal()
    company.play(*TO_THE_LEAD, (0, "put zelene:eso"))
    company.terminal.see("play a card")


def answer_until_heard(client, key, listener, pattern):
    """A slow machine may draw a question later than the test believes, so it presses again."""

    def press():
        client.answer(key)
        return [line for line in heard_so_far(client, listener) if re.fullmatch(pattern, line)]

    return client.until(press, pattern)[0]


def heard_so_far(client, listener):
    """All that the listener hears until the client has dealt with the keys pressed so far."""
    client.press("t", "mark", "enter")
    listener.until(r"chat table \S+ mark")
    client.see("To the table:")
    client.press("esc")
    client.miss("To the table:")
    return listener.heard


def test_accents_and_wide_characters_leave_the_borders_in_place(daemon, ana):
    company = Company(daemon, ana, "Z\u030cofie", "Ana", "名前のとても長い名前")
    lead_the_ace(company)
    ana.see("名", "Žofie")
    # The cards' top edges share a row with both names.
    corners = sorted(columns_of(ana, 2, "╭") + columns_of(ana, 2, "╮"))
    assert len(corners) == 4
    assert corners == columns_of(ana, 3, "│")

    company.first.say("chat table " + "e\u0301名z\u030c" * 40 + " end")
    ana.see("end")
    ana.press("page up")
    ana.see("┌ Chat")
    top = next(y for y, row in enumerate(ana.rows) if "┌ Chat" in row)
    assert {tuple(columns_of(ana, y, "│")) for y in range(top + 1, 22)} == {(0, 79)}
    ana.press("esc")
    ana.miss("┌ Chat")


def columns_of(client, y, char):
    return [x for x in range(client.screen.columns) if client.screen.buffer[y][x].data == char]


@pytest.mark.parametrize(
    ("env", "skin"),
    [({"NO_COLOR": "1"}, ""), ({"TERM": "linux"}, ""), ({}, "light")],
    ids=["no colour", "Linux console", "light background"],
)
def test_suits_differ_by_their_signs_whatever_the_colours(daemon, tmp_path, names, env, skin):
    (tmp_path / "marias").mkdir()
    (tmp_path / "marias" / "settings.json").write_text(json.dumps({"skin": skin}))
    env = {**env, "XDG_CONFIG_HOME": str(tmp_path)}
    with connected(daemon, tmp_path, names[0], env=env) as client:
        company = Company(daemon, client, names[1], names[0], names[2])
        company.deal()
        company.play(*TO_THE_COLOUR)
        client.see("is the colour good?", *(f"9{suit}" for suit in SUITS))
        cells = [cell for row in client.screen.buffer.values() for cell in row.values()]
    signs = [cell for cell in cells if cell.data and cell.data in SUITS]
    assert all(cell.fg != cell.bg or cell.fg == "default" for cell in signs)
    assert ({cell.fg for cell in signs} == {"default"}) == ("NO_COLOR" in env)
    assert (b"38;5;" in client.output) == (skin == "light")


def test_a_finished_trick_stays_although_the_next_card_follows_at_once(ana, company):
    lead_the_ace(company)
    company.play((1, "put zelene:9"))
    ana.miss("play a card")
    began, written = time.monotonic(), len(ana.output)
    company.play((2, "put zelene:spodek"), (0, "put cervene:kral"))
    ana.see("play a card", "K♥")
    assert time.monotonic() - began >= LINGER > 1
    assert "★ takes the trick".encode() in ana.output[written:]


def test_a_quick_second_enter_does_not_answer_the_flek(ana, company):
    company.deal()
    company.play(*TO_THE_COLOUR)
    ana.see("is the colour good?")
    answer_until_heard(ana, "enter", company.first, "ginf Ana barva dobra")
    # However slow the machine, the stopped program finds the question and the key together.
    ana.process.send_signal(signal.SIGSTOP)
    try:
        company.play(*TO_THE_FLEKS)
        company.first.until("table turn Ana vys")
        company.first.say("serv ping")
        company.first.until("serv pong")
        ana.press("enter")
    finally:
        ana.process.send_signal(signal.SIGCONT)
    ana.see("Do you double?")
    assert "ginf Ana vys no" not in heard_so_far(ana, company.first)
    answer_until_heard(ana, "enter", company.first, "ginf Ana vys no")


def test_a_deal_that_begins_does_not_interrupt_a_private_message(ana, company):
    bob = company.first
    ana.see("Ready to play?")
    answer_until_heard(ana, "enter", bob, "table ready Ana")
    ana.click(bob.name, 0)
    ana.press("first half,")
    ana.see(f"To {bob.name} only: first half,")
    bob.say("game start")
    ana.see("Cut the pack")
    ana.press(" 2nd half", "enter")
    assert bob.until("chat .*") == "chat from Ana first half, 2nd half"
    ana.press("esc")
    ana.miss(" only:")


def test_new_lines_leave_a_reader_of_older_ones_where_they_are(ana, company):
    company.first.say(*(f"chat table line {number}." for number in range(40)))
    ana.see("line 39.")
    ana.press("page up", "page up")
    ana.miss("line 39.")
    ana.pump()
    top = [row for row in ana.rows if "line " in row][:5]
    company.first.say("chat table newer", "chat table newest")
    ana.see("2 new lines")
    assert [row for row in ana.rows if "line " in row][:5] == top
    ana.press("esc")
    ana.see("newest")


def test_the_digit_keys_of_a_czech_keyboard_need_no_shift(ana, company):
    lead_the_ace(company)
    assert answer_until_heard(ana, "ě", company.first, "ginf Ana put .*").endswith("zelene:9")
