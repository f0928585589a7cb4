"""The interactive manhole, joined in memory to an emulated terminal."""

import sys
from types import SimpleNamespace

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from twisted.internet.defer import Deferred
from twisted.internet.testing import StringTransport

from marias.server.admin.connection import AdminConnection
from marias.server.admin.editor import MAX_LINE
from marias.server.admin.evaluator import Shell
from marias.server.admin.prompt import MAX_CHOICES

UP, DOWN, RIGHT, LEFT, HOME, DELETE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[H", "\x1b[3~"
BACKSPACE, CTRL_C, CTRL_D, CTRL_K, CTRL_U, CTRL_W = "\x7f\x03\x04\x0b\x15\x17"


class Admin:
    def __init__(self, shell=None, **namespace):
        self.screen = pyte.Screen(80, 100)
        self.stream = pyte.ByteStream(self.screen)
        self.transport = StringTransport()
        self.connection = AdminConnection(shell or Shell(namespace), set())
        self.connection.makeConnection(self.transport)
        self.type("{}\n")

    def type(self, keys):
        for byte in keys.encode():
            self.connection.dataReceived(bytes([byte]))

    def resize(self, columns):
        self.type(f"\x1b[8;100;{columns}t")

    @property
    def lines(self):
        """What stands on the screen below the greeting."""
        self.stream.feed(self.transport.value())
        self.transport.clear()
        return "\n".join(line.rstrip() for line in self.screen.display).strip().split("\n")[1:]


def lines_after(keys, **namespace):
    admin = Admin(**namespace)
    admin.type(keys)
    return admin.lines


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("'Jiří'", "'Jiří'"),
        (f"'Jiří{BACKSPACE}{BACKSPACE}ka'", "'Jika'"),
        (f"'Jir\u030c{BACKSPACE}'", "'Ji'"),
        (f"'ží'{LEFT}{LEFT}{LEFT}日{RIGHT}本", "'日ž本í'"),
        (f"x'ž'{HOME}{DELETE}", "'ž'"),
        (f"'ž'junk{LEFT * 4}{CTRL_K}", "'ž'"),
        (f"junk'ž'{LEFT * 3}{CTRL_U}", "'ž'"),
        (f"'a žluť  {CTRL_W}b'", "'a b'"),
        ("'ž'\x1bOD\x1b[2~\x1b[15~\x1bx\x00a", "'ža'"),
        (f"'ab'{LEFT * 2}\t", "'ab'"),
    ],
)
def test_what_is_run_is_what_the_edited_line_shows(keys, line):
    admin = Admin()
    admin.type(keys)
    assert admin.lines == [f">>> {line}"]
    admin.type("\r")
    assert admin.lines == [f">>> {line}", line.strip("'"), ">>>"]


def test_the_cursor_allows_for_wide_letters_and_accents():
    admin = Admin()
    admin.type(f"日本r\u030cx{LEFT}")
    assert admin.lines == [">>> 日本řx"]
    assert admin.screen.cursor.x == len(">>> ") + 5


def test_history_brings_back_whole_letters():
    keys = f"'ž'\r'č'\r{UP}{UP}{DOWN}{BACKSPACE}{BACKSPACE}ř'\r"
    assert lines_after(keys)[-3:] == [">>> 'ř'", "ř", ">>>"]


def test_history_outlasts_the_connection_but_its_secrets_do_not():
    shell = Shell({})
    Admin(shell).type("'první'\rpassword = 'four-aces'\r")
    later = Admin(shell)
    later.type(UP)
    assert later.lines == [">>> 'první'"]


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("play\t", "players("),
        ("len(žl\t", "len(žluťoučký"),
        ("žluťoučký.k\t.upp\t", "žluťoučký.kůň.upper("),
        (f"pl + 1{LEFT * 4}\t", "players( + 1"),
        ("whi\t", "while"),
        ("nothing.a\t", "nothing.a"),
        ("players().a\t", "players().a"),
        ("'play\t", "'play"),
        ("  \t", ""),
    ],
)
def test_tab_completes_names_and_attributes_and_calls_nothing(keys, line):
    called = []
    names = {"players": lambda: called.append(1), "žluťoučký": SimpleNamespace(kůň="")}
    assert lines_after(keys, **names) == [f">>> {line}".rstrip()]
    assert not called


def test_tab_goes_as_far_as_the_choices_agree_and_then_lists_them():
    admin = Admin(unban=len, unmute=len, table_one=1, table_two=2)
    admin.type("tab\t")
    assert admin.lines == [">>> table_"]
    admin.type(f"\t{CTRL_U}\t")
    assert admin.lines == [
        *(">>> table_", "table_one  table_two"),
        *(">>>", "table_one  table_two  unban(     unmute(", ">>>"),
    ]


def test_a_list_of_choices_has_a_limit():
    many = {f"x{number}": 0 for number in range(MAX_CHOICES + 7)}
    assert lines_after("x\t", **many)[-2:] == ["and 7 more", ">>> x"]


def test_tab_indents_a_block():
    assert lines_after("if 1:\r\t5\r\r")[1:4] == ["...     5", "...", ">>>"]


def test_a_long_line_scrolls_under_the_cursor_and_follows_a_resize():
    admin = Admin()
    admin.resize(20)
    admin.type("len('abcdefghijklmnopqrstuvwxyz')")
    assert admin.lines == [">>> nopqrstuvwxyz')"]
    admin.type(HOME)
    assert admin.lines == [">>> len('abcdefghij"]
    admin.resize(0)
    assert admin.lines == [">>> len('abcdefghijklmnopqrstuvwxyz')"]
    admin.resize(1)
    admin.type("\r")
    assert admin.lines[-2] == "26"


def test_a_line_stops_growing_at_the_limit():
    admin = Admin()
    admin.resize(10)
    admin.type("x" * (MAX_LINE + 3))
    assert admin.transport.value().count(b"\a") == 3


@pytest.mark.parametrize("enter", ["\r", "\n", "\r\n"])
def test_a_pasted_block_runs_once_it_is_complete(enter):
    keys = enter.join(["for n in 1, 2:", "  print(n)", "  print(-n)", "", "  n", ""])
    assert lines_after(keys)[3:] == ["...", "1", "-1", "2", "-2", ">>>   n", "2", ">>>"]


def test_ctrl_c_abandons_a_block():
    assert lines_after(f"if 1:\r{CTRL_C}5\r")[-3:] == [">>> 5", "5", ">>>"]


def test_the_prompt_waits_for_a_deferred_and_keeps_what_is_typed_meanwhile():
    answer = Deferred()
    admin = Admin(answer=answer)
    admin.type("answer\r_ + 1\r")
    assert admin.lines == [">>> answer"]
    answer.callback(41)
    assert admin.lines == [">>> answer", "41", ">>> _ + 1", "42", ">>>"]


def test_ctrl_c_stops_the_waiting_but_leaves_the_servers_deferred_alone():
    answer, results = Deferred(), []
    admin = Admin(answer=answer)
    admin.type(f"answer\r'dropped'\r{CTRL_C}")
    answer.addBoth(results.append).callback("kept")
    assert admin.lines == [">>> answer", "Interrupted", ">>>"]
    assert results == ["kept"]


def test_what_was_typed_ahead_is_not_run_once_the_administrator_has_gone():
    ran = []
    admin = Admin(answer=Deferred(), ran=ran)
    admin.type("answer\rran.append(1)\r")
    admin.connection.connectionLost()
    assert ran == []


def test_the_standard_streams_are_borrowed_only_while_the_source_runs():
    streams, answer = (sys.stdin, sys.stdout, sys.stderr), Deferred()
    admin = Admin(answer=answer)
    admin.type("print(await answer, end=''); input()\r")
    assert (sys.stdin, sys.stdout, sys.stderr) == streams
    answer.callback("late")
    assert admin.lines[1] == "late"
    assert admin.lines[-2:] == ["EOFError: the server cannot wait for input", ">>>"]


@pytest.mark.parametrize("source", ["help()", "help(len)", "import sys; sys.stdin.read()", "1 +"])
def test_nothing_waits_for_the_servers_own_keyboard(source):
    assert lines_after(f"{source}\r6 * 7\r")[-2:] == ["42", ">>>"]


@pytest.mark.parametrize("keys", [CTRL_D, "exit()\r", "quit(3)\r", "raise SystemExit\r"])
def test_leaving_closes_only_the_connection_and_keeps_the_screen(keys):
    ran = []
    admin = Admin(ran=ran)
    admin.type(f"6 * 7\r{keys}ran.append(1)\r")
    assert admin.transport.disconnecting
    assert "42" in admin.lines
    assert ran == []


def test_an_error_shows_only_the_administrators_frames():
    assert lines_after("1 / 0\r")[1:] == [
        "Traceback (most recent call last):",
        '  File "<manhole>", line 1, in <module>',
        "ZeroDivisionError: division by zero",
        ">>>",
    ]


def test_a_failed_deferred_is_shown_as_its_error():
    answer = Deferred()
    admin = Admin(answer=answer)
    admin.type("answer\r")
    answer.errback(KeyError("gone"))
    assert admin.lines[1:] == ["KeyError: 'gone'", ">>>"]


@pytest.mark.parametrize(
    "source", ["text", "print(text)", "[{'name': text}]", "raise Exception(text)", "exit(text)"]
)
def test_a_players_text_cannot_steer_the_terminal(source):
    admin = Admin(text="a\x1b]0;b\x07\x9b2J\r\u202ec")
    admin.type(f"{source}\r")
    assert b"a]0;b2Jc\r\n" in admin.transport.value()


def test_each_connection_has_its_own_variables():
    namespace = {"shared": 1}
    connection = AdminConnection(Shell(namespace), set())
    connection.makeConnection(StringTransport())
    connection.dataReceived(b"{}\nshared = 2\r")
    assert namespace == {"shared": 1}


@given(
    st.lists(
        st.binary(max_size=3) | st.sampled_from([b"\x1b[", b"\x1bO", b"~", b"\r", b"\t", b"\x7f"])
    )
)
def test_no_keys_can_break_the_prompt(keys):
    admin = Admin()
    leaving_keys = f"{CTRL_D}\x1c".encode()
    admin.connection.dataReceived(b"".join(keys).translate(None, delete=leaving_keys))
    admin.type(f"zz{CTRL_C}{CTRL_C}6 * 7\r")
    assert not admin.transport.disconnecting
    assert b"\r\n42\r\n" in admin.transport.value()
