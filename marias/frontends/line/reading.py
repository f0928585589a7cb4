"""From the bytes of a line, however a terminal sent them, to a command."""

import functools
import re

from marias.games import Rule
from marias.protocol.commands import COMMANDS, Command
from marias.protocol.daily import DAILY_COMMANDS
from marias.protocol.grammar import Grammar, Malformed
from marias.protocol.tournament import TOURNAMENT_COMMANDS

NOT_UTF8 = Rule("notUtf8", "the line is not valid UTF-8")

# Telnet's negotiations, subnegotiations and plain commands, and the NUL that it puts after a CR.
_TELNET = re.compile(rb"\xff[\xfb-\xfe].|\xff\xfa.*?\xff\xf0|\xff[\xf0-\xf9]|^\0|\0$", re.DOTALL)
_GRAMMAR: Grammar[Command] = Grammar((*COMMANDS, *TOURNAMENT_COMMANDS, *DAILY_COMMANDS))
_REMEMBERED_MOVES = 2048


def read_command(line: bytes) -> Command | None:
    """`None` for a blank line. Raises `Malformed`."""
    # Only moves recur, and other lines may hold passwords.
    return _read_move(line) if line.startswith(b"game ") else _read(line)


def _read(line: bytes) -> Command | None:
    try:
        text = _TELNET.sub(b"", line).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Malformed(NOT_UTF8) from None
    return _GRAMMAR.parse(text) if text.strip() else None


_read_move = functools.lru_cache(_REMEMBERED_MOVES)(_read)
