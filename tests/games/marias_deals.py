"""Fixed deals, in the notation of `marias_table`."""

from marias.games.krizovy import KRIZOVY
from marias.games.licitovany import LICITOVANY
from marias.games.voleny import VOLENY
from tests.games.marias_table import Table

_DEFENDERS = "k8J cTJQ l78Q z78 | k9 cKA l9TJKA z9J"

STRONG = f"k7ATKQ zATKQ c987 | {_DEFENDERS}"
"""The forhont has two marriages in kule and žaludy, and one losing card."""
STRONG_AT_AUCTION = f"k7ATKQ zATKQ c9 | {_DEFENDERS} | c87"
SEVENTY = "kAT c9TKA l9 k7 zATKQ kKQ"
"""Played in this order, the strong hand takes 70 points and announces the 20 before the 40."""

SEVEN_AGAINST = "k8ATKQ zATKQ c987 | k7J cTJQ l78Q z78 | k9 cKA l9TJKA z9J"
"""Like `STRONG`, but M holds the trump seven."""

_MARRIED_DEFENDERS = "kKQ cTJQ l78Q z78 | k9 cKA l9TJKA z9J"
MARRIAGE_AGAINST = f"k7AT8J zATKQ c987 | {_MARRIED_DEFENDERS}"
"""Like `STRONG`, but M holds the trump marriage."""
MARRIAGE_AGAINST_AT_AUCTION = f"k7AT8J zATKQ c9 | {_MARRIED_DEFENDERS} | c87"

ACCEPTED = "trumf kA; talon c78; barva dobra; barva dobra"

CROSS = "kAKQ7 zAT c78 | k9 z78 c9T l789 | kT z9J cJQ lTJQ | k8J zQK cKA lKA"
"""Calling the 10 of kule gives the forhont the player opposite."""
CROSS_MARRIAGE_AGAINST = "kA97 zAT7 c78 | kKQ z8 c9T l789 | kT z9J cJQ lTJQ | k8J zQK cKA lKA"
"""Like `CROSS`, but L holds the trump marriage."""
NO_HIGHER_GAME = "F pass; L pass; O pass; R pass"


def voleny(contract="normal", rules="", hands=STRONG):
    """A trump game in kule, at the first question of the doubling."""
    return Table(VOLENY, hands, rules).say(f"{ACCEPTED}; gameType {contract}")


def licitovany(announcement, rules="", hands=STRONG_AT_AUCTION):
    """The forhont's game after two passes, at the first question of the doubling."""
    return Table(LICITOVANY, hands, rules).say(f"pass; pass; {announcement}; talon c78")


def krizovy(call="10", rules="", hands=CROSS):
    """A trump game in kule, at the first question of the doubling."""
    return Table(KRIZOVY, hands, rules).say(f"trumf kA; call {call}; {NO_HIGHER_GAME}")
