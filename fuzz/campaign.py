"""One run of libFuzzer. It counts CPU time, not the clock's, and goes on after a find."""

import hashlib
import os
import signal
import sys
import time
import traceback
from pathlib import Path
from random import Random
from typing import NoReturn

import atheris
import urwid

from fuzz.mutation import Mutator
from fuzz.targets import Target

SECONDS_AN_INPUT = 20
LONGEST_INPUT = 64 * 1024
MEGABYTES = 1024


class Stuck(BaseException):
    """Not an `Exception`, so that the code under test cannot catch it."""


class Campaign:
    def __init__(self, target: Target, folder: Path, seconds: float) -> None:
        self._target, self._seconds = target, seconds
        self._corpus, self._finds = folder / "corpus", folder / "finds"
        seeds = list(target.seeds())
        self._mutator = Mutator(seeds, target.words())
        self._found: set[str] = set()
        self._runs = self._accepted = 0
        for made in self._corpus, self._finds:
            made.mkdir(parents=True, exist_ok=True)
        for seed in seeds:
            (self._corpus / _digest(seed)).write_bytes(seed)
        self._start = time.process_time()

    def run(self) -> None:
        signal.signal(signal.SIGVTALRM, _interrupt)
        flags = [
            f"-max_len={LONGEST_INPUT}",
            f"-rss_limit_mb={MEGABYTES}",
            f"-artifact_prefix={self._finds}/",
            "-report_slow_units=600",
        ]
        atheris.Setup(
            [sys.argv[0], *flags, str(self._corpus)], self._try, custom_mutator=self._vary
        )
        atheris.Fuzz()

    def _vary(self, data: bytes, longest: int, seed: int) -> bytes:
        random = Random(seed)
        if random.random() < 0.25:
            return bytes(atheris.Mutate(data, min(longest, len(data) + 64)))
        return self._mutator.mutate(data, random)[:longest]

    def _try(self, data: bytes) -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_AN_INPUT)
        try:
            self._accepted += self._target.check(data)
        except (Exception, Stuck) as error:
            self._keep(data, error)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        # It would keep every screen that was ever drawn.
        urwid.CanvasCache.clear()
        self._runs += 1
        if (spent := time.process_time() - self._start) >= self._seconds:
            self._finish(spent)

    def _keep(self, data: bytes, error: BaseException) -> None:
        """Only the first input that fails in each place."""
        frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
        name = _digest(repr([(frame.filename, frame.lineno) for frame in frames[-3:]]).encode())
        if name not in self._found:
            self._found.add(name)
            (self._finds / name).write_bytes(data)
            print(f"Found: {self._finds / name}", file=sys.stderr)
            traceback.print_exception(error)

    def _finish(self, spent: float) -> NoReturn:
        runs = f"{self._runs} runs, {self._accepted} accepted"
        print(f"{spent / 60:.1f} CPU minutes, {runs}, {len(self._found)} finds", flush=True)
        # libFuzzer never returns, and takes `SystemExit` for a crash.
        os._exit(bool(self._found))


def _interrupt(*_: object) -> NoReturn:
    raise Stuck(f"one input took over {SECONDS_AN_INPUT} s")


def _digest(data: bytes) -> str:
    return hashlib.sha1(data).hexdigest()
