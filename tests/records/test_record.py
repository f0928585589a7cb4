import io
import json
from dataclasses import replace

import msgspec
import pytest

from harness.daemon import run_marias
from harness.world import DEAL
from marias.games.voleny import VOLENY
from marias.records.fairness import deal_id
from marias.records.prepared import read_prepared
from marias.records.record import BadRecord, DealRecord
from tests.client.table.croupier import Croupier


@pytest.fixture(scope="module")
def record():
    table = Croupier(seat=None).begin()
    return table.play_until(lambda: table.deal.result).record()


def step(**changes):
    return [{"do": "say", "seat": 0, "text": "", "lines": [], **changes}]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"id": "\ud800"}, "holds control characters"),
        ({"payments": {"\x1b[2J": 1}}, "holds control characters"),
        ({"steps": step(lines=[["game \x07", None]])}, "holds control characters"),
        ({"steps": step(seat=True)}, r"got `bool` - at `\$.steps\[0\].seat`"),
        ({"steps": step(lines=[["game"]])}, r"length 2.* at `\$.steps\[0\].lines\[0\]`"),
        ({"steps": step(do=[])}, r"got `array` - at `\$.steps\[0\].do`"),
        ({"carried": ["\ud800"]}, "is not plain data"),
        ({"players": 3}, r"Expected `array`, got `int` - at `\$.players`"),
        ({"hands": None}, r"Expected `array`, got `null` - at `\$.hands`"),
        ({"hands": [["x" * 9000]]}, r"^.{,400}' is not a card$"),
    ],
)
def test_a_forged_record_is_refused_in_a_few_plain_words(record, changes, cause):
    with pytest.raises(BadRecord, match=cause):
        DealRecord.from_data({**json.loads(record.to_json()), **changes})


def test_the_keywords_of_a_record_may_be_in_any_letter_case(record):
    text = record.to_json().replace('"do":"say"', '"Do":"SAY"').replace('"voleny"', '"Volený"')
    assert text != record.to_json()
    assert DealRecord.from_json(text) == record


def test_an_exported_deal_is_not_passed_over_for_the_spelling_of_its_game():
    hands = [[*map(str, hand)] for hand in DEAL]
    line = json.dumps({"Format": 1, "Game": "VOLENÝ", "Hands": hands}).encode("utf-16-le")
    assert read_prepared(io.BufferedReader(io.BytesIO(line)), VOLENY) == [DEAL]


def test_a_terminal_without_accents_does_not_stop_a_verdict(record, tmp_path, monkeypatch):
    (tmp_path / "export").write_text(replace(record, id="Zoë").to_json(), encoding="utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert run_marias("verify", tmp_path / "export").stdout.startswith("Zo\\xeb: the secret")


def test_only_a_stand_ins_move_is_marked_and_the_mark_is_read_back(record):
    first, *rest = record.steps
    marked = replace(
        record, steps=(first, msgspec.structs.replace(rest[0], stand_in=True), *rest[1:])
    )
    assert marked.to_json().count('"standIn":true') == marked.to_json().count("standIn") == 1
    assert DealRecord.from_json(marked.to_json()).steps == marked.steps


def test_a_second_play_of_a_secret_has_its_own_id_and_is_written_with_the_plain_one(record):
    record = replace(record, id=deal_id(record.secret))
    second = replace(record, id=deal_id(record.secret, "t2"))
    assert second.id != record.id
    assert json.loads(second.to_json()) == {**json.loads(record.to_json()), "play": "t2"}
    head, *steps = second.to_parts()
    assert DealRecord.from_parts(head, steps) == second
