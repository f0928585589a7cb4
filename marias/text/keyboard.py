"""The digit keys of Czech and Slovak keyboards, which type letters unless Shift is held."""

DIGITS = "1234567890"
_UNSHIFTED = ("+ěščřžýáíé", "+ľščťžýáíé")
_TO_DIGITS = str.maketrans("".join(_UNSHIFTED), DIGITS * len(_UNSHIFTED))


def as_digits(typed: str) -> str:
    """What the same keys would have typed with Shift."""
    return typed.translate(_TO_DIGITS)
