"""The `[rule-sets.<game>.<name>]` sections of the config file, checked as `lobby create` would."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from marias.games import Refusal
from marias.games.options import IMPOSSIBLE_MIX, split_setting
from marias.games.spelling import fold
from marias.hall.lobby.offers import read_options
from marias.hall.lobby.rule_sets import set_key
from marias.plugin import Catalog, GamePlugin
from marias.protocol.content import brief
from marias.protocol.terms import split_off_match
from marias.server.configfile import RULE_SETS, ConfigSection
from marias.server.flags import FLAGS
from marias.text.tomlfile import plain_key

MOST_SETS = 20
"""Of one game."""
LONGEST_NAME = 32

_Path = tuple[str, ...]


def read_rule_sets(
    section: ConfigSection, catalog: Catalog, house_rules: Mapping[str, Sequence[str]]
) -> dict[str, dict[str, tuple[str, ...]]]:
    """By game and by name, the settings as the server spells them. Raises `BadLine`."""
    found: dict[str, dict[str, tuple[str, ...]]] = {}
    for typed_game, sets in _table(section, (), section.content).items():
        if (game := fold(typed_game)) not in catalog:
            cause = f"there is no game {typed_game[:60]!r} (allowed: {', '.join(catalog)})"
            raise section.fault((typed_game,), cause)
        named = found.setdefault(game, {})
        for typed_name, options in _table(section, (typed_game,), sets).items():
            path = (typed_game, typed_name)
            keys = _table(section, path, options)
            name = _name(section, path, named)
            named[name] = _settings(section, path, keys, catalog[game], house_rules.get(game, ()))
    return found


def _table(section: ConfigSection, path: _Path, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise section.fault(path, f"a rule set is a section such as [{RULE_SETS}.voleny.Friday]")
    return value


def _name(section: ConfigSection, path: _Path, earlier: Mapping[str, object]) -> str:
    """On the wire it is one word."""
    name = "_".join(unicodedata.normalize("NFC", path[-1]).split())
    if not re.fullmatch(rf"[\w-]{{1,{LONGEST_NAME}}}", name):
        allowed = f"1 to {LONGEST_NAME} letters, digits, spaces, - and _"
        raise section.fault(path, f"a set cannot be named {name[:60]!r} (allowed: {allowed})")
    if set_key(name) in map(set_key, earlier):
        raise section.fault(path, f"the set {name} is given twice")
    if len(earlier) == MOST_SETS:
        raise section.fault(path, f"a game has at most {MOST_SETS} sets")
    return name


def _settings(
    section: ConfigSection,
    path: _Path,
    keys: Mapping[str, Any],
    plugin: GamePlugin,
    house_rules: Sequence[str],
) -> tuple[str, ...]:
    settings: dict[str, str] = {}
    for key, value in _flat(keys):
        where = (*path, *key)
        if _is_flag(key[0]) and plain_key(key[0]) not in plugin.game.rules.declared():
            raise section.fault(where, f"{key[0]} is a flag, so it must stand above the sections")
        if not isinstance(value, str | int | float):
            raise section.fault(where, f"{'.'.join(key)} must be a number, true, false or text")
        try:
            setting = _spelt(".".join(key), value)
            _check(plugin, house_rules, [setting], alone=True)
        except (Refusal, ValueError) as error:
            raise section.fault(where, brief(str(error))) from None
        if (name := setting.partition("=")[0]) in settings:
            raise section.fault(where, f"{name} is given twice")
        settings[name] = setting
    try:
        _check(plugin, house_rules, list(settings.values()), alone=False)
    except Refusal as refusal:
        raise section.fault(path, str(refusal)) from None
    return tuple(settings.values())


def _is_flag(key: str) -> bool:
    """TOML takes a key that is added at the end of the file for one of the last section."""
    return any(plain_key(flag.name) == plain_key(key) for flag in FLAGS)


def _flat(keys: Mapping[str, Any]) -> Iterator[tuple[_Path, object]]:
    """To TOML, `match.deals` is the key `deals` of a table `match`."""
    for key, value in keys.items():
        if isinstance(value, dict):
            yield from (((key, inner), each) for inner, each in value.items())
        else:
            yield (key,), value


def _spelt(key: str, value: str | float) -> str:
    typed = f"{key}={('no', 'yes')[value] if isinstance(value, bool) else value}"
    key, word = split_setting(typed)
    match, others = split_off_match([typed])
    if others and len(f"{key}{word}".split()) > 1:
        raise ValueError(f"{key}={word}: a key and a value are one word each")
    return {each.partition("=")[0]: each for each in match.settings()}.get(key, f"{key}={word}")


def _check(plugin: GamePlugin, house_rules: Sequence[str], words: list[str], alone: bool) -> None:
    try:
        read_options(plugin, house_rules, split_off_match(words)[1])
    except Refusal as refusal:
        # Alone, a setting may clash with a default that the rest of its set changes.
        if not (alone and refusal.rule is IMPOSSIBLE_MIX):
            raise
