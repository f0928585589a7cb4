"""The `.po` files of marias and of its plugins. They are compiled in memory, at first use."""

import functools
import gettext
import io
import re
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from marias.text.textfile import decoded

if TYPE_CHECKING:
    from babel.messages import Catalog

ENGLISH = "en"
FOLDER = Path(__file__).parents[1] / "locale"
OWN_NAME = "the language's own name"
"""The context of the entry in which a catalogue says what its language calls itself."""

_PLURAL_COUNTS = range(200)
_plugin_folders: list[Path] = []


def languages_in(folder: Path) -> dict[str, str]:
    """Each language's own name, by its code. Parsing every file for it would delay the start."""
    entry = re.compile(f'msgctxt "{OWN_NAME}"\nmsgid "English"\nmsgstr "(.+)"')
    names = {ENGLISH: "English"}
    for path in folder.glob("*.po"):
        found = entry.search(path.read_text(encoding="utf-8"))
        names[path.stem] = found[1] if found else path.stem
    return dict(sorted(names.items()))


LANGUAGES = languages_in(FOLDER)


class Catalogue(TypedDict):
    """A language as plain data, fit for JSON."""

    language: str
    messages: dict[str, list[str]]
    """The forms of each text. Its key is the English, after `context\\x04` if it has one."""
    plurals: list[int]
    """Which form goes with each count below 200. A larger one is like `100 + count % 100`."""


def add_catalogues(folder: Path) -> None:
    """Take in a plugin's `cs.po` and the like, for the texts that marias itself does not have."""
    if folder not in _plugin_folders:
        _plugin_folders.append(folder)
        translations.cache_clear()


@functools.lru_cache(maxsize=2 * len(LANGUAGES))
def translations(language: str) -> gettext.NullTranslations:
    chain = [_compiled(path) for path in _files(language)] or [gettext.NullTranslations()]
    for fallback in chain[1:]:
        chain[0].add_fallback(fallback)
    return chain[0]


def catalogue(language: str) -> Catalogue:
    catalogs = [_read(path) for path in _files(language)]
    plural = gettext.c2py(catalogs[0].plural_expr if catalogs else "n != 1")
    return Catalogue(
        language=language if catalogs else ENGLISH,
        messages={
            "\x04".join(filter(None, (message.context, forms_of(message.id)[0]))): forms
            for catalog in reversed(catalogs)
            for message in catalog
            if message.id and not message.fuzzy and all(forms := forms_of(message.string))
        },
        plurals=[plural(count) for count in _PLURAL_COUNTS],
    )


def _files(language: str) -> list[Path]:
    if language == ENGLISH or language not in LANGUAGES:
        return []
    paths = (folder / f"{language}.po" for folder in (FOLDER, *_plugin_folders))
    return [path for path in paths if path.is_file()]


def _read(path: Path) -> "Catalog":
    # Whoever plays in English need not wait for Babel to load.
    from babel.messages import Catalog
    from babel.messages.pofile import PoFileError, read_po

    try:
        return read_po(io.StringIO(decoded(path.read_bytes())), path.stem, abort_invalid=True)
    except (OSError, ValueError, PoFileError) as error:
        warnings.warn(f"{path} is left out: {error}", stacklevel=1)
        return Catalog(path.stem)


def _compiled(path: Path) -> gettext.NullTranslations:
    from babel.messages.mofile import write_mo

    compiled = io.BytesIO()
    write_mo(compiled, _read(path))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def forms_of(value: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [value] if isinstance(value, str) else list(value or [""])
