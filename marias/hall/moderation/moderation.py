"""What an operator may do about people: bans, mutes, the message of the day, and a drain.

A change holds at once, and is stored in the background. Bad input raises `Refusal`.
"""

import contextlib
import math
from collections.abc import Iterable

from twisted.internet.defer import Deferred

from marias.games import Refusal, Rule
from marias.hall.limits.addresses import Network, around, read_network
from marias.hall.moderation.drain import Drain
from marias.hall.moderation.notices import Notices, one_line
from marias.hall.moderation.sanctions import SanctionKind, Sanctions, dismissal_for
from marias.hall.players.session import Session
from marias.hall.players.sessions import Sessions
from marias.hall.services import Services
from marias.hall.storage import Sanction
from marias.protocol.content import checked_name, name_key

LONGEST_REASON = 200
LONGEST_SECONDS = 10 * 366 * 24 * 3600

BAD_ADDRESS = Rule("badAddress", "that is not an IP address or a network in CIDR form")
BAD_DURATION = Rule("badDuration", "a duration is above zero and at most ten years")
NOT_BANNED = Rule("notBanned", "there is no such ban")
NOT_MUTED = Rule("notMuted", "that name is not muted")


class Moderation:
    def __init__(
        self,
        services: Services,
        sessions: Sessions,
        sanctions: Sanctions,
        notices: Notices,
        drain: Drain,
    ) -> None:
        self._wall_time, self._sessions = services.wall_time, sessions
        self._sanctions, self._notices, self._drain = sanctions, notices, drain

    def ban_name(self, name: str, reason: str = "", seconds: float | None = None) -> Sanction:
        """Ends that name's session. Without `seconds`, a ban lasts until it is lifted."""
        ban = self._impose(SanctionKind.NAME, _key_of(name), reason, seconds)
        if (session := self._sessions.find(ban.subject)) is not None:
            if session.token_hash is not None:
                self._sanctions.note_token(session.token_hash, ban)
            self._turn_out([session], ban)
        return ban

    def ban_address(self, address: str, reason: str = "", seconds: float | None = None) -> Sanction:
        """Ends every session last seen there. A bare IPv6 address stands for its /64."""
        network = _network_of(address)
        ban = self._impose(SanctionKind.ADDRESS, str(network), reason, seconds)
        there = (s for s in self._sessions if around(s.address, network.prefixlen) == ban.subject)
        self._turn_out(there, ban)
        return ban

    def unban(self, subject: str) -> Sanction:
        """`subject` is a name, or an address or network as it was banned."""
        ban = self._sanctions.find(SanctionKind.NAME, name_key(subject.strip()))
        with contextlib.suppress(ValueError):
            ban = self._sanctions.find(SanctionKind.ADDRESS, str(read_network(subject))) or ban
        return self._lift(ban, Refusal(NOT_BANNED, subject))

    def check_welcome(self, address: str) -> None:
        """Raises `Dismissal` if the address is banned."""
        self._sanctions.check_welcome(address)

    def bans(self) -> list[Sanction]:
        return self._sanctions.in_force(SanctionKind.NAME, SanctionKind.ADDRESS)

    def mute(self, name: str, reason: str = "", seconds: float | None = None) -> Sanction:
        """That name plays on, but all its chat is refused."""
        return self._impose(SanctionKind.MUTE, _key_of(name), reason, seconds)

    def unmute(self, name: str) -> Sanction:
        return self._lift(
            self._sanctions.find(SanctionKind.MUTE, _key_of(name)), Refusal(NOT_MUTED, name)
        )

    def mutes(self) -> list[Sanction]:
        return self._sanctions.in_force(SanctionKind.MUTE)

    @property
    def motd(self) -> str:
        return self._notices.motd

    def set_motd(self, text: str) -> None:
        """For those who arrive from now on. An empty text removes it."""
        self._notices.set_motd(text)

    @property
    def draining(self) -> bool:
        return self._drain.is_on

    def drain(self, seconds: float) -> Deferred[int]:
        """Let nothing new begin. Fires with the number of running deals: 0, or more at the limit.

        The hall stays drained until `cancel_drain`, or until this Deferred is cancelled.
        """
        _check_duration(seconds)
        return self._drain.begin(seconds)

    def cancel_drain(self) -> None:
        """Whoever still waits for the drain gets `CancelledError`."""
        self._drain.cancel()

    def _impose(
        self, kind: SanctionKind, subject: str, reason: str, seconds: float | None
    ) -> Sanction:
        until = None
        if seconds is not None:
            _check_duration(seconds)
            until = math.ceil(self._wall_time() + seconds)
        sanction = Sanction(kind.value, subject, one_line(reason, LONGEST_REASON), until)
        self._sanctions.impose(sanction)
        return sanction

    def _lift(self, sanction: Sanction | None, otherwise: Refusal) -> Sanction:
        if sanction is None:
            raise otherwise
        self._sanctions.lift(sanction)
        return sanction

    def _turn_out(self, sessions: Iterable[Session], ban: Sanction) -> None:
        for session in sessions:
            self._sessions.dismiss(session, dismissal_for(ban))


def _key_of(name: str) -> str:
    return name_key(checked_name(name.strip()))


def _network_of(address: str) -> Network:
    try:
        return read_network(address)
    except ValueError:
        raise Refusal(BAD_ADDRESS, address) from None


def _check_duration(seconds: float) -> None:
    if not 0 < seconds <= LONGEST_SECONDS:
        raise Refusal(BAD_DURATION, str(seconds))
