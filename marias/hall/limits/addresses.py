"""Addresses as the hall sees them: who counts as one household, and what an operator typed."""

import ipaddress

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

HOUSEHOLD_PREFIX = 64
"""One IPv6 subscriber can choose among at least this many bits' worth of addresses."""
_MAPPED_PREFIX = 96


def read_network(typed: str) -> Network:
    """A network in CIDR form, or the household of a bare address. Raises `ValueError`."""
    host, slash, prefix = typed.strip().partition("/")
    host = host.strip("[]").partition("%")[0]
    network = ipaddress.ip_network(host + slash + prefix, strict=False)
    if isinstance(network, ipaddress.IPv4Network):
        return network
    if (inner := network.network_address.ipv4_mapped) is not None:
        return ipaddress.IPv4Network((inner, network.prefixlen - _MAPPED_PREFIX))
    return network if slash else network.supernet(new_prefix=HOUSEHOLD_PREFIX)


def household_of(address: str) -> str:
    """What the limits count as one address."""
    return (":" in address and around(address, HOUSEHOLD_PREFIX)) or address


def around(address: str, prefix: int) -> str | None:
    """The network of that size which holds the address, if there is one."""
    try:
        return str(ipaddress.ip_network(f"{address}/{prefix}", strict=False))
    except ValueError:
        return None
