"""The games on offer with their options, and the reading of a new table's options."""

import re
from collections.abc import Iterator, Mapping, Sequence

from twisted.logger import Logger

from marias.games import Event, Rules, Text
from marias.games.options import split_setting
from marias.hall.config import HallConfig
from marias.hall.lobby.rule_sets import with_rule_set
from marias.hall.services import Services
from marias.plugin import GamePlugin
from marias.protocol import replies
from marias.protocol.commands import Level
from marias.protocol.grammar import render
from marias.protocol.table import GAME_PREFIX, TERM_KEYS, describe_clash
from marias.protocol.terms import Terms


class Offers:
    _log = Logger()

    def __init__(self, services: Services) -> None:
        self._services = services
        self._worded: tuple[HallConfig, str] | None = None
        for name, plugin in services.catalog.items():
            for key in TERM_KEYS & plugin.game.rules.declared().keys():
                self._log.warn("{clash}", clash=describe_clash(name, key))

    def text(self) -> str:
        """The reply to `lobby games`. It is worded anew after a reload."""
        config = self._services.config
        if self._worded is None or self._worded[0] is not config:
            games = (line for game in self._services.catalog.values() for line in self._offer(game))
            self._worded = config, "\n".join(map(render, (*games, replies.LobbyEnd("games"))))
        return self._worded[1]

    def expanded(self, plugin: GamePlugin, options: Sequence[str]) -> list[str]:
        """With the settings of the operator's set in place of `ruleset=<name>`."""
        return with_rule_set(self._sets_of(plugin), options)

    def read(self, plugin: GamePlugin, options: Sequence[str]) -> tuple[Rules, Terms]:
        return read_options(plugin, self._house_rules_of(plugin), options)

    def rules(self, plugin: GamePlugin, settings: Sequence[str] = ()) -> Rules:
        return _rules(plugin, self._house_rules_of(plugin), settings)

    def _house_rules_of(self, plugin: GamePlugin) -> Sequence[str]:
        return self._services.config.house_rules.get(plugin.game.name, ())

    def _sets_of(self, plugin: GamePlugin) -> Mapping[str, Sequence[str]]:
        return self._services.config.rule_sets.get(plugin.game.name, {})

    def _offer(self, plugin: GamePlugin) -> Iterator[Event]:
        name, rules = plugin.game.name, plugin.game.rules
        yield replies.GameOffered(name, Text(plugin.game.title))
        defaults = (*settings_beside_terms(self.rules(plugin)), *Terms().settings())
        options = (*rules.declared().values(), *Terms.declared().values())
        for setting, (_, kind, description) in zip(defaults, options, strict=True):
            key, _, default = setting.partition("=")
            allowed = ",".join(kind.allowed)
            yield replies.OptionOffered(name, key, default, allowed, Text(description))
        for preset in rules.declared()["preset"].kind.allowed:
            settings = settings_beside_terms(rules.parse([f"preset={preset}"]))
            yield replies.PresetOffered(name, preset, settings)
        for set_name, words in self._sets_of(plugin).items():
            yield replies.RuleSetOffered(name, set_name, tuple(words))
        levels = [level.value for level in Level if plugin.nearest_level(level) is level]
        yield replies.BotsOffered(name, tuple(levels))
        if plugin.has_expert:
            yield replies.CoachOffered(name)


def read_options(
    plugin: GamePlugin, house_rules: Sequence[str], options: Sequence[str]
) -> tuple[Rules, Terms]:
    # People also type `key = value`.
    settings = re.sub(r" ?= ?", "=", " ".join(options)).split()
    pairs = list(map(split_setting, settings))
    terms = [f"{key}={word}" for key, word in pairs if key in TERM_KEYS]
    own = [f"{k.removeprefix(GAME_PREFIX)}={word}" for k, word in pairs if k not in TERM_KEYS]
    return _rules(plugin, house_rules, own), Terms.parse(terms)


def _rules(plugin: GamePlugin, house_rules: Sequence[str], settings: Sequence[str]) -> Rules:
    """The house rules hold unless a preset is named."""
    if not any(split_setting(setting)[0] == "preset" for setting in settings):
        settings = (*house_rules, *settings)
    rules: Rules = plugin.game.rules.parse(settings)
    return rules


def settings_beside_terms(rules: Rules) -> tuple[str, ...]:
    """A game's settings, as they are written where the table's terms stand too."""
    return tuple(
        GAME_PREFIX + setting if setting.partition("=")[0] in TERM_KEYS else setting
        for setting in rules.all_settings()
    )
