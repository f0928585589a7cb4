"""How a game is offered to the server and the client: a `GamePlugin` under `twisted/plugins`."""

from collections.abc import Mapping

from twisted.plugin import IPlugin, getPlugins
from zope.interface import Interface, implementer

from marias.bots import Strategy, play_at_random
from marias.games.game import AnyGame
from marias.wire.commands import Level

__all__ = ["GamePlugin", "Level", "Strategy"]


class IGamePlugin(Interface):
    """Marks a `GamePlugin` for `twisted.plugin`."""


@implementer(IPlugin, IGamePlugin)
class GamePlugin:
    """A game and its bots. With none given, its bots play at random."""

    def __init__(self, game: AnyGame, bots: Mapping[Level, Strategy] | None = None) -> None:
        self.game = game
        self.bots = {Level.NORMAL: play_at_random, **(bots or {})}

    def nearest_level(self, level: Level) -> Level:
        return level if level in self.bots else Level.NORMAL


Catalog = Mapping[str, GamePlugin]


def find_games() -> Catalog:
    """The installed games, by name."""
    found = (plugin for plugin in getPlugins(IGamePlugin) if isinstance(plugin, GamePlugin))
    return {plugin.game.name: plugin for plugin in sorted(found, key=lambda p: p.game.name)}
