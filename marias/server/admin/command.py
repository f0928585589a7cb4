"""A command of the manhole, which checks its arguments and can describe itself, and `help`."""

import inspect
from collections.abc import Callable, Container, Mapping

from marias.games import Refusal, Rule
from marias.server.admin.display import Tabulated
from marias.server.admin.layout import Rows, WindowSize

BAD_ARGUMENTS = Rule("badArguments", "the arguments do not fit")


class AdminCommand:
    def __init__(self, function: Callable[..., object]) -> None:
        self._function, self._signature = function, inspect.signature(function)
        bare = [each.replace(annotation=each.empty) for each in self._signature.parameters.values()]
        self.usage = f"{function.__name__}{inspect.Signature(bare)}"
        self.summary = function.__doc__ or ""

    def __call__(self, *arguments: object, **keywords: object) -> object:
        """A slip such as `ban("Eva", 24)` is refused here, and does not fail deep in the hall."""
        try:
            given = self._signature.bind(*arguments, **keywords).arguments
        except TypeError:
            raise Refusal(BAD_ARGUMENTS, self.usage) from None
        for name, value in given.items():
            wanted = self._signature.parameters[name].annotation
            int_for_float = type(value) is int and issubclass(float, wanted)
            if not (isinstance(value, wanted) or int_for_float):
                raise Refusal(BAD_ARGUMENTS, f"{name} must be {inspect.formatannotation(wanted)}")
        return self._function(*arguments, **keywords)

    def __repr__(self) -> str:
        return f"{self.usage}  {self.summary}"


class Help(Tabulated):
    """Python's own would wait for the server's keyboard, or import every installed module."""

    def __init__(self, commands: Mapping[str, AdminCommand], rare: Container[str]) -> None:
        """The `rare` commands are left out where the list would scroll away."""
        rows = [(command.usage, command.summary) for command in commands.values()]
        super().__init__([*rows, ("help(thing)", "Describe a command or any object.")])
        self._commands = commands
        self._common = [row for name, row in zip(commands, rows, strict=True) if name not in rare]

    def rows_in(self, window: WindowSize | None) -> Rows:
        if window is None or len(self.rows) < window.rows:
            return self.rows
        return [*self._common, ("help(thing)", "Describe it. help('all') has more.")]

    def __call__(self, subject: object = None) -> object:
        import pydoc

        if subject is None:
            return self
        if isinstance(subject, str) and subject == "all":
            return Tabulated(self.rows)
        if isinstance(subject, str):
            subject = self._commands.get(subject, subject)
        if isinstance(subject, AdminCommand):
            return repr(subject)
        return pydoc.plain(pydoc.render_doc(subject)).rstrip()
