"""Reading a TOML file so that every complaint names its line."""

from collections.abc import Collection
from typing import Any, NoReturn

from marias.client.look.cells import cleaned
from marias.text.i18n import _
from marias.text.textfile import BadLine, decoded
from marias.text.tomlfile import line_of, nearest_key, parse_toml, plain_key

MAX_NAME = 24

_BARE_NUMBERS = range(10_000)
"""These need no quotes, for the sake of `mark = 7`."""

_Entries = list[tuple[str, Any]]


class Flaw(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


class TomlSection:
    """One table of a file. Keys may be in any letter case and have Czech diacritics."""

    def __init__(self, entries: _Entries, lines: list[str], path: tuple[str, ...]) -> None:
        self._lines, self._path = lines, path
        self._values: dict[str, Any] = {}
        self._tables: dict[str, _Entries] = {}
        for written, value in entries:
            key, is_table = plain_key(written), isinstance(value, dict)
            # To the parser, `[ranks.7]` and `[Ranks.8]` are parts of two tables.
            if key in self and not (is_table and key in self._tables):
                self.complain(key, _("{key} is given twice"))
            self._values[key] = value
            if is_table:
                self._tables.setdefault(key, []).extend(value.items())

    @classmethod
    def parse(cls, data: bytes) -> "TomlSection":
        try:
            text = decoded(data)
        except BadLine as error:
            raise Flaw(error.number, _("the file must be saved as UTF-8")) from None
        try:
            return cls([*parse_toml(text).items()], text.split("\n"), ())
        except BadLine as error:
            raise Flaw(
                error.number, _("not valid TOML: {cause}").format(cause=error.cause)
            ) from None

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def allow(self, keys: Collection[str]) -> None:
        for key in self._values:
            if key not in keys:
                if near := nearest_key(key, keys):
                    self.complain(key, _("{key} is unknown (did you mean {near}?)"), near=near)
                self.complain(key, _("{key} is unknown (known: {known})"), known=", ".join(keys))

    def section(self, key: str) -> "TomlSection":
        if key in self and key not in self._tables:
            self.complain(key, _("{key} must be a table"))
        return TomlSection(self._tables.get(key, []), self._lines, (*self._path, key))

    def text(self, key: str, default: str | None = None) -> str:
        value = self._values.get(key, default)
        if value is None:
            self.complain(key, _("{key} is missing"))
        value = str(value) if type(value) is int and value in _BARE_NUMBERS else value
        if not isinstance(value, str) or not cleaned(value).strip():
            self.complain(key, _("{key} must be some text in quotes"))
        return cleaned(value).strip()

    def name(self, key: str, default: str | None, most: int = MAX_NAME) -> str:
        name = self.text(key, default)
        if key in self and len(name) > most:
            self.complain(key, _("{key} must have at most {most} characters"), most=most)
        return name

    def one_of(self, key: str, default: str | None, allowed: Collection[str]) -> str:
        word = self.text(key, default).lower()
        if word not in allowed:
            self.complain(key, _("{key} must be one of {known}"), known=", ".join(allowed))
        return word

    def texts(self, key: str) -> tuple[str, ...]:
        values = self._values.get(key, [])
        if not isinstance(values, list) or not all(isinstance(each, str) for each in values):
            self.complain(key, _("{key} must be a list of texts in quotes"))
        return tuple(map(cleaned, values))

    def complain(self, key: str, problem: str, **fields: object) -> NoReturn:
        """`problem` is a template with `{key}` and the `fields`."""
        path = (*self._path, key)
        line = line_of(self._lines, path if key in self else self._path)
        raise Flaw(line, cleaned(problem.format(key=".".join(path)[:60], **fields)))
