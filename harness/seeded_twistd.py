"""`twistd` with the server's chance drawn from the first argument, so that its deals repeat."""

import random
import sys

from twisted.scripts.twistd import run

if __name__ == "__main__":
    seed = sys.argv.pop(1)
    random.SystemRandom = lambda: random.Random(seed)
    run()
