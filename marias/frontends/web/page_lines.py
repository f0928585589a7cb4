"""Writes the `page` lines that page_dialect.py describes."""

from collections.abc import Callable, Iterator
from operator import methodcaller

import msgspec

from marias.frontends.web.fallback import report_fault, worded
from marias.frontends.web.tournaments import term_words
from marias.games.game import AnyGame
from marias.presenters.registry import presenter_class
from marias.text.i18n import _

_encode = msgspec.json.Encoder().encode


def explanations(words: list[str]) -> Iterator[str]:
    """What only a game's presenter knows about a line of the lobby or the history."""
    match words:
        case ["option", game, key, _initial, allowed, *_label]:
            for word in allowed.split(","):
                if (text := worded(game, methodcaller("value_name", key, word))) != _(word):
                    yield page_line("word", (f"{game} {key}={word}", text))
        case ["event" | "format", *_]:
            yield from (page_line("word", word) for word in term_words(words))
        case ["deal", _, _, game, word, *_] | ["stat", game, word, *_]:
            yield page_line(
                "word", (f"{game} {word}", worded(game, methodcaller("contract_name", word)))
            )


def sheet_line(make: Callable[[], object]) -> str:
    """A sheet names its contracts in the words of the game's presenter."""
    try:
        return page_line("sheet", make())
    except Exception:
        report_fault("a score sheet")
        return page_line("sheet", None)


def game_line(name: str, game: AnyGame | None) -> str:
    presenter = presenter_class(name)
    look = {
        "game": name,
        "position": presenter.position,
        "emblem": presenter.emblem,
        "lays_down": bool(game and game.early_end),
        "presets": list(presenter.preset_titles.items()),
    }
    return page_line("game", look)


def page_line(topic: str, value: object) -> str:
    return f"page {topic} {_encode(value).decode()}"
