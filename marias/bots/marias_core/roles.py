"""The weights of a hand's features in each place at the table. bench/marias_tuning.py fits them.

The columns are the fields of `Features`: base, trumps, trump eso, trump 10, trump courts, esa,
backed tens, guarded tens, bare tens, kings, voids, singletons.
"""

from marias.bots.marias_core.hand import Features, Role

_SEVEN_OF_3 = Features(-8.78, 1.84, 0.54, 0.2, 0.23, 0.7, 0.63, 0.45, -0.27, 0.12, -1.18, -0.15)
_KILL_OF_3 = Features(-2.28, 0.73, 0.24, 0.16, 0.12, 0.31, 0.34, 0.22, -0.17, 0.12, -0.62, -0.13)
_SEVEN_OF_4 = Features(-6.64, 1.86, 0.44, 0.38, 0.04, 0.38, -0.09, 0.15, -0.39, -0.07, -0.55, -0.09)
_KILL_OF_4 = Features(-0.49, 0.37, 1.09, 0.32, 0.04, 0.2, -0.06, 0.03, 0.07, -0.09, -0.35, -0.28)

DECLARER = Role(
    Features(-14.9, 4.9, 12.6, 10.6, 1.1, 12.6, 4.9, 6.5, -4.8, 0.4, 10.8, 3.0),
    _SEVEN_OF_3,
    _KILL_OF_3,
    marriages_against=0.42,
)
DEFENDER = Role(
    Features(31.1, 1.7, 8.7, 7.5, 0.0, 6.8, 0.8, 3.4, -2.7, 0.0, 3.4, 1.5),
    _SEVEN_OF_3,
    _KILL_OF_3,
    marriages_against=0.25,
)

# Křížový.
FORHONT = Role(
    Features(38.3, 2.8, 6.1, 7.0, 0.4, 8.3, -0.4, 1.7, -2.8, 0.0, 6.2, 0.9),
    _SEVEN_OF_4,
    _KILL_OF_4,
    marriages_against=0.1,
)
PARTNER = FORHONT._replace(
    points=Features(42.4, 4.3, -3.6, 2.8, 0.4, 8.6, -0.1, 3.0, -5.2, 0.0, 5.6, -0.4)
)
DEFENDER_OF_FOUR = FORHONT._replace(
    points=Features(22.9, 2.3, 0.0, 9.1, 0.6, 7.0, -1.6, 2.0, -0.6, 0.1, 3.8, 0.2)
)
ALONE = FORHONT._replace(
    points=Features(-3.2, 6.4, 0.0, 11.5, 0.6, 12.1, 5.1, 5.9, -1.1, 0.3, 9.0, 1.1),
    marriages_against=0.3,
)
