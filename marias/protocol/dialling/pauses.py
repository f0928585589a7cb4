"""How long to wait before trying a lost server again."""

import random

_BRISK_ATTEMPTS = 45
"""They last about half a minute, which is longer than a restart takes."""
_GROWING = (2, 4, 8)
LONGEST_PAUSE = 15


def pause_after(failures: int) -> float:
    """Seconds. The spread keeps the clients of a restarted server from all coming at once."""
    longest = (*[1] * _BRISK_ATTEMPTS, *_GROWING, LONGEST_PAUSE)
    return longest[min(failures, len(longest) - 1)] * random.uniform(0.3, 1)
