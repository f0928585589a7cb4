"""The lines that answer a refused command."""

from collections.abc import Iterator

from marias.games import Event, Refusal, Text
from marias.games.refusal import OUT_OF_TURN
from marias.hall.login.login import NAME_REGISTERED, NAME_TAKEN
from marias.hall.players.session import Session
from marias.hall.table import PAUSES, Table
from marias.protocol import commands, replies, table
from marias.protocol.grammar import UNKNOWN


def words_for(
    refusal: Refusal,
    command: commands.Command | None = None,
    session: Session | None = None,
    at: Table | None = None,
) -> Iterator[Event]:
    """`at` is the session's table."""
    rule = refusal.rule
    yield replies.Why(rule.code, Text(rule.text))
    if rule.about_card:
        yield table.BadCard()
    elif rule not in (NAME_TAKEN, NAME_REGISTERED) or isinstance(command, commands.LogIn):
        yield replies.BadCommand(Text(str(refusal) + _way_on(refusal, session, at)))
    if isinstance(command, commands.NewClient | commands.ChangeName) and session is None:
        yield replies.NameNeeded()
    question = at.question_for(session) if at and session else None
    if isinstance(command, commands.Move) and question and rule not in PAUSES:
        yield table.Repeat(question.word)


def _way_on(refusal: Refusal, session: Session | None, at: Table | None) -> str:
    """What someone who is lost can do next. It is a detail, so it is not translated."""
    if refusal.rule is OUT_OF_TURN and at and session and session.seated and not at.summary.in_deal:
        missing = at.summary.players_missing
        if missing and session.classic:
            return (
                f": your table, number {at.id}, waits for {missing} more; for bots or another "
                "table, connect again and begin with serv hello 2"
            )
        return f": the table waits for {missing} more; lobby bot seats a bot" if missing else ""
    if refusal.rule is UNKNOWN:
        return f" (try {_commands_to_try(session)}; man marias-protocol has the rest)"
    return ""


def _commands_to_try(session: Session | None) -> str:
    if session is None:
        return "serv newClient <name>, or serv hello 2 before it for the lobby"
    if session.table_id is None:
        return "lobby list, lobby games, lobby quick <game>"
    asking = "info hraci, info skore, info cards"
    if session.watching:
        return f"{asking}, lobby leave"
    return f"game <answer>, {asking}" + ("" if session.classic else ", lobby bot, lobby leave")
