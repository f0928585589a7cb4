"""The commands that change the hall, on a fake clock."""

import pytest

from harness.world import DEAL, World, play_deal, play_until
from marias.server.admin.audit import Administrator
from marias.server.admin.evaluator import Shell
from marias.server.admin.names import admin_namespace


@pytest.fixture
def world(tmp_path):
    world = World(tmp_path, deals=[DEAL])
    yield world
    world.store.close()


class Operator:
    def __init__(self, world):
        self.world, self.stopped = world, []
        namespace = admin_namespace(world.hall, lambda: self.stopped.append(True))
        self.evaluator = Shell(namespace).open(Administrator("uid 0", "pid 1"))

    def __call__(self, source):
        """What has been printed so far, errors included."""
        self.printed = printed = []
        running = self.evaluator.run(source, printed.append)
        running.addCallback(lambda outcome: printed.append(outcome.error))
        self.world.wait(0)
        return "".join(printed).rstrip()

    def value_of(self, source):
        self(f"value = {source}")
        return self.evaluator.variables["value"]


@pytest.fixture
def operator(world):
    return Operator(world)


@pytest.fixture
def players(world):
    """In a deal, with the first of them to choose trumps from seven cards."""
    players = world.table()
    play_until(players, "game (trumf|chooseTrump).*|game options .*eso.*")
    return players


def arrival(world, name, address="127.0.0.1"):
    return "\n".join(world.player(name, address).heard)


def test_a_table_is_inspected_as_a_spectator_sees_it(world, operator, players):
    watcher = world.player("Vít")
    watcher.say("lobby watch 1")
    players[2].drop()
    table = operator.value_of("inspect_table(1)")
    assert (table["state"], table["host"], table["watchers"]) == ("playing", "Anna", ["Vít"])
    assert f"table rules {' '.join(map('='.join, table['rules'].items()))}" in watcher.heard
    assert [tuple(seat.values()) for seat in table["seats"]] == [
        (0, "Anna", "present", 0, players[0].last(r"table turn Anna (\w+)")),
        (1, "Jiří", "present", 0, None),
        (2, "Karel", "away", 0, None),
    ]
    assert "ginf server newGame" in table["story"]
    assert set(table["story"]) <= set(watcher.heard)
    assert "eso" in "".join(players[0].heard)
    assert "eso" not in operator("inspect_table('1')")


def test_a_waiting_table_shows_its_bots_and_free_seats(world, operator):
    world.player("Anna").say("lobby create voleny", "lobby bot")
    seats = operator.value_of("inspect_table(1)['seats']")
    assert [seat["state"] for seat in seats] == ["present", "bot", "free"]


def test_a_table_is_paused_resumed_and_closed(operator, players):
    anna = players[0]
    move = f"game {anna.options[0]}"
    assert operator(r"pause_table(1, 'oběd\nserv bye')") == ""
    assert anna.news()[-1].endswith("oběd serv bye")
    assert (anna.refusal(move), operator("tables()[0]['state']")) == ("paused", "paused")
    operator("resume_table(1)")
    play_deal(players)
    assert operator("close_table(1, 'Sorry.'); tables()") == "[]"
    assert "serv notice The operator has closed this table. Sorry." in anna.news()


def test_bans_mutes_and_the_message_of_the_day_outlast_a_restart(world, operator):
    operator("ban('JIŘÍ', 'spam', hours=2); ban_address('203.0.113.0/24'); mute('Eva')")
    operator("set_motd('Turnaj v pátek')")
    world.crash_and_restart()
    operator = Operator(world)
    assert operator("bans(); mutes(); motd()").split("\n") == [
        "kind     who             until                 reason",
        "address  203.0.113.0/24  -                     -",
        "name     jiří            1970-01-01T02:00:00Z  spam",
        *("name  until  reason", "eva   -      -", "Turnaj v pátek"),
    ]
    assert "banned" in arrival(world, "Jiří")
    assert "banned" in arrival(world, "Karel", "203.0.113.9")
    assert operator("unban('jiří'); unban('203.0.113.0/24'); unmute('EVA'); mutes()") == "[]"
    assert "serv notice Turnaj v pátek" in arrival(world, "Jiří", "203.0.113.9")


def test_a_name_that_looks_like_an_address_is_banned_only_if_someone_has_it(world, operator):
    assert "use ban_address" in operator("ban('203.0.113.9')")
    world.player("203.0.113.9")
    assert operator("ban('203.0.113.9')['kind']") == "name"


def test_a_drain_lets_the_deal_end_before_the_stop(world, operator, players):
    operator("drain(); shutdown()")
    world.wait(60)
    assert not operator.stopped
    play_deal(players)
    world.wait(1)
    assert (operator.printed[0], operator.stopped) == ("0", [True])


def test_a_drain_gives_up_waiting_at_its_limit(world, operator, players):
    operator("drain(minutes=2)")
    world.wait(119)
    assert operator.printed == []
    world.wait(1)
    assert operator.printed[0] == "1"


@pytest.mark.parametrize("source", ["drain()", "await drain()"])
def test_only_cancel_drain_calls_a_drain_off(world, operator, players, source):
    operator(source)
    operator.evaluator.interrupt()
    assert operator("stats()['draining']") == "True"
    operator(f"{source}; shutdown()")
    assert Operator(world)("cancel_drain(); stats()['draining']") == "False"
    assert (operator.printed, operator.stopped) == (["Interrupted\n"], [])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("ban()", "ban(name, reason='', hours=None)"),
        ("ban('Eva', 24)", "reason must be str"),
        ("mute('Eva', hours='2')", "hours must be float | None"),
        ("ban('Eva', hours=0)", "a duration is above zero"),
        ("drain(float('nan'))", "a duration is above zero"),
        ("ban_address('example.org')", "not an IP address"),
        ("unban('Eva')", "no such ban"),
        ("inspect_table(9)", "no such table"),
    ],
)
def test_a_slip_is_refused_in_one_line_and_changes_nothing(operator, source, cause):
    (line,) = operator(source).split("\n")
    assert line.startswith("Refused: ")
    assert cause in line
    assert operator("bans() or mutes() or stats()['draining']") == "False"
