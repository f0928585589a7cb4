import re
from random import Random

import pytest

from harness.tournaments import play_out, started
from marias.hall.tournaments import comparison
from marias.store import reads


@pytest.fixture
def finished(world):
    def play(settings, count):
        length = "match.deals=2 event.rounds=1 event.duplicate=yes"
        host, id_, players = started(world, f"{settings} {length}", count)
        play_out(world, players, host, Random(1))
        return world, id_, players

    return play


def compared(player, id_):
    *rows, end = player.say(f"tournament compare {id_}")
    assert end == "tournament end compare"
    return [row.split()[4:] for row in rows]


def first_cards(record, name):
    (seat,) = (seat for seat, player in record.players.items() if player == name)
    return next(line for line in record.lines_for(seat) if re.match(r"game .*:", line))


@pytest.mark.parametrize(
    ("settings", "count"),
    [("voleny play=always", 6), ("licitovany event.private=yes", 6), ("krizovy", 8)],
)
def test_each_table_is_shown_with_whoever_held_the_readers_cards(finished, settings, count):
    world, id_, (anna, *_) = finished(settings, count)
    rows = compared(anna, id_)
    assert sorted(row[:2] for row in rows) == [[deal, table] for deal in "12" for table in "12"]
    assert [rows[0][3], rows[2][3]] == ["Anna", "Anna"]
    seating = [line.split() for line in anna.say(f"tournament seating {id_} 1")[:-1]]
    names_at = {words[4]: words[7:] for words in seating}
    hands = set()
    for position, table, deal, name, contract, amount, *declarers in rows:
        record = reads.deal(world.database, deal).record
        assert name in names_at[table]
        assert (contract, tuple(declarers)) == (record.contract or "-", record.declarers)
        assert int(amount) == record.payments.get(name, 0)
        assert anna.say(f"history show {deal}")[-1] == "history end show"
        hands.add((position, first_cards(record, name)))
    assert len(hands) == 2


def test_a_long_comparison_keeps_the_readers_table_and_survives_a_restart(finished, monkeypatch):
    world, id_, (anna, *_) = finished("voleny play=always", 9)
    whole = compared(anna, id_)
    monkeypatch.setattr(comparison, "MOST_COMPARED", 4)
    world.crash_and_restart()
    assert compared(world.resume(anna), id_) == whole[:2] + whole[3:5]


def test_a_damaged_comparison_is_refused(finished):
    world, id_, (anna, *_) = finished("voleny play=always", 3)
    world.database.execute("UPDATE grouped_deals SET held = 'x'")
    assert anna.refusal(f"tournament compare {id_}") == "storeDamaged"


def test_a_four_is_compared_with_a_three_except_for_whoever_sat_out(finished):
    _, id_, players = finished("voleny play=always", 7)
    sizes = [
        sum(row[0] == position for row in compared(player, id_))
        for player in players
        for position in "12"
    ]
    assert (sizes.count(2), len(sizes)) == (12, 14)
