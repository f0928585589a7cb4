"""One decision, in the words of the protocol."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from random import Random

from marias.games import Answer, Question, Refusal, View
from marias.games.game import AnyGame
from marias.games.spelling import fold
from marias.plugin import GamePlugin, Level
from marias.protocol.codec import answer_text, codec_of
from marias.protocol.fields import Names
from marias.protocol.grammar import render

NONSENSE = "the server's lines make no sense as a deal"


class BotError(Exception):
    """The bot cannot go on. The text names the cause."""


@contextmanager
def trusting_the_server() -> Iterator[None]:
    """Views and built-in bots take a deal to make sense, and may raise anything if it does not."""
    try:
        yield
    except Exception as error:
        raise BotError(NONSENSE) from error


def chosen_answer(game: AnyGame, chosen: object, options: Sequence[Answer]) -> Answer:
    with suppress(Refusal):
        if (answer := codec_of(game).parse_answer(str(chosen))) in options:
            return answer
    listed = ", ".join(map(answer_text, options))
    raise BotError(f"the bot chose {chosen!r:.80}, which is not an option: {listed}")


@dataclass(frozen=True)
class FinishedDeal:
    """A deal that the bot has played, as its seat saw it. The kit makes it."""

    name: str
    paid: int
    payments: Mapping[str, int]
    lines: tuple[str, ...]


class Turn:
    """A question, and all that the seat knows. The kit makes it."""

    def __init__(
        self,
        plugin: GamePlugin,
        names: Names,
        view: View,
        question: Question,
        lines: tuple[str, ...],
        random: Random,
    ) -> None:
        self._plugin, self._names, self._view, self._question = plugin, names, view, question
        self.name = names[question.seat]
        """The bot's own name, as it stands in `lines`."""
        self.question = question.word
        self.options = tuple(map(answer_text, question.answers))
        self.hand = tuple(map(str, view.hand))
        self.lines = lines
        """The game's lines of this deal, as the seat heard them."""
        self.random = random
        """The arena seeds it, so a bot that uses no other chance can be measured repeatably."""

    def info(self, topic: str) -> tuple[str, ...]:
        """The words after `info <topic>` in the game's reply. Empty if there is nothing to tell."""
        topic = fold(topic)
        with trusting_the_server():
            reply = self._view.info(topic)
            return () if reply is None else tuple(render(reply, self._names).split()[2:])

    def suggestion(self, level: str = "normal") -> str:
        """The option that a built-in bot would choose. A game without that level has `normal`."""
        if not self.options:
            raise BotError(f"{self.name} is not asked anything")
        strategy = self._plugin.strategy(Level(fold(level)))
        with trusting_the_server():
            if not self.options[1:]:
                return self.options[0]
            return answer_text(strategy(self._view, self._question, self.random))
