"""What passes through Valkey, as JSON, and under which keys.

Servers put orders on a stream for each queue and build, which the workers of that build read as one
consumer group. Each server has its own stream for answers, and all hear the workers' beats. Nothing
is acknowledged or delivered again: a server that gets no answer thinks by itself.
"""

from enum import StrEnum
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from marias.hall.jobs import HintJob, MoveJob, ReviewJob
from marias.hall.thinking import LEAST_EFFORT

T = TypeVar("T")

BEATS = "marias:workers"
GROUP, FIELD = "workers", b"json"

BEAT_SECONDS = 0.5
LONGEST_STREAM = 1000
KEY_SECONDS = 60
"""A stream that nobody uses any more is gone after this."""
LARGEST_ENTRY = 128 * 1024
MOST_LINES = 1000

Token = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]


class QueueName(StrEnum):
    BOTS = "bots"
    REVIEWS = "reviews"


class JobOrder(msgspec.Struct, frozen=True):
    id: Token
    server: Token
    game: str
    effort: Annotated[float, Meta(ge=LEAST_EFFORT, le=1)]
    job: MoveJob | HintJob | ReviewJob


class JobAnswer(msgspec.Struct, frozen=True):
    id: Token
    lines: Annotated[list[str], Meta(max_length=MOST_LINES)] | None
    """`None` if the job has failed."""


class Beat(msgspec.Struct, frozen=True):
    """Every version must be able to read it, to count the workers of other builds."""

    worker: Token
    build: Token
    leaving: bool = False


def orders_key(build: str, queue: QueueName) -> str:
    return f"marias:{queue}:{build}"


def answers_key(server: str) -> str:
    return f"marias:answers:{server}"


def packed(message: JobOrder | JobAnswer | Beat) -> dict[bytes, bytes]:
    return {FIELD: msgspec.json.encode(message)}


def unpacked(data: bytes, kind: type[T]) -> T | None:
    """`None` for anything else."""
    try:
        return msgspec.json.decode(data, type=kind) if len(data) <= LARGEST_ENTRY else None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
