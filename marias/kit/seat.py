"""What a bot knows of its table, gathered from the server's lines."""

from marias.games import Event


class ArenaSeed(Event, form="arena seed {seed}"):
    """Only the arena says this, before each deal, so that a bot's chance can be repeated."""

    seed: str
