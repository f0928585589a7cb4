"""The pages of Mau-Mau and 17 und 4 agree with what the games declare."""

import re
from pathlib import Path

import pytest

from marias.games.maumau import MAUMAU
from marias.games.siebzehn import SIEBZEHN
from marias.protocol.grammar import usage

DOCS = Path(__file__).parents[2] / "docs/rules"

pytestmark = pytest.mark.parametrize("game", [MAUMAU, SIEBZEHN], ids=lambda game: game.name)


def rows(game, heading):
    """The table rows under a heading that start with code, each as the code in its cells."""
    page = (DOCS / f"{game.name}.md").read_text(encoding="utf-8")
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    lines = [line for line in section.splitlines() if line.startswith("| `")]
    return [[re.findall("`(.+?)`", cell) for cell in line.split("|")[1:-1]] for line in lines]


def test_the_page_gives_every_option_with_its_values_and_what_each_preset_sets(game):
    declared = game.rules.declared()
    presets = [
        dict(setting.split("=") for setting in game.rules.parse([f"preset={name}"]).settings())
        for name in declared["preset"].kind.allowed
    ]
    assert [row[:-1] for row in rows(game, "Options")] == [
        [[key], *([preset[key]] for preset in presets), list(option.kind.allowed)]
        for key, option in declared.items()
    ]


def test_the_page_gives_every_answer_and_event(game):
    lines = [*(f"game {usage(answer)}" for answer in game.answers), *map(usage, game.events)]
    assert [row[0][0] for row in rows(game, "Protocol")] == lines
