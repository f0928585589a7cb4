from ipaddress import IPv4Interface

import pytest

from marias.server.lan import SERVICE_TYPE, LanError
from marias.server.lan.announce import server_name
from marias.server.lan.browse import MAX_SERVER_NAME, shown_name
from marias.server.lan.interfaces import (
    INTERFACES_VARIABLE,
    chosen_interfaces,
    interfaces_serving,
    nearest,
    offered_addresses,
)

LOOPBACK, WIFI, BRIDGE = map(IPv4Interface, ("127.0.0.1/8", "192.168.1.5/24", "172.17.0.1/16"))


@pytest.mark.parametrize("value", ["127.0.0.1", " 127.0.0.1 , 127.0.0.1,\r\n"])
def test_the_environment_chooses_the_interfaces(monkeypatch, value):
    monkeypatch.setenv(INTERFACES_VARIABLE, value)
    assert chosen_interfaces() == [LOOPBACK]


@pytest.mark.parametrize("wrong", ["eth0", "::1", "203.0.113.9"])
def test_an_address_that_the_machine_lacks_is_refused(monkeypatch, wrong):
    monkeypatch.setenv(INTERFACES_VARIABLE, f"127.0.0.1,{wrong}")
    with pytest.raises(LanError, match=f"'{wrong}'.*addresses are .*127.0.0.1"):
        chosen_interfaces()


def test_a_server_is_announced_only_where_it_listens(monkeypatch):
    monkeypatch.setattr(
        "marias.server.lan.interfaces.chosen_interfaces", lambda: [LOOPBACK, WIFI, BRIDGE]
    )
    assert interfaces_serving("0.0.0.0") == interfaces_serving("::") == [LOOPBACK, WIFI, BRIDGE]
    assert interfaces_serving("192.168.1.5") == [WIFI]
    assert interfaces_serving("127.0.0.1") == [LOOPBACK]
    with pytest.raises(LanError, match="listens only on ::1"):
        interfaces_serving("::1")


def test_loopback_is_offered_only_when_there_is_nothing_else():
    assert offered_addresses([LOOPBACK, WIFI]) == ["192.168.1.5"]
    assert offered_addresses([LOOPBACK]) == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("announced", "expected"),
    [
        (["10.8.0.2", "192.168.1.9"], "192.168.1.9"),
        (["172.17.0.1", "192.168.1.9"], "192.168.1.9"),
        (["127.0.0.1", "198.51.100.2"], "198.51.100.2"),
        (["10.8.0.2", "192.168.1.5"], "192.168.1.5"),
        (["0.0.0.0", "224.0.0.251", "255.255.255.255"], None),
    ],
)
def test_of_several_addresses_the_one_on_our_network_is_taken(announced, expected):
    assert nearest(announced, [LOOPBACK, WIFI, BRIDGE]) == expected


@pytest.mark.parametrize(
    ("hostname", "port", "expected"),
    [
        ("hospoda.example.org", 3210, "hospoda"),
        ("hospoda", 4000, "hospoda (4000)"),
        ("", 3210, "marias"),
        ("a" + "ž" * 60, 65535, "a" + "ž" * 23 + " (65535)"),
    ],
)
def test_a_server_is_named_after_its_machine(hostname, port, expected):
    assert server_name(hostname, port) == expected


def test_an_announced_name_is_cleaned_and_bounded():
    assert shown_name(f" U\x1b[2J   \u202eJiřího\x9b\n.{SERVICE_TYPE}") == "U[2J Jiřího"
    assert shown_name(f"{'x' * 200}.{SERVICE_TYPE}") == "x" * MAX_SERVER_NAME
