"""`twistd marias`: options in, service tree out."""

import math
import os
import pwd
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from twisted.python import usage

from marias.frontends.flags import FrontEndOptions
from marias.games import Refusal
from marias.games.spelling import read_integer
from marias.games.state import Hands
from marias.games.voleny import VOLENY
from marias.hall.config import HallConfig
from marias.paths import expanded
from marias.plugin import find_games
from marias.server import Server, ServerConfig, StartError
from marias.wire.jsonlines import BadLine
from marias.wire.prepared import read_prepared
from marias.wire.text import printable

__all__ = ["Options", "StartError", "makeService"]

MAX_BOT_DELAY = 60


class Options(FrontEndOptions):
    synopsis = "[options]"
    longdesc = "Serve Mariáš, Mau-Mau and other card games. See marias-server(8)."

    optFlags: ClassVar = [["announce", None, "Announce the server on the local network."]]
    optParameters: ClassVar = [
        ["data", None, "marias-data", "The folder for all that the server stores."],
        ["deals", None, None, "A JSON Lines file of prepared volený deals."],
        ["max-players", None, "20000", "The most connections at one time."],
        ["on-leave", None, "end", "When a classic client drops: end the table, or seat a bot."],
        ["bot-delay", None, "0.8", "Seconds before a bot's move."],
    ]

    def __init__(self) -> None:
        super().__init__()
        self._rules: list[str] = []

    def opt_rules(self, setting: str) -> None:
        """KEY=VALUE, a default for volený tables; repeatable."""
        self._rules.append(setting)

    def parseOptions(self, options: Sequence[str] | None = None) -> None:
        try:
            super().parseOptions(options)
        except usage.UsageError as error:
            # twistd would bury the cause under its whole help text.
            if self.parent is None:
                raise
            raise _exit(error) from None

    def parseArgs(self, *arguments: str) -> None:
        if arguments:
            raise usage.UsageError(f"unexpected argument {arguments[0]}")

    def postOptions(self) -> None:
        hall = HallConfig(
            classic_game=VOLENY.name,
            house_rules={VOLENY.name: self._house_rules()},
            prepared_deals={VOLENY.name: self._prepared_deals()},
            bot_replaces_leaver=self._on_leave() == "bot",
            bot_delay=self._bot_delay(),
        )
        self.config = ServerConfig(
            catalog=find_games(),
            hall=hall,
            front_ends=self.front_ends(),
            data=self._data(),
            max_players=self._max_players(),
            announce=bool(self["announce"]),
        )

    def _data(self) -> Path:
        if not self["data"].strip():
            raise self._bad("data", "a folder")
        return expanded(self["data"]).absolute()

    def _house_rules(self) -> list[str]:
        try:
            VOLENY.rules.parse(self._rules)
        except Refusal as refusal:
            raise usage.UsageError(f"--rules: {refusal}") from None
        return self._rules

    def _prepared_deals(self) -> list[Hands]:
        if self["deals"] is None:
            return []
        try:
            with expanded(self["deals"]).open("rb") as file:
                deals = read_prepared(file, VOLENY)
        except (OSError, BadLine) as error:
            cause = getattr(error, "strerror", error)
            raise usage.UsageError(f"--deals {self['deals']}: {cause}") from None
        if not deals:
            raise usage.UsageError(f"--deals {self['deals']}: the file holds no volený deal")
        return deals

    def _on_leave(self) -> str:
        policy: str = self["on-leave"].strip().lower()
        if policy not in ("end", "bot"):
            raise self._bad("on-leave", "end or bot")
        return policy

    def _bot_delay(self) -> float:
        try:
            seconds = float(self["bot-delay"].replace(",", "."))
        except ValueError:
            seconds = math.nan
        if not 0 <= seconds <= MAX_BOT_DELAY:
            raise self._bad("bot-delay", f"a number of seconds from 0 to {MAX_BOT_DELAY}")
        return seconds

    def _max_players(self) -> int:
        try:
            count = read_integer(self["max-players"].strip())
        except ValueError:
            count = 0
        if count < 1:
            raise self._bad("max-players", "a whole number of at least 1")
        return count

    def _bad(self, flag: str, wanted: str) -> usage.UsageError:
        return usage.UsageError(f"--{flag} must be {wanted}, not {self[flag]!r}")


def makeService(options: Options) -> Server:
    from twisted.internet import reactor

    server = Server(reactor, options.config)
    if options.parent is not None:
        # Loading these on demand would hold up every table, and may fail after --uid.
        for plugin in options.config.catalog.values():
            _ = plugin.expert
        try:
            server.claim(_future_owner(options.parent))
        except StartError as error:
            raise _exit(error) from None
    return server


def _future_owner(twistd: Any) -> tuple[int, int] | None:
    """The user and group that twistd is going to switch to."""
    user, group = twistd.get("uid"), twistd.get("gid")
    if user is None or user == os.geteuid():
        return None
    if os.geteuid() != 0:
        raise StartError("only root can use --uid")
    try:
        return user, pwd.getpwuid(user).pw_gid if group is None else group
    except KeyError:
        raise StartError(f"no user has --uid {user}, so --gid is needed too") from None


def _exit(cause: Exception) -> SystemExit:
    return SystemExit(f"twistd marias: {printable(str(cause))}")
