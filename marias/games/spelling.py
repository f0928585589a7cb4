"""Reading words as people type them."""

import re
import unicodedata

_INTEGER = re.compile(r"[+-]?[0-9]+")


def fold(word: str) -> str:
    """The word without letter case and diacritics: `Červené` gives `cervene`."""
    if word.isascii():
        return word.lower()
    decomposed = unicodedata.normalize("NFKD", word.casefold())
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def read_integer(word: str) -> int:
    """Like `int`, but without the underscores and foreign digits that Python would accept."""
    if not _INTEGER.fullmatch(word):
        raise ValueError(f"{word!r} is not a whole number")
    return int(word)
