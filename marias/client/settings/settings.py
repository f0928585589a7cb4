"""The player's choices, saved servers and saved sets of rules."""

import dataclasses
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from marias.client.connection.address import Address
from marias.client.settings.files import lock, write_atomically
from marias.client.settings.rule_sets import SavedRules, within_limit, without
from marias.protocol.content import brief, printable
from marias.text.i18n import LANGUAGES, _
from marias.text.jsonlines import with_plain_keys
from marias.text.textfile import decoded


class SavedServer(NamedTuple):
    name: str
    address: Address


@dataclass(frozen=True)
class Settings:
    """An empty text stands for the default."""

    name: str = ""
    servers: tuple[SavedServer, ...] = ()
    deck: str = ""
    skin: str = ""
    size: str = ""
    bell: bool = True
    auto_play: bool = False
    guide: bool = False
    hand_order: str = ""
    language: str = ""
    rule_sets: tuple[SavedRules, ...] = ()

    def language_or(self, usual: str) -> str:
        return self.language if self.language in LANGUAGES else usual


Change = Callable[[Settings], Settings]


class SettingsStore:
    def __init__(self, current: Settings | None = None) -> None:
        self.current = current or Settings()
        self.fault = ""
        """Why the settings could not be read or written the last time."""

    def change(self, change: Change) -> None:
        self.current = change(self.current)

    def set(self, **values: Any) -> None:
        self.change(lambda settings: dataclasses.replace(settings, **values))

    def save_rules(self, new: SavedRules) -> None:
        """It replaces the game's set of that name. Raises `ValueError` if there are too many."""

        def add(settings: Settings) -> Settings:
            sets = within_limit((*without(settings.rule_sets, new.game, new.name), new))
            return dataclasses.replace(settings, rule_sets=sets)

        self.change(add)

    def delete_rules(self, game: str, name: str) -> None:
        self.change(
            lambda old: dataclasses.replace(old, rule_sets=without(old.rule_sets, game, name))
        )


class SettingsFile(SettingsStore):
    """A change is made to what the file holds at that moment, so two clients lose nothing."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        try:
            self.current = _settings_from(self._read())
        except (OSError, ValueError, RecursionError) as error:
            self._blame(error)

    def change(self, change: Change) -> None:
        super().change(change)
        self.fault = ""
        try:
            with lock(self._path.with_name(f".{self._path.name}.lock"), wait=True):
                # A file that cannot be read is left for its owner to mend.
                data = self._read()
                changed = change(_settings_from(data))
                text = json.dumps({**data, **_data_from(changed)}, ensure_ascii=False, indent=2)
                # An unknown key may hold half a character, which only JSON's escape can spell.
                write_atomically(self._path, text.encode(errors="backslashreplace").decode() + "\n")
            self.current = dataclasses.replace(
                self.current, servers=changed.servers, rule_sets=changed.rule_sets
            )
        except (OSError, ValueError, RecursionError) as error:
            self._blame(error)

    def _read(self) -> dict[str, Any]:
        try:
            data = json.loads(decoded(self._path.read_bytes()).strip() or "{}")
        except FileNotFoundError:
            return {}
        if not isinstance(data, dict):
            raise ValueError(_("it is not a JSON object"))
        return with_plain_keys(data)

    def _blame(self, error: Exception) -> None:
        cause = error.strerror if isinstance(error, OSError) else error
        fault = _("The settings in {file} cannot be used or saved: {cause}")
        self.fault = printable(fault.format(file=self._path, cause=brief(str(cause))))


def _settings_from(data: dict[str, Any]) -> Settings:
    values: dict[str, Any] = {}
    for key, default in vars(Settings()).items():
        value = data.get(key, default)
        try:
            if key == "servers":
                value = tuple(map(_server_from, value))
            elif key == "rule_sets":
                value = within_limit([*map(SavedRules.from_data, value)])
            elif not isinstance(value, type(default)):
                raise TypeError
        except (TypeError, KeyError, AttributeError):
            raise ValueError(_("the value of {key} is of the wrong kind").format(key=key)) from None
        values[key] = printable(value) if isinstance(value, str) else value
    return Settings(**values)


def _server_from(data: dict[str, str]) -> SavedServer:
    return SavedServer(printable(data["name"]), Address.parse(data["address"]))


def _data_from(settings: Settings) -> dict[str, Any]:
    servers = [{"name": name, "address": str(address)} for name, address in settings.servers]
    rule_sets = [one.as_data() for one in settings.rule_sets]
    return {**vars(settings), "servers": servers, "rule_sets": rule_sets}
