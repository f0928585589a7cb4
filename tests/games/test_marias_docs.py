"""The page of each variant keeps up with its declarations."""

import importlib
import pkgutil
from pathlib import Path

import pytest

from marias.games import Rule
from marias.games.marias_core.events import Item
from marias.protocol.grammar import usage
from tests.games.marias_table import GAMES, name_of

DOCS = Path(__file__).parents[2] / "docs/rules"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def missing(words, text):
    assert words
    return [word for word in words if f"`{word}`" not in text]


def refusal_codes(package):
    path = importlib.import_module(package).__path__
    modules = [importlib.import_module(m.name) for m in pkgutil.iter_modules(path, f"{package}.")]
    return {v.code for module in modules for v in vars(module).values() if isinstance(v, Rule)}


@pytest.mark.parametrize("game", GAMES, ids=name_of)
def test_every_answer_and_event_is_on_the_page(game):
    assert missing([usage(kind) for kind in (*game.answers, *game.events)], page(game.name)) == []


@pytest.mark.parametrize("game", GAMES, ids=name_of)
def test_every_option_has_a_row_with_its_values(game):
    for key, kind, _ in game.rules.declared().values():
        values = ", ".join(f"`{word}`" for word in kind.allowed)
        assert f"| `{key}` | {values} |" in page(game.name)


@pytest.mark.parametrize("game", GAMES, ids=name_of)
def test_every_refusal_is_on_the_page_or_on_that_of_voleny(game):
    codes = refusal_codes("marias.games.marias_core") | refusal_codes(f"marias.games.{game.name}")
    assert missing(codes, page(game.name) + page("voleny")) == []


def test_every_item_of_a_bill_is_on_a_page():
    assert missing(list(Item), page("voleny") + page("licitovany")) == []
