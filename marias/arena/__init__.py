"""Duplicate matches between bots. docs/bot-authors/arena.md explains the method.

duel = Duel(VOLENY, VOLENY.rules.parse(), InnerBot.of(mine), InnerBot.of(play_voleny), seed=1)
print(compete(duel, deals=2000).to_text())
"""

from marias.arena.duel import Duel
from marias.arena.entrants import InnerBot, entrant_named
from marias.arena.player import ArenaError
from marias.arena.report import Report
from marias.arena.workers import play_deals

__all__ = ["ArenaError", "Duel", "InnerBot", "Report", "compete", "entrant_named", "play_deals"]


def compete(duel: Duel, deals: int, jobs: int | None = None) -> Report:
    """Play so many deals, by default on all cores. Raises `ArenaError` if a player fails."""
    return Report(list(play_deals(duel, deals, jobs)))
