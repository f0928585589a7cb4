"""The arguments that name a server."""

import argparse
from typing import TYPE_CHECKING

from marias.commands import CommandError
from marias.protocol.content import DEFAULT_PORT
from marias.protocol.dialling import DEFAULT_TLS_PORT, TLS_SCHEME

if TYPE_CHECKING:
    from marias.client.connection.address import Address

ADDRESS = "HOST[:PORT]"
ADDRESS_HELP = (
    f"the server (default port: {DEFAULT_PORT}); "
    f"{TLS_SCHEME}{ADDRESS} is encrypted (default port: {DEFAULT_TLS_PORT})"
)


def add_fingerprint(parser: argparse.ArgumentParser, meaning: str) -> None:
    parser.add_argument("--fingerprint", type=_fingerprint, metavar="SHA256", help=meaning)


def chosen_address(typed: str, fingerprint: str | None) -> "Address":
    from marias.client.connection.address import Address

    try:
        address = Address.parse(typed)
    except ValueError as error:
        raise CommandError(str(error)) from None
    if fingerprint and not address.tls:
        raise CommandError(f"--fingerprint needs an address that begins with {TLS_SCHEME}")
    return address


def _fingerprint(typed: str) -> str:
    from marias.protocol.dialling.trust import checked_fingerprint

    try:
        return checked_fingerprint(typed)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
