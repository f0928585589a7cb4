"""From the values of the answers to a move."""

from collections.abc import Mapping
from random import Random

from marias.bots import OpenHands, Strategy
from marias.bots.solver import IMPLEMENTATION
from marias.bots.strong.hindsight import open_hand_values
from marias.games import Answer, Question
from marias.games.marias_core.view import MariasView

if IMPLEMENTATION == "C":
    from marias.bots.strong.simulation import bid_values
    from marias.bots.strong.simulation import simulated_values as _values
else:
    from marias.bots.strong.endgame import endgame_values as _values

_AS_GOOD = 1e-6


def advise(
    view: MariasView, question: Question, random: Random, effort: float = 1.0
) -> dict[Answer, float]:
    """The asked seat's expected money after each answer that was weighed, from its view alone."""
    values = _values(view, question, random, effort)
    return {answer: values[answer] for answer in question.answers if answer in values}


class StrongBot:
    """`by_rule` is the game's rule-based bot, which settles whatever the values leave open."""

    def __init__(self, by_rule: Strategy) -> None:
        self._by_rule = by_rule

    def think(
        self, view: MariasView, question: Question, random: Random, effort: float = 1.0
    ) -> Answer:
        if len(question.answers) == 1:
            return question.answers[0]
        return self._best(view, question, random, advise(view, question, random, effort))

    def oracle(
        self, view: MariasView, question: Question, random: Random, hands: OpenHands
    ) -> Answer:
        if len(question.answers) == 1:
            return question.answers[0]
        values = open_hand_values(view, question, hands)
        if question.word != "put" and IMPLEMENTATION == "C":
            values = bid_values(view, question, random, 1.0, hands)
        return self._best(view, question, random, values)

    def _best(
        self, view: MariasView, question: Question, random: Random, values: Mapping[Answer, float]
    ) -> Answer:
        valued = [answer for answer in question.answers if answer in values]
        if not valued:
            return self._by_rule(view, question, random)
        top = max(values[answer] for answer in valued)
        best = [answer for answer in valued if values[answer] >= top - _AS_GOOD]
        if len(best) == 1:
            return best[0]
        # Its rules for cards can choose among any few. Those for bids need the whole question.
        asked = question._replace(answers=tuple(best)) if question.word == "put" else question
        usual = self._by_rule(view, asked, random)
        return usual if usual in best else min(best, key=lambda answer: answer.bold)
