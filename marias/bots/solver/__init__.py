"""The exact money of a deal of Mariáš, if every hand is open and nobody errs.

`solve` gives the declarers' net from each defender, and `solve_cards` that net after each legal
card. They are written in C, and in Python for machines on which that could not be compiled.
"""

from marias.bots.solver.position import Position, Stakes

__all__ = ["IMPLEMENTATION", "Position", "Stakes", "solve", "solve_cards"]

try:
    from marias.bots.solver.compiled import solve, solve_cards

    IMPLEMENTATION = "C"
except ImportError:
    from marias.bots.solver.plain import solve, solve_cards

    IMPLEMENTATION = "Python"
