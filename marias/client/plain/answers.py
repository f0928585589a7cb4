"""An open question as numbered menus, one for each pick."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from marias.client.plain.console import Console
from marias.client.plain.prompts import MenuItem, NumberedMenu, plain_words
from marias.games import Card
from marias.presenters.choice import AnswerPicker
from marias.presenters.display import Choices, Pick
from marias.presenters.signs import sign
from marias.text.card_names import named_card
from marias.text.i18n import _


@dataclass(frozen=True)
class AnswerMenus:
    console: Console
    spoken: Callable[[str], str]
    in_order: Callable[[Iterable[Card]], Sequence[Card]]
    answer: Callable[[str], object]
    further: Callable[[], Sequence[MenuItem]] = tuple
    """What can be done instead of answering."""
    unforeseen: bool = True

    def ask(self, choices: Choices) -> None:
        self.console.ask(self._step(AnswerPicker(choices)), self.unforeseen)

    def _step(self, choice: AnswerPicker) -> NumberedMenu:
        def take(pick: Pick | None) -> None:
            if pick is None:
                choice.restart()
            elif (path := choice.pick(pick)) is not None:
                self.answer(path.answer)
                return
            self.console.ask(self._step(choice), self.unforeseen)

        spoken, offered = self.spoken, choice.offered
        question = spoken(choice.prompt)
        otherwise = partial(self._answer_in_words, choice.choices)
        amounts = {pick: partial(take, pick) for pick in offered if isinstance(pick, int)}
        if len(amounts) == len(offered) > 1 and max(amounts) - min(amounts) < len(amounts):
            return NumberedMenu(question, amounts=amounts, otherwise=otherwise)
        cards = self.in_order(pick for pick in offered if isinstance(pick, Card))
        options = [MenuItem(spoken(sign(card)), partial(take, card)) for card in cards]
        names = [option.label for option in options]
        options += [MenuItem(spoken(str(p)), partial(take, p)) for p in offered if p not in cards]
        options += self.further()
        options += [MenuItem(_("Back"), partial(take, None))] * choice.begun
        return NumberedMenu(question, options, otherwise=otherwise, cards=names)

    def _answer_in_words(self, choices: Choices, typed: str) -> bool:
        """An answer as the protocol spells it, or a card that is not offered, to hear why."""
        known = {path.answer: path.answer for path in choices.paths}
        tries = {self.spoken(sign(card)): text for card, text in choices.attempts}
        ways = {plain_words(text): each for text, each in (known | tries).items()}
        answer = ways.get(plain_words(named_card(typed, tries) or typed))
        if answer is not None:
            self.answer(answer)
        return answer is not None
