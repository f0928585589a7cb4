"""Strong bots, hints and reviews as the hall runs them. The expert here likes its last answer."""

import pytest

from harness.world import DEAL, play_deal, play_until
from marias.bots import Expert
from marias.games.voleny import VOLENY
from marias.learning.practice import Drill, Schedule, lines_of_review
from marias.plugin import GamePlugin
from marias.protocol.client import REPLY_GRAMMAR


@pytest.fixture
def efforts():
    return []


@pytest.fixture
def world(new_world, efforts):
    def value(view, question, *_):
        return {answer: float(place) for place, answer in enumerate(question.answers)}

    def think(view, question, random, effort):
        efforts.append(effort)
        return question.answers[-1]

    expert = Expert(think=think, advise=value, oracle=None, hindsight=value)
    catalog = {"voleny": GamePlugin(VOLENY, expert=lambda: expert)}
    return new_world(catalog=catalog, deals=[DEAL], rules=["play=always"], bot_delay=1)


def start_with_strong_bots(world, name):
    (player,) = world.table(names=[name])
    player.say("lobby bot strong", "lobby bot strong", "game start")
    return player


def test_a_strong_bot_thinks_during_its_pause(world, efforts):
    anna = start_with_strong_bots(world, "Anna")
    assert (efforts, anna.last("ginf .* rotate .*")) == ([1.0], None)
    world.wait(1)
    assert anna.last("ginf .* rotate .*") == "ginf robot-1 rotate 30"


def test_people_play_on_while_bots_think_and_a_long_queue_thinks_less(world, efforts):
    world.thoughts = []
    waiting = [start_with_strong_bots(world, f"P{number}") for number in range(31)]
    play_deal(world.table())
    world.wait(1)
    assert [bool(player.options) for player in waiting] == [False] * 30 + [True]
    for thought in world.thoughts:
        thought.callback(None)
    world.wait(0)
    assert all(player.options for player in waiting)
    assert (efforts[0], efforts[-10], efforts[-1]) == (0.05, 0.1, 1.0)


def test_a_hint_gives_each_answers_money_the_best_first(world):
    anna, jiri, _ = players = world.table("voleny hints=yes")
    assert anna.refusal("coach hint") == "nothingAsked"
    play_until(players, "table turn Jiří barva")
    anna.news()
    assert jiri.say("coach hint") == ["coach values barva spatna +1.00 | barva dobra +0.00"]
    assert anna.news() == []


def test_a_move_does_not_wait_for_a_hint_which_is_then_dropped(world):
    anna, *_ = players = world.table("voleny hints=yes")
    play_until(players, "game trumf")
    world.thoughts = []
    anna.say("coach hint")
    assert anna.refusal("coach hint") == "stillThinking"
    assert "ginf Anna trumf" in anna.say("game trumf lid")
    world.thoughts[0].callback(None)
    world.wait(0)
    assert anna.news() == []


def test_hints_need_a_table_that_allows_them_and_such_a_table_is_not_rated(new_world):
    world = new_world()
    assert world.table(names=["Alone"])[0].refusal("coach hint") == "noHints"
    players = world.table("voleny hints=yes")
    for player in players:
        player.say("account register long-enough")
    play_deal(players)
    assert players[0].say("history top voleny") == ["history end top"]
    assert players[0].say("lobby list")[-2].endswith(" hints=yes")


def test_a_review_hands_its_clear_mistakes_to_practice(world):
    _, jiri, _ = players = world.table()
    play_deal(players)
    deal = jiri.last(r"table paid (\S+) .*")
    replies = map(REPLY_GRAMMAR.parse, jiri.say(f"coach review {deal}"))
    schedule = Schedule.read(lines_of_review(replies))
    found = [(puzzle.given, puzzle.best.text) for puzzle in schedule.mistakes.values()]
    assert ("barva dobra", "barva spatna") in found
    assert schedule.reviewed == (deal,)
    shown = Drill(schedule, {"voleny": VOLENY}, today=1).display()
    assert shown.text.startswith("This is from one of your deals.")


def test_a_review_prices_each_of_ones_own_decisions(world):
    _, jiri, _ = players = world.table()
    play_deal(players)
    deal = jiri.last(r"table paid (\S+) .*")
    lines = jiri.say(f"coach review {deal}")
    assert "coach verdict 4 1.00 1.00 barva dobra | barva spatna | barva spatna" in lines
    assert lines[-1] == f"coach end {deal}"
    assert world.player("Nosy").refusal(f"coach review {deal}") == "notYours"
