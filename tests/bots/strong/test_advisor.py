import copy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from math import isfinite
from random import Random

import pytest

from marias.bots import play_at_random
from marias.bots.strong import VOLENY_EXPERT, open_hand_values
from marias.bots.strong.endgame import endgame_values
from marias.bots.voleny import play_voleny
from marias.games.voleny import VOLENY
from marias.testing import random_rules
from tests.bots.strong.moments import EXPERTS, moments, mostly_modest

every_variant = pytest.mark.parametrize("game", EXPERTS, ids=lambda game: game.name)
LEAST_EFFORT = 0.05


def wild_moments(game, deals):
    for seed in range(deals):
        strategy = mostly_modest if seed % 3 else play_at_random
        yield from moments(game, random_rules(game, Random(seed)), seed, strategy)


def modest(question):
    answers = tuple(answer for answer in question.answers if not answer.bold)
    return question._replace(answers=answers or question.answers)


@every_variant
def test_it_has_an_opinion_after_any_history_and_under_any_rules(game):
    for number, (_, view, question) in enumerate(wild_moments(game, 12)):
        question = modest(question) if number % 3 == 0 else question
        values = EXPERTS[game].advise(view, question, Random(0), LEAST_EFFORT)
        assert bool(values) == (question.word != "rotate"), question
        assert set(values) <= set(question.answers)
        assert all(map(isfinite, values.values()))
        if question.word in ("put", "vys", "gameType", "barva", "call"):
            assert set(values) == set(question.answers)


@every_variant
def test_the_bot_and_the_oracle_answer_legally(game):
    expert = EXPERTS[game]
    for moment in wild_moments(game, 3):
        _, view, question = moment
        assert expert.think(view, modest(question), Random(0), LEAST_EFFORT) in modest(question)[2]
        assert expert.oracle(view, question, Random(0), moment.hands) in question.answers


@every_variant
def test_the_last_card_is_worth_what_the_deal_pays(game):
    checked = 0
    for seed in range(25):
        last = {}
        for moment in moments(game, random_rules(game, Random(seed)), seed, mostly_modest):
            deal, view, question = moment
            if question.word == "put" and sum(map(len, moment.hands.values())) <= len(view.order):
                (last[question.seat],) = open_hand_values(view, question, moment.hands).values()
        assert last == {seat: deal.result.payments[seat] for seat in last}
        checked += bool(last)
    assert checked >= 5


def test_swapping_the_hidden_cards_changes_no_move():
    def first_moves(prepared):
        moves = []
        for _, view, question in moments(VOLENY, rules, 0, say_little, prepared):
            if question.seat == 0:
                moves.append((question.word, VOLENY_EXPERT.advise(view, question, Random(1), 0.2)))
                moves.append(VOLENY_EXPERT.think(view, question, Random(1), 0.2))
            if question.word == "put":
                break
        return moves

    def say_little(view, question, random):
        return modest(question).answers[0]

    rules = VOLENY.rules(play="always")
    *_, (deal, _, _) = moments(VOLENY, rules, 3, say_little)
    own, left, right = deal.result.hands
    assert len(first_moves((own, left, right))) == 8
    assert first_moves((own, left, right)) == first_moves((own, right, left))
    swapped = own, left[:5] + right[5:], right[:5] + left[5:]
    assert first_moves((own, left, right)) == first_moves(swapped)


def test_threads_give_the_same_values_as_one_and_leave_the_view_alone():
    rules = VOLENY.rules(play="always")
    asked = [(copy.deepcopy(m.view), m.question) for m in moments(VOLENY, rules, 1, play_voleny)]
    before = [repr(vars(view)) for view, _ in asked]

    def advise(seed):
        return lambda pair: VOLENY_EXPERT.advise(*pair, Random(seed), 0.1)

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(advise(1), asked))
    assert together == list(map(advise(1), asked)) != list(map(advise(2), asked))
    assert [repr(vars(view)) for view, _ in asked] == before


@every_variant
def test_the_python_advisor_values_the_last_cards(game):
    opinions = 0
    for _, view, question in wild_moments(game, 12):
        if question.word == "put" and len(view.hand) == 3:
            opinions += 1
            assert set(endgame_values(view, question, Random(0), 0.1)) == set(question.answers)
    assert opinions


def test_a_deal_is_played_without_the_extension():
    script = """
import sys; sys.modules['marias.bots.solver._native'] = None
from marias.bots.strong import strong_voleny
from marias.games.voleny import VOLENY
from marias.testing import check_game
think = lambda view, question, random: strong_voleny(view, question, random, 0.05)
check_game(VOLENY, VOLENY.rules(play='always'), 1, deals=1, strategy=think)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
