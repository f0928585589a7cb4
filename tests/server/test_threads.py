"""The real threads, and who pays for them."""

import threading

from twisted.internet import reactor
from twisted.internet.task import Clock

from harness.reactor import finish
from marias.hall.limits.shares import READER_BURST, Shares, asked_by
from marias.server.threads import Threads


def test_the_asker_pays_for_a_read_and_for_what_is_done_with_it():
    used = threading.local()

    def spend(seconds):
        used.seconds = meter() + seconds

    def meter():
        return getattr(used, "seconds", 0)

    shares = Shares(Clock(), meter)
    workers = Threads(reactor, shares, lambda: 0)
    workers.start()
    try:
        with asked_by("192.0.2.66"):
            finish(workers.reading(spend, READER_BURST + 1).addCallback(lambda _: spend(0.05)))
    finally:
        workers.stop()
    for household, has_paid in [("192.0.2.66", True), ("192.0.2.7", False)]:
        assert shares.may_read(household) is not has_paid
        assert shares.must_wait(household, print) is has_paid
