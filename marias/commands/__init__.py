"""The subcommands of `marias`, one module each.

A module has `add_parser(commands)`, which sets a `run` default that returns the exit status.
All of them are imported at every start, so each imports what it needs only when it runs.
"""

import argparse
from typing import TypeAlias

Subcommands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


class CommandError(Exception):
    """A failure that the user can mend. It is shown as one line, without a traceback."""
