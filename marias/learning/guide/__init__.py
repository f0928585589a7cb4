"""The guide for a real game: a rule of thumb from the course for each question.

All of it follows from what the seat sees. It is no coach: it searches nothing.
"""

from typing import NamedTuple

from marias.games.marias_core.answers import Put
from marias.games.marias_core.view import MariasView
from marias.learning.guide.bidding import bidding_tip
from marias.learning.guide.cards import card_tip
from marias.learning.guide.tip import Tip
from marias.presenters.display import Picks
from marias.presenters.registry import presenter_for
from marias.protocol.table import START
from marias.protocol.table_model import OpenQuestion, TableModel
from marias.text.i18n import _


class Guidance(NamedTuple):
    text: str
    picks: Picks = ()
    """The way to the answer that it advises. Without one, the cursor starts on none."""


def guidance(model: TableModel) -> Guidance | None:
    """For the open question at a table of Mariáš."""
    view, question = model.view, model.question
    if not isinstance(view, MariasView) or question is None:
        return None
    if (tip := tip_for(view, question)) is None:
        return None
    paths = presenter_for(model).paths(tip.answer) if tip.answer in question.answers else ()
    return Guidance(tip.text, next(iter(paths), ()))


def tip_for(view: MariasView, question: OpenQuestion) -> Tip | None:
    if question.word == START:
        return Tip(_after_the_deal(view), question.answers[0]) if view.bill else None
    if cards := [answer.card for answer in question.answers if isinstance(answer, Put)]:
        return card_tip(view, cards)
    return bidding_tip(view, question)


def _after_the_deal(view: MariasView) -> str:
    if not view.played_out:
        return _(
            "Too little was at stake, so this deal is paid without play. That happens often. In "
            "the next deal the roles move one seat to the left."
        )
    return _(
        "Each part of the contract is paid by itself. In the replay, the coach shows what you "
        "could have done better."
    )
