"""Values that go into PostgreSQL and come back just as they do with SQLite.

PostgreSQL's text cannot hold NUL, so NUL is stored as a noncharacter and a zero, and that
noncharacter itself is doubled.
"""

import re

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import AdaptersMap, Dumper, Loader
from psycopg.types.string import StrDumperUnknown

_ESCAPE = "\ufdd0"
_ESCAPED = re.compile(f"{_ESCAPE}([0{_ESCAPE}])")


class _TextDumper(StrDumperUnknown):
    def dump(self, obj: str) -> Buffer | None:
        return obj.replace(_ESCAPE, _ESCAPE * 2).replace("\0", f"{_ESCAPE}0").encode()


class _TextLoader(Loader):
    def load(self, data: Buffer) -> str:
        return _ESCAPED.sub(_unescaped, str(data, "utf-8"))


def _unescaped(found: re.Match[str]) -> str:
    return "\0" if found[1] == "0" else _ESCAPE


class _FlagDumper(Dumper):
    def dump(self, obj: bool) -> Buffer:
        return b"1" if obj else b"0"

    def quote(self, obj: bool) -> Buffer:
        return self.dump(obj)


ADAPTERS = AdaptersMap(psycopg.adapters)
ADAPTERS.register_dumper(str, _TextDumper)
ADAPTERS.register_dumper(bool, _FlagDumper)
ADAPTERS.register_loader("text", _TextLoader)
