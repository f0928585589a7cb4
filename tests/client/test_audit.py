import dataclasses

import pytest

from harness.company import open_table
from harness.embedded import GAMES
from marias.client.connection.audit import Commitment, Witness
from marias.protocol.table_model import Fairness
from marias.records.fairness import commitment
from marias.records.record import DealRecord


@pytest.fixture(scope="module")
def record(club):
    player = club.player("Auditor")
    open_table(player, bots=2)
    player.say("fair add abc123")
    while (line := player.until("game options .*|fair reveal .*")).startswith("game"):
        player.say(f"game {line.removeprefix('game options ').split(' | ')[0]}")
    player.say(f"history show {line.split()[2]}")
    player.until("history end .*")
    parts = [line.split()[2] for line in player.heard[:-1] if line.startswith("history")]
    return DealRecord.from_parts(parts[0], parts[1:])


@pytest.fixture
def witness(record):
    promise = Commitment(commitment(record.secret), "abc123")
    return Witness(GAMES["voleny"], promise, 0, record.lines_for(0))


def test_an_honest_deal_is_fair(record, witness):
    assert witness.judge(record) is Fairness.FAIR


def test_a_deal_from_another_secret_than_the_promised_one_is_unfair(record, witness):
    witness.promise.digest = commitment("another")
    assert witness.judge(record) is Fairness.UNFAIR


def test_a_record_that_does_not_follow_from_its_secret_is_unfair(record, witness):
    forged = dataclasses.replace(record, entropy=(*record.entropy, "ff"))
    assert witness.judge(forged) is Fairness.UNFAIR


def test_a_deal_that_we_heard_otherwise_is_unfair(record, witness):
    assert witness._replace(heard=record.lines_for(1)).judge(record) is Fairness.UNFAIR
    assert witness._replace(heard=witness.heard[:-1]).judge(record) is Fairness.UNFAIR


def test_a_shuffle_without_our_addition_is_unfair_unless_we_were_told(record, witness):
    witness.promise.entropy = "def456"
    assert witness.judge(record) is Fairness.UNFAIR
    witness.promise.late = True
    assert witness.judge(record) is Fairness.UNCHECKED
