"""The client's texts in the user's language."""

import gettext

_translations = gettext.NullTranslations()


def _(text: str) -> str:
    return _translations.gettext(text)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations.ngettext(singular, plural, count)


def pgettext(context: str, text: str) -> str:
    return _translations.pgettext(context, text)


def N_(text: str) -> str:
    """Mark a constant for translation. Pass it to `_` when it is shown."""
    return text
