"""The client in terminals of any size, behind wrappers, and with emoji."""

import pytest
import urwid
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.daemon import BIN
from harness.terminal import Terminal
from marias.client.look.cells import fitted, simplified, width

EMOJI = "👍🏽👨\u200d👩\u200d👧❤\ufe0f\ufe0e⌚1\u20e3🇨🇿e\u0301語 "


class Shell(Terminal):
    program = "bash"


class Reporting(Terminal):
    """It shows 80×24, and tells the program another size."""

    def __init__(self, home, reported):
        self._reported = reported
        super().__init__(home)

    def _set_size(self, *size):
        super()._set_size(*(self._reported or size))
        self._reported = None


def test_behind_a_wrapper_it_is_suspended_and_comes_back_and_quits_cleanly(tmp_path):
    with Shell(tmp_path, "--norc", env={"PS1": "ready> "}) as shell:
        shell.press(f"sh -c '{BIN}/marias; echo status $?'", "enter")
        for _ in range(2):
            shell.see("Play against bots")
            shell.feed(b"\x1b[2J")
            shell.press("\x1a")
            shell.see("Stopped", "ready> ")
            assert shell.output.rfind(b"?1049l") > shell.output.rfind(b"?1049h")
            shell.press("fg", "enter")
        shell.see("Play against bots")
        shell.press("?")
        shell.see("Everywhere")
        shell.press("ctrl c")
        shell.see("status 0")
        shell.press("exit", "enter")
        shell.exit_status()


@pytest.mark.parametrize(
    ("size", "shown"), [((0, 0), b"against bots"), ((1, 1), b"?1049h"), ((65535, 65535), b"bots")]
)
def test_any_reported_size_will_do(tmp_path, size, shown):
    with Reporting(tmp_path, size) as terminal:
        terminal.until(lambda: shown in terminal.output)
        terminal.resize(80, 24)
        terminal.see("Play against bots")
        terminal.press("q")
        assert terminal.exit_status() == 0


def test_a_composed_emoji_is_sent_whole_and_drawn_as_its_first_part(enter, club, names):
    ana, bob = enter(names[0]), club.player(names[1])
    ana.press("t", f"/msg {names[1]} a👍🏽b👨\u200d👩\u200d👧c", "enter")
    assert bob.until("chat from .*").endswith("a👍🏽b👨\u200d👩\u200d👧c")
    ana.see(f"[to {names[1]}] a👍b👨c")
    assert "🏽".encode() not in ana.output


@settings(derandomize=True, deadline=None)
@given(st.text(EMOJI, max_size=8).map("x".__add__))
def test_widths_are_those_of_urwid_and_simplifying_keeps_them(text):
    assert width(text) == urwid.calc_width(text, 0, len(text)) == width(simplified(text))
    assert width(fitted(text, 5)) == 5
