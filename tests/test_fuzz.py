"""The fuzzing harnesses, without atheris."""

from pathlib import Path
from random import Random

import pytest
from twisted.logger import Logger

from fuzz import targets
from fuzz.checks import nothing_logged
from fuzz.mutation import Mutator


@pytest.mark.parametrize("name", targets.NAMES)
def test_a_harness_finds_nothing_in_its_seeds_and_can_vary_them(name):
    target, random = targets.load(name), Random(0)
    seeds = list(target.seeds())
    assert sum(map(target.check, seeds)) > 0
    mutator = Mutator(seeds, target.words())
    assert any(mutator.mutate(seed, random) != seed for seed in seeds * 3)


def test_a_fault_that_is_only_logged_is_a_find():
    with pytest.raises(AssertionError, match="caught"), nothing_logged():
        Logger().error("caught")


def test_the_manual_lists_every_target():
    manual = (Path(__file__).parents[1] / "docs/developers/fuzzing.md").read_text(encoding="utf-8")
    assert [name for name in targets.NAMES if f"| `{name}` |" not in manual] == []
