"""The client's texts in the user's language. docs/developers/translating.md says how to add one."""

import contextlib
import functools
import gettext
import re
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from marias.text.po import Messages, PoTranslations

ENGLISH = "en"
LANGUAGES = {"cs": "Čeština", "de": "Deutsch", ENGLISH: "English"}
"""Each language's own name for itself, by its code."""
FOLDER = Path(__file__).parents[1] / "locale"

_LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")
_PLURAL_COUNTS = range(200)


@dataclass
class Locale:
    """How one client speaks. A change holds from its next text on."""

    language: str = ENGLISH
    """A code that is not among `LANGUAGES` stands for English."""
    ascii: bool = False
    """The screen drops accents cell by cell, so `ß` must be `ss` before a text is laid out."""

    def spell(self, text: str) -> str:
        return text.replace("ß", "ss") if self.ascii else text


class Catalogue(TypedDict):
    """A language as plain data, fit for JSON."""

    language: str
    messages: Messages
    plurals: list[int]
    """Which form goes with each count below 200. A larger one is like `100 + count % 100`."""


_PROCESS_VOICE = Locale()
_voice = ContextVar("voice", default=_PROCESS_VOICE)


def current_voice() -> Locale:
    """The voice of the innermost `speaking`, or else that of the whole process."""
    return _voice.get()


@contextlib.contextmanager
def speaking(voice: Locale) -> Iterator[None]:
    """Make a voice current, for instance around each callback of one client among many."""
    token = _voice.set(voice)
    try:
        yield
    finally:
        _voice.reset(token)


def language_of(environ: Mapping[str, str]) -> str:
    """The first that we have of the languages in `LANGUAGE` and then of the locale's."""
    locale = next(filter(None, map(environ.get, _LOCALE_VARIABLES)), "")
    names = [*environ.get("LANGUAGE", "").split(":"), locale]
    codes = (re.split(r"[-_.@]", name.strip().lower())[0] for name in names)
    return next((code for code in codes if code in LANGUAGES), ENGLISH)


def catalogue(language: str) -> Catalogue:
    found = _translations(language)
    if not isinstance(found, PoTranslations):
        return Catalogue(
            language=ENGLISH, messages={}, plurals=[int(count != 1) for count in _PLURAL_COUNTS]
        )
    return Catalogue(
        language=language,
        messages={key: list(forms) for key, forms in found.messages.items()},
        plurals=[found.plural(count) for count in _PLURAL_COUNTS],
    )


def _(text: str) -> str:
    voice = _voice.get()
    return voice.spell(_translations(voice.language).gettext(text))


def ngettext(singular: str, plural: str, count: int) -> str:
    voice = _voice.get()
    return voice.spell(_translations(voice.language).ngettext(singular, plural, count))


def pgettext(context: str, text: str) -> str:
    voice = _voice.get()
    return voice.spell(_translations(voice.language).pgettext(context, text))


def N_(text: str) -> str:
    """Mark a constant for translation. Pass it to `_` when it is shown."""
    return text


@functools.lru_cache(maxsize=2 * len(LANGUAGES))
def _translations(language: str) -> gettext.NullTranslations:
    if language == ENGLISH or language not in LANGUAGES:
        return gettext.NullTranslations()
    with (FOLDER / f"{language}.po").open("rb") as file:
        return PoTranslations(file)
