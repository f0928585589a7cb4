"""The manhole's `help`."""

import inspect
from collections.abc import Callable, Mapping

from marias.admin.display import Listing


class Help(Listing):
    """Python's own would wait for the server's keyboard, or import every installed module."""

    def __init__(self, commands: Mapping[str, Callable[..., object]]) -> None:
        rows = [
            (_usage(name, command), command.__doc__ or "") for name, command in commands.items()
        ]
        super().__init__([*rows, ("help(thing)", "Describe a command or any object.")])
        self._commands = commands

    def __call__(self, subject: object = None) -> object:
        import pydoc

        if subject is None:
            return self
        for name, command in self._commands.items():
            if subject in (name, command):
                return f"{_usage(name, command)}\n    {command.__doc__}"
        return pydoc.plain(pydoc.render_doc(subject)).rstrip()


def _usage(name: str, command: Callable[..., object]) -> str:
    signature = inspect.signature(command)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return f"{name}{inspect.Signature(bare)}"
