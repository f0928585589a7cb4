"""Changes to words, lines and JSON values, which get deeper than changes to bytes do."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

_WORD = re.compile(rb"[\w\x80-\xff+-]+(?::[\w-]+)?")
_NUMBERS = (-1, 0, 1, 2, 3, 7, 13, 255, 2**31, 2**63, -(2**63) - 1, 10**30, 10**400)
_AWKWARD_WORDS = (
    *("", " ", "\t", "\r", "\0", "\x1b[2J", "\x85", "\u2028", "\u202e", "\ufeff", "\ufffd"),
    *("İ", "ß", "ﷺ", "²", "٣", "\u0301", "\u200d", "中", "🂡", "\ue000", "x" * 300, "9" * 5000),
    *("{0}", "{", "%s", "%", "%00", "\\", "\\u0000", "\\u001b", "\\ud800", "\\n", '"', "[" * 2000),
    *("true", "null", "nan", "inf", "1e999", "1.5", "[]", "{}", "0x" + "f" * 4000),
    *map(str, _NUMBERS),
)
_AWKWARD_VALUES = (None, True, 1.5, float("nan"), "", "\x1b[2J", "\ud800", [], {}, [[]], *_NUMBERS)
_ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-be", "cp1250")


class Mutator:
    def __init__(self, seeds: Sequence[bytes], words: Iterable[str]) -> None:
        known = {word.encode() for word in words}
        self._words = sorted(known.union(*map(_WORD.findall, seeds)))
        self._lines = sorted({line for seed in seeds for line in seed.split(b"\n")})

    def mutate(self, data: bytes, random: Random) -> bytes:
        if random.random() < 0.005:
            return data.decode(errors="replace").encode(random.choice(_ENCODINGS), "replace")
        lines = data.split(b"\n")
        at, other = random.randrange(len(lines)), random.randrange(len(lines))
        match random.randrange(12):
            case 0:
                del lines[at]
            case 1:
                del lines[at:other]
            case 2:
                del lines[at + 1 :]
            case 3:
                lines[at:at] = lines[other : other + random.randint(1, 8)]
            case 4 | 5:
                lines.insert(at, random.choice(self._lines))
            case 6 | 7 | 8 if lines[at].startswith(b"{"):
                lines[at] = _with_another_value(lines[at], random)
            case _:
                lines[at] = self._with_another_word(lines[at], random)
        return b"\n".join(lines)

    def _with_another_word(self, line: bytes, random: Random) -> bytes:
        spans = [word.span() for word in _WORD.finditer(line)] or [(0, 0)]
        start, end = random.choice(spans)
        known = random.choice(self._words)
        awkward = random.choice(_AWKWARD_WORDS).encode()
        old, neighbour = line[start:end], line[slice(*random.choice(spans))]
        new = (known, known, neighbour, awkward, old + awkward, old + b" " + known, old.upper())
        return line[:start] + random.choice(new) + line[end:]


def _with_another_value(line: bytes, random: Random) -> bytes:
    try:
        document = json.loads(line)
        # Each depth is as likely as any other, or the many steps of a deal would drown its head.
        places = list(_places(document, random.randint(1, 6)))
        (parent, key), (elsewhere, other) = random.choice(places), random.choice(places)
        if random.random() < 0.2:
            del parent[key]
        else:
            parent[key] = random.choice((elsewhere[other], random.choice(_AWKWARD_VALUES)))
        return json.dumps(document).encode()
    except (ValueError, IndexError, RecursionError):
        return line


def _places(value: Any, depth: int) -> Iterator[tuple[Any, Any]]:
    if depth and isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key], depth - 1)
