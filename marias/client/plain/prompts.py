"""What the player is asked, and how a typed line answers it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from marias.games.spelling import fold
from marias.text.card_names import named_card
from marias.text.i18n import _
from marias.text.keyboard import as_digits


class Mistyped(Exception):
    """A line cannot be followed. The message is for the player."""


class MenuItem(NamedTuple):
    label: str
    choose: Callable[[], object]


@dataclass(frozen=True)
class NumberedMenu:
    """An option is chosen by its number or by its label."""

    question: str
    options: Sequence[MenuItem] = ()
    amounts: Mapping[int, Callable[[], object]] | None = None
    """Instead of options: numbers that stand for themselves, such as a stake."""
    otherwise: Callable[[str], bool] = lambda _typed: False
    """Gets any other line, and returns whether it knows what to do with it."""
    cards: Sequence[str] = ()
    """The labels that name a card, which may be typed as it is spoken."""

    def lines(self) -> Iterator[str]:
        yield self.question
        if self.amounts:
            text = _("Type a number from {low} to {high}.")
            yield text.format(low=min(self.amounts), high=max(self.amounts))
        for number, option in enumerate(self.options, 1):
            yield f"{number}. {option.label}"

    def answer(self, typed: str) -> None:
        numbered = self.amounts or {n: option.choose for n, option in enumerate(self.options, 1)}
        ways = {plain_words(option.label): option.choose for option in self.options}
        ways |= {str(number): choose for number, choose in numbered.items()}
        digits = as_digits(typed).removesuffix(".")
        card = named_card(typed, self.cards)
        if choose := ways.get(digits) or ways.get(plain_words(card or typed)):
            choose()
        elif not self.otherwise(typed):
            text = _("That is not a choice. Type a number from {low} to {high}, or help.")
            raise Mistyped(text.format(low=min(numbered, default=0), high=max(numbered, default=0)))


@dataclass(frozen=True)
class Blank:
    """A question that takes any text, even the name of a command."""

    question: str
    answer: Callable[[str], object]
    secret: bool = False

    def lines(self) -> Iterator[str]:
        yield self.question


Prompt = NumberedMenu | Blank


def plain_words(text: str) -> str:
    """The same for texts that differ only in case, accents and spacing."""
    return " ".join(fold(text).split())
