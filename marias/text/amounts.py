"""Exact amounts, in the number format of the reader's language."""

from decimal import Decimal

from marias.text.i18n import ENGLISH, LANGUAGES, current_locale


def format_amount(amount: Decimal, *, signed: bool = False, grouped: bool = True) -> str:
    """`1,234.50` in English, `1 234,50` in Czech and Slovak, and `1.234,50` in German.

    It keeps the amount's own decimal places, so nothing is rounded. `signed` puts a plus before a
    gain. The minus is always the ASCII one, which is the one that a spreadsheet reads.
    """
    locale = current_locale()
    group, point = _separators(locale.language)
    if locale.ascii and not group.isascii():
        group = " "
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    digits = f"{amount.copy_abs():,f}"
    return sign + digits.translate({ord(","): group if grouped else "", ord("."): point})


def decimal_mark() -> str:
    return _separators(current_locale().language)[1]


def _separators(language: str) -> tuple[str, str]:
    """Those of the thousands and of the decimal places."""
    if language == ENGLISH or language not in LANGUAGES:
        return ",", "."
    # Whoever plays in English need not wait for Babel to load.
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return get_group_symbol(language), get_decimal_symbol(language)
