"""The states of a connection, and the commands that each one accepts."""

from enum import StrEnum

from marias.games import Rule
from marias.protocol import commands as c


class ConnectionState(StrEnum):
    GREETING = "greeting"
    NAMING = "naming"
    RESUMING = "resuming"
    """Greeted although the server is full, in case it is a seated player coming back."""
    LOBBY = "lobby"
    SEATED = "seated"
    WATCHING = "watching"
    CLOSED = "closed"


_NAMED = frozenset(
    {c.Ping, c.Quit, c.ListGames, c.ListTables, c.ListPlayers}
    | {c.ChatLobby, c.ChatTo, c.Mute, c.Unmute, c.ListMuted}
    | {c.Register, c.ChangePassword, c.DeleteAccount, c.ListKeys, c.TieKey, c.UntieKey}
    | {c.ListDeals, c.ShowDeal, c.ShowStats, c.ShowTop, c.AskReview}
)
_AT_A_TABLE = _NAMED | {c.Info, c.ChatTable, c.Leave}

ACCEPTS: dict[ConnectionState, frozenset[type[c.Command]]] = {
    ConnectionState.GREETING: frozenset({c.Hello, c.NewClient, c.ChangeName}),
    ConnectionState.NAMING: frozenset(
        {c.NewClient, c.ChangeName, c.LogIn, c.Resume, c.NameDevice, c.Ping}
    ),
    ConnectionState.RESUMING: frozenset({c.Hello, c.Resume, c.NameDevice, c.Ping}),
    ConnectionState.LOBBY: _NAMED | {c.Create, c.QuickMatch, c.Join, c.Watch},
    ConnectionState.SEATED: _AT_A_TABLE
    | {c.Move, c.AddEntropy, c.AddBot, c.RemoveBot, c.StartEarly, c.AskHint},
    ConnectionState.WATCHING: _AT_A_TABLE,
    ConnectionState.CLOSED: frozenset(),
}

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
