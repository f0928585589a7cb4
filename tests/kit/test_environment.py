import re
from pathlib import Path

import pytest
from pettingzoo.test import api_test, seed_test

from marias.games import PACK
from marias.kit import BotError, Environment
from marias.kit.pettingzoo import env
from marias.plugin import find_games

every_game = pytest.mark.parametrize("game", list(find_games()))


def play_out(table):
    turns = []
    while table.seat is not None:
        assert table.payments is None
        turns.append(table.observe(table.seat))
        table.step(turns[-1].suggestion("easy"))
    return [turn.lines for turn in turns], table.payments


@every_game
def test_a_seed_decides_a_deal_and_those_after_it(game):
    def two_deals(seed):
        table = Environment(game)
        table.reset(seed)
        first = play_out(table)
        table.reset()
        return first, play_out(table)

    first, second = two_deals(1)
    assert two_deals(1) == (first, second) != two_deals(2)
    assert first != second
    assert any(first[1] + second[1])


def test_a_seat_observes_its_own_cards_only_and_a_turn_stays_as_it_was():
    table = Environment(" Volený", "seats=4")
    asked, other, sitter = table.observe(0), table.observe(1), table.observe(3)
    assert (asked.question, len(asked.hand), sitter.hand) == ("trumf", 7, ())
    assert (other.question, other.options) == ("", ())
    assert set(re.findall(r"\w+:\w+", " ".join(other.lines))) == set(other.hand)
    table.step(asked.options[0].upper())
    assert asked.info("trumf") == () != table.observe(0).info("trumf")


def test_bad_input_names_its_cause_and_changes_nothing():
    table = Environment()
    before = table.observe(0).lines
    for attempt, cause in [
        (lambda: Environment("poker"), "there is no game 'poker'; the games are .*voleny"),
        (lambda: Environment(rules=["betel=1"]), "mean betl"),
        (lambda: table.observe(3), "the seats are 0 to 2, not 3"),
        (lambda: table.observe(1).suggestion(), "player_1 is not asked"),
        (lambda: table.step("vys no"), "not an option: trumf"),
    ]:
        with pytest.raises(BotError, match=cause):
            attempt()
    assert table.observe(0).lines == before
    play_out(table)
    with pytest.raises(BotError, match="the deal is over"):
        table.step("vys no")


def test_the_manuals_loop_prints_payments_that_add_up_to_nothing(capsys):
    page = (Path(__file__).parents[2] / "docs/bot-authors/writing-a-bot.md").read_text("utf-8")
    exec(re.search(r"(?s)```python\n(from marias.kit import Environment.*?)```", page)[1], {})
    payments = list(map(int, re.findall(r"-?\d+", capsys.readouterr().out)))
    assert (len(payments), sum(payments), any(payments)) == (3, 0, True)


@every_game
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoo_accepts_every_game(game):
    adapter = env(game)
    for agent in adapter.possible_agents:
        adapter.action_space(agent).seed(1)
    api_test(adapter, num_cycles=30)
    seed_test(lambda: env(game), num_cycles=10)


@every_game
def test_the_adapter_offers_the_options_and_pays_the_payments_of_the_same_deal(game):
    adapter, table, rewards = env(game), Environment(game), {}
    adapter.reset(seed=3)
    table.reset(seed=3)
    for agent in adapter.agent_iter():
        seen, rewards[agent], over, _, _ = adapter.last()
        if over:
            adapter.step(None)
            continue
        turn = table.observe(table.seat)
        offered = {adapter.options[n] for n in seen["action_mask"].nonzero()[0]}
        assert (agent, offered) == (turn.name, set(turn.options))
        hand = seen["observation"][8:40].nonzero()[0]
        assert {str(PACK[n]) for n in hand} == set(turn.hand)
        option = turn.suggestion()
        table.step(option)
        adapter.step(adapter.options.index(option))
    assert tuple(rewards[agent] for agent in adapter.possible_agents) == table.payments


def test_a_line_is_a_row_with_its_seat_counted_from_the_observer():
    adapter = env("voleny", ["play=always"])
    adapter.reset(seed=1)
    while " put " not in adapter.render():
        action = adapter.last()[0]["action_mask"].argmax()
        adapter.step(action)
    kinds = [kind.__name__ for kind in find_games()["voleny"].game.events]
    rows = adapter.observe("player_2")["observation"].reshape(160, 40)
    [row] = (row for row in rows if row[0] == kinds.index("CardPlayed") + 1)
    assert row[1] == 2
    assert [f"put {PACK[n]}" for n in row[8:].nonzero()[0]] == [adapter.options[action]]
