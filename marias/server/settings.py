"""Every flag's value: from the command line, or else from the config file, or else its default."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from twisted.python.usage import UsageError

from marias.frontends import Flag
from marias.frontends.flags import Endpoint
from marias.protocol.content import brief
from marias.server.configfile import MAX_BYTES, ConfigFile, ConfigSection, ValueShape, read_config
from marias.text.paths import expanded


class Switch(Flag):
    """A flag that takes no value."""


class FlagValues:
    """`typed` has the words of the command line by flag, whose paths start from `folder`."""

    def __init__(
        self,
        flags: Mapping[str, Flag],
        typed: Mapping[str, Sequence[str]],
        folder: Path,
        file: Path | None,
    ) -> None:
        self.values = {
            name: _placed([] if flag.repeatable else flag.default, folder)
            for name, flag in flags.items()
        }
        self._origins: dict[str, str] = {}
        self._file, self.rule_sets = file, ConfigSection()
        if file is not None:
            entries, self.rule_sets = _read(file, flags)
            for name, entry in entries.items():
                self._take(flags[name], entry.words, file.parent, f"{file}: line {entry.line}: ")
        for name, words in typed.items():
            self._take(flags[name], words, folder, "--")

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def is_given(self, name: str) -> bool:
        return name in self._origins

    def origin(self, name: str) -> str:
        """The flag as a complaint names it, with the file and the line if it stands in one."""
        return self._origins.get(name, f"--{name}")

    def needs(self, name: str, what: str) -> UsageError:
        return UsageError(f"{self.origin(name)} needs {what}")

    def blaming(self, name: str) -> contextlib.AbstractContextManager[None]:
        """Lays a failure to use the value at the flag's door."""
        path = self[name]
        return _blaming(
            f"{self.origin(name)} {brief(str(path))}"
            if isinstance(path, Path)
            else self.origin(name)
        )

    def blaming_file(self) -> contextlib.AbstractContextManager[None]:
        return _blaming(self._file)

    def _take(self, flag: Flag, words: Sequence[str], folder: Path, where: str) -> None:
        self._origins[flag.name] = origin = where + flag.name
        if isinstance(flag, Switch):
            self.values[flag.name] = bool(words)
            return
        with _blaming(origin):
            values = [_placed(flag.read(word.strip()), folder) for word in words]
        self.values[flag.name] = values if flag.repeatable else values[-1]


@contextlib.contextmanager
def _blaming(culprit: object) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UsageError(f"{culprit}: {brief(str(cause))}") from None


def _read(file: Path, flags: Mapping[str, Flag]) -> ConfigFile:
    shapes = {name: _shape(flag) for name, flag in flags.items()}
    with _blaming(file), file.open("rb") as opened:
        return read_config(opened.read(MAX_BYTES + 1), shapes)


def _shape(flag: Flag) -> ValueShape:
    if isinstance(flag, Switch):
        return ValueShape.SWITCH
    return ValueShape.MANY if flag.repeatable else ValueShape.ONE


def _placed(value: object, folder: Path) -> Any:
    """Paths become absolute, since twistd may change the working directory."""
    if isinstance(value, Path):
        return folder / expanded(value)
    return value.below(folder) if isinstance(value, Endpoint) else value
