"""The lines of one game."""

import functools
from collections.abc import Iterable

from marias.games import Answer, Event, Text
from marias.games.game import AnyGame
from marias.protocol.fields import Names
from marias.protocol.grammar import Grammar, render
from marias.protocol.table import TABLE_EVENTS, Options, Start

# Room for every answer of the games here, and a bound on what clients can make the server keep.
_REMEMBERED_ANSWERS = 4096
# The browsers at a table all hear the same lines, which the server then reads only once.
_REMEMBERED_EVENTS = 1024


class GameCodec:
    def __init__(self, game: AnyGame) -> None:
        events: Grammar[Event] = Grammar((*game.events, *TABLE_EVENTS))
        answers: Grammar[Answer] = Grammar((Start, *game.answers))
        self.parse_answer = functools.lru_cache(_REMEMBERED_ANSWERS)(answers.parse)
        self._parse_event = functools.lru_cache(_REMEMBERED_EVENTS)(
            lambda line, names: events.parse(line, dict(names))
        )

    def parse_event(self, line: str, names: Names) -> Event:
        """One of the game's own events, or one of those in `marias.protocol.table`."""
        return self._parse_event(line, tuple(names.items()))

    def parse_options(self, options: Options) -> tuple[Answer, ...]:
        return tuple(map(self.parse_answer, options.answers.split(Options.SEPARATOR)))


codec_of = functools.cache(GameCodec)


@functools.lru_cache(_REMEMBERED_ANSWERS)
def answer_text(answer: Answer) -> str:
    """The answer as it stands after `game`."""
    return render(answer)


def options_text(answers: Iterable[Answer]) -> str:
    """The answers as they stand after `game options`."""
    return Options.SEPARATOR.join(map(answer_text, answers))


def options_of(answers: Iterable[Answer]) -> Options:
    return Options(Text(options_text(answers)))
