"""Any installed game as a PettingZoo environment. It needs the extra `marias[pettingzoo]`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from marias.games.spelling import fold
from marias.kit.encoding import COLUMNS, ROWS, all_options, rows_of
from marias.kit.environment import Environment
from marias.kit.turn import BotError
from marias.plugin import find_games

__all__ = ["env"]

_LARGEST_VALUE = 2**24


def env(game: str = "voleny", rules: Iterable[str] = ()) -> AECEnv:
    """An episode is one deal, and its only rewards are the payments."""
    return _DealEnv(game, rules)


class _DealEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, game: str, rules: Iterable[str]) -> None:
        super().__init__()
        self._table = Environment(game, rules)
        self._game = find_games()[fold(game.strip())].game
        self.metadata = {"name": f"marias_{self._game.name}_v0", "render_modes": ["ansi"]}
        self.render_mode = "ansi"
        self.options = all_options(self._game)
        """The option that each action stands for."""
        self._actions = {option: action for action, option in enumerate(self.options)}
        self.possible_agents = [self._table.observe(seat).name for seat in self._table.seats]
        self.action_spaces = {a: spaces.Discrete(len(self.options)) for a in self.possible_agents}
        self.observation_spaces = {agent: self._new_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._table.reset(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        turn = self._table.observe(seat)
        rows = rows_of(self._game, turn, seat, self.possible_agents)
        observation = np.zeros((ROWS, COLUMNS), np.float32)
        observation[: len(rows)] = np.clip(rows, -_LARGEST_VALUE, _LARGEST_VALUE)
        mask = np.zeros(len(self.options), np.int8)
        mask[[self._actions[option] for option in turn.options if option in self._actions]] = 1
        if turn.options and not mask.any():
            raise BotError(f"no answer to {turn.question} has an action; use Environment")
        return {"observation": observation.ravel(), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < len(self.options):
            raise BotError(f"the actions are 0 to {len(self.options) - 1}, not {action}")
        self._table.step(self.options[action])
        self._go_on()

    def render(self) -> str:
        """The lines that the selected agent has heard."""
        seat = self.possible_agents.index(self.agent_selection)
        return "\n".join(self._table.observe(seat).lines)

    def close(self) -> None:
        """There is nothing to release."""

    def _go_on(self) -> None:
        self.agent_selection = self.possible_agents[self._table.seat or 0]
        if (payments := self._table.payments) is not None:
            self.rewards = dict(zip(self.agents, payments, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def _new_space(self) -> spaces.Space[Any]:
        observation = spaces.Box(-_LARGEST_VALUE, _LARGEST_VALUE, (ROWS * COLUMNS,), np.float32)
        mask = spaces.Box(0, 1, (len(self.options),), np.int8)
        return spaces.Dict({"observation": observation, "action_mask": mask})
