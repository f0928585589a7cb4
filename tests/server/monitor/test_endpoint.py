import re
import signal
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from twisted.internet.defer import ensureDeferred

from harness.daemon import PATIENCE, Daemon
from marias.server.monitor.health import STUCK_SECONDS
from marias.server.monitor.service import CONNECTION_SECONDS, MOST_CONNECTIONS
from marias.store.group_commit import RETRY_SECONDS
from tests.server.monitor.conftest import samples_in

HEALTHY = (200, "ok\n")


def test_a_store_that_cannot_write_is_unhealthy_until_it_can(world):
    assert world.get("/health") == HEALTHY
    world.fill_the_disk()
    world.player("Anna")
    cause = "the store cannot write: attempt to write a readonly database\n"
    assert world.get("/health") == (503, cause)
    world.fill_the_disk(False)
    world.wait(RETRY_SECONDS)
    assert world.get("/health") == HEALTHY


def test_a_disk_that_hangs_is_unhealthy(world):
    world.hold_writes()
    assert world.get("/health") == world.get("/health") == HEALTHY
    world.wait(STUCK_SECONDS + 1)
    assert world.get("/health") == (503, "the store does not answer\n")
    world.release_writes()
    assert world.get("/health") == HEALTHY


def test_a_server_on_its_way_down_says_so(world):
    world.hall.moderation.drain(60)
    assert world.get("/health") == (503, "draining\n")
    assert world.scrape()["marias_draining"] == 1
    ensureDeferred(world.hall.close())
    assert world.get("/health") == (503, "stopping\n")


def test_other_requests_are_refused(world):
    assert world.get("/health?from=proxy", "HEAD") == (200, "")
    assert world.get("/") == (404, "only /metrics and /health\n")
    assert world.get("/metrics", "POST")[0] == 405


@pytest.mark.parametrize(
    ("request_", "answer"),
    [
        (b"\x16\x03\x01 nonsense\r\n\r\n", rb"HTTP/1.1 400 "),
        (b"GET /metrics HTTP/1.1\r\nContent-Length: 999999\r\n\r\n", rb"HTTP/1.1 413 "),
        (b"GET /metrics HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n", rb"HTTP/1.1 413 "),
        (b"GET /metrics HTTP/1.1\r\n" + b"Padding: padding\r\n" * 2000, rb"HTTP/1.1 400 "),
        (b"GET /" + b"x" * 20_000, rb"$"),
        (b"GET /health HTTP/1.1\r\n\r\n" * 100, rb"HTTP/1.1 200 "),
    ],
    ids=["nonsense", "body", "chunks", "headers", "endless line", "pipeline"],
)
def test_a_connection_gets_one_answer_at_most(world, request_, answer):
    _, transport = world.call(request_)
    assert re.match(answer, transport.value())
    assert transport.value().count(b"HTTP/1.1") <= 1
    assert transport.disconnecting


def test_a_slow_caller_is_cut_off(world):
    channel, transport = world.call(b"GET /health HTTP/1.1\r\n")
    world.wait(CONNECTION_SECONDS - 1)
    channel.dataReceived(b"Still: here\r\n")
    assert not transport.disconnecting
    world.wait(1)
    assert transport.disconnected


def test_idle_callers_cannot_keep_a_scraper_out_or_hold_up_a_stop(world):
    idle = [world.call() for _ in range(MOST_CONNECTIONS)]
    assert world.get("/health") == HEALTHY
    assert [transport.disconnected for _, transport in idle[:2]] == [True, False]
    stopped = world.monitor.stopService()
    for channel, transport in idle:
        assert transport.disconnected
        channel.connectionLost()
    assert stopped.called
    assert not world.clock.getDelayedCalls()


def test_the_daemon_serves_both_on_a_port_of_their_own(tmp_path):
    def get(path):
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.read().decode()

    with Daemon(tmp_path, "--metrics", "tcp:0:interface=127.0.0.1") as daemon:
        port = int(re.search(r"Monitor starting on (\d+)", daemon.log)[1])
        daemon.player("Anna")
        samples = samples_in(get("/metrics")[1])
        assert samples["marias_connections"] == samples["marias_sessions lobby"] == 1
        if sys.platform == "linux":
            files = len(list(Path(f"/proc/{daemon.process.pid}/fd").iterdir()))
            # The scrape itself has a connection and a folder open.
            assert abs(samples["process_open_fds"] - files) <= 2
            assert 10e6 < samples["process_resident_memory_bytes"] < 1e9
        assert get("/health") == HEALTHY
        assert daemon.stop() == -signal.SIGTERM


def test_a_server_without_the_flag_does_not_load_the_library():
    script = (
        "import sys; from marias.tap import Options; Options().parseOptions([]);"
        "assert 'marias.server.service' in sys.modules and 'prometheus_client' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, timeout=PATIENCE)
