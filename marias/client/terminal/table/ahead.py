"""A card that the player chooses while others are still on turn."""

import math
from collections.abc import Callable, Sequence

from marias.games import Card
from marias.presenters.choice import AnswerPicker
from marias.presenters.display import AnswerPath, PilesCentre, TrickCentre
from marias.presenters.presenter import AnyPresenter

_STEPS = {"left": -1, "right": 1}
_DOUBLE_CLICK = 0.5


def cards_are_played(presenter: AnyPresenter) -> bool:
    """So that no card that was chosen ahead can end up as a trump, or in the talon."""
    if not (presenter.model.in_deal and presenter.model.hand):
        return False
    centre = presenter.centre()
    return isinstance(centre, PilesCentre) or (isinstance(centre, TrickCentre) and centre.in_play)


class CardAhead:
    """There is no cursor until an arrow brings it, so an Enter too many chooses nothing."""

    def __init__(self, hand: Callable[[], Sequence[Card]], now: Callable[[], float]) -> None:
        self._hand, self._now = hand, now
        self._changed_at = -math.inf
        self.cursor: Card | None = None
        self.chosen: Card | None = None

    def key(self, key: str) -> bool:
        """Returns whether the key means anything here."""
        hand = self._hand()
        if key in _STEPS and self.cursor in hand:
            self.cursor = hand[(hand.index(self.cursor) + _STEPS[key]) % len(hand)]
        elif key in _STEPS and hand:
            self.cursor = hand[0 if key == "right" else -1]
        elif key == "enter" and self.cursor:
            self.chosen = self.cursor
        elif key in ("backspace", "esc") and self.cursor:
            self.clear()
        else:
            return False
        return True

    def click(self, card: Card) -> None:
        # The hand closes up after a move, so a doubled click would land on the next card.
        if self._now() >= self._changed_at + _DOUBLE_CLICK:
            self.cursor = self.chosen = None if card == self.chosen else card
            self._changed_at = self._now()

    def answer(
        self, choice: AnswerPicker, presenter: AnyPresenter, plays_forced: bool
    ) -> AnswerPath | None:
        """The chosen card, or else the only legal one. The chance to lay down goes before both."""
        if presenter.model.match.may_claim:
            return None
        if self.chosen:
            return choice.answer_after(self.chosen) if cards_are_played(presenter) else None
        if plays_forced and len(offered := choice.offered) == 1 and isinstance(offered[0], Card):
            return choice.answer_after(offered[0])
        return None

    def clear(self) -> None:
        self.cursor = self.chosen = None
        self._changed_at = self._now()
