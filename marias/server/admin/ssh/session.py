"""An administrator's SSH session: a command, a script from a pipe, or the prompt."""

from twisted.conch.insults.insults import ServerProtocol
from twisted.conch.ssh.connection import EXTENDED_DATA_STDERR

from marias.frontends.ssh.channel import SshSession
from marias.server.admin import MAX_SCRIPT_BYTES, read_script
from marias.server.admin.evaluator import Evaluation, Evaluator
from marias.server.admin.layout import WindowSize
from marias.server.admin.prompt import Prompt

_CTRL_C = b"\x03"


class AdminSession(SshSession):
    def __init__(self, evaluator: Evaluator) -> None:
        super().__init__()
        self._evaluator = evaluator
        self._prompt: Prompt | None = None
        self._piped: bytearray | None = None

    def begin(self, command: bytes | None) -> None:
        if command is not None:
            self._run(command)
        elif self.term is None:
            self._piped = bytearray()
        else:
            self._prompt = prompt = Prompt(self._evaluator, lambda: self.end(0))
            ServerProtocol(lambda: prompt).makeConnection(self)

    def resized(self, columns: int, rows: int) -> None:
        self._evaluator.window = WindowSize.reported(columns, rows)
        if self._prompt is not None:
            self._prompt.drawInputLine()

    def hang_up(self) -> None:
        if self._prompt is not None:
            self._prompt.handle_QUIT()
        else:
            self._piped = None
            self._finish(Evaluation(1, "marias: the server closed the connection before the end\n"))

    def dataReceived(self, data: bytes) -> None:
        self.link.note_activity()
        if self._prompt is not None:
            self._prompt.terminal.dataReceived(data)
        elif self._piped is not None:
            self._piped += data
            if len(self._piped) > MAX_SCRIPT_BYTES:
                self.eofReceived()
        elif self.term is not None and _CTRL_C in data:
            self._evaluator.interrupt()

    def eofReceived(self) -> None:
        if self._prompt is not None:
            self._prompt.input_ended()
        elif self._piped is not None:
            script, self._piped = bytes(self._piped), None
            self._run(script)

    def closed(self) -> None:
        if self._prompt is not None:
            self._prompt.connectionLost()
        self._evaluator.interrupt()
        super().closed()

    def _run(self, script: bytes) -> None:
        try:
            source = read_script(script)
        except ValueError as error:
            self._finish(Evaluation(1, f"marias: {error}\n"))
        else:
            self._evaluator.run(source, self.write_text).addCallback(self._finish)

    def _finish(self, outcome: Evaluation) -> None:
        if self.has_ended:
            return
        if self.term is None:
            self.writeExtended(EXTENDED_DATA_STDERR, outcome.error.encode())
        else:
            self.write_text(outcome.error)
        # As the system would cut it for a process.
        self.end(outcome.status % 256)
