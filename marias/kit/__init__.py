"""The kit for bot authors. The names exported here are public; docs/writing-a-bot.md has them."""

from marias.kit.playing import play
from marias.kit.turn import BotError, Turn

__all__ = ["BotError", "Turn", "play"]
