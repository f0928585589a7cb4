"""A bot that bids as the built-in one does, and plays its cards by a rule of its own.

At a server:   python examples/bot.py [tls://]HOST [PORT]
In the arena:  marias arena "python examples/bot.py" normal
"""

import sys

from marias.kit import Turn, play

RANKS = ["7", "8", "9", "spodek", "svrsek", "kral", "10", "eso"]


def strength(option: str) -> int:
    """An option reads like `put kule:eso`."""
    return RANKS.index(option.partition(":")[2])


def choose(turn: Turn) -> str:
    if turn.question != "put" or not turn.info("trumf"):
        return turn.suggestion()
    if turn.info("stych"):
        return min(turn.options, key=strength)
    return max(turn.options, key=strength)


if __name__ == "__main__":
    host = sys.argv[1] if sys.argv[1:] else None
    port = int(sys.argv[2]) if sys.argv[2:] else None
    play(choose, host, port)
