"""What the page's socket makes of requests to learn, which need no name."""

import json
from types import SimpleNamespace

import pytest

from marias.hall.limits.quotas import LEARNING, Quotas
from marias.learning.practice import MAX_LINES
from tests.frontends.test_web_page import Page


class Pupil(Page):
    def __init__(self):
        super().__init__()
        self.lines.hall = SimpleNamespace(quotas=Quotas(self.clock))

    def ask(self, request):
        """The reply's value, or the code of its refusal."""
        assert self.dialect.from_peer(f"page {request}".encode()) == b"serv ping\n"
        kind, _topic, rest = self._messages.pop().split(" ", 2)
        return json.loads(rest) if kind == "page" else rest.split()[0]


@pytest.fixture
def pupil():
    return Pupil()


def test_an_address_that_asks_too_much_has_to_wait(pupil):
    for _ in range(LEARNING.burst):
        assert pupil.ask("rules maumau")["sections"]
    assert pupil.ask("learn lesson tricks 1") == pupil.ask("rules maumau") == "addressBusy"
    pupil.clock.advance(LEARNING.seconds)
    assert pupil.ask("learn lesson tricks 1")["pictures"]


@pytest.mark.parametrize(
    "words",
    [
        "learn",
        "learn onward",
        "learn lesson skat 1",
        "learn lesson tricks x",
        "rules skat",
        "guide",
    ],
)
def test_what_the_page_never_sends_closes_the_socket(pupil, words):
    with pytest.raises(ValueError):  # noqa: PT011
        pupil.ask(words)


def test_a_schedule_has_a_longest_length(pupil):
    for _ in range(2 * MAX_LINES):
        pupil.dialect.from_peer(b"page learn kept marks")
    with pytest.raises(ValueError, match="too long"):
        pupil.dialect.from_peer(b"page learn kept marks")


def test_a_damaged_schedule_or_bookmark_still_opens(pupil):
    pupil.dialect.from_peer("page learn kept mistake ž".encode())
    assert pupil.ask("learn practice 741000")["schedule"] == []
    assert pupil.ask("learn lesson tricks 99")["pictures"][0]["tutor"]["step"] == 1


def test_nonsense_is_refused_and_the_lesson_goes_on(pupil):
    pupil.ask("learn lesson tricks 2")
    assert isinstance(pupil.ask("learn answer put nothing"), str)
    assert pupil.ask("learn answer put kule:8")["pictures"][-1]["tutor"]["judgement"] == "right"
    assert isinstance(pupil.ask("rules maumau hand_size=99"), str)
