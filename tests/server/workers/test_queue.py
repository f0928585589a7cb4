"""The server's queue for workers on a fake clock, with the test in the place of Valkey."""

from operator import attrgetter
from typing import NamedTuple

import pytest
from twisted.internet.defer import maybeDeferred
from twisted.internet.task import Clock

from harness.world import CATALOG
from marias.hall.limits.shares import ASKER, Shares, asked_by
from marias.hall.thinking import Thinking
from marias.server.workers.queue import WorkerQueue
from marias.server.workers.roster import SILENT_SECONDS, Roster
from marias.server.workers.streams import Beat, JobAnswer

GREEDY, OTHER = "192.0.2.66", "192.0.2.7"
PATIENCE = 1


class Echo(NamedTuple):
    name: str

    def run(self, plugin, effort):
        return [f"{self.name} here for {ASKER.get()}"]

    def read(self, plugin, lines):
        (line,) = lines
        return line


class Sent(NamedTuple):
    id: str
    effort: float
    name: str


class Server:
    def __init__(self, patience=PATIENCE):
        self.clock, self.sent, self.withdrawn, self.results = Clock(), [], [], []
        self.roster = Roster(self.clock, "ours", lambda: self.queue.follow_roster())
        shares = Shares(self.clock, lambda: 0)
        self.queue = WorkerQueue(self.clock, shares, self.roster, self._send, patience)
        self.thinking = Thinking(maybeDeferred, 1, 100, self.queue)

    def _send(self, job_id, game, effort, job):
        self.sent.append(Sent(job_id, effort, job.name))
        return lambda: self.withdrawn.append(job.name)

    def ask(self, *names, household=None, run=attrgetter("run")):
        with asked_by(household):
            for name in names:
                run(self.thinking)(Echo(name), CATALOG["voleny"]).addBoth(self.results.append)

    def answer(self, place):
        self.queue.hear(JobAnswer(self.sent[place].id, [f"{self.sent[place].name} there"]))


@pytest.fixture
def server():
    server = Server()
    server.roster.hear(Beat("first", "ours"))
    yield server
    server.clock.advance(60)
    assert (server.thinking.unfinished, server.clock.getDelayedCalls()) == (0, [])


def test_an_answer_counts_once(server):
    server.ask("a")
    server.answer(0)
    server.answer(0)
    server.clock.advance(PATIENCE)
    assert (server.results, server.queue.ends) == (["a there"], {"answered": 1})


def test_no_job_waits_longer_for_a_slow_worker_than_the_first(server):
    server.ask(*"abcde", household=OTHER)
    server.clock.advance(PATIENCE - 0.01)
    assert server.results == []
    server.clock.advance(0.02)
    server.answer(0)
    assert server.results == [f"{name} here for {OTHER}" for name in "abcde"]
    assert server.withdrawn == [sent.name for sent in server.sent]
    assert server.queue.ends == {"late": 5}


@pytest.mark.parametrize(("lines", "end"), [(None, "failed"), (["two", "lines"], "refused")])
def test_a_bad_answer_sends_the_job_back_at_once(server, lines, end):
    server.ask("a")
    server.queue.hear(JobAnswer(server.sent[0].id, lines))
    assert (server.results, server.queue.ends) == (["a here for None"], {end: 1})


def test_a_lost_worker_brings_back_what_was_sent_and_the_other_gets_the_rest(server):
    server.roster.hear(Beat("second", "ours"))
    server.ask(*"abcde")
    server.roster.hear(Beat("first", "ours", leaving=True))
    server.answer(4)
    assert server.results == [*(f"{name} here for None" for name in "abcd"), "e there"]


def test_a_long_review_comes_back_as_soon_as_its_worker_falls_silent():
    server = Server(patience=30)
    server.roster.hear(Beat("first", "ours"))
    server.ask(*"abc")
    for _ in range(10):
        server.clock.advance(SILENT_SECONDS - 0.1)
        server.roster.hear(Beat("first", "ours"))
    assert server.results == []
    server.clock.advance(SILENT_SECONDS)
    assert (len(server.results), server.queue.ends) == (3, {"lost": 3})


def test_a_worker_of_another_build_gets_nothing():
    server = Server()
    server.roster.hear(Beat("first", "theirs"))
    server.ask("a")
    assert (server.results, server.sent, len(server.roster.others)) == (["a here for None"], [], 1)


def test_addresses_take_turns_and_only_the_greedy_one_thinks_much_less(server):
    server.ask(*"abcdefghij", household=GREEDY)
    server.ask("x", "y", household=OTHER)
    for place in range(12):
        server.answer(place)
    assert "".join(sent.name for sent in server.sent) == "axbycdefghij"
    assert [round(sent.effort, 2) for sent in server.sent[1:4]] == [0.5, 0.06, 0.5]


def test_a_repeatable_move_gets_its_full_effort_in_any_queue(server):
    server.ask(*"abcd", run=attrgetter("run_fully"))
    server.answer(0)
    assert [sent.effort for sent in server.sent] == [1, 1, 1]


def test_jobs_for_workers_fill_the_queue_too(server):
    while server.thinking.has_room:
        server.ask("a")
    assert server.thinking.unfinished == 101
    server.roster.clear()
    assert len(server.results) == 101
