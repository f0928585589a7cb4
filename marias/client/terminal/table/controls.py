"""What can be picked right now, where the cursor is, and what keys and clicks do about it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from marias.games import Card
from marias.presenters.choice import AnswerPicker
from marias.presenters.display import (
    Pick,
    Picks,
)
from marias.protocol.commands import Command
from marias.text.i18n import N_, _
from marias.text.keyboard import DIGITS, as_digits

SCROLLS = {"up": 1, "down": -1, "page up": 6, "page down": -6}
OFFER_KEYS = {
    "claim": "d",
    "give_up": "u",
    "rematch": "n",
    "last_round": "f",
    "adjourn": "a",
    "end": "x",
    "daily": "n",
}
PICK_ONE = N_("Pick with the arrows and Enter, with a number, or with a click.")
_LEAP = 5
_ARRIVALS = {"right": 0, "down": 0, "up": 0, "home": 0, " ": 0, "left": -1, "end": -1}
"""Where these keys put a cursor that is nowhere."""
_NUDGES = {"left": -1, "right": 1, "down": -_LEAP, "up": _LEAP}


@dataclass(frozen=True)
class AnswerButton:
    """It does one of these things, and with none of them it starts the answer afresh."""

    label: str
    pick: Pick | None = None
    command: Command | None = None
    nudge: int = 0
    focus: "AnswerButton | None" = None


Item = Card | AnswerButton


class ControlsListener(Protocol):
    def answer(self, text: str) -> None: ...
    def command(self, command: Command) -> None: ...
    def new_step(self) -> None:
        """Other buttons have come up, which the user has yet to read."""


class Controls:
    """The cursor goes over the hand, if a card is wanted, and over a row of buttons above it."""

    def __init__(self, listener: ControlsListener, hand: Callable[[], Sequence[Card]]) -> None:
        self._listener, self._hand = listener, hand
        self.choice: AnswerPicker | None = None
        self._commands: Sequence[AnswerButton] = ()
        self._advised: Picks | None = None
        self.focus: Item | None = None
        self._numbers: list[int] = []
        self._number = 0
        self._typed = ""

    def offer(
        self,
        choice: AnswerPicker | None,
        commands: Sequence[AnswerButton] = (),
        advised: Picks | None = None,
    ) -> None:
        """With `advised`, the cursor starts on the next of those picks, or else on none."""
        if choice is not self.choice or (commands, advised) != (self._commands, self._advised):
            self.choice, self._commands, self._advised = choice, commands, advised
            self._begin_step()

    @property
    def hand(self) -> Sequence[Card]:
        return self._hand()

    @property
    def picked(self) -> Picks:
        return self.choice.picked if self.choice else ()

    @property
    def wants_card(self) -> bool:
        if self.choice is None:
            return False
        if self.choice.choices.wants_card:
            return True
        return any(isinstance(pick, Card) for pick in (*self.choice.offered, *self.picked))

    @property
    def wants_number(self) -> bool:
        return bool(self._numbers)

    @property
    def buttons(self) -> list[AnswerButton]:
        if self.choice is None:
            return list(self._commands)
        if self._numbers:
            less = [AnswerButton(f"-{_LEAP}", nudge=-_LEAP), AnswerButton("-1", nudge=-1)]
            more = [AnswerButton("+1", nudge=1), AnswerButton(f"+{_LEAP}", nudge=_LEAP)]
            buttons = [*less, *more, self._number_button(self.choice)]
        else:
            picks = [pick for pick in self.choice.offered if not isinstance(pick, Card)]
            buttons = [AnswerButton(str(pick), pick) for pick in picks]
        return [*buttons, AnswerButton(_("Back"))] if self.choice.begun else buttons

    def shortcuts(self) -> dict[Item, str]:
        """All that can be picked, and for the first ten the digit that does it."""
        if self._numbers:
            return {}
        legal = self._legal_cards()
        # A picked card keeps its digit, so that the others do not shift under quick fingers.
        cards = [card for card in self.hand if card in legal or card in self.picked]
        items: list[Item] = [*(cards if legal else ()), *self.buttons]
        return {item: DIGITS[at : at + 1] for at, item in enumerate(items)}

    def working_keys(self) -> list[tuple[str, str]]:
        """Each with what it does."""
        if self.wants_number:
            return [("Enter", _("Confirm")), ("←→", _("Change")), ("0-9", _("Type"))]
        count = min(len(self.shortcuts()), len(DIGITS))
        keys = [("Enter", _("Choose"))] if self.focus else []
        if count > 1 or self.wants_card or (count and not self.focus):
            digits = {1: "1", len(DIGITS): "0-9"}.get(count, f"1-{count}")
            keys += [("←→", _("Move")), (digits, _("Pick"))]
        if self.choice and self.choice.begun:
            keys.append(("Backspace", _("Back")))
        return keys

    def worth(self, item: Item) -> float | None:
        """What the coach expects of it, once a hint has come."""
        pick = _pick_of(item)
        if self.choice is None or not self.choice.values or pick is None:
            return None
        return self.choice.worth(pick)

    def move(self, key: str) -> bool:
        """Handle a key that commits to nothing. Returns whether it was one."""
        if key == "backspace" and self._typed:
            self._type(self._typed[:-1])
        elif key == "backspace" and self.choice and self.choice.begun:
            self.press(AnswerButton(""))
        elif self._numbers:
            return self._spin(as_digits(key))
        elif self.focus is not None:
            return self._move_focus(self.focus, key)
        elif key in _ARRIVALS and (items := list(self.shortcuts())):
            self.focus = items[_ARRIVALS[key]]
        else:
            return False
        return True

    def item_for(self, key: str) -> Item | None:
        """What a key would pick."""
        if key == "enter":
            return self.focus
        digit = as_digits(key)
        return next((item for item, own in self.shortcuts().items() if own == digit), None)

    def press(self, item: Item) -> None:
        if isinstance(item, Card):
            self._press_card(item)
        elif item.command is not None:
            self._listener.command(item.command)
        elif item.focus is not None:
            self.focus = item.focus
        elif item.nudge:
            self._nudge(item.nudge)
        elif item.pick is not None:
            self._pick(item.pick)
        elif self.choice is not None:
            self.choice.restart()
            self._begin_step()

    def _press_card(self, card: Card) -> None:
        if self.choice is None or not self.wants_card:
            return
        self.focus = card
        if self.choice.allows(card):
            self._pick(card)
        elif attempt := dict(self.choice.choices.attempts).get(card):
            self._listener.answer(attempt)

    def _pick(self, pick: Pick) -> None:
        if self.choice is None or not self.choice.allows(pick):
            return
        if (path := self.choice.pick(pick)) is not None:
            self._listener.answer(path.answer)
            return
        self._begin_step(near=pick)
        if not self._legal_cards():
            self._listener.new_step()

    def _begin_step(self, near: Pick | None = None) -> None:
        offered = self.choice.offered if self.choice else []
        numbers = sorted(pick for pick in offered if isinstance(pick, int))
        self._numbers, self._typed = numbers if len(numbers) == len(offered) else [], ""
        suggested = self.choice.choices.suggested if self.choice else None
        if self._numbers:
            self._set_number(next((n for n in numbers if n == suggested), numbers[0]))
            return
        legal = self._legal_cards()
        if isinstance(near, Card) and near in self.hand:
            # The cursor stays where the user was looking.
            position = self.hand.index
            legal.sort(key=lambda card: (position(card) < position(near), position(card)))
        items: list[Item] = [*legal, *self.buttons]
        if self._advised is not None:
            self.focus = self._advised_item(items, self._advised) or self._after_own_pick(near)
            return
        first = [item for item in items if suggested is not None and _pick_of(item) == suggested]
        self.focus = next(iter(first or items), None)

    def _advised_item(self, items: Sequence[Item], advised: Picks) -> Item | None:
        follows = all(pick in advised for pick in self.picked)
        return next((item for item in items if follows and _pick_of(item) in advised), None)

    def _after_own_pick(self, pick: Pick | None) -> Item | None:
        """The cursor stays on a picked card, unless all that is left is to confirm."""
        if pick is None or self.choice is None:
            return None
        if len(self.choice.offered) == 1 and not self._legal_cards():
            return self.buttons[0]
        return pick if isinstance(pick, Card) else None

    def _legal_cards(self) -> list[Card]:
        offered = self.choice.offered if self.choice else []
        return [card for card in self.hand if card in offered]

    def _move_focus(self, focus: Item, key: str) -> bool:
        cards: list[Item] = [*self.hand] if self.wants_card else []
        buttons: list[Item] = [*self.buttons]
        ring = [*cards, *buttons]
        if not ring:
            return False
        at = ring.index(focus) if focus in ring else 0
        ahead = ring[at + 1 :] + ring[: at + 1]
        legal = [item for item in ahead if item in self.shortcuts()] if key == " " else ahead
        targets = {
            "right": ahead,
            " ": legal,
            "left": [ring[at - 1]],
            "home": ring,
            "end": (cards or buttons)[-1:],
            "up": buttons if cards else [ring[at - 1]],
            "down": [*self._legal_cards(), *cards] or ahead,
        }
        if key not in targets:
            return False
        self.focus = next(iter(targets[key]), focus)
        return True

    def _spin(self, key: str) -> bool:
        if key in _NUDGES:
            self._nudge(_NUDGES[key])
        elif key in ("home", "end"):
            self._nudge(len(self._numbers) * (1 if key == "end" else -1))
        elif len(key) == 1 and key in DIGITS:
            self._type(self._typed + key if int(self._typed + key) <= self._numbers[-1] else key)
        else:
            return False
        return True

    def _type(self, digits: str) -> None:
        self._typed = digits.lstrip("0")
        self._set_number(min(self._numbers, key=lambda number: abs(number - int(digits or 0))))

    def _nudge(self, by: int) -> None:
        if self._numbers:
            at = self._numbers.index(self._number) + by
            self._typed = ""
            self._set_number(self._numbers[min(max(at, 0), len(self._numbers) - 1)])

    def _set_number(self, number: int) -> None:
        self._number = number
        self.focus = self._number_button(self.choice) if self.choice else None

    def _number_button(self, choice: AnswerPicker) -> AnswerButton:
        path = choice.answer_after(self._number)
        return AnswerButton(path.label if path else str(self._number), self._number)


def _pick_of(item: Item) -> Pick | None:
    return item if isinstance(item, Card) else item.pick
