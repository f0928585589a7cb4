"""The coach's advice on the open question, as a value that any screen can draw."""

from msgspec import Struct

from marias.presenters import grounds as worded
from marias.presenters.presenter import AnyPresenter
from marias.protocol.coach import Grounds, read_values
from marias.protocol.codec import answer_text
from marias.protocol.replies import Hint
from marias.text.i18n import N_, _

THINKING = N_("The coach is thinking…")

_MOST_ROWS = 5
_AS_GOOD = 0.05


class HintRow(Struct, frozen=True, gc=False):
    answer: str
    label: str
    money: str
    chances: str
    """Such as `hra 93%, flek 20%`. It may be empty."""


class HintDisplay(Struct, frozen=True, gc=False):
    headline: str
    reasons: tuple[str, ...] = ()
    """Sentences, the weightiest first, so a screen that is short of room drops the last."""
    rows: tuple[HintRow, ...] = ()
    """The best few answers side by side. In a choice of trumps, there is one for each suit."""
    values: tuple[tuple[str, float], ...] = ()
    """The expected money of every answer that was weighed, the best first."""


def hint_display(hint: Hint, grounds: Grounds, presenter: AnyPresenter) -> HintDisplay:
    model = presenter.model
    offered = set(map(answer_text, model.question.answers if model.question else ()))
    values = {text: money for text, money in read_values(hint).items() if text in offered}
    if not values:
        return HintDisplay(_("The coach has no advice here."))
    distinct = [text for text in values if text in grounds.outlooks] or list(values)
    rows = tuple(
        HintRow(
            text,
            presenter.label(model.parse_answer(text)),
            worded.estimate(values[text]),
            worded.summary(presenter, grounds, text),
        )
        for text in distinct[:_MOST_ROWS]
    )
    best = rows[0]
    headline = _("The coach's choice: {answer} (expected gain {money})")
    reasons = (
        *worded.prospects(presenter, grounds, best.answer),
        *_against_the_next({text: values[text] for text in distinct}, grounds, presenter),
        *worded.other_hands(presenter, grounds),
    )
    return HintDisplay(
        headline.format(answer=best.label, money=best.money), reasons, rows, tuple(values.items())
    )


def _against_the_next(
    values: dict[str, float], grounds: Grounds, presenter: AnyPresenter
) -> list[str]:
    """Why the best answer beats the first one that is really worse."""
    best, *others = values
    rival = next((text for text in others if values[best] - values[text] >= _AS_GOOD), None)
    if rival is None:
        return [_("It makes little difference.")] if others else []
    answer, cost = presenter.model.parse_answer(rival), values[best] - values[rival]
    worse = _("Better by {cost} than: {answer}.").format(
        answer=presenter.label(answer), cost=worded.estimate(cost, signed=False)
    )
    return [worse, *worded.contrast(presenter, grounds, best, rival, both=False)]
