"""One address cannot take what all share: the reactor, the store's reader and the other threads."""

import pytest
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from marias.games import Refusal
from marias.hall.limits.fair_queue import FairQueue
from marias.hall.limits.shares import ASKER, READER_BURST, SECONDS_A_TURN, Shares, asked_by
from marias.hall.thinking import OVERBOOKING, Thinking
from tests.jobs import IdleJob

GREEDY, OTHER = "192.0.2.66", "192.0.2.7"


class Threads:
    """A worker whose jobs run when `finish` says so."""

    def __init__(self):
        self.running = []

    def __call__(self, function, *arguments):
        self.running.append(Deferred().addCallback(lambda _: function(*arguments)))
        return self.running[-1]

    def finish(self, jobs=1):
        for _ in range(jobs):
            self.running.pop(0).callback(None)


@pytest.fixture
def threads():
    return Threads()


def test_a_newcomers_job_waits_for_one_job_of_a_long_queue(threads):
    queue, done = FairQueue(threads, 1), []
    for household in [GREEDY] * 5 + [OTHER] * 2:
        with asked_by(household):
            queue(str, household).addCallback(done.append)
    threads.finish(7)
    assert done == [GREEDY, OTHER, GREEDY, OTHER, GREEDY, GREEDY, GREEDY]
    assert not queue.unfinished


def test_an_address_leaves_a_thread_to_the_others(threads):
    queue = FairQueue(threads, 2)
    for household, running in [(GREEDY, 1), (GREEDY, 1), (OTHER, 2)]:
        with asked_by(household):
            queue(str)
        assert len(threads.running) == running


def test_a_job_that_fails_frees_its_thread(threads):
    queue, outcomes = FairQueue(threads, 1), []
    queue(divmod, 1, 0).addErrback(lambda why: outcomes.append(why.type))
    queue(divmod, 7, 2).addCallback(outcomes.append)
    threads.finish(2)
    assert outcomes == [ZeroDivisionError, (3, 1)]


def test_a_full_queue_refuses_only_who_filled_it_and_others_think_as_hard(threads):
    thinking, job = Thinking(threads, 1, longest_queue=10), IdleJob()
    with asked_by(GREEDY):
        for _ in range(10):
            thinking.run(job, None)
        with pytest.raises(Refusal, match="too busy"):
            thinking.run(job, None)
    with asked_by(OTHER):
        thinking.run(job, None)
    threads.finish(2)
    assert job.efforts == [0.05, 0.5]


def test_many_addresses_cannot_make_a_queue_endless(threads):
    thinking = Thinking(threads, 1, longest_queue=10)
    for number in range(100):
        with asked_by(f"192.0.2.{number}"):
            if thinking.has_room:
                thinking.run(IdleJob(), None)
    assert thinking.unfinished == 10 * OVERBOOKING


def test_a_log_in_does_not_wait_behind_another_addresses_wrong_passwords(world, threads):
    world.player("Anna").say("account register long-enough", "serv quit")
    world.hall.accounts._hashing = FairQueue(threads, 1)
    for _ in range(5):
        world.connect(GREEDY).say("serv hello 2", "serv login Anna a-wrong-guess")
    anna = world.connect(OTHER)
    anna.say("serv hello 2", "serv login Anna long-enough")
    threads.finish(2)
    world.wait(0)
    assert anna.last(r"serv session \S+")


@pytest.fixture
def dear_lists(world, monkeypatch):
    """Each `lobby who` costs the reactor 20 ms. Gives who asked for each."""
    processor, askers = Clock(), []
    list_present = world.hall.sessions.list_present

    def slowly(session):
        processor.advance(0.02)
        askers.append(ASKER.get())
        list_present(session)

    world.front.shares.meter = processor.seconds
    monkeypatch.setattr(world.hall.sessions, "list_present", slowly)
    return askers


def test_dear_lines_wait_for_their_addresses_share_and_none_is_lost(world, dear_lists):
    greedy = [world.player(f"G{number}", GREEDY) for number in range(5)]
    for client in greedy:
        client.say(*["lobby who", "serv ping"] * 4)
    world.player("Anna", OTHER).say("lobby who")
    assert dear_lists == [GREEDY, OTHER]
    world.wait(1)
    assert dear_lists.count(GREEDY) == 11
    world.wait(1)
    for client in greedy:
        replies = [line for line in client.heard if line.startswith(("lobby players", "serv pong"))]
        assert [line.split()[1] for line in replies][-8:] == ["players", "pong"] * 4


def test_the_moves_of_an_addresses_bots_wait_for_its_share(new_world):
    world = new_world(bot_delay=1)
    greedy = world.player("Greedy", GREEDY)
    greedy.say("lobby create maumau seats=2", "lobby bot", "game start")
    processor = Clock()
    world.front.shares.meter = processor.seconds
    while not greedy.last("table turn .*").startswith("table turn robot"):
        greedy.say("game " + greedy.last("game options .*").split(" ", 2)[2].split(" | ")[-1])
    for _ in range(20):
        world.front.shares.run(GREEDY, processor.advance, 0.1)
    heard = len(greedy.heard)
    world.wait(5)
    assert len(greedy.heard) == heard
    world.wait(10)
    assert len(greedy.heard) > heard


def test_this_machine_itself_never_waits(world, dear_lists):
    world.player("Anna").say(*["lobby who"] * 20)
    assert dear_lists == [None] * 20


def test_reading_the_store_is_refused_once_it_has_cost_too_much(world):
    greedy, anna = world.player("Greedy", GREEDY), world.player("Anna", OTHER)
    world.front.shares.charge_reading(GREEDY, READER_BURST + 0.1)
    assert greedy.refusal("history top voleny") == "addressBusy"
    assert anna.say("history top voleny") == ["history end top"]
    world.wait(1)
    assert greedy.say("history top voleny") == ["history end top"]


def test_a_result_waits_for_the_next_turn_once_this_one_is_spent():
    clock, processor, told = Clock(), Clock(), []
    shares = Shares(clock, processor.seconds)
    shares.run(GREEDY, processor.advance, SECONDS_A_TURN)
    for household in (GREEDY, OTHER):
        shares.when_due(household, household).addCallback(told.append)
    assert told == [OTHER]
    clock.advance(0)
    assert told == [OTHER, GREEDY]
