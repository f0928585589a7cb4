"""Kill the active server again and again while tables play, and time the standby's takeover.

Each player resumes on the other server, which must retell all that they had heard of their deal.
"""

import argparse
import statistics
import tempfile
import time
from random import Random

from harness.crowd import Crowd
from harness.daemon import eventually
from harness.failover import two_daemons
from harness.postgres import Cluster

TARGET_SECONDS = 5


def fail_over(crowd, active, standby):
    """The seconds from the kill until `/health` says ok, and until everyone has resumed."""
    killed_at = time.monotonic()
    active.kill()
    assert "Traceback" not in active.log, active.log
    crowd.hear_out()
    # As systemd would. It has watched the lease for less time than the standby, and so loses.
    active.launch()
    eventually(standby.is_active, "the takeover")
    taken_at = time.monotonic()
    crowd.resume(standby)
    crowd.play(until=crowd.all_resumed)
    resumed_at = time.monotonic()
    assert active.await_start().health() == (503, "standby")
    return taken_at - killed_at, resumed_at - killed_at


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--tables", type=int, default=50)
    options, random, times = parser.parse_args(), Random(), []
    with (
        tempfile.TemporaryDirectory() as folder,
        Cluster(durable=True) as cluster,
        two_daemons(folder, cluster.new_database()) as (active, standby),
    ):
        crowd = Crowd(active, options.tables, random)
        for _ in range(options.kills):
            crowd.play_moves(random.randint(1, 400))
            times.append(fail_over(crowd, active, standby))
            active, standby = standby, active
        crowd.finish_a_deal_everywhere()
    print(f"{options.kills} kills in {crowd.moves} moves at {options.tables} tables:", end=" ")
    print("nothing heard was lost, and every table played on")
    taken, resumed = zip(*times, strict=True)
    for title, seconds in (("standby active", taken), ("everyone resumed", resumed)):
        least, median, most = min(seconds), statistics.median(seconds), max(seconds)
        print(f"{title} after: least {least:.2f} s, median {median:.2f} s, most {most:.2f} s")
    if max(taken) > TARGET_SECONDS:
        raise SystemExit(f"a takeover took more than {TARGET_SECONDS} s")


if __name__ == "__main__":
    main()
