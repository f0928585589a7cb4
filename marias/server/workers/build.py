"""A fingerprint of how this installation thinks. Only equal ones share jobs."""

import hashlib
import inspect
from collections.abc import Iterator
from pathlib import Path
from random import Random

import marias
from marias.bots.solver import IMPLEMENTATION
from marias.games import Seat
from marias.hall.thinking import LEAST_EFFORT
from marias.plugin import Catalog, GamePlugin
from marias.protocol.codec import answer_text
from marias.protocol.commands import Level
from marias.records.shared import shared_setup

_SOURCES = ("bots/**/*", "games/**/*", "protocol/**/*", "records/*", "hall/jobs.py")
_SUFFIXES = {".py", ".c", ".h", ".xz"}
_SAMPLE_MOVES = 20


def build_of(catalog: Catalog) -> str:
    """Of the version, the code, the nets and the games, and of what the bots make of a sample."""
    digest = hashlib.sha256(f"{marias.__version__} {IMPLEMENTATION}".encode())
    for path in _source_files(catalog):
        digest.update(path.read_bytes())
    for name, plugin in sorted(catalog.items()):
        digest.update(repr((name, *_sample(plugin))).encode())
    return digest.hexdigest()[:16]


def _source_files(catalog: Catalog) -> Iterator[Path]:
    package = Path(marias.__file__).parent
    for pattern in _SOURCES:
        yield from sorted(path for path in package.glob(pattern) if path.suffix in _SUFFIXES)
    for _, plugin in sorted(catalog.items()):
        for part in (plugin.game.rules, plugin.expert.think if plugin.expert else None):
            if file := getattr(inspect.getmodule(part), "__file__", None):
                yield Path(file)


def _sample(plugin: GamePlugin) -> Iterator[object]:
    """The values are exact, so a machine whose arithmetic rounds otherwise is another build."""
    game, random = plugin.game, Random(0)
    rules = game.rules.parse()
    seats = tuple(map(Seat, range(rules.seats)))
    deal = game.deal(rules, shared_setup("0" * 64, 1, seats))
    views = {seat: game.view(rules, seat) for seat in seats}
    for _ in range(_SAMPLE_MOVES):
        if (question := deal.question) is None:
            return
        for event, audience in deal.take_notices():
            for seat in audience or seats:
                views[seat].see(event)
        view = views[question.seat]
        if plugin.expert is not None:
            yield list(plugin.expert.advise(view, question, random, LEAST_EFFORT).values())
        answer = plugin.bots[Level.NORMAL](view, question, random)
        yield answer_text(answer)
        deal.apply(question.seat, answer)
