import pytest
from twisted.internet.address import IPv4Address, UNIXAddress
from twisted.web.http_headers import Headers

from marias.frontends.web.origins import OriginCheck
from marias.frontends.web.settings import read_proxy

CHECK = OriginCheck([read_proxy("10.0.0.0/8"), read_proxy("unix")])
PROXY, STRANGER, LOOPBACK = (
    IPv4Address("TCP", host, 1) for host in ("10.0.0.1", "192.0.2.1", "127.0.0.1")
)


def headers(**values):
    return Headers({name.replace("_", "-"): [value] for name, value in values.items()})


@pytest.mark.parametrize(
    ("peer", "forwarded", "believed"),
    [
        (PROXY, "192.0.2.7", "192.0.2.7"),
        (UNIXAddress(None), "2001:DB8::1", "2001:db8::1"),
        (PROXY, "127.0.0.1, 192.0.2.7, 10.0.0.2", "192.0.2.7"),
        (PROXY, "192.0.2.7, nonsense", "10.0.0.1"),
        (PROXY, "127.0.0.1", "127.0.0.1"),
        (STRANGER, "192.0.2.7", "192.0.2.1"),
        (LOOPBACK, "192.0.2.7", "127.0.0.1"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_a_named_proxy(peer, forwarded, believed):
    visitor = CHECK.visitor(peer, headers(host="localhost", x_forwarded_for=forwarded))
    assert (visitor.peer.host, visitor.direct) == (believed, False)


@pytest.mark.parametrize(
    ("host", "direct"), [("localhost:8080", True), ("[::1]", True), ("club.example", False)]
)
def test_a_request_for_a_public_name_is_not_direct(host, direct):
    assert CHECK.visitor(LOOPBACK, headers(host=host)).direct == direct


@pytest.mark.parametrize(("peer", "allowed"), [(PROXY, True), (STRANGER, False)])
def test_a_forwarded_host_is_believed_only_from_a_named_proxy(peer, allowed):
    sent = headers(host="inner:80", x_forwarded_host="Club.example", origin="https://club.example")
    assert CHECK.allows_origin(peer, sent) == allowed
