import pytest
from prometheus_client.parser import text_string_to_metric_families
from twisted.internet.testing import StringTransport

from harness.world import World
from marias.frontends.gateway import HallGateway
from marias.server.monitor.service import FRESH_SECONDS, Monitor


def samples_in(text):
    """Values by name and label values, such as `marias_tables voleny playing`."""
    families = text_string_to_metric_families(text)
    samples = (sample for family in families for sample in family.samples)
    return {" ".join([each.name, *each.labels.values()]): each.value for each in samples}


class Watched(World):
    def __init__(self, folder):
        super().__init__(folder, rules=["play=always"])
        self.monitor = Monitor(HallGateway(self.clock, folder, self.front), {})
        self.monitor.startService()

    def call(self, request=b""):
        channel = self.monitor.buildProtocol(None)
        channel.makeConnection(transport := StringTransport(lenient=True))
        channel.dataReceived(request)
        return channel, transport

    def get(self, path, method="GET"):
        channel, transport = self.call(f"{method} {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        assert transport.disconnecting
        channel.connectionLost()
        head, _, body = transport.value().decode().partition("\r\n\r\n")
        return int(head.split()[1]), body

    def scrape(self):
        self.wait(FRESH_SECONDS)
        return samples_in(self.get("/metrics")[1])

    def fill_the_disk(self, full=True):
        self.database.execute(f"PRAGMA query_only = {full}")


@pytest.fixture
def world(tmp_path):
    world = Watched(tmp_path)
    yield world
    if world.monitor.running:
        world.monitor.stopService()
    world.store.close()
