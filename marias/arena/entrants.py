"""The bots that play inside the arena's process, and the names of all entrants."""

import shlex
import shutil
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Self

from marias.arena.outsider import GRACE_SECONDS, OutsideBot
from marias.arena.player import ArenaError, Entrant, Player
from marias.arena.recall import Recall
from marias.bots import OpenHands, Oracle, Strategy, Thinker, play_at_random
from marias.bots.sparring import STYLES, sparring_partners
from marias.games import Answer, Event, Question, Result, Rules, Seat
from marias.games.game import AnyGame
from marias.games.spelling import fold
from marias.plugin import GamePlugin, Level

RANDOM, ORACLE = "random", "oracle"
SPARRING_ONLY = tuple(style for style in STYLES if style != Level.NORMAL)
_BUILT_IN = (*Level, *SPARRING_ONLY, RANDOM, ORACLE)


@dataclass(frozen=True)
class InnerBot:
    """An entrant made of a function. `InnerBot(oracle)` sees all cards, and the others do not."""

    choose: Oracle
    sees_hands: bool = True

    @classmethod
    def of(cls, strategy: Strategy) -> Self:
        return cls(lambda view, question, random, _: strategy(view, question, random), False)

    @classmethod
    def thinking(cls, think: Thinker, effort: float = 1.0) -> Self:
        return cls(lambda view, question, random, _: think(view, question, random, effort), False)

    def __call__(self, game: AnyGame, rules: Rules, seat: Seat) -> AbstractContextManager[Player]:
        return nullcontext(_InnerPlayer(self, game, rules, seat))


class _InnerPlayer:
    def __init__(self, bot: InnerBot, game: AnyGame, rules: Rules, seat: Seat) -> None:
        self._bot, self._game, self._rules, self._seat = bot, game, rules, seat
        self._recall = Recall[tuple[Answer, Any]]()

    def begin(self, seed: str) -> None:
        self.view, self._random = self._game.view(self._rules, self._seat), Random(seed)
        self._recall.begin(seed)

    def hear(self, event: Event) -> None:
        self.view.see(event)
        self._recall.follow(event)

    def answer(self, question: Question, hands: OpenHands) -> Answer:
        if len(question.answers) == 1:
            return question.answers[0]
        self._recall.follow((question, hands) if self._bot.sees_hands else question)
        if self._recall.note is None:
            answer = self._bot.choose(self.view, question, self._random, hands)
            self._recall.note = answer, self._random.getstate()
        else:
            # Its chance goes on as if it had thought again, so that recalling changes no result.
            answer, state = self._recall.note
            self._random.setstate(state)
        return answer

    def end(self, result: Result) -> None:
        pass


def entrant_named(
    name: str,
    plugin: GamePlugin,
    patience: float = 30,
    grace: float = GRACE_SECONDS,
    stateless: bool = False,
) -> Entrant:
    """A built-in bot by its name, or else a command. `OutsideBot` explains the rest."""
    word = fold(name.strip())
    if word not in _BUILT_IN:
        return OutsideBot(_command(name), patience, grace, stateless)
    if word == RANDOM:
        return InnerBot.of(play_at_random)
    if word == ORACLE and plugin.expert is not None:
        return InnerBot(plugin.expert.oracle)
    if word in SPARRING_ONLY and (partners := sparring_partners(plugin.game.name)):
        return InnerBot.of(partners[word])
    if word in tuple(Level) and plugin.nearest_level(Level(word)) == word:
        return InnerBot.of(plugin.strategy(Level(word)))
    raise ArenaError(f"{plugin.game.name} has no {word} bot")


def _command(line: str) -> tuple[str, ...]:
    try:
        program, *arguments = shlex.split(line) or [""]
    except ValueError as error:
        raise ArenaError(f"cannot read the command {line!r}: {str(error).lower()}") from None
    found = shutil.which(Path(program).expanduser() if program.startswith("~/") else program)
    if found is None:
        raise ArenaError(
            f"{program!r} is neither a bot ({', '.join(_BUILT_IN)}) nor a program that can be run"
        )
    return (found, *arguments)
