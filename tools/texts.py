"""Finding every text that a player may read."""

import ast
import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from babel.messages.extract import extract

import marias
from marias.client.look.library import built_in
from marias.games.options import Options
from marias.hall.moderation import drain
from marias.hall.tournaments.round_tables import PAUSED
from marias.hall.tournaments.tournament import CANCELLED, SITTING_ENDED
from marias.plugin import find_games
from marias.protocol.terms import MatchTerms, Terms
from marias.protocol.tournament_terms import TournamentTerms
from marias.server.admin.names import CLOSED
from marias.text.catalogues import OWN_NAME

PACKAGE = Path(marias.__file__).parent

# For each function that takes texts, the fields of a `Text` that its arguments fill.
_MARKERS = {
    "_": ("english",),
    "N_": ("english",),
    "ngettext": ("english", "plural"),
    "pgettext": ("context", "english"),
    "Rule": (None, "english"),
}
_NOTICES = (CLOSED, drain.BEGUN, drain.CANCELLED, CANCELLED, SITTING_ENDED, PAUSED)
"""What the server says by itself in `serv notice`, or as the reason for a pause."""


class Text(NamedTuple):
    english: str
    context: str = ""
    plural: str = ""


def client_texts() -> set[Text]:
    in_code = (text for path in PACKAGE.rglob("*.py") for text in in_python(path.read_bytes()))
    return {*in_code, *_of_games(), *_of_looks(), *map(Text, _NOTICES), Text("English", OWN_NAME)}


def page_texts() -> set[Text]:
    paths = (PACKAGE / "frontends").rglob("*.js")
    return {text for path in paths for text in in_javascript(path.read_bytes())}


def in_python(source: bytes) -> Iterator[Text]:
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            name = getattr(call.func, "id", getattr(call.func, "attr", ""))
            given = [*call.args, *(keyword.value for keyword in call.keywords)]
            yield from _marked(name, [getattr(argument, "value", None) for argument in given])


def in_javascript(source: bytes) -> Iterator[Text]:
    options = {"parse_template_string": True, "jsx": False}
    for name, fields in _MARKERS.items():
        keywords = {name: tuple(range(1, len(fields) + 1))}
        for _line, found, *_ in extract("javascript", io.BytesIO(source), keywords, (), options):
            yield from _marked(name, [found] if isinstance(found, str) else found)


def _marked(function: str, arguments: Sequence[object]) -> Iterator[Text]:
    """The text of a call, if the function takes one and it is a constant."""
    fields = [field for field in _MARKERS.get(function, ()) if field]
    given = dict(zip(_MARKERS.get(function, ()), arguments, strict=False))
    constants = {field: value for field in fields if isinstance(value := given.get(field), str)}
    if fields and len(constants) == len(fields):
        yield Text(**constants)


def _of_games() -> Iterator[Text]:
    yield from _of_options(Terms)
    yield from _of_options(MatchTerms)
    yield from (Text(term.description) for term in TournamentTerms.declared().values())
    for plugin in find_games().values():
        if plugin.game.rules.__module__.startswith("marias."):
            yield Text(plugin.game.title)
            yield from _of_options(plugin.game.rules)


def _of_options(options: type[Options]) -> Iterator[Text]:
    for option in options.declared().values():
        yield Text(option.description)
        yield from (Text(word) for word in option.kind.allowed if not word[0].isdigit())


def _of_looks() -> Iterator[Text]:
    library = built_in()
    yield from (Text(skin.title) for skin in library.skins.values())
    for deck in library.decks.values():
        yield from map(Text, (deck.title, deck.card_name))
        yield from (Text(suit.name) for suit in deck.suits.values())
        for rank in deck.ranks.values():
            yield Text(rank.name, "rank")
            if not rank.mark.isdigit():
                yield Text(rank.mark, "rank mark")
