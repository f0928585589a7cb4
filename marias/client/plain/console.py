"""The conversation: sentences out, and lines in, each when its time has come."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple, Protocol

from twisted.internet.interfaces import IReactorTime

from marias.client.look.cells import cleaned, to_ascii
from marias.client.plain.prompts import Blank, Mistyped, Prompt
from marias.games.spelling import fold
from marias.text.i18n import _

READING_TIME = 0.3
"""Seconds in which a question that comes by itself takes no typed answer."""


class Streams(Protocol):
    typed: bool
    """Whether a person types the input. If not, it is a script, which may run ahead."""

    def write(self, line: str) -> None: ...

    def read(self, deliver: Callable[[str | None], None]) -> None:
        """Deliver one line later on, or `None` at the end of the input."""

    def hide_typing(self, hidden: bool) -> None: ...


class TypedCommand(NamedTuple):
    usage: str
    meaning: str
    run: Callable[..., object]
    """Gets the rest of the line, if `usage` names any arguments."""


class Console:
    """Only one line is read ahead, so an endless script takes no memory."""

    def __init__(
        self, streams: Streams, clock: IReactorTime, ascii_only: bool, end: Callable[[], None]
    ) -> None:
        self.vocabulary: Callable[[], Iterable[TypedCommand]] = tuple
        """Those that work just now, besides `help` and `quit`."""
        self.busy: Callable[[], bool] = lambda: False
        """Whether the last line is still being carried out."""
        self.remind: Callable[[], None] = self.repeat
        """What an empty line does."""
        self.prompt: Prompt | None = None
        self._streams, self._clock, self._ascii_only, self._end = streams, clock, ascii_only, end
        self._read_at = 0.0
        self._next: list[str | None] = []

    @property
    def scripted(self) -> bool:
        return not self._streams.typed

    def start(self) -> None:
        self._streams.read(self._receive)

    def say(self, *lines: str) -> None:
        for line in filter(None, map(cleaned, lines)):
            self._streams.write(to_ascii(line.replace("…", "...")) if self._ascii_only else line)

    def ask(
        self, prompt: Prompt | None, unforeseen: bool = False, heard: Collection[str] = ()
    ) -> None:
        """`heard` are lines of it that the player has had just before, and is spared."""
        self.prompt = prompt
        self._read_at = self._clock.seconds() + READING_TIME * (unforeseen and not self.scripted)
        self._streams.hide_typing(isinstance(prompt, Blank) and prompt.secret)
        if prompt:
            self.say(*(line for line in prompt.lines() if line not in heard))

    def repeat(self) -> None:
        if self.prompt:
            self.say(*self.prompt.lines())

    def proceed(self) -> None:
        """Follow the line that waits, if that can be done by now."""
        if not self._next or not self._can_follow(self._next[0]):
            return
        if (line := self._next.pop()) is None:
            self._end()
            return
        self._streams.read(self._receive)
        try:
            self._follow(line)
        except Mistyped as mistake:
            self.say(str(mistake))

    def _receive(self, line: str | None) -> None:
        self._next.append(line)
        self.proceed()

    def _can_follow(self, line: str | None) -> bool:
        if not self.scripted:
            return True
        is_answer = line is not None and line.strip() and not self._command_in(line)[0]
        return not self.busy() and (self.prompt is not None or not is_answer)

    def _follow(self, line: str) -> None:
        if isinstance(self.prompt, Blank):
            self.prompt.answer(line if self.prompt.secret else cleaned(line).strip())
            return
        command, rest = self._command_in(line)
        if command and " " in command.usage:
            command.run(rest)
        elif command:
            command.run()
        elif not (typed := cleaned(line).strip()):
            self.remind()
        elif self.prompt is None:
            self.say(_("Nothing is asked of you just now. Type help for the commands."))
        elif self._clock.seconds() < self._read_at:
            self.say(_("That came before you could read the question. Please answer again."))
        else:
            self.prompt.answer(typed)

    def _command_in(self, line: str) -> tuple[TypedCommand | None, str]:
        word, _space, rest = cleaned(line.replace("\t", " ")).strip().partition(" ")
        command = self._by_name().get("help" if word == "?" else fold(word).removeprefix("/"))
        # An answer may begin with the name of a command, as `table cards` might in some game.
        return (command if command and (" " in command.usage or not rest) else None), rest.strip()

    def _by_name(self) -> Mapping[str, TypedCommand]:
        everywhere = (
            TypedCommand("help", _("list the commands"), self._help),
            TypedCommand("quit", _("end the program, and keep your seat"), self._end),
        )
        return {command.usage.split()[0]: command for command in (*self.vocabulary(), *everywhere)}

    def _help(self) -> None:
        self.say(_("Answer with a number and Enter. Enter alone repeats the question."))
        self.say(*(f"{usage}: {meaning}" for usage, meaning, _run in self._by_name().values()))
