"""The config file: bytes in, and out the words that its keys would be as flags."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from marias.text.textfile import BadLine, decoded
from marias.text.tomlfile import line_of, nearest_key, parse_toml, plain_key

MAX_BYTES = 2**16
RULE_SETS = "rule-sets"
"""The one section, and the one key that is no flag."""


class ValueShape(Enum):
    """What a key takes."""

    SWITCH = "true or false"
    ONE = "a number, or text in quotes"
    MANY = 'text in quotes, or a list such as ["a", "b"]'


class ConfigLine(NamedTuple):
    line: int
    words: Sequence[str]
    """One for each time that the flag would be given. That of a switch is empty."""


class ConfigSection(NamedTuple):
    """The rule sets as TOML gives them. They can be checked only once the games are known."""

    content: object = {}
    key: str = RULE_SETS
    lines: Sequence[str] = ()

    def fault(self, path: Sequence[str], cause: str) -> BadLine:
        return BadLine(line_of(self.lines, [self.key, *path], exactly=True), cause)


class ConfigFile(NamedTuple):
    entries: dict[str, ConfigLine]
    rule_sets: ConfigSection


def read_config(data: bytes, shapes: Mapping[str, ValueShape]) -> ConfigFile:
    """The entries are under the names in `shapes`. Raises `BadLine`, and nothing else."""
    if len(data) > MAX_BYTES:
        raise BadLine(data.count(b"\n", 0, MAX_BYTES) + 1, f"longer than {MAX_BYTES} bytes in all")
    text = decoded(data)
    names = {plain_key(name): name for name in shapes}
    entries: dict[str, ConfigLine] = {}
    rule_sets = ConfigSection()
    for key, value in parse_toml(text).items():
        line = line_of(text.split("\n"), [key], exactly=True)
        if plain_key(key).replace("_", "") == RULE_SETS.replace("-", ""):
            if rule_sets.lines:
                raise BadLine(line, f"{RULE_SETS} is spelt in two ways")
            rule_sets = ConfigSection(value, key, text.split("\n"))
            continue
        if (name := names.get(plain_key(key).strip("_ "))) is None:
            raise BadLine(line, _unknown(key, value, names))
        if name in entries:
            raise BadLine(line, f"{name} is given twice, first on line {entries[name].line}")
        if (words := _words(value, shapes[name])) is None:
            raise BadLine(line, f"{name} must be {shapes[name].value}")
        if not all(word.isprintable() for word in words):
            raise BadLine(line, f"{name} holds a control character")
        entries[name] = ConfigLine(line, words)
    return ConfigFile(entries, rule_sets)


def _unknown(key: str, value: object, names: Mapping[str, str]) -> str:
    if isinstance(value, dict):
        return f"unknown section {key[:60]!r}: the only sections are [{RULE_SETS}.<game>.<name>]"
    nearest = nearest_key(key, names.values(), likeness=0)
    hint = f" (the nearest is {nearest})" if nearest else ""
    return f"unknown key {key[:60]!r}{hint}"


def _words(value: object, shape: ValueShape) -> list[str] | None:
    if shape is ValueShape.SWITCH:
        return [""] * value if isinstance(value, bool) else None
    items = value if shape is ValueShape.MANY and isinstance(value, list) else [value]
    try:
        words = [str(item) for item in items if type(item) in (str, int, float)]
    except ValueError:
        # A hexadecimal number can have more digits than Python will write in decimal.
        return None
    return words if len(words) == len(items) else None
