"""Spreads the deals of a duel over processes."""

import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from marias.arena.duel import Duel, Trials, play_duel
from marias.arena.player import ArenaError


def play_deals(duel: Duel, deals: int, jobs: int | None = None) -> Generator[Trials, None, None]:
    """Each deal's trials, in the order of the deals. Closing the generator stops all workers."""
    jobs = min(jobs or _cores(), deals)
    if jobs <= 1:
        yield from play_duel(duel, range(deals))
        return
    # A forked worker inherits the duel, so its strategies need not be picklable.
    context = multiprocessing.get_context("fork")
    inboxes: list[Connection] = []
    workers: list[BaseProcess] = []
    try:
        for job in range(jobs):
            inbox, outbox = context.Pipe(duplex=False)
            inboxes.append(inbox)
            share = range(job, deals, jobs)
            with outbox:
                worker = context.Process(target=_work, args=(duel, share, outbox, inboxes))
                _start_deaf_to_interrupts(worker, workers)
        for number in range(deals):
            yield _receive(inboxes[number % jobs], number)
        for finished in workers:
            finished.join()
    finally:
        _stop(workers)
        for inbox in inboxes:
            inbox.close()


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _start_deaf_to_interrupts(worker: BaseProcess, started: list[BaseProcess]) -> None:
    """Ctrl-C reaches every process of the terminal, but only the parent should act on it."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        worker.start()
        started.append(worker)
    except OSError as error:
        raise ArenaError(f"cannot start job {len(started) + 1}: {error.strerror}") from None
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(duel: Duel, share: range, outbox: Connection, inherited: Sequence[Connection]) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    # With these closed, a parent that was killed shows as a broken pipe.
    for inbox in inherited:
        inbox.close()
    with suppress(BrokenPipeError), closing(play_duel(duel, share)) as deals:
        try:
            for trials in deals:
                outbox.send(trials)
        except ArenaError as error:
            outbox.send(error)
        except Exception:
            outbox.send(RuntimeError(f"a worker failed:\n{traceback.format_exc()}"))


def _receive(inbox: Connection, number: int) -> Trials:
    try:
        received: Trials | Exception = inbox.recv()
    except EOFError:
        raise ArenaError(f"deal {number + 1}: the process that played it has died") from None
    if isinstance(received, Exception):
        raise received
    return received


def _stop(workers: Sequence[BaseProcess]) -> None:
    for worker in workers:
        worker.terminate()
    # Each gives its outside commands their time to save, and then kills them.
    for worker in workers:
        worker.join()
