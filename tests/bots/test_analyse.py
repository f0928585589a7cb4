import json
from dataclasses import replace

import pytest

from marias.cli import main
from marias.games.maumau import MAUMAU
from marias.plugin import GamePlugin
from tests.bots.coached import coached, recorded

FIRST, SECOND = recorded(), recorded(secret="2")


@pytest.fixture
def analyse(tmp_path, capsys, monkeypatch):
    games = {"voleny": coached(), "maumau": GamePlugin(MAUMAU)}
    monkeypatch.setattr("marias.plugin.find_games", lambda: games)

    def run(records, *flags):
        path = tmp_path / "deals.jsonl"
        path.write_text("".join(f"{record.to_json()}\n" for record in records), "utf-8")
        return main(["analyse", str(path), *flags]), *capsys.readouterr()

    return run


def test_the_text_shows_each_decision_with_both_verdicts(analyse):
    [player] = json.loads(analyse([FIRST], "--player", "Anna", "--json")[1])["players"]
    status, text, _ = analyse([FIRST], "--player", "Anna")
    title, _, summary, _, *rows = text.strip().splitlines()
    assert (status, title.split(",")[0]) == (0, f"Deal {FIRST.id}: voleny")
    assert summary.endswith(f"their cost {sum(d['cost'] for d in player['decisions']):.2f}")
    assert player["cost"] > 0
    rows = rows[: next(n for n, row in enumerate(rows) if "Expected money, move" in row)]
    for row, decision in zip(rows, player["decisions"], strict=True):
        then = "{better} (+{cost:.2f})" if decision["better"] else "-"
        after = "{hindsight_best} (+{hindsight_cost:.2f})" if decision["hindsight_best"] else "-"
        assert row.split() == f"{{given}} {then} {after}".format(**decision).split()


def test_a_deal_and_a_player_are_found_however_they_are_typed(analyse):
    flags = "--deal", SECOND.id[:6].upper(), "--player", " BOR\u030cEK", "--json"
    deal = json.loads(analyse([FIRST, SECOND], *flags)[1])
    assert (deal["deal"], [player["name"] for player in deal["players"]]) == (SECOND.id, ["Bořek"])


def test_a_leaver_does_not_answer_for_the_bot_that_took_the_seat(analyse):
    record = recorded(meddle=lambda recorder, moves: moves == 25 and recorder.replace(0, "robot-1"))
    players = json.loads(analyse([record], "--json")[1])["players"]
    steps = {player["name"]: [d["step"] for d in player["decisions"]] for player in players}
    assert max(steps["Anna"]) <= 25 < min(steps["robot-1"])


def test_a_deal_that_cannot_be_reviewed_does_not_stop_the_others(analyse):
    status, out, errors = analyse([recorded(MAUMAU), replace(FIRST, secret="x"), SECOND], "--json")
    assert (status, json.loads(out)["deal"]) == (1, SECOND.id)
    assert f"deal {FIRST.id}: the deal cannot be replayed" in errors
    assert "there is no coach for maumau; deals left out: 1" in errors


@pytest.mark.parametrize(
    ("records", "flags", "cause"),
    [
        ([FIRST], ["--player", "Zora"], "there is no deal that 'Zora' played"),
        ([FIRST], ["--deal", "xyz"], "there is no deal with the id 'xyz'"),
        ([recorded(MAUMAU)], [], "there is no coach for maumau"),
        ([], [], "the file holds no deal"),
    ],
)
def test_nothing_to_review_is_an_error(analyse, records, flags, cause):
    status, out, errors = analyse(records, *flags)
    assert (status, out) == (1, "")
    assert cause in errors
