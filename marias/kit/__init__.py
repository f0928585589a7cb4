"""The kit for bot authors.

The names exported here are public; docs/bot-authors/writing-a-bot.md has them.
"""

from marias.kit.environment import Environment
from marias.kit.playing import play
from marias.kit.turn import BotError, FinishedDeal, Turn

__all__ = ["BotError", "Environment", "FinishedDeal", "Turn", "play"]
