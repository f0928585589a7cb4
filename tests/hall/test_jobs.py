"""What a job tells a worker, and what it accepts in return."""

import re

import msgspec
import pytest

from harness.world import CATALOG, play_deal, step
from marias.games import Refusal
from marias.hall.jobs import HintJob, MoveJob, ReviewJob
from marias.hall.storage import DealFinished
from marias.hall.thinking import Thinking
from marias.plugin import GamePlugin
from marias.protocol.grammar import render
from tests.daily import with_quick_expert

CARD = r"[a-z]+:\w+"


@pytest.fixture
def jobs(monkeypatch):
    made, run = [], Thinking._run

    def note(self, job, plugin, fully):
        made.append(job)
        return run(self, job, plugin, fully)

    monkeypatch.setattr(Thinking, "_run", note)
    return made


def quick_catalog(game):
    plugin = with_quick_expert(CATALOG[game], [])

    def value(view, question, *_):
        return {answer: float(place) for place, answer in enumerate(question.answers)}

    expert = type(plugin.expert)(plugin.expert.think, value, None, value)
    return {game: GamePlugin(plugin.game, plugin.bots, lambda: expert)}


def played(world, *opening):
    """Anna asks for a hint at every move."""
    anna, finished = world.player("Anna"), []
    world.hall.lobby.listeners.append(lambda it: type(it) is DealFinished and finished.append(it))
    anna.say(*opening)
    while not finished:
        anna.say("coach hint")
        step([anna])
    return anna, finished[0].record


@pytest.mark.parametrize(("game", "bots"), [("voleny", 2), ("licitovany", 2), ("krizovy", 3)])
def test_a_move_or_hint_names_no_card_that_its_seat_was_not_told_of(new_world, jobs, game, bots):
    world = new_world(catalog=quick_catalog(game), bot_delay=0)
    _, record = played(world, f"lobby create {game} hints=yes", *["lobby bot strong"] * bots)
    assert {type(job) for job in jobs} == {MoveJob, HintJob}
    lines = [line for step in record.steps for line in step.lines]
    for job in jobs:
        told = (text for text, audience in lines if not audience or job.known.seat in audience)
        data = msgspec.json.encode(job).decode()
        assert not re.search(f"Anna|{record.secret}", data)
        known = list(dict.fromkeys(re.findall(CARD, " ".join(told))))
        named = set(re.findall(CARD, data))
        # They are the first that the seat learnt of, so none comes from later in the deal either.
        assert named == set(known[: len(named)])
    assert len(set(re.findall(CARD, " ".join(jobs[len(jobs) // 4].known.heard)))) < 32


def test_the_dailys_jobs_hold_no_secret_and_no_seed_that_leads_to_one(new_world, jobs):
    world = new_world(catalog=quick_catalog("voleny"), bot_delay=0)
    anna = world.player("Anna")
    anna.say("daily play")
    play_deal([anna])
    assert {type(job) for job in jobs} == {MoveJob}
    assert not re.search(rb"[0-9a-f]{21}", msgspec.json.encode(jobs))
    # A generator that was seeded with the secret itself could be run backwards to it.
    assert all(0 <= job.seed < 2**64 for job in jobs)
    assert len({job.seed for job in jobs}) > 50


@pytest.fixture
def examples(new_world, jobs):
    catalog = quick_catalog("voleny")
    world = new_world(catalog=catalog, bot_delay=0, rules=["play=always"])
    anna, record = played(world, "lobby create voleny hints=yes", *["lobby bot strong"] * 2)
    anna.say(f"coach review {record.id}")
    by_kind = {}
    for job in jobs:
        if type(job) is ReviewJob or job.known.question == "put":
            by_kind.setdefault(type(job), job)
    return catalog["voleny"], by_kind


def test_a_job_gives_the_same_lines_after_a_trip_as_json(examples):
    plugin, jobs = examples
    for kind, job in jobs.items():
        lines = job.run(plugin, 1)
        assert msgspec.json.decode(msgspec.json.encode(job), type=kind).run(plugin, 1) == lines
        result = job.read(plugin, lines)
        assert list(map(render, result if isinstance(result, list) else [result])) == lines != []


def test_lines_that_cannot_be_a_jobs_result_are_refused(examples):
    plugin, jobs = examples
    legal = jobs[MoveJob].known.answers[0]
    verdict = next(line for line in jobs[ReviewJob].run(plugin, 1) if " verdict " in line)
    bad = {
        MoveJob: [[], [legal, legal], ["start"], ["put kule:1"], [f"{legal}\nstart"]],
        HintJob: [[], ["coach values start +1.00"], ["serv bye", "coach values"], ["chat x"]],
        ReviewJob: [
            ["lobby left"],
            ["coach puzzle " + "ř" * 5000],
            ["coach verdict 999 - - start | start | start"],
            [re.sub(r"verdict \d+", "verdict 0", verdict)],
            [f"{verdict} | start"],
        ],
    }
    for kind, results in bad.items():
        for lines in results:
            with pytest.raises((ValueError, Refusal)):
                jobs[kind].read(plugin, lines)


def test_a_hint_cannot_smuggle_a_second_line_to_the_player(examples):
    plugin, jobs = examples
    lines = ["coach answer x\r\nserv bye \x1b[2J", "coach values"]
    assert all(render(reply).isprintable() for reply in jobs[HintJob].read(plugin, lines))
