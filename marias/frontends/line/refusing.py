"""The lines that answer a refused command."""

from collections.abc import Iterator

from marias.games import Event, Refusal, Text
from marias.hall.pause import PAUSES
from marias.hall.reception import NAME_REGISTERED, NAME_TAKEN
from marias.hall.session import Session
from marias.wire import commands, replies, table


def words_for(
    refusal: Refusal, command: commands.Command | None = None, session: Session | None = None
) -> Iterator[Event]:
    rule = refusal.rule
    yield replies.Why(rule.code, Text(rule.text))
    if rule.about_card:
        yield table.BadCard()
    elif rule not in (NAME_TAKEN, NAME_REGISTERED) or isinstance(command, commands.LogIn):
        yield replies.BadCommand(Text(str(refusal)))
    if isinstance(command, commands.NewClient | commands.ChangeName) and session is None:
        yield replies.NameNeeded()
    question = session.table.stage.question_for(session) if session and session.table else None
    if isinstance(command, commands.Move) and question and rule not in PAUSES:
        yield table.Repeat(question.word)
