"""Rule-based bots of Mariáš in several styles, for a stronger bot to train and be tested on."""

from collections.abc import Callable
from functools import partial
from typing import Any

from marias.bots import Strategy
from marias.bots.krizovy import play_krizovy
from marias.bots.licitovany import play_licitovany
from marias.bots.marias_core.style import LOOSE, NORMAL, TIMID, Style
from marias.bots.voleny import play_voleny

STYLES = {"timid": TIMID, "normal": NORMAL, "loose": LOOSE}

_BOTS: dict[str, Callable[..., Any]] = {
    "voleny": play_voleny,
    "licitovany": play_licitovany,
    "krizovy": play_krizovy,
}


def in_style(game: str, style: Style) -> Strategy:
    return partial(_BOTS[game], style=style)


def sparring_partners(game: str) -> dict[str, Strategy]:
    """A bot for each of `STYLES`, or none if the game is not one of Mariáš."""
    return {name: in_style(game, style) for name, style in STYLES.items() if game in _BOTS}
