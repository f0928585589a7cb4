"""The weights of a hand's features at a table of three."""

from marias.bots.marias_core.hand import Features, Role

DECLARER = Role(
    points=Features(-12, 8, 11, 10, 2, 9, 8, 4, 0, 1, 2, 1),
    seven=Features(-9.5, 1.9, 0.5, 0.4, 0.2, 0.5, 0.3, 0.1, 0, 0.2, -0.3, -0.2),
    kill=Features(-5, 1.2, 0.5, 0.4, 0.2, 0.4, 0.3, 0.1, 0, 0.2, -0.3, -0.2),
    marriages_against=0.42,
)
DEFENDER = Role(
    points=Features(8, 6, 10, 9, 2, 7, 6, 4, 2, 1, 2, 1),
    seven=Features(-9, 1.9, 0.5, 0.4, 0.2, 0.5, 0.3, 0.1, 0, 0.2, -0.3, -0.2),
    kill=Features(-5, 1.4, 0.5, 0.4, 0.2, 0.4, 0.3, 0.1, 0, 0.2, -0.3, -0.2),
    marriages_against=0.2,
)
FORHONT = DEFENDER._replace(points=DEFENDER.points._replace(base=22))
PARTNER = DEFENDER._replace(points=DEFENDER.points._replace(base=22))
ALONE = DECLARER._replace(points=DECLARER.points._replace(base=-10))
DEFENDER_OF_FOUR = DEFENDER._replace(points=DEFENDER.points._replace(base=12))
