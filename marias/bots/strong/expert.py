"""From the values of the answers to a move."""

from collections.abc import Mapping
from random import Random

from marias.bots import Explanation, OpenHands, Outlook, Strategy
from marias.bots.solver import IMPLEMENTATION
from marias.bots.strong.endgame import endgame_values
from marias.bots.strong.hindsight import open_hand_values
from marias.games import Answer, Question
from marias.games.marias_core.view import MariasView

if IMPLEMENTATION == "C":
    from marias.bots.strong.simulation import holders_of, outlooks_of

_AS_GOOD = 1e-6


def _outlooks(
    view: MariasView, question: Question, random: Random, effort: float, only_best: bool = False
) -> dict[Answer, Outlook]:
    if IMPLEMENTATION == "C":
        return outlooks_of(view, question, random, effort, only_best)
    values = endgame_values(view, question, random, effort)
    return {answer: Outlook(value) for answer, value in values.items()}


def _money(outlooks: Mapping[Answer, Outlook]) -> dict[Answer, float]:
    return {answer: outlook.money for answer, outlook in outlooks.items()}


def advise(
    view: MariasView, question: Question, random: Random, effort: float = 1.0
) -> dict[Answer, float]:
    """The asked seat's expected money after each answer, from its view alone."""
    return _money(_outlooks(view, question, random, effort))


def explain(
    view: MariasView, question: Question, random: Random, effort: float = 1.0
) -> Explanation:
    """With the same seed, its money is what `advise` gives."""
    outlooks = _outlooks(view, question, random, effort)
    holders = holders_of(view, question, random, effort) if IMPLEMENTATION == "C" else {}
    return Explanation(outlooks, holders)


class StrongBot:
    """`by_rule` is the game's rule-based bot, which settles whatever the values leave open."""

    def __init__(self, by_rule: Strategy) -> None:
        self._by_rule = by_rule

    def think(
        self, view: MariasView, question: Question, random: Random, effort: float = 1.0
    ) -> Answer:
        if len(question.answers) == 1:
            return question.answers[0]
        values = _money(_outlooks(view, question, random, effort, only_best=True))
        return self._best(view, question, random, values)

    def oracle(
        self, view: MariasView, question: Question, random: Random, hands: OpenHands
    ) -> Answer:
        if len(question.answers) == 1:
            return question.answers[0]
        return self._best(view, question, random, open_hand_values(view, question, hands))

    def _best(
        self, view: MariasView, question: Question, random: Random, values: Mapping[Answer, float]
    ) -> Answer:
        valued = [answer for answer in values if answer in question.answers]
        if not valued:
            return self._by_rule(view, question, random)
        top = max(values[answer] for answer in valued)
        best = [answer for answer in valued if values[answer] >= top - _AS_GOOD]
        if question.word == "put" and len(best) > 1:
            return self._by_rule(view, question._replace(answers=tuple(best)), random)
        return min(best, key=lambda answer: answer.bold)
