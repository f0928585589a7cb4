"""A server that cheats a player in the way that the player's name says."""

from dataclasses import replace

from marias.frontends.web import live_table
from marias.games import PACK
from marias.hall.table import dealing
from marias.hall.table.snapshot import line_of
from marias.protocol.table import Committed
from marias.records.fairness import commitment, shuffle_from

_start_deal, _shuffled, _play = dealing.start_deal, dealing._shuffled, live_table.play


def _cheats(state, *ways):
    return any(occupant.name in ways for occupant in state.kept.seating.values())


def start_deal(state, prepared):
    kept, promised = state.kept, []
    if _cheats(state, "secret", "promise"):
        kept.secret = commitment(kept.secret)
    if _cheats(state, "promise"):
        promised = [line_of(Committed(commitment(kept.secret)))]
    if _cheats(state, "entropy"):
        kept.entropy = []
    return promised + _start_deal(state, prepared)


def shuffled(state, prepared):
    setup = _shuffled(state, prepared)
    return replace(setup, shuffle=shuffle_from("00", ())) if _cheats(state, "cards") else setup


def play(presentation):
    picture = _play(presentation)
    if presentation.model.me == "picture" and picture["hand"]:
        picture["hand"] = PACK[:8]
    return picture


def cheat():
    dealing.start_deal, dealing._shuffled, live_table.play = start_deal, shuffled, play
