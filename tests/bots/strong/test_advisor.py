import copy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from math import isfinite
from random import Random

import pytest

from harness.moments import EXPERTS, moments, mostly_modest
from marias.bots import play_at_random
from marias.bots.solver import _native, solve
from marias.bots.strong import VOLENY_EXPERT, open_hand_values
from marias.bots.strong.endgame import endgame_values
from marias.bots.strong.facts import open_position, place_of
from marias.bots.voleny import play_voleny
from marias.games import PACK
from marias.games.voleny import VOLENY
from marias.testing import random_rules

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
        assert set(values) == set(() if question.word == "rotate" else question.answers), question
        assert all(map(isfinite, values.values()))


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


@every_variant
def test_hindsight_of_the_last_bid_is_what_the_deal_pays_with_open_hands(game):
    """So the bidding in C ends where the game's own does, at the same price."""
    expert, played = EXPERTS[game], set()
    for seed in range(40):
        strategy = mostly_modest if seed % 2 else mostly_quiet
        said = []

        def recording(view, question, random, strategy=strategy, said=said):
            said.append(strategy(view, question, random))
            return said[-1]

        for moment in moments(game, random_rules(game, Random(seed)), seed, recording):
            if moment.question.word == "put":
                break
            last = copy.deepcopy(moment.view), moment.question, moment.hands
        view, question, hands = last
        value = expert.hindsight(view, question._replace(answers=(said[-1],)), hands)[said[-1]]
        if result := moment.deal.result:
            assert value == result.payments[view.seat]
        else:
            position = open_position(moment.view, moment.hands)
            assert value == solve(position) * position.share(place_of(view, view.seat))
        played.add(result is None)
    assert played == {True, False}


def mostly_quiet(view, question, random):
    return (
        random.choice(modest(question).answers)
        if random.random() < 0.8
        else mostly_modest(view, question, random)
    )


@every_variant
def test_hindsight_values_every_answer(game):
    for moment in wild_moments(game, 2):
        _, view, question = moment
        question = question._replace(answers=question.answers[-3:])
        values = EXPERTS[game].hindsight(view, question, moment.hands)
        assert set(values) >= set(() if question.word == "rotate" else question.answers)


@every_variant
def test_the_reasons_go_with_the_advice(game):
    expert = EXPERTS[game]
    for moment in wild_moments(game, 3):
        _, view, question = moment
        explanation = expert.explain(view, question, Random(2), LEAST_EFFORT)
        money = {answer: outlook.money for answer, outlook in explanation.outlooks.items()}
        assert money == expert.advise(view, question, Random(2), LEAST_EFFORT)
        for outlook in explanation.outlooks.values():
            chances = (*outlook.parts.values(), outlook.flek or 0)
            assert all(0 <= chance <= 1 for chance in chances)
        for seat, hand in moment.hands.items():
            if seat != view.seat and view.contract:
                held = sum(holders[seat] for holders in explanation.holders.values())
                assert held == pytest.approx(len(hand))


@every_variant
def test_vector_instructions_change_no_value(game):
    def values():
        return [
            EXPERTS[game].advise(view, question, Random(0), LEAST_EFFORT)
            for _, view, question in wild_moments(game, 2)
        ]

    if not _native.use_vectors(True):
        pytest.skip("this processor has no AVX2")
    with_vectors = values()
    try:
        assert not _native.use_vectors(False)
        assert values() == with_vectors
    finally:
        _native.use_vectors(True)


@every_variant
def test_swapping_the_hidden_cards_changes_no_move(game):
    expert, rules = EXPERTS[game], game.rules(play="always")

    def first_moves(prepared):
        moves = []
        for _, view, question in moments(game, rules, 0, say_little, prepared):
            if question.seat == 0:
                moves.append(expert.explain(view, question, Random(1), 0.2))
                moves.append(expert.think(view, question, Random(1), 0.2))
            if question.word == "put":
                break
        return moves

    def say_little(view, question, random):
        return modest(question).answers[0]

    pack = Random(3).sample(PACK, len(PACK))
    own, left, right, *rest = (tuple(pack.pop() for _ in range(n)) for n in game.prepared_sizes)
    moves = first_moves((own, left, right, *rest))
    assert len(moves) >= 6
    assert moves == first_moves((own, right, left, *rest))
    assert moves == first_moves((own, left[:5] + right[5:], right[:5] + left[5:], *rest))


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
