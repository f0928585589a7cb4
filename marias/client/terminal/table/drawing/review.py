"""The coach's verdicts, beside a replay."""

from collections.abc import Sequence

from marias.client.terminal.table.coach import Decision, Judgement
from marias.client.terminal.table.drawing.frame import draw_rule
from marias.client.terminal.table.drawing.surface import Area
from marias.presenters.presenter import AnyPresenter
from marias.text.i18n import _, ngettext


def draw_review(
    area: Area, presenter: AnyPresenter, decisions: Sequence[Decision], step: int
) -> Area:
    """`step` is the one about to be taken. Returns the room that is left for the history."""
    costs = [decision.then.cost for decision in decisions if decision.then.cost]
    summary = ngettext("{count} mistake, cost {cost}", "{count} mistakes, cost {cost}", len(costs))
    summary = summary.format(count=len(costs), cost=f"{sum(costs):.2f}")
    clean = _("No mistake found") if decisions else _("Nothing to judge")
    area = area.paragraph(summary if costs else clean, "bad" if costs else "good")
    draw_rule(area)
    area = area.part(0, 1)
    for number, decision in enumerate(decisions, 1):
        if decision.step == step:
            title = _("Decision {number} of {count}").format(number=number, count=len(decisions))
            _draw_decision(area.paragraph(title, "title"), presenter, decision)
            return area.part(0, area.height)
    return area


def _draw_decision(area: Area, presenter: AnyPresenter, decision: Decision) -> None:
    area = area.paragraph(
        _("You chose: {answer}").format(answer=_worded(decision.given, presenter))
    )
    for heading, judgement, style in (
        (_("On what you knew"), decision.then, "bad"),
        (_("With all cards open"), decision.in_hindsight, "text"),
    ):
        text = _judgement_text(judgement, presenter)
        area = area.paragraph(heading, "faint").paragraph(text, style if judgement.cost else "text")


def _judgement_text(judgement: Judgement, presenter: AnyPresenter) -> str:
    if not judgement.cost:
        return _("not judged") if judgement.cost is None else _("nothing was better")
    better = _worded(judgement.best, presenter)
    return _("{answer}: better by {cost}").format(answer=better, cost=f"{judgement.cost:.2f}")


def _worded(answer: str, presenter: AnyPresenter) -> str:
    return presenter.label(presenter.model.parse_answer(answer))
