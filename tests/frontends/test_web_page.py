"""What the page is told on its own socket."""

import itertools
import json

import pytest
from twisted.internet.task import Clock
from twisted.logger import capturedLogs
from twisted.python.failure import Failure

from harness.web import WebDaemon
from marias.frontends.gateway import HallGateway
from marias.frontends.line.factory import LineFactory
from marias.frontends.web.fallback import report_fault
from marias.frontends.web.page_dialect import PageDialect
from marias.hall.limits.shares import READER_BURST
from marias.plugin import find_games
from marias.presenters.registry import presenter_class

NAMES = ("Ana", "Bob", "Cyril", "Dora")
ANNOUNCED = ["ginf server players Ana Bob Cyril Dora", "game trumf kule", "ginf Ana gameType sedma"]
BILLS = {
    "voleny": (
        [*ANNOUNCED, "ginf server bill hra 4 -4", "ginf server bill sedma 8 16"],
        ["Ana wins on balance", "Each defender pays"],
    ),
    "krizovy": (
        [*ANNOUNCED, "ginf server declarers Ana Cyril", "ginf server bill hra 64 -64"],
        ["Ana and Cyril have lost the game", "Each of the pair pays"],
    ),
    "licitovany": (
        [
            "ginf Ana announce 9 kule zaludy",
            "ginf Bob fourHelpers",
            "ginf server bill dveSedmy 8 -320",
        ],
        ["Bob held four cards of the helper suit."],
    ),
    "17und4": (
        ["ginf Bob bank 20 1", "ginf Bob shows 27 kule:8 kule:9 kule:10"],
        ["The round is over.", "27, bust.", "The bank holds 20."],
    ),
}
RECORD = {
    "format": 1,
    "id": "d1",
    "game": "maumau",
    "rules": ["seats=2"],
    "ended": 0,
    "players": [[0, "Ana"], [1, "Bob"]],
    "newcomers": [],
    "carried": None,
    "prepared": False,
    "secret": "",
    "entropy": [],
    "contract": "",
    "declarers": [],
    "payments": {},
}
STEP = {"do": "deal", "seat": None, "text": "", "lines": [["ginf server pile kule:9", None]]}


class OneThread(Clock):
    """Does a thread's work at once."""

    def getThreadPool(self):
        return self

    def callInThreadWithCallback(self, then, work, *arguments):
        try:
            result = work(*arguments)
        except Exception:
            then(False, Failure())
        else:
            then(True, result)

    def callFromThread(self, work, *arguments):
        work(*arguments)


class Page:
    def __init__(self):
        self.clock, self._messages = OneThread(), []
        self.lines = lines = LineFactory(self.clock, 10, self.clock.seconds)
        self.shares = lines.shares
        games = {name: plugin.game for name, plugin in find_games().items()}
        gateway = HallGateway(self.clock, None, lines)
        self.dialect = PageDialect(gateway, games, "192.0.2.1", self._messages.extend)

    def hear(self, *lines):
        self.dialect.from_hall(list(lines))
        return self.told("table")

    def told(self, topic):
        lines, self._messages[:] = "\n".join(self._messages).split("\n"), []
        head = f"page {topic} "
        return [json.loads(line.removeprefix(head)) for line in lines if line.startswith(head)]

    def sit(self, game):
        seats = (f"table seat {seat} {name} 0" for seat, name in enumerate(NAMES))
        opening = ["serv newClient Ana", f"lobby joined 1 {game}", "table rules seats=4"]
        self.hear(*opening, *seats, "ginf server newGame")

    def open_replay(self, head):
        self.dialect.from_peer(f"history show {head['id']}".encode())
        self.hear(f"history record {compact(head)}", f"history step {compact(STEP)}")
        self.hear("history end show")
        self.dialect.from_peer(b"page replay 1")


def compact(value):
    return json.dumps(value, separators=",:").replace(" ", "\\u0020")


@pytest.fixture
def page():
    return Page()


@pytest.mark.parametrize("game", BILLS)
def test_the_bill_agrees_with_what_happened(page, game):
    lines, words = BILLS[game]
    page.sit(game)
    bill = str(page.hear(*lines, "table paid d1 Ana:0")[-1]["bill"])
    assert [text for text in words if text not in bill] == []


def test_each_move_of_a_batch_gets_a_pause_and_only_what_it_changed(page):
    page.sit("maumau")
    page.hear("ginf Dora deals 5 Ana Bob Cyril Dora", "ginf server pile kule:9")
    moves = ["ginf Bob put kule:10", "table turn Cyril put", "ginf Cyril draw 1"]
    first, second = page.hear(*moves, "table turn Dora put")
    assert (first["pause"], first["centre"]["pile"][-1], first["turn"]) == (
        0.4,
        ["kule", "10"],
        "Cyril",
    )
    assert (second["pause"], second["log"]) == (0.3, ["Cyril draws 1 card."])
    assert [plate["name"] for plate in second["plates"] if plate] == ["Cyril"]
    assert not {"seats", "headline", "hand"} & {*first, *second}


def test_a_question_that_comes_again_in_the_same_words_is_told_again(page):
    page.sit("maumau")
    question = ["table turn Ana put", "game options draw", "game put"]
    (first,), (second,) = page.hear(*question), page.hear(*question)
    assert first["choices"] == second["choices"]


@pytest.mark.parametrize("method", ["__init__", "describe", "duration", "centre", "value_name"])
def test_a_presenter_that_raises_gives_way_to_the_generic_one(page, monkeypatch, method):
    def fail(*_arguments):
        raise KeyError("a plugin's fault")

    report_fault.cache_clear()
    monkeypatch.setattr(presenter_class("maumau"), method, fail)
    with capturedLogs() as logged:
        for visitor in (page, Page()):
            visitor.hear("lobby option maumau mau auto auto,manual Saying Mau")
            visitor.sit("maumau")
            visitor.hear("ginf Dora deals 5 Ana Bob Cyril Dora", "ginf server pile kule:9")
            changes = visitor.hear("table turn Ana put", "game options draw", "game put")
            assert changes[-1]["choices"]["paths"][0]["answer"] == "draw"
    assert [event["log_failure"].type for event in logged] == [KeyError]


def test_a_laid_down_hand_gets_its_time_however_many_lines_follow(page):
    page.sit("voleny")
    rest = ["table turn Bob put", "ginf Bob put kule:7"] * 40
    shown, *_ = page.hear("table claimed Bob kule:7 kule:8", *rest)
    assert (shown["laid_down"]["label"], shown["pause"]) == ("Bob lays down", 2.8)


def test_a_replay_waits_while_its_address_has_had_its_share(page):
    page.shares.charge_reading("192.0.2.1", READER_BURST + 0.5)
    page.open_replay(RECORD)
    assert page.told("replay") == []
    page.clock.pump([1] * 10)
    (picture,) = page.told("replay")
    assert picture["centre"]["pile"] == [["kule", "9"]]


def test_a_replay_is_charged_to_its_address(page, monkeypatch):
    monkeypatch.setattr("time.thread_time", itertools.count(step=READER_BURST + 1).__next__)
    page.open_replay(RECORD)
    assert not page.shares.may_read("192.0.2.1")


def test_a_deal_of_a_game_that_is_gone_has_no_picture(page):
    page.open_replay({**RECORD, "game": "gone"})
    assert page.told("replay") == [None]


def test_a_command_is_followed_by_a_pong_and_a_bad_one_closes_the_socket(tmp_path):
    with WebDaemon(tmp_path) as daemon:
        assert daemon.websocket("/ws?page", Origin="http://club.example").status == 403
        for bad in ("page replay", "page replay -1", "page language"):
            client = daemon.websocket("/ws?page")
            client.say("serv hello 2")
            client.until("(?s).*serv hello 2 .*serv pong")
            client.say(bad)
            assert (client.rest(), client.close_code) == ([], 1008)


def hear_tournament(page, *lines):
    page.dialect.from_hall([f"tournament {line}" for line in lines])
    return page.told("tournament")


def follow_tournament(page):
    page.hear("serv newClient Ana")
    page.dialect.from_peer(b"tournament show t1")
    return hear_tournament(
        page,
        "is t1 voleny playing no 1 3 600 3 Ana yes yes Cup",
        "terms t1 event.realCards=yes",
        "seat t1 1 1 - no Ana Bob Cyril",
        "end seating",
        "said t1 1 Welcome",
        "end show",
    )


def test_a_tournament_tells_only_what_is_new_and_its_clock_as_it_is_now(page):
    (whole,) = follow_tournament(page)
    assert (whole["messages"], whole["news"], whole["seconds"]) == (["Welcome"], [], 600)
    page.clock.advance(45)
    assert hear_tournament(page, "said t1 2 Soup") == [
        {
            "id": "t1",
            "seconds": 555,
            "messages": ["Welcome", "Soup"],
            "news": [{"text": "[Cup] Ana: Soup", "kept": True}],
        }
    ]


def test_a_filled_action_becomes_one_command_or_an_objection(page):
    actions = {it["kind"]: it for it in follow_tournament(page)[0]["actions"]}

    def act(kind, **values):
        filled = json.dumps({"action": actions[kind], "values": values})
        return page.dialect.from_peer(f"page act {filled}".encode())

    assert act("say", text="a\nserv quit") == b"tournament say t1 a serv quit\nserv ping\n"
    assert act("result", Ana="1,5", Bob="-1", Cyril="0") == b"serv ping\n"
    assert "add up to +0.50" in page.told("objection")[0]


def test_a_row_of_the_standings_that_has_only_moved_is_abridged(page):
    follow_tournament(page)
    ana, bob = "standing t1 {} Ana 2 2 in 2/2", "standing t1 {} Bob {n} {n} in {n}/{n}"
    hear_tournament(page, ana.format(1), bob.format(2, n=1), "end standings")
    (change,) = hear_tournament(page, bob.format(1, n=3), ana.format(2), "end standings")
    first, second = change["standings"]["rows"]
    assert (first["total"], second) == ("+3", {"name": "Ana", "place": 2})
