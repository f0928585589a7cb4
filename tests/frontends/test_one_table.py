"""A terminal over TCP, a real Chromium and a real OpenSSH client finish a deal together."""

import pytest

from harness.company import deals_of, say_in_console
from harness.forked import ForkedDaemon
from harness.openssh import SshDaemon, need_openssh
from harness.terminal import Terminal
from tests.frontends.browser.chromium import launching
from tests.frontends.browser.visitor import Visitor

NAMES = ("Tereza", "Standa", "Wanda")
MOST_LOOKS = 3000


class EveryDoor(SshDaemon, ForkedDaemon):
    pass


@pytest.fixture
def seats(tmp_path):
    """The daemon, its two terminals, and a browser."""
    need_openssh()
    with (
        launching() as launch,
        EveryDoor(tmp_path / "daemon") as daemon,
        Terminal(tmp_path, "connect", f"127.0.0.1:{daemon.port}", "--name", NAMES[0]) as tereza,
        daemon.terminal(NAMES[1]) as standa,
    ):
        yield daemon, tereza, standa, launch()


def test_three_front_ends_finish_a_deal_at_one_table(seats):
    daemon, tereza, standa, browser = seats
    tereza.see("New table")
    say_in_console(tereza, "lobby create voleny play=always")
    standa.see("Volený", NAMES[0])
    standa.press("enter")
    wanda = Visitor(browser, f"{daemon.url}#join=1").enter(NAMES[2])
    observer = daemon.player("Observer")

    for _ in range(MOST_LOOKS):
        for terminal in tereza, standa:
            terminal.pump()
        is_wandas_turn = wanda.page.locator(".legal, .answer:enabled").count()
        if deals_of(observer, NAMES[2]):
            break
        if is_wandas_turn:
            wanda.move()
        for terminal in tereza, standa:
            if "Your turn" in terminal.rows[0]:
                terminal.press("enter")

    (listed,) = (line for line in observer.heard if line.startswith("history deal "))
    payments = {name: int(sum_) for name, sum_ in (word.split(":") for word in listed.split()[6:])}
    assert tuple(payments) == NAMES
    signed = {name: f"{sum_:+}" if sum_ else "0" for name, sum_ in payments.items()}
    for terminal in tereza, standa:
        terminal.see(f"Paid: {NAMES[0]} {signed[NAMES[0]]}")
    wanda.page.locator(".bill").wait_for()
    rows = {row.replace("−", "-") for row in wanda.texts(".payments tr")}
    assert rows == {name + amount for name, amount in signed.items()}
    assert wanda.errors == []
