"""One tournament, played at once from a terminal, a browser and SSH."""

import re
import time

import pytest

from harness.daemon import PATIENCE
from harness.forked import ForkedDaemon
from harness.openssh import SshDaemon, need_openssh
from harness.terminal import Terminal
from tests.frontends.browser.test_tournaments import announce, totals
from tests.frontends.browser.visitor import NEXT_TAP

TERMS = "17und4 seats=3 match.deals=1 event.name=Mixed event.rounds=2 event.break=3600"


class ForkedSshDaemon(SshDaemon, ForkedDaemon):
    pass


@pytest.fixture
def server(serve):
    need_openssh()
    return serve(kind=ForkedSshDaemon)


def play_round(terminals, visitor, ending):
    """Each gives the first answer to whatever is asked, until the terminals show the ending."""
    deadline = time.monotonic() + PATIENCE
    while not all(ending in terminal.text for terminal in terminals):
        assert time.monotonic() < deadline, "\n".join(terminal.text for terminal in terminals)
        for terminal in terminals:
            terminal.pump()
            if "Your turn" in terminal.rows[0]:
                terminal.press("enter")
        if (tap := visitor.page.evaluate(NEXT_TAP, 0)) and not tap["over"]:
            visitor.page.mouse.click(*tap["at"])


def totals_on(terminal):
    return dict(re.findall(r"\d\. (Tom|Sára|Bety) +([-+]?\d+)", terminal.text))


def test_a_terminal_a_browser_and_ssh_play_it_and_see_the_same_standings(server, visit, tmp_path):
    organiser, key = announce(server, TERMS)
    with (
        Terminal(tmp_path, "connect", f"127.0.0.1:{server.port}", "--name", "Tom") as tom,
        server.terminal("Sára") as sara,
    ):
        bety = visit("Bety", url=f"{server.url}#tournament={key}")
        bety.press("Enter the tournament")
        bety.sees("You have entered.")
        terminals = tom, sara
        for terminal in terminals:
            terminal.see("Mixed", "Enter Show")
            terminal.press("enter", "j")
            terminal.see("You have entered.")

        # The page then keeps the last bill until it is told to go on.
        bety.page.evaluate("void (setTimeout = () => 0)")
        for number, ending in (1, "Round 1 is over."), (2, "Mixed is over."):
            if number > 1:
                # The terminals add chance of their own to each shuffle, and all might end at 0.
                organiser.say(f"tournament correct {key} 1 Tom:900 Sára:-500 Bety:-400 miscounted")
            organiser.say(f"tournament start {key}")
            if number > 1:
                bety.press("To your next table")
            bety.sees(f"Round {number} of 2", within="h1")
            for terminal in terminals:
                terminal.see(f"Round {number} of 2", "Standings (v)")
            play_round(terminals, bety, ending)

        organiser.say(f"tournament standings {key}")
        organiser.until("tournament end standings")
        rows = [line.split() for line in organiser.heard[-4:-1]]
        expected = {row[4]: f"{int(row[5]):+}".replace("+0", "0") for row in rows}
        assert expected.keys() == {"Tom", "Sára", "Bety"}
        assert set(expected.values()) != {"0"}
        for terminal in terminals:
            terminal.press("v")
            terminal.until(lambda shown=terminal: totals_on(shown) == expected, expected)
        assert "Save as CSV" in tom.text
        assert "Save as CSV" not in sara.text
        bety.press("Standings")
        bety.sees("Finished")
        assert {name: it.replace("−", "-") for name, it in totals(bety).items()} == expected
