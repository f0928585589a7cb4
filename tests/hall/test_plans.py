"""A table as the rest of the hall uses it: opened from a plan, and heard from by its reports."""

import pytest
from msgspec.structs import replace

from harness.world import CATALOG, DEAL, play_deal, step
from marias.hall.storage import DealFinished, Entry, TableClosed
from marias.hall.table import DealSource, Ending, SeatsChanged, TablePlan, entries
from marias.records.fairness import verify

VOLENY = TablePlan("voleny", (), ())


def opened(world, plan):
    table = world.hall.lobby.open(plan)
    world.wait(0)
    return table.id


def seated_at(world, table, names=("Anna", "Jiří", "Karel")):
    players = [world.player(name) for name in names]
    for player in players:
        player.say(f"lobby join {table}")
    return players


@pytest.fixture
def reports(world):
    lobby, heard = world.hall.lobby, []
    report = lobby._hooks.report
    lobby._hooks = lobby._hooks._replace(report=lambda it: (heard.append(it), report(it)))
    return heard


def test_a_table_that_ends_only_when_shut_needs_no_host_and_keeps_its_plan(world):
    plan = replace(VOLENY, ending=Ending.SHUT, deals=DealSource.SHUFFLED, play="t1")
    table = opened(world, plan)
    world.crash_and_restart()
    assert world.hall.lobby.table(table).plan == plan
    players = seated_at(world, table)
    play_deal(players)
    for player in players:
        player.say("lobby leave")
    assert world.hall.lobby.table(table).summary.seating == {}
    world.hall.lobby.table(table).shut("Good night")
    world.wait(0)
    assert not world.hall.lobby.tables


def test_an_open_table_at_which_nobody_sat_does_not_outlast_a_restart(world):
    opened(world, VOLENY)
    world.crash_and_restart()
    assert (world.hall.lobby.tables, world.store.load().tables) == ({}, [])


def test_a_deal_and_the_end_are_reported_once_they_are_stored(world, reports):
    table = opened(world, VOLENY)
    players = seated_at(world, table)
    assert reports == [SeatsChanged(table)] * 3
    play_deal(players)
    (deal,) = [report for report in reports if isinstance(report, DealFinished)]
    assert (deal.table, deal.record.payments) == (table, players[0].scores)
    reports.clear()
    world.hold_writes()
    world.hall.lobby.table(table).shut("Good night")
    world.wait(0)
    assert reports == []
    world.release_writes()
    assert [(type(report), report.table) for report in reports] == [(TableClosed, table)]


@pytest.mark.parametrize("deals", DealSource)
def test_the_plan_says_whether_prepared_deals_are_used(new_world, deals):
    world = new_world(deals=[DEAL])
    table = opened(world, replace(VOLENY, deals=deals))
    players = seated_at(world, table)
    for _ in players:
        step(players)
    is_prepared = world.hall.lobby.table(table)._state.recorder.is_prepared
    assert is_prepared == (deals is DealSource.PREPARED)


def test_two_plays_of_one_secret_are_both_kept(world, reports, monkeypatch):
    for play in ("a", "b"):
        players = [world.player(f"{name}{play}") for name in ("Anna", "Jiří", "Karel")]
        table = opened(world, replace(VOLENY, play=play))
        with monkeypatch.context() as patch:
            patch.setattr(world.random, "randbytes", bytes)
            for player in players:
                player.say(f"lobby join {table}")
        play_deal(players)
    first, second = (report.record for report in reports if isinstance(report, DealFinished))
    assert first.secret == second.secret
    assert players[0].last(r"fair reveal (\S+) \S+") == second.id != first.id
    for record in (first, second):
        verify(record, CATALOG["voleny"].game)
        assert players[0].say(f"history show {record.id}")[-1] == "history end show"


@pytest.mark.parametrize(
    "stored",
    [
        ("sit", 1, "Anna person 0a"),
        ("sit", 1, "Anna classic 0a"),
        ("sit", 2, "robot-1 strong"),
        ("wait", 1, "Anna matched 0a"),
        ("replace", 2, "robot-1 normal"),
        ("leave", 1, ""),
        ("abandon", 1, ""),
        ("forfeit", 1, ""),
        ("startEarly", 0, ""),
        ("promise", 0, "ab"),
        ("entropy", 2, "cd"),
        ("deal", 0, ""),
        ("deal", 0, "kule:7 kule:eso,zelene:8"),
        ("rate", 0, "yes"),
        ("rate", 0, "no"),
        ("say", 1, "start"),
        ("standIn", 1, "start"),
        ("settle", 0, "1700000000"),
        ("giveUp", 1, ""),
        ("lastRound", 1, ""),
        ("adjourn", 0, "1700000000"),
        ("over", 0, "time 1700000000"),
        ("stepIn", 1, "Anna"),
        ("stepOut", 1, ""),
        ("retire", 1, ""),
        ("addTime", 0, "300"),
        ("reveal", 0, ""),
    ],
)
def test_an_entry_is_written_as_it_was_stored(stored):
    assert entries.encode(entries.decode(Entry(*stored))) == stored
