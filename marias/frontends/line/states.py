"""The states of a connection, and why each refuses a command."""

from enum import StrEnum

from marias.games import Rule


class ConnectionState(StrEnum):
    GREETING = "greeting"
    NAMING = "naming"
    RESUMING = "resuming"
    """Greeted although the server is full, in case it is a seated player coming back."""
    LOBBY = "lobby"
    SEATED = "seated"
    WATCHING = "watching"
    CLOSED = "closed"


NAME_FIRST = Rule("nameFirst", "give your name first, with serv newClient <name>")
HELLO_FIRST = Rule("helloFirst", "that command needs serv hello 2 before the name")

REFUSES: dict[ConnectionState, Rule] = {
    ConnectionState.GREETING: NAME_FIRST,
    ConnectionState.NAMING: NAME_FIRST,
    ConnectionState.LOBBY: Rule("notInLobby", "you cannot do that in the lobby"),
    ConnectionState.SEATED: Rule("notAtTable", "you cannot do that while you sit at a table"),
    ConnectionState.WATCHING: Rule("notWatching", "you cannot do that while you watch a table"),
}
"""Why a state refuses every other command. `RESUMING` hangs up instead."""
