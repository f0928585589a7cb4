"""Texts in the user's language. docs/developers/translating.md says how to add one."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass

from marias.text.catalogues import ENGLISH as ENGLISH
from marias.text.catalogues import LANGUAGES as LANGUAGES
from marias.text.catalogues import add_catalogues as add_catalogues
from marias.text.catalogues import catalogue as catalogue
from marias.text.catalogues import translations

_LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")


@dataclass
class Locale:
    """One client's language and spelling. A change holds from its next text on."""

    language: str = ENGLISH
    """A code that is not among `LANGUAGES` stands for English."""
    ascii: bool = False
    """The screen drops accents cell by cell, so `ß` must be `ss` before a text is laid out."""

    def spell(self, text: str) -> str:
        return text.replace("ß", "ss") if self.ascii else text


_PROCESS_LOCALE = Locale()
_locale = ContextVar("locale", default=_PROCESS_LOCALE)


def current_locale() -> Locale:
    """That of the innermost `using_locale`, or else that of the whole process."""
    return _locale.get()


@contextlib.contextmanager
def using_locale(locale: Locale) -> Iterator[None]:
    """Make a locale current, for instance around each callback of one client among many."""
    token = _locale.set(locale)
    try:
        yield
    finally:
        _locale.reset(token)


def language_of(environ: Mapping[str, str]) -> str:
    """The first that we have of the languages in `LANGUAGE` and then of the locale's."""
    locale = next(filter(None, map(environ.get, _LOCALE_VARIABLES)), "")
    names = [*environ.get("LANGUAGE", "").split(":"), locale]
    codes = (re.split(r"[-_.@]", name.strip().lower())[0] for name in names)
    return next((code for code in codes if code in LANGUAGES), ENGLISH)


def _(text: str) -> str:
    locale = _locale.get()
    # gettext keeps a catalogue's header under the empty text.
    return text and locale.spell(translations(locale.language).gettext(text))


def ngettext(singular: str, plural: str, count: int) -> str:
    locale = _locale.get()
    return locale.spell(translations(locale.language).ngettext(singular, plural, count))


def pgettext(context: str, text: str) -> str:
    locale = _locale.get()
    return locale.spell(translations(locale.language).pgettext(context, text))


def N_(text: str) -> str:
    """Mark a constant for translation. Pass it to `_` when it is shown."""
    return text
