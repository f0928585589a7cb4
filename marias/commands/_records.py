"""Reading an export for the commands that take one."""

import sys
from collections.abc import Iterator
from pathlib import Path

from marias.commands import CommandError
from marias.protocol.content import printable
from marias.records.record import BadRecord, DealRecord
from marias.text.jsonlines import read_objects
from marias.text.paths import expanded
from marias.text.textfile import BadLine

MOST_BAD_LINES = 100


def read_records(path: Path | str, bad_lines: list[BadLine] | None = None) -> list[DealRecord]:
    return list(each_record(path, bad_lines))


def report(path: Path, bad_lines: list[BadLine]) -> int:
    """Returns the exit status that they call for."""
    for error in bad_lines:
        print(printable(f"marias: {path}: {error}"), file=sys.stderr)
    return 1 if bad_lines else 0


def each_record(path: Path | str, bad_lines: list[BadLine] | None = None) -> Iterator[DealRecord]:
    """With a list for them, bad lines are noted and skipped, unless they are many or all."""

    def note(error: BadLine) -> None:
        if bad_lines is None:
            raise error
        bad_lines.append(error)
        if len(bad_lines) > MOST_BAD_LINES:
            raise CommandError(f"{path}: {bad_lines[0]}, and {MOST_BAD_LINES} more lines are bad")

    found = False
    try:
        with expanded(path).open("rb") as file:
            for number, data in read_objects(file, note):
                try:
                    record = DealRecord.from_data(data)
                except BadRecord as error:
                    note(BadLine(number, f"not an exported deal: {error}"))
                    continue
                found = True
                yield record
    except (OSError, BadLine) as error:
        raise CommandError(f"{path}: {getattr(error, 'strerror', error)}") from None
    if not found:
        raise CommandError(f"{path}: {bad_lines[0] if bad_lines else 'the file holds no deal'}")
