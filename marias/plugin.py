"""How a game is offered to the server and the client: a `GamePlugin` under `twisted/plugins`."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path

from twisted.logger import Logger
from twisted.plugin import IPlugin, getPlugins
from zope.interface import Interface, implementer

from marias.bots import Expert, Strategy, play_at_random
from marias.games.game import AnyGame, Game
from marias.presenters.presenter import AnyPresenter
from marias.presenters.registry import register
from marias.protocol.commands import Level
from marias.text.i18n import add_catalogues

__all__ = ["GamePlugin", "Level"]

_log = Logger()


class IGamePlugin(Interface):
    """Marks a `GamePlugin` for `twisted.plugin`."""


@implementer(IPlugin, IGamePlugin)
class GamePlugin:
    """A game, its bots and its look. By default its bots play at random, and it looks generic.

    `expert` is a loader, so that finding the games imports no solver. `translations` is a folder
    with a `<language>.po` for each language.
    """

    def __init__(
        self,
        game: AnyGame,
        bots: Mapping[Level, Strategy] | None = None,
        expert: Callable[[], Expert] | None = None,
        presenter: type[AnyPresenter] | None = None,
        translations: Path | None = None,
    ) -> None:
        # Raised here, it costs only this plugin: Twisted logs a module that fails, and goes on.
        if not isinstance(game, Game):
            raise TypeError(f"a GamePlugin takes a Game, not {game!r}")
        self.game = game
        self.bots = {Level.NORMAL: play_at_random, **(bots or {})}
        self._load_expert = expert
        if presenter is not None:
            register(game.name, presenter)
        if translations is not None:
            add_catalogues(translations)

    @cached_property
    def expert(self) -> Expert | None:
        """One that fails to load is logged, and from then on the game has none."""
        try:
            return self._load_expert() if self._load_expert else None
        except Exception:
            _log.failure("{game} has no expert, since loading it failed", game=self.game.name)
            self._load_expert = None
            return None

    @property
    def has_expert(self) -> bool:
        """Known without loading it."""
        return self._load_expert is not None

    def nearest_level(self, level: Level) -> Level:
        """The level that plays when `level` is asked for. An expert stands for `STRONG`."""
        by_expert = level is Level.STRONG and self.has_expert
        return level if by_expert or level in self.bots else Level.NORMAL

    def strategy(self, level: Level) -> Strategy:
        """The nearest level's bot at full effort. It can be too slow for the reactor."""
        level = self.nearest_level(level)
        if level is Level.STRONG and (expert := self.expert) is not None:
            return lambda view, question, random: expert.think(view, question, random, 1.0)
        return self.bots[level]


Catalog = Mapping[str, GamePlugin]


def find_games() -> Catalog:
    """The installed games, by name."""
    found = (plugin for plugin in getPlugins(IGamePlugin) if isinstance(plugin, GamePlugin))
    return {plugin.game.name: plugin for plugin in sorted(found, key=lambda p: p.game.name)}
