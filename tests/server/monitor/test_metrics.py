import re
from pathlib import Path

from twisted.logger import Logger

from harness.world import play_deal, step
from marias import __version__
from marias.server.monitor.vitals import SECONDS_A_SAMPLE
from tests.jobs import IdleJob


def having(samples, name):
    return {key.partition(" ")[2]: n for key, n in samples.items() if key.split()[0] == name and n}


def test_players_and_tables_are_counted_by_state(world):
    players = world.table()
    for _ in players:
        step(players)
    players[2].drop()
    world.player("Eva").say("lobby watch 1")
    world.player("Petr")
    world.table("maumau", names=["Ota"])
    world.connect()
    samples = world.scrape()
    assert (samples["marias_connections"], samples["marias_max_connections"]) == (6, 1000)
    sessions = {"seated": 3, "away": 1, "watching": 1, "lobby": 1}
    assert having(samples, "marias_sessions") == sessions
    assert having(samples, "marias_tables") == {"voleny playing": 1, "maumau waiting": 1}
    assert samples["marias_tables krizovy paused"] == 0
    assert samples[f"marias_build_info {__version__}"] == 1
    assert not re.search(r"Anna|Eva|127\.0", world.get("/metrics")[1])


def test_a_table_between_deals_is_playing_as_in_the_lobby(world):
    players = world.table()
    while not any(line.startswith("table paid") for line in players[0].heard):
        step(players)
    assert " playing " in world.player("Eva").say("lobby list")[0]
    assert having(world.scrape(), "marias_tables") == {"voleny playing": 1}


def test_moves_deals_and_commits_are_counted(world):
    players = world.table()
    for _ in players:
        step(players)
    before = world.scrape()
    step(players)
    after = world.scrape()
    assert after["marias_moves_total"] == before["marias_moves_total"] + 1
    commits = "marias_store_commit_seconds_count"
    assert after[commits] == before[commits] + 1
    play_deal(players)
    assert (after["marias_deals_total"], world.scrape()["marias_deals_total"]) == (0, 1)


def test_a_failing_store_shows_and_pauses_the_tables(world):
    players = world.table()
    assert world.scrape()["marias_store_failing"] == 0
    world.fill_the_disk()
    step(players)
    samples = world.scrape()
    assert samples["marias_store_failing"] == samples["marias_tables voleny paused"] == 1
    assert samples["marias_faults_total"] == 0
    files = [world.folder / name for name in ("marias.sqlite3", "marias.sqlite3-wal")]
    assert samples["marias_store_size_bytes"] == sum(path.stat().st_size for path in files)


def test_refused_lines_and_callers_are_counted_by_their_code(world):
    world.player("Anna").say("lobby join 7", "lobby join 8")
    world.front.max_players = 1
    world.connect()
    assert having(world.scrape(), "marias_refusals_total") == {"noSuchTable": 2, "full": 1}


def test_searches_count_until_they_are_done(world):
    world.thoughts = []
    world.hall.thinking.run(IdleJob(), None)
    assert world.scrape()["marias_searches bots"] == 1
    world.thoughts.pop().callback(None)
    assert world.scrape()["marias_searches bots"] == 0


def test_a_stall_of_the_reactor_is_measured(world):
    world.clock.advance(SECONDS_A_SAMPLE + 0.5)
    samples = world.scrape()
    buckets = having(samples, "marias_reactor_lag_seconds_bucket")
    assert buckets["0.002"] == buckets["0.25"] == buckets["1.0"] - 1 == buckets["+Inf"] - 1
    assert round(samples["marias_reactor_lag_seconds_sum"], 6) == 0.5


def test_a_logged_fault_is_counted(world):
    with Logger().failuresHandled("A game has gone wrong"):
        raise ZeroDivisionError
    assert world.scrape()["marias_faults_total"] == 1


def test_scrapes_in_quick_succession_share_one_count(world):
    first = world.get("/metrics")
    world.connect()
    assert world.get("/metrics") == first
    assert world.scrape()["marias_connections"] == 1


def test_the_docs_list_exactly_the_metrics(world):
    page = (Path(__file__).parents[3] / "docs/operators/monitoring.md").read_text("utf-8")
    documented = set(re.findall(r"^\| `((?:marias|process)_\w+)", page, re.M))
    served = set(re.findall(r"^# TYPE (\w+)", world.get("/metrics")[1], re.M))
    only_on_linux = {"process_open_fds", "process_resident_memory_bytes"}
    assert documented == served | only_on_linux
