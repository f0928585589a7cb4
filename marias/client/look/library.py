"""Finding the decks and skins: the built-in ones, and those in the user's folder."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from marias.client.look.deck import Deck, read_deck
from marias.client.look.document import Flaw, TomlSection
from marias.client.look.skin import Skin, read_skin
from marias.text.i18n import _

T = TypeVar("T")

MAX_FILE_SIZE = 64 * 1024
CZECH, FRENCH, ASCII = "czech", "french", "ascii"
DEFAULT_SKIN = "dark"

_HERE = Path(__file__).parent
# A file comes after the one that it is based on.
_DECKS = (FRENCH, CZECH, "four-colour", ASCII)
_SKINS = (DEFAULT_SKIN, "light", "high-contrast")


class Fault(NamedTuple):
    file: Path
    line: int
    cause: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}"


@dataclass(frozen=True)
class Library:
    """Decks and skins by name, and why some files are not among them."""

    decks: Mapping[str, Deck]
    skins: Mapping[str, Skin]
    faults: tuple[Fault, ...] = ()


@functools.cache
def built_in() -> Library:
    decks: dict[str, Deck] = {}
    skins: dict[str, Skin] = {}
    for name in _DECKS:
        decks[name] = _read(_HERE / "decks" / f"{name}.toml", read_deck, decks)
    for name in _SKINS:
        skins[name] = _read(_HERE / "skins" / f"{name}.toml", read_skin, skins)
    return Library(decks, skins)


def load_library(folder: Path | None = None) -> Library:
    """The built-in looks, and those in `folder`'s `decks` and `skins`, which need not exist."""
    ours = built_in()
    if folder is None:
        return ours
    faults: list[Fault] = []
    decks = _with_users(folder / "decks", read_deck, ours.decks, faults)
    skins = _with_users(folder / "skins", read_skin, ours.skins, faults)
    return Library(decks, skins, tuple(faults))


def _with_users(
    folder: Path,
    read: Callable[[str, TomlSection, T | None], T],
    ours: Mapping[str, T],
    faults: list[Fault],
) -> dict[str, T]:
    found = dict(ours)
    for path in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]")):
        try:
            found[path.stem] = _read(path, read, ours)
        except Flaw as flaw:
            faults.append(Fault(path, flaw.line, str(flaw)))
        except OSError as error:
            cause = _("cannot be read: {cause}").format(cause=error.strerror)
            faults.append(Fault(path, 1, cause))
    return found


def _read(path: Path, read: Callable[[str, TomlSection, T | None], T], bases: Mapping[str, T]) -> T:
    if path.stat().st_size > MAX_FILE_SIZE or not path.is_file():
        raise Flaw(1, _("must be a file of at most {size} KiB").format(size=MAX_FILE_SIZE // 1024))
    file = TomlSection.parse(path.read_bytes())
    if not bases:
        return read(path.stem, file, None)
    base = file.one_of("based_on", next(iter(bases)), bases)
    return read(path.stem, file, bases[base])
