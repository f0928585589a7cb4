"""The review of a finished deal: what each of a seat's decisions cost."""

import statistics
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from marias.bots import Expert, Outlook
from marias.bots.decisions import CannotReview, Decision, decisions_of
from marias.bots.hints import Difference, OtherHand, differences, explained, other_hands
from marias.games import Answer, Seat
from marias.games.game import AnyGame
from marias.records.record import DealRecord

SMALLEST_COST = 0.05
_LEAST_EFFORT = 0.05
_SECOND_OPINIONS = 6
_STANDARD_ERRORS = 3.365  # Student's t for six opinions: one false alarm in a hundred.


class Coached(Protocol):
    """What the coach needs of a `GamePlugin`."""

    @property
    def game(self) -> AnyGame: ...

    @property
    def expert(self) -> Expert | None: ...


class Reasons(NamedTuple):
    """Why an answer was judged as it was, on what the seat could know."""

    given: Outlook
    better: Outlook | None
    differences: tuple[Difference, ...]
    """What the better answer saves or wins."""
    other_hands: tuple[OtherHand, ...]


class Verdict(NamedTuple):
    """A cost is in the game's money. It is `None` where the expert cannot value the answer."""

    step: int
    """The decision's index in `record.steps`."""
    given: Answer
    better: Answer | None
    """An answer that is clearly better on what the seat could know, if there is one."""
    cost: float | None
    hindsight_best: Answer | None
    """The best answer with all cards open, unless the given one was as good."""
    hindsight_cost: float | None
    reasons: Reasons | None = None


class Expectation(NamedTuple):
    """The money that a seat could expect after a step. `None` where the expert cannot tell."""

    step: int
    known: float | None
    """On what the seat knew."""
    hindsight: float | None
    """With all cards open."""


def review(record: DealRecord, plugin: Coached, seat: Seat, effort: float = 1.0) -> list[Verdict]:
    """A verdict on each of the seat's choices that the expert has an opinion on.

    It takes seconds, so keep it off the reactor. The same record always gets the same verdicts.
    """
    expert, verdicts = expert_of(plugin), []
    for decision in decisions_of(record, plugin.game, seat):
        if not decision.chosen:
            continue
        verdict, values = _judge(expert, decision, effort), _in_hindsight(expert, decision)
        if verdict is None and values:
            verdict = _unjudged(decision)
        if verdict is not None and decision.given in values:
            best = max(values, key=values.__getitem__)
            better, cost = _priced(best, values[best] - values[decision.given])
            verdict = verdict._replace(hindsight_best=better, hindsight_cost=cost)
        if verdict is not None:
            verdicts.append(verdict)
    return verdicts


def expectations(
    record: DealRecord,
    plugin: Coached,
    seat: Seat,
    verdicts: Iterable[Verdict] = (),
    effort: float = 1.0,
) -> list[Expectation]:
    """The seat's expected money after each of its moves, and at last what it was paid.

    The seat's `verdicts` spare it most of the work. It is as slow and as repeatable as `review`.
    """
    expert, curve = expert_of(plugin), []
    judged = {verdict.step: verdict.reasons.given for verdict in verdicts if verdict.reasons}
    for decision in decisions_of(record, plugin.game, seat):
        step, given, view, hands = decision.step, decision.given, decision.view, decision.hands
        question, outlook = decision.narrowed(), judged.get(step)
        if outlook is None:
            outlook = explained(expert, view, question, decision.dice(), effort).outlooks.get(given)
        known = None if outlook is None else outlook.money
        hindsight = expert.hindsight(view, question, hands).get(given)
        if (known, hindsight) != (None, None):
            curve.append(Expectation(step, known, hindsight))
    *_, (_, names) = record.named_steps()
    paid = record.payments.get(names[seat], 0)
    return [*curve, Expectation(len(record.steps), paid, paid)]


def expert_of(plugin: Coached) -> Expert:
    if plugin.expert is None:
        raise CannotReview(f"there is no coach for {plugin.game.name}")
    return plugin.expert


def _judge(expert: Expert, decision: Decision, effort: float) -> Verdict | None:
    """`None` if the expert has nothing to say about this question.

    The best of many noisy values is likely to be overrated. So the first opinion only names a
    rival, and fresh ones have to agree that it is better.
    """
    step, question, given, view, *_ = decision
    random = decision.dice()
    first = explained(expert, view, question, random, effort)
    if not first.outlooks:
        return None
    rival = max(first.outlooks, key=lambda answer: first.outlooks[answer].money)
    if given not in first.outlooks:
        question = decision.narrowed(rival)
        first = explained(expert, view, question, random, effort)
    if not first.outlooks.keys() >= {rival, given}:
        return _unjudged(decision)
    known, own = other_hands(view, question, first), first.outlooks[given]
    if first.outlooks[rival].money - own.money >= SMALLEST_COST:
        question, effort = decision.narrowed(rival), max(_LEAST_EFFORT, effort / 2)
        opinions = [
            explained(expert, view, question, random, effort).outlooks
            for _ in range(_SECOND_OPINIONS)
        ]
        pairs = [(o[rival], o[given]) for o in opinions if o.keys() >= {rival, given}]
        better, cost = _priced(rival, _sure_gap([good.money - bad.money for good, bad in pairs]))
        if better is not None:
            good, own = (mean_outlook(outlooks) for outlooks in zip(*pairs, strict=True))
            reasons = Reasons(own, good, differences(good, own), known)
            return Verdict(step, given, better, cost, None, None, reasons)
    return Verdict(step, given, None, 0.0, None, None, Reasons(own, None, (), known))


def _unjudged(decision: Decision) -> Verdict:
    return Verdict(decision.step, decision.given, None, None, None, None)


def _sure_gap(gaps: list[float]) -> float:
    """Their mean, or 0 if it could be noise. An opinion that is missing counts as no gap."""
    gaps = gaps + [0.0] * (_SECOND_OPINIONS - len(gaps))
    gap, error = statistics.fmean(gaps), statistics.stdev(gaps) / len(gaps) ** 0.5
    return gap if gap > _STANDARD_ERRORS * error else 0.0


def mean_outlook(outlooks: Sequence[Outlook]) -> Outlook:
    def mean(values: Iterable[float | None]) -> float | None:
        known = [value for value in values if value is not None]
        return statistics.fmean(known) if known else None

    parts = {
        part: statistics.fmean(each.parts[part] for each in outlooks if part in each.parts)
        for part in outlooks[0].parts
    }
    money = statistics.fmean(each.money for each in outlooks)
    return Outlook(money, parts, mean(o.flek for o in outlooks), mean(o.points for o in outlooks))


def _in_hindsight(expert: Expert, decision: Decision) -> Mapping[Answer, float]:
    values = expert.hindsight(decision.view, decision.question, decision.hands)
    if not values or decision.given in values:
        return values
    question = decision.narrowed(max(values, key=values.__getitem__))
    return {**values, **expert.hindsight(decision.view, question, decision.hands)}


def _priced(answer: Answer, gap: float) -> tuple[Answer | None, float]:
    return (answer, round(gap, 2)) if gap >= SMALLEST_COST else (None, 0.0)
