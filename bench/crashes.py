"""Kill the daemon again and again while 50 tables play. Anything lost fails an assertion."""

import argparse
import tempfile
from random import Random

from harness.crowd import Crowd
from harness.daemon import Daemon


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills, random = parser.parse_args().kills, Random()
    with tempfile.TemporaryDirectory() as folder, Daemon(folder) as daemon:
        crowd = Crowd(daemon, 50, random)
        for _ in range(kills):
            crowd.crash_after(random.randint(1, 400))
        crowd.finish_a_deal_everywhere()
    print(
        f"{kills} kills in {crowd.moves} moves: nothing heard was lost, and every table played on"
    )


if __name__ == "__main__":
    main()
