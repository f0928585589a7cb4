"""The hall and the store in numbers, read when they are asked for. A move pays nothing for them."""

import contextlib
import shutil
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    InfoMetricFamily,
    Metric,
    SummaryMetricFamily,
)

from marias import __version__
from marias.frontends.line.factory import LineFactory
from marias.hall.hall import Hall
from marias.hall.lobby.listing import TABLE_STATES, state_of
from marias.hall.players.session import WHEREABOUTS
from marias.hall.storage import Store
from marias.server.workers.queue import JobEnd, WorkerQueue
from marias.server.workers.roster import Roster
from marias.server.workers.streams import QueueName
from marias.store.sqlite.database import DATABASE_NAME


def server_metrics(lines: LineFactory) -> Iterator[Metric]:
    yield InfoMetricFamily("marias_build", "The version.", {"version": __version__})
    yield GaugeMetricFamily("marias_connections", "Players' connections.", len(lines.connections))
    yield GaugeMetricFamily("marias_max_connections", "The limit on them.", lines.max_players)
    draining = lines.hall.moderation.draining
    yield GaugeMetricFamily("marias_draining", "1 while nothing new may begin.", draining)


def strain_metrics(lines: LineFactory) -> Iterator[Metric]:
    refusals = CounterMetricFamily("marias_refusals", "Refused lines and callers.", labels=["code"])
    for code, count in sorted(lines.refusals.items()):
        refusals.add_metric([code], count)
    yield refusals
    searches = GaugeMetricFamily("marias_searches", "Searches queued or running.", labels=["queue"])
    searches.add_metric(["bots"], lines.hall.thinking.unfinished)
    searches.add_metric(["reviews"], lines.hall.reviewing.unfinished)
    yield searches
    bots, reviews = lines.hall.thinking.remote, lines.hall.reviewing.remote
    if isinstance(bots, WorkerQueue) and isinstance(reviews, WorkerQueue):
        yield from _roster_metrics(bots.roster)
        yield from _job_metrics({QueueName.BOTS: bots, QueueName.REVIEWS: reviews})


def _roster_metrics(roster: Roster) -> Iterator[Metric]:
    yield GaugeMetricFamily("marias_valkey_up", "1 while Valkey answers.", roster.is_connected)
    workers = GaugeMetricFamily("marias_workers", "Workers that are alive.", labels=["build"])
    workers.add_metric(["same"], len(roster.own))
    workers.add_metric(["other"], len(roster.others))
    yield workers


def _job_metrics(queues: dict[str, WorkerQueue]) -> Iterator[Metric]:
    waiting = GaugeMetricFamily("marias_worker_queue", "Jobs meant for workers.", labels=["queue"])
    ends = CounterMetricFamily("marias_worker_jobs", "How they ended.", labels=["queue", "end"])
    seconds = SummaryMetricFamily(
        "marias_worker_answer_seconds", "How long answers took.", labels=["queue"]
    )
    for name, queue in queues.items():
        waiting.add_metric([name], queue.unfinished.total())
        seconds.add_metric([name], queue.ends[JobEnd.ANSWERED], queue.answer_seconds)
        for end in JobEnd:
            ends.add_metric([name, end], queue.ends[end])
    yield from (waiting, ends, seconds)


def session_metrics(hall: Hall) -> Iterator[Metric]:
    counts = Counter(session.whereabouts for session in hall.sessions)
    sessions = GaugeMetricFamily("marias_sessions", "Named players.", labels=["state"])
    for state in WHEREABOUTS:
        sessions.add_metric([state], counts[state])
    yield sessions


def table_metrics(hall: Hall, games: list[str]) -> Iterator[Metric]:
    counts = Counter((t.plan.game, state_of(t)) for t in hall.lobby.tables.values())
    tables = GaugeMetricFamily("marias_tables", "Open tables.", labels=["game", "state"])
    for game in games:
        for state in TABLE_STATES:
            tables.add_metric([game, state], counts[game, state])
    yield tables


def store_metrics(store: Store, folder: Path) -> Iterator[Metric]:
    tally = store.tally
    yield CounterMetricFamily("marias_moves", "Moves and other steps at tables.", tally.entries)
    yield CounterMetricFamily("marias_deals", "Finished deals.", tally.deals)
    yield SummaryMetricFamily(
        "marias_store_commit_seconds", "How long commits took.", tally.commits, tally.commit_seconds
    )
    failing = store.trouble is not None
    yield GaugeMetricFamily("marias_store_failing", "1 while the store cannot write.", failing)
    # A failing disk must not take the other metrics with it.
    with contextlib.suppress(OSError):
        size = sum((folder / f"{DATABASE_NAME}{end}").stat().st_size for end in ("", "-wal"))
        yield GaugeMetricFamily("marias_store_size_bytes", "The database and its log.", size)
        free = shutil.disk_usage(folder).free
        yield GaugeMetricFamily("marias_store_free_bytes", "Room left on their disk.", free)
