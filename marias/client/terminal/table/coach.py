"""What the coach says: a hint on the open question, and verdicts on a finished deal."""

import contextlib
import math
from collections.abc import Iterable
from typing import NamedTuple

from marias.protocol.codec import answer_text
from marias.protocol.replies import Hint, Reply, Reviewed
from marias.protocol.table import Options
from marias.protocol.table_model import TableModel
from marias.text.i18n import N_

THINKING = N_("The coach is thinking…")

_MOST_MONEY = 10**9


class Judgement(NamedTuple):
    best: str
    cost: float | None
    """What the given answer lost against it. `None` where the coach cannot tell."""


class Decision(NamedTuple):
    step: int
    given: str
    then: Judgement
    """On what the player could know. Only this makes a mistake."""
    in_hindsight: Judgement


def values_in(hint: Hint, model: TableModel) -> dict[str, float]:
    """The expected money of those answers to the open question that the coach has weighed."""
    offered = model.question.answers if model.question else ()
    values = {}
    for part in (hint.values or "").split(Options.SEPARATOR):
        text, _space, figure = part.rpartition(" ")
        if (money := _money(figure)) is not None and (
            answer := model.parse_answer(text)
        ) in offered:
            values[answer_text(answer)] = money
    return values


def decisions_in(replies: Iterable[Reply]) -> list[Decision]:
    decisions = {}
    for reply in replies:
        if isinstance(reply, Reviewed):
            with contextlib.suppress(ValueError):
                given, better, best = reply.answers.split(Options.SEPARATOR)
                then = Judgement(better, _money(reply.cost))
                in_hindsight = Judgement(best, _money(reply.hindsight_cost))
                decisions[reply.step] = Decision(reply.step, given, then, in_hindsight)
    return [decisions[step] for step in sorted(decisions)]


def money_text(money: float, room: int = 6) -> str:
    """With as many decimals as fit, up to two."""
    texts = [f"{money:+z.{decimals}f}" for decimals in (2, 1, 0)]
    return next((text for text in texts if len(text) <= room), texts[-1])


def _money(figure: str) -> float | None:
    try:
        money = float(figure)
    except ValueError:
        money = math.nan
    return money if abs(money) < _MOST_MONEY else None
