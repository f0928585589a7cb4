import json
from dataclasses import replace

import pytest

from marias.arena import InnerBot, compete
from marias.arena.calibration import Promise, fifths_of
from marias.cli import main
from marias.commands._records import read_records
from marias.games.marias_core.answers import Double
from marias.games.marias_core.contract import Flek
from marias.games.maumau import MAUMAU
from marias.games.voleny import VOLENY
from marias.records.fairness import replay
from tests.arena.test_method import FIRST, RANDOM, duel


def test_the_style_tells_a_bot_that_always_doubles_from_one_that_never_does():
    def doubling(view, question, random):
        return Double(Flek.HRA) if Double(Flek.HRA) in question.answers else question.answers[0]

    report = compete(duel(InnerBot.of(doubling), FIRST), 4, jobs=1)
    a, b = report.style["a"], report.style["b"]
    assert (a["declares"], a["flek"], a["re"], a["not_played"]) == (1 / 3, 1, None, 1)
    assert (b["declares"], b["flek"], b["re"], b["not_played"]) == (1 / 3, 0, 0, 0)
    assert (a["contracts"]["normal"]["count"], a["contracts"]["normal"]["share"]) == (4, 1)
    assert "flek 100% 0%" in " ".join(report.to_text().split())
    assert compete(duel(RANDOM, RANDOM, game=MAUMAU), 1).style == {}


def test_a_promise_is_the_advisors_value_for_as_answer_on_as_own_view():
    def advise(view, question, random, effort):
        assert (view.seat, len(view.hand)) == (question.seat, 10)
        return {answer: 7.0 + n for n, answer in enumerate(question.answers)}

    report = compete(replace(duel(FIRST, FIRST, seed=3), advise=advise), 10, jobs=1)
    contract, flek = report.calibration["contract"], report.calibration["flek"]
    assert [(fifth["count"], fifth["promised"]) for fifth in flek] == 5 * [(4, 7)]
    paid = sum(fifth["paid"] for fifth in contract) / 5
    assert paid == pytest.approx(report.style["a"]["contracts"]["normal"]["paid"])
    assert "Promises for a contract" in report.to_text()


def test_the_fifths_go_by_the_promise_and_never_by_what_was_paid():
    fifths = fifths_of([Promise("flek", n // 4, (-1) ** n) for n in reversed(range(10))])["flek"]
    assert [(f["promised"], f["paid"]) for f in fifths] == [(0, 0), (0, 0), (1, 0), (1, 0), (2, 0)]


def test_saved_plays_can_be_replayed_and_add_up_to_the_mean(tmp_path, capsys):
    path = tmp_path / "plays.jsonl"
    match = ["arena", "loose", "timid", "--deals", "4", "--jobs", "2", "--save", str(path)]
    assert main([*match, "--json"]) == 0
    records = read_records(path)
    assert len({record.id for record in records if replay(record, VOLENY)}) == 12
    mean = json.loads(capsys.readouterr().out)["mean"]
    assert sum(record.payments["A"] for record in records) / 12 == pytest.approx(mean) != 0
    assert main(match) == 1
    assert "File exists" in capsys.readouterr().err
    assert read_records(path) == records


def test_a_match_that_fails_at_once_leaves_no_file(tmp_path):
    assert main(["arena", "false", "normal", "--save", str(tmp_path / "plays")]) == 1
    assert list(tmp_path.iterdir()) == []


def test_a_game_without_a_coach_has_no_calibration(capsys):
    assert main(["arena", "easy", "normal", "--game", "maumau", "--calibration"]) == 1
    assert "there is no coach for maumau" in capsys.readouterr().err
