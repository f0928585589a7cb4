"""What the operator has decided, checked as a whole, with the files that it names read in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from marias.frontends import FrontEnd
from marias.frontends.flags import LINE, TLS, Endpoint, Listening
from marias.frontends.net.tls import ServerCertificate, read_chain, read_key
from marias.games import Refusal
from marias.games.state import Hands
from marias.games.voleny import VOLENY
from marias.hall.config import HallConfig
from marias.plugin import Catalog
from marias.protocol.content import DEFAULT_PORT
from marias.records.prepared import read_prepared
from marias.server.configfile import RULE_SETS
from marias.server.rule_sets import read_rule_sets
from marias.server.settings import FlagValues
from marias.server.workers.url import ValkeyUrl
from marias.store.connection import StoreError
from marias.store.postgres.address import DatabaseAddress, read_password

MAX_PEM_BYTES = 2**20


class StartError(Exception):
    """Why the server cannot start, in one line."""


@dataclass(frozen=True)
class ServerConfig:
    catalog: Catalog
    hall: HallConfig
    front_ends: Sequence[Listening]
    certificate: ServerCertificate | None
    data: Path
    database: DatabaseAddress | None
    """Without one, the store is SQLite in `data`."""
    valkey: ValkeyUrl | None
    max_players: int
    max_per_address: int
    announce: bool
    json_log: bool
    by_flag: Mapping[str, Any]
    """For each flag, what differs if it is changed, or if the file that it names is."""


def server_config(
    settings: FlagValues, catalog: Catalog, installed: Sequence[FrontEnd]
) -> ServerConfig:
    """Raises `UsageError`."""
    front_ends = [chosen for each in installed if (chosen := _listening(each, settings))]
    deals, certificate = _prepared_deals(settings), _certificate(settings, front_ends)
    house_rules = {VOLENY.name: _house_rules(settings)}
    with settings.blaming_file():
        rule_sets = read_rule_sets(settings.rule_sets, catalog, house_rules)
    hall = HallConfig(
        classic_game=VOLENY.name,
        house_rules=house_rules,
        rule_sets=rule_sets,
        prepared_deals={VOLENY.name: deals},
        bot_replaces_leaver=settings["on-leave"] == "bot",
        bot_delay=settings["bot-delay"],
        keep_days=settings["keep-days"],
    )
    return ServerConfig(
        catalog=catalog,
        hall=hall,
        front_ends=front_ends,
        certificate=certificate,
        data=settings["data"],
        database=_database(settings),
        valkey=settings["valkey"],
        max_players=settings["max-players"],
        max_per_address=settings["max-per-address"],
        announce=settings["announce"],
        json_log=settings["log-format"] == "json",
        by_flag={**settings.values, "deals": deals, "tls-cert": certificate, RULE_SETS: rule_sets},
    )


def _listening(front_end: FrontEnd, settings: FlagValues) -> Listening | None:
    name, endpoints = front_end.name, settings[front_end.name]
    if name == LINE and not settings.is_given(LINE):
        endpoints = [Endpoint(f"tcp:{DEFAULT_PORT}")]
    if endpoints:
        values = {flag.name: settings[flag.name] for flag in front_end.flags}
        return Listening(front_end, endpoints, values, settings.origin(name))
    for flag in front_end.flags:
        if settings.is_given(flag.name):
            raise settings.needs(flag.name, f"--{name}")
    return None


def _database(settings: FlagValues) -> DatabaseAddress | None:
    url, file = settings["database"], settings["database-password-file"]
    if url is None:
        if file is not None:
            raise settings.needs("database-password-file", "--database")
        return None
    with settings.blaming("database-password-file"):
        password = None if file is None else read_password(file)
    with settings.blaming("database"):
        try:
            return DatabaseAddress(url, password)
        except StoreError as error:
            raise ValueError(error) from None


def _house_rules(settings: FlagValues) -> list[str]:
    rules: list[str] = settings["rules"]
    with settings.blaming("rules"):
        try:
            VOLENY.rules.parse(rules)
        except Refusal as refusal:
            raise ValueError(refusal) from None
    return rules


def _prepared_deals(settings: FlagValues) -> list[Hands]:
    if settings["deals"] is None:
        return []
    with settings.blaming("deals"), settings["deals"].open("rb") as file:
        if deals := read_prepared(file, VOLENY):
            return deals
        raise ValueError("the file holds no volený deal")


def _certificate(settings: FlagValues, front_ends: Sequence[Listening]) -> ServerCertificate | None:
    users = [each.front_end.name for each in front_ends if any(end.tls for end in each.endpoints)]
    for name in ("tls-cert", "tls-key"):
        if users and settings[name] is None:
            raise settings.needs(users[0], f"--{name} for its {TLS} endpoint")
        # Whoever names a certificate believes that something is encrypted.
        if not users and settings[name] is not None:
            raise settings.needs(name, f"an endpoint such as {TLS}tcp:3211")
    if not users:
        return None
    with settings.blaming("tls-cert"):
        chain = read_chain(_pem(settings["tls-cert"]))
    with settings.blaming("tls-key"):
        return ServerCertificate.of(chain, read_key(_pem(settings["tls-key"])))


def _pem(path: Path) -> bytes:
    with path.open("rb") as file:
        pem = file.read(MAX_PEM_BYTES + 1)
    if len(pem) > MAX_PEM_BYTES:
        raise ValueError(f"longer than {MAX_PEM_BYTES} bytes")
    return pem
