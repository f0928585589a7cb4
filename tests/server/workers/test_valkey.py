"""Real servers, workers and Valkey, and what happens when one of them dies."""

import re
import signal
import socket
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from twisted.internet import reactor
from twisted.internet.defer import maybeDeferred

from harness.daemon import PATIENCE, eventually, run_marias
from harness.needs import missing
from harness.reactor import turn_until
from harness.valkey import PASSWORD, ValkeyServer, WatchedDaemon, WorkerProcess, find_valkey
from harness.world import CATALOG
from marias.games import PACK, Question, Seat
from marias.games.marias_core.answers import Put
from marias.hall.jobs import MoveJob, SeatKnowledge
from marias.hall.limits.shares import Shares
from marias.hall.thinking import Thinking
from marias.plugin import GamePlugin
from marias.server.workers import streams
from marias.server.workers.streams import Beat, JobAnswer, JobOrder, QueueName
from marias.server.workers.url import ValkeyUrl
from tests.server.test_daemon import complaint, twistd

try:
    from marias.server.workers import client, dispatcher
    from marias.server.workers.worker import JobRunner
except ImportError:
    missing("the valkey client is not installed")
if find_valkey() is None:
    missing("neither valkey-server nor redis-server is installed")

PAGE = (Path(__file__).parents[3] / "docs/operators/workers.md").read_text("utf-8")
BUILD, NOBODY = "b" * 16, "0" * 16


@pytest.fixture(scope="module")
def valkey(tmp_path_factory):
    """With the user that the docs suggest."""
    user = re.search("^user (.*)", PAGE, re.M)[1].replace("PASSWORD", PASSWORD).split()
    with ValkeyServer(tmp_path_factory.mktemp("valkey"), "--user", *user) as valkey:
        valkey.users_url = valkey.url.replace("//", "//marias")
        yield valkey


@pytest.fixture
def streams_at(valkey):
    with client.connect(ValkeyUrl.parse(valkey.url)) as connection:
        connection.flushall()
        yield connection


def test_a_deal_goes_on_through_the_deaths_of_a_worker_and_of_valkey(valkey, streams_at, tmp_path):
    def play_until(done):
        while not done():
            anna.say("game " + anna.until("game options .*").split(" | ")[0].split(" ", 2)[2])

    def die_in_mid_thought(victim):
        """The frozen worker has been handed a job, and never answers."""
        worker.process.send_signal(signal.SIGSTOP)
        killer = threading.Thread(target=kill_at_a_job, args=[victim])
        killer.start()
        play_until(lambda: not killer.is_alive() and has_workers(0))

    def kill_at_a_job(victim):
        eventually(lambda: streams_at.xlen(orders) or has_workers(0))
        victim.stop()

    def has_workers(count):
        return re.findall(r"for this server: (\d)", server.log)[-1:] == [str(count)]

    def answers():
        return sum(map(streams_at.xlen, streams_at.keys("marias:answers:*")))

    with (
        WorkerProcess(valkey.users_url, tmp_path / "worker.log") as worker,
        WatchedDaemon(
            tmp_path, "--valkey", valkey.users_url, "--bot-delay=0.05", seed="1"
        ) as server,
    ):
        orders = streams.orders_key(re.search(r"build (\w+)", worker.log)[1], QueueName.BOTS)
        eventually(lambda: has_workers(1))
        anna = server.player("Anna")
        anna.say("lobby create voleny play=always", "lobby bot strong", "lobby bot strong")
        play_until(answers)
        die_in_mid_thought(valkey)
        valkey.start()
        worker.process.send_signal(signal.SIGCONT)
        eventually(lambda: has_workers(1))
        play_until(lambda: answers() > 1)
        die_in_mid_thought(worker)
        play_until(lambda: any(line.startswith("table paid") for line in anna.heard))
        samples = server.scrape()
    first_deal = "\n".join(anna.heard).partition("table paid")[0]
    cards = re.findall(r"^ginf \S+ put (\S+)", first_deal, re.M)
    assert len(cards) == len(set(cards)) > 0
    assert samples["marias_worker_jobs_total answered bots"] >= 1
    assert (samples["marias_valkey_up"], samples["marias_workers same"]) == (1, 0)
    assert "Valkey has failed, so the server thinks by itself" in server.log
    assert PASSWORD not in server.log + worker.log + server.last_scrape
    served = re.findall(r"^# TYPE (marias_(?:valkey|worker)\w+)", server.last_scrape, re.M)
    assert served == re.findall(r"^\| `(marias_\w+)", PAGE, re.M)


def test_a_refused_log_in_ends_both_starts_with_one_line(valkey, tmp_path):
    url, cause = valkey.url.replace(PASSWORD, "wrong"), "--valkey: Valkey refuses the log-in"
    line = f"{cause} (127.0.0.1:{valkey.port})"
    assert complaint(twistd(tmp_path, "--valkey", url)) == f"twistd marias: {line}"
    assert complaint(run_marias("worker", env={"MARIAS_VALKEY": url})) == f"marias: {line}"
    assert not (tmp_path / "marias-data").exists()


def test_other_bad_starts_name_their_causes(valkey, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        causes = {
            f"valkey://127.0.0.1:{deaf.getsockname()[1]}": "^Connection refused",
            f"unix://{tmp_path}/none": "^No such file",
            f"valkey://127.0.0.1:{valkey.port}": "^Valkey refuses the log-in",
            f"{valkey.url}/99": "^DB index is out of range",
        }
        for url, cause in causes.items():
            with pytest.raises(client.ValkeyUnusable, match=cause):
                client.require_usable(ValkeyUrl.parse(url))


def move(word):
    """The test's expert knows it by its question."""
    voleny = CATALOG["voleny"].game
    answers = tuple(Put(card) for card in PACK[:2])
    return MoveJob(SeatKnowledge.of(voleny.rules.parse(), (), Question(Seat(0), word, answers)), 0)


class Site:
    """Servers and a worker in this process. Their bots give different answers."""

    def __init__(self, url):
        self.url, self.dispatchers = ValkeyUrl.parse(url), []
        self.think = lambda word: None
        self.runner = JobRunner(self.url, {"voleny": self._plugin(self._on_worker)}, BUILD)

    def _plugin(self, think):
        voleny = CATALOG["voleny"]
        return GamePlugin(voleny.game, voleny.bots, lambda: replace(voleny.expert, think=think))

    def _on_worker(self, view, question, *_):
        self.think(question.word)
        return question.answers[-1]

    def server(self):
        made = dispatcher.Dispatcher(reactor, Shares(reactor, lambda: 0), self.url, BUILD)
        self.dispatchers.append(made)
        made.start()
        return made

    def ask(self, server, word, queue=QueueName.BOTS):
        """A list that will say who has answered."""
        turn_until(lambda: server.queues[queue].workers)
        plugin, result = self._plugin(lambda view, question, *_: question.answers[0]), []
        thought = Thinking(maybeDeferred, 1, 10, server.queues[queue]).run(move(word), plugin)
        thought.addCallback(
            lambda put: result.append("server" if put.card == PACK[0] else "worker")
        )
        return result


@pytest.fixture
def site(valkey, streams_at, monkeypatch):
    # A busy machine must not make a job late, or a worker seem dead.
    monkeypatch.setitem(dispatcher.PATIENCE_SECONDS, QueueName.BOTS, PATIENCE)
    monkeypatch.setattr("marias.server.workers.roster.SILENT_SECONDS", PATIENCE)
    monkeypatch.setattr(streams, "BEAT_SECONDS", 0.02)
    site = Site(valkey.users_url)
    site.runner.start()
    yield site
    site.runner.stop()
    for server in site.dispatchers:
        server.stop()


def test_two_servers_share_a_worker_and_no_job_stays_behind(site, streams_at):
    servers = [site.server(), site.server()]
    results = [site.ask(server, "put") for server in servers * 3]
    turn_until(lambda: all(results))
    assert results == [["worker"]] * 6
    eventually(lambda: not streams_at.xlen(streams.orders_key(BUILD, QueueName.BOTS)))
    eventually(lambda: all(streams_at.ttl(key) > 0 for key in streams_at.keys("*")))


def test_a_move_overtakes_a_review_and_the_next_review_waits_for_it(site):
    begun, released = [], {word: threading.Event() for word in ("long", "move", "next")}
    site.think = lambda word: begun.append(word) or released[word].wait(PATIENCE)
    server = site.server()
    reviews = [site.ask(server, word, QueueName.REVIEWS) for word in ("long", "next")]
    turn_until(lambda: begun == ["long"])
    moved = site.ask(server, "move")
    turn_until(lambda: begun == ["long", "move"])
    released["next"].set()
    released["long"].set()
    turn_until(lambda: reviews[0])
    assert begun == ["long", "move"]
    released["move"].set()
    turn_until(lambda: moved and reviews[1])
    assert [moved, *reviews] == [["worker"]] * 3


def test_garbage_in_every_stream_harms_nothing(site, streams_at):
    server, release = site.server(), threading.Event()
    site.think = lambda word: release.wait(PATIENCE)
    first = site.ask(server, "put")
    orders = streams.orders_key(BUILD, QueueName.BOTS)
    ((_, _, data),) = client.entries_of(eventually(lambda: streams_at.xread({orders: 0})))
    order = streams.unpacked(data, JobOrder)
    answers = streams.answers_key(order.server)
    garbage = [b"", b"\xff", b"[" * 100_000, b'{"id": 1}', b"x" * 200_000]
    strays = [JobOrder(NOBODY, NOBODY, "chess", 1, order.job), JobAnswer(NOBODY, []), Beat("", "")]
    for key in (orders, answers, streams.BEATS):
        for fields in (
            {"a": "b"},
            *({"json": bad} for bad in garbage),
            *map(streams.packed, strays),
        ):
            streams_at.xadd(key, fields)
    streams_at.xadd(answers, streams.packed(JobAnswer(order.id, [f"put {PACK[5]}"])))
    turn_until(lambda: first)
    release.set()
    second = site.ask(server, "put")
    turn_until(lambda: second)
    assert (first, second) == (["server"], ["worker"])
    assert server.queues[QueueName.BOTS].ends == {"refused": 1, "answered": 1}


def test_a_worker_that_stops_hands_its_job_back_at_once(site):
    begun, release = threading.Event(), threading.Event()
    site.think = lambda word: begun.set() or release.wait(PATIENCE)
    result = site.ask(site.server(), "put")
    turn_until(begun.is_set)
    site.runner.stop()
    turn_until(lambda: result)
    release.set()
    assert result == ["server"]
