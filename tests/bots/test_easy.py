from random import Random

from marias.bots.easy import careless
from marias.games import Question, Seat, View
from marias.games.marias_core.answers import Double, Put
from marias.games.marias_core.contract import Flek
from tests.bots.positions import cards


def choices(answers, best):
    strategy, random = careless(lambda *_: best), Random(0)
    question = Question(Seat(0), "any", tuple(answers))
    return [strategy(View(Seat(0)), question, random) for _ in range(200)]


def test_an_easy_bot_mostly_answers_as_its_strategy_does_but_not_always():
    puts = [Put(card) for card in cards("c7 c8 c9")]
    made = choices(puts, puts[0])
    assert set(made) == set(puts)
    assert made.count(puts[0]) > len(made) / 2


def test_a_lapse_never_raises_the_stake():
    assert set(choices(map(Double, Flek), Double(Flek.NO))) == {Double(Flek.NO)}


def test_with_only_bold_answers_there_is_no_lapse():
    bold = [Double(Flek.HRA), Double(Flek.SEDMA)]
    assert set(choices(bold, bold[1])) == {bold[1]}
