"""Discovery between two network namespaces that are joined by a virtual cable and nothing else."""

import shutil
import subprocess
import sys

import pytest

from marias.server.lan.interfaces import INTERFACES_VARIABLE

# With its own process namespace, everything that the script starts ends with it.
UNSHARE = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]

SERVER = """
from twisted.internet import reactor
from marias.server.lan.announce import Announcer
Announcer(4000).startService()
reactor.run()
"""

# Both machines also have a bridge with the same address, as two that run Docker do.
NETWORK = """
set -e
unshare --net sleep 120 &
other=$!
until [ "$(readlink /proc/$other/ns/net)" != "$(readlink /proc/self/ns/net)" ]; do :; done
there="nsenter --net --target $other"
ip link add cable type veth peer name cable netns $other
plug() {
    $2 ip link add private type veth peer name stub
    $2 ip address add 172.17.0.1/16 dev private
    $2 ip address add $1/24 dev cable
    for link in lo cable private stub; do $2 ip link set $link up; done
}
plug 198.51.100.1
plug 198.51.100.2 "$there"
"""

SEARCH = """
$there "$0" -c "$1" &
until "$0" -m marias discover; do :; done
"""


def in_namespaces(script, *arguments):
    command = [*UNSHARE, "sh", "-c", script, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=90)


def test_a_server_on_another_machine_is_found_at_the_address_that_reaches_it(monkeypatch):
    if not shutil.which("unshare") or in_namespaces(NETWORK).returncode:
        pytest.skip("network namespaces are not available")
    monkeypatch.delenv(INTERFACES_VARIABLE)
    result = in_namespaces(NETWORK + SEARCH, sys.executable, SERVER)
    assert result.stdout.split()[:1] == ["198.51.100.2:4000"], result.stderr


OFFERED = """
from marias.server.lan.interfaces import chosen_interfaces, offered_addresses
print(*offered_addresses(chosen_interfaces()))
"""

BRIDGE_BEFORE_CABLE = """
set -e
ip link add docker0 type veth peer name container
ip link add cable type veth peer name router
ip address add 172.17.0.1/16 dev docker0
ip address add 198.51.100.1/24 dev cable
for link in lo docker0 cable router; do ip link set $link up; done
await() { until ip link show $1 | grep -q "state UP"; do :; done; }
await cable
"""


@pytest.mark.parametrize(
    "setting",
    ["", "ip link set container up; await docker0; ip route add default via 198.51.100.2"],
    ids=["an idle bridge and no route", "a busy bridge and a default route"],
)
def test_others_are_told_the_address_on_the_real_network_first(monkeypatch, setting):
    if not shutil.which("unshare") or in_namespaces(BRIDGE_BEFORE_CABLE).returncode:
        pytest.skip("network namespaces are not available")
    monkeypatch.delenv(INTERFACES_VARIABLE)
    script = f'{BRIDGE_BEFORE_CABLE}{setting}\n"$0" -c "$1"'
    result = in_namespaces(script, sys.executable, OFFERED)
    assert result.stdout.strip() == "198.51.100.1 172.17.0.1", result.stderr
