"""A bot in a tournament, at a server on a fake clock."""

import pytest

from harness.tournaments import created, organiser, overview, standings, totals
from harness.world import World
from marias.kit import BotError, play
from marias.kit.session import BotGoal, BotSession
from marias.plugin import find_games
from marias.protocol.tournament import JoinTournament

SHORT = "voleny match.deals=2 match.pace=brisk event.rounds=2 event.break=5 event.bots=easy"


class Bot:
    def __init__(self, world, code):
        goal = BotGoal("Robot", JoinTournament(code), None)
        self.session = BotSession(goal, lambda turn: turn.options[0], find_games())
        self.world, self.line = world, world.connect()

    def run(self, until):
        for _ in range(5000):
            if until():
                return
            said = [reply for line in self.line.news() for reply in self.session.hear(line)]
            self.line.protocol.dataReceived("".join(f"{line}\n" for line in said).encode())
            self.world.wait(0 if said else 1)
        raise AssertionError(self.line.heard[-20:])


@pytest.fixture
def world(tmp_path):
    world = World(tmp_path)
    yield world
    world.store.close()


@pytest.fixture
def host(world):
    return organiser(world)


def entered_bot(world, host, settings=SHORT):
    bot = Bot(world, code := created(host, settings))
    bot.run(lambda: standings(host, code))
    return bot, code


@pytest.mark.parametrize("more", ["", "event.duplicate=yes"])
def test_a_bot_plays_every_round_and_its_results_are_its_money(world, host, more):
    bot, code = entered_bot(world, host, f"{SHORT} {more}")
    host.say(f"tournament start {code}")
    bot.run(lambda: bot.session.is_over)
    assert len(bot.session.results) == 4
    assert overview(host)["stage"] == "over"
    if not more:
        assert totals(host, code)["Robot"] == sum(bot.session.results.values())
    assert bot.session.last_words() == ["serv quit"]


def test_a_bot_that_was_away_at_the_end_does_not_wait_for_ever(world, host):
    bot, code = entered_bot(world, host)
    host.say(f"tournament start {code}")
    bot.run(lambda: bot.session.results)
    bot.line.drop()
    while overview(host)["stage"] != "over":
        world.wait(10)
    world.wait(900)
    bot.line = world.connect()
    bot.run(lambda: bot.session.is_over)


def test_a_bot_that_was_away_for_hours_and_over_a_restart_keeps_its_entry(world, host):
    bot, code = entered_bot(world, host)
    bot.line.drop()
    world.wait(3 * 3600)
    world.crash_and_restart()
    world.wait(3 * 3600)
    world.resume(host).say(f"tournament start {code}")
    bot.line = world.connect()
    bot.run(lambda: bot.session.is_over)
    assert len(bot.session.results) == 4


def test_a_bot_that_leaves_early_withdraws(world, host):
    bot, code = entered_bot(world, host)
    bot.run(lambda: bot.line.last("tournament joined .*") and len(bot.session.last_words()) > 1)
    bot.line.say(*bot.session.last_words())
    assert standings(host, code) == []


@pytest.mark.parametrize(
    ("order", "cause"), [("cancel {}", "is cancelled"), ("remove {} Robot", r"\(removed\)")]
)
def test_what_ends_the_bots_part_is_an_error(world, host, order, cause):
    bot, code = entered_bot(world, host)
    host.say(f"tournament {order.format(code)}")
    with pytest.raises(BotError, match=cause):
        bot.run(lambda: False)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [("event.realCards=yes", "real cards"), ("event.guests=no", "only for registered players")],
)
def test_a_tournament_that_is_not_for_the_bot_is_an_error(world, host, terms, cause):
    with pytest.raises(BotError, match=cause):
        entered_bot(world, host, f"voleny {terms}")


def test_a_table_and_a_tournament_do_not_go_together():
    with pytest.raises(BotError, match="not both"):
        play(min, "127.0.0.1", table="1", tournament="abc")
