"""The installed front ends' flags: declared to Twisted's option parser, and read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from twisted.plugin import getPlugins
from twisted.python import usage

from marias.frontends import Flag, FrontEnd, IFrontEnd
from marias.wire.text import DEFAULT_PORT

LINE = "listen"
"""The line protocol's front end, which is always on."""


@dataclass(frozen=True)
class Listening:
    """A front end that the operator has turned on."""

    front_end: FrontEnd
    endpoints: Sequence[str]
    settings: Mapping[str, Any]


class FrontEndOptions(usage.Options):
    """Options that include those of every installed front end."""

    def __init__(self) -> None:
        super().__init__()
        self._installed = _installed()
        self._collected: dict[str, list[Any]] = {}
        self._clashes: list[str] = []
        for front_end in self._installed:
            self._declare(Flag(front_end.name, front_end.help, _read_endpoint, repeatable=True))
            for flag in front_end.flags:
                self._declare(flag)

    def front_ends(self) -> list[Listening]:
        """Those that are turned on, the line protocol first."""
        if self._clashes:
            raise usage.UsageError(f"a front end claims --{self._clashes[0]}, which is taken")
        self._collected.setdefault(LINE, [f"tcp:{DEFAULT_PORT}"])
        return [chosen for each in self._installed if (chosen := self._listening(each))]

    def _declare(self, flag: Flag) -> None:
        """Twisted finds flags on the class alone, so its tables are filled in by hand."""
        if flag.name in self.synonyms:
            self._clashes.append(flag.name)
            return
        self.longOpt.append(f"{flag.name}=")
        self.docs[flag.name] = flag.help
        self.synonyms[flag.name] = flag.name
        self._dispatch[flag.name] = lambda _, typed: self._collect(flag, typed)

    def _collect(self, flag: Flag, typed: str) -> None:
        try:
            value = flag.read(typed.strip())
        except ValueError as error:
            raise usage.UsageError(f"--{flag.name}: {error}") from None
        self._collected.setdefault(flag.name, []).append(value)

    def _listening(self, front_end: FrontEnd) -> Listening | None:
        if endpoints := self._collected.get(front_end.name):
            settings = {flag.name: self._value(flag) for flag in front_end.flags}
            return Listening(front_end, endpoints, settings)
        for flag in front_end.flags:
            if flag.name in self._collected:
                raise usage.UsageError(f"--{flag.name} needs --{front_end.name}")
        return None

    def _value(self, flag: Flag) -> Any:
        values = self._collected.get(flag.name, [])
        if flag.repeatable:
            return values
        return values[-1] if values else flag.default


def _installed() -> list[FrontEnd]:
    found = (plugin for plugin in getPlugins(IFrontEnd) if isinstance(plugin, FrontEnd))
    return sorted(found, key=lambda front_end: (front_end.name != LINE, front_end.name))


def _read_endpoint(typed: str) -> str:
    return f"tcp:{typed}" if typed.isdigit() else typed
