"""Coming back to a seat: what the player is told on quitting, and where a ticket leads."""

import contextlib

from marias.client.connection.address import Address
from marias.client.connection.session import ClientSession
from marias.client.connection.target import ServerTarget, Unavailable
from marias.client.environment import Environment
from marias.client.settings.saved_sessions import SavedSession
from marias.text.i18n import _


def parting_words(session: ClientSession) -> str:
    """Empty if there is no seat to come back to."""
    if not (session.seated and session.ticket) or session.place.lesson:
        return ""
    if session.place.practice:
        return _("Your game is saved. To go on, start marias and choose Continue.")
    return _("Your seat is kept for a while. To go on, start marias and choose Continue.")


def place_of(ticket: SavedSession, environment: Environment) -> ServerTarget:
    """Raises `Unavailable`."""
    servers, reach = environment.own_servers, environment.reach
    if place := servers and servers.reopen(ticket.place):
        return place
    if reach:
        with contextlib.suppress(ValueError):
            return reach(Address.parse(ticket.place))
    raise Unavailable(_("{server} cannot be reached.").format(server=ticket.title))
