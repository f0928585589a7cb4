"""Conch's line editor, taught about UTF-8, long lines and the usual control keys."""

import codecs
import re
from collections.abc import Iterable

from twisted.conch.insults.insults import ServerProtocol
from twisted.conch.manhole import Manhole

from marias.server.admin.layout import WindowSize, columns_taken

MAX_LINE = 10_000

_SIZE_REPORT = re.compile(rb"\x1b\[8;(\d{1,5});(\d{1,5})t")
# Other spellings of keys, as Conch reports them when it does not know them.
_SEQUENCES = {
    b"\x1b[OA": "UP_ARROW",
    b"\x1b[OB": "DOWN_ARROW",
    b"\x1b[OC": "RIGHT_ARROW",
    b"\x1b[OD": "LEFT_ARROW",
    b"\x1b[OH": "HOME",
    b"\x1b[OF": "END",
    b"\x1b[7~": "HOME",
    b"\x1b[8~": "END",
}


class LineEditor(Manhole):
    """An item of `lineBuffer` is a whole character with its accents, where Conch has a byte.

    Conch takes each item for one column, so the line is drawn anew after every key.
    """

    terminal: ServerProtocol
    lineBuffer: list[bytes]
    lineBufferIndex: int

    def connectionMade(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        super().connectionMade()
        del self.keyHandlers[self.terminal.INSERT]  # type: ignore[attr-defined]
        self.keyHandlers |= {
            b"\b": self.handle_BACKSPACE,
            _control("K"): self._erase_to_end,
            _control("U"): self._erase_to_start,
            _control("W"): self._erase_word,
        }

    def initializeScreen(self) -> None:
        """Conch would wipe the screen and leave the terminal in insert mode."""

    @property
    def window(self) -> WindowSize:
        raise NotImplementedError

    def unhandledControlSequence(self, seq: bytes) -> None:
        if size := _SIZE_REPORT.fullmatch(seq):
            self.terminalSize(width=int(size[2]), height=int(size[1]))
        elif seq in _SEQUENCES:
            self.keystrokeReceived(getattr(self.terminal, _SEQUENCES[seq]), None)

    def keystrokeReceived(self, keyID: object, modifier: object) -> None:
        if handler := self.keyHandlers.get(keyID):
            handler()
        elif isinstance(keyID, bytes) and len(keyID) == 1 and modifier is None:
            self.characterReceived(keyID, False)
        self.drawInputLine()

    def characterReceived(self, ch: bytes, moreCharactersComing: bool) -> None:
        for char in filter(str.isprintable, self._decoder.decode(ch)):
            if self.lineBufferIndex and not columns_taken(char):
                self.lineBuffer[self.lineBufferIndex - 1] += char.encode()
            elif len(self.lineBuffer) < MAX_LINE:
                self.lineBuffer.insert(self.lineBufferIndex, char.encode())
                self.lineBufferIndex += 1
            else:
                self.terminal.write(b"\a")

    def drawInputLine(self) -> None:
        """A line too long for the window scrolls sideways under the cursor."""
        prompt, cursor = self.ps[self.pn], self.lineBufferIndex
        room = self.window.columns - len(prompt) - 1
        left = _fitting(reversed(self.lineBuffer[max(cursor - room, 0) : cursor]), room)
        before = b"".join(reversed(left))
        column = columns_taken(before.decode())
        after = b"".join(_fitting(self.lineBuffer[cursor : cursor + room], room - column))
        self._overwrite(prompt + before + after + b"\r")
        self.terminal.cursorForward(len(prompt) + column)

    def handle_TAB(self) -> None:
        for _ in range(self.TABSTOP - self.lineBufferIndex % self.TABSTOP):
            self.characterReceived(b" ", False)

    def handle_RETURN(self) -> None:
        self._overwrite(self.ps[self.pn] + b"".join(self.lineBuffer))
        super().handle_RETURN()

    def replace_before_cursor(self, old: str, new: str) -> None:
        length = sum(bool(columns_taken(char)) for char in old)
        self._erase_back_to(self.lineBufferIndex - length)
        self.characterReceived(new.encode(), False)

    def _overwrite(self, text: bytes) -> None:
        self.terminal.write(b"\r")
        self.terminal.eraseToLineEnd()
        self.terminal.write(text)

    def _erase_to_end(self) -> None:
        del self.lineBuffer[self.lineBufferIndex :]

    def _erase_to_start(self) -> None:
        self._erase_back_to(0)

    def _erase_word(self) -> None:
        start = self.lineBufferIndex
        for is_space in (True, False):
            while start and self.lineBuffer[start - 1].isspace() == is_space:
                start -= 1
        self._erase_back_to(start)

    def _erase_back_to(self, start: int) -> None:
        del self.lineBuffer[start : self.lineBufferIndex]
        self.lineBufferIndex = start


def _control(letter: str) -> bytes:
    return bytes([ord(letter) & 0x1F])


def _fitting(characters: Iterable[bytes], room: int) -> list[bytes]:
    """As many of the first characters as fit into `room` columns."""
    taken = []
    for character in characters:
        room -= columns_taken(character.decode())
        if room < 0:
            break
        taken.append(character)
    return taken
