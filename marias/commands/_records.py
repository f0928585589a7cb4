"""Reading an export for the commands that take one."""

from collections.abc import Iterator
from pathlib import Path

from marias.commands import CommandError
from marias.paths import expanded
from marias.wire.jsonlines import read_objects
from marias.wire.record import BadRecord, DealRecord
from marias.wire.textfile import BadLine


def read_records(path: Path | str) -> list[DealRecord]:
    return list(each_record(path))


def each_record(path: Path | str) -> Iterator[DealRecord]:
    found = False
    try:
        with expanded(path).open("rb") as file:
            for number, data in read_objects(file):
                try:
                    record = DealRecord.from_data(data)
                except BadRecord as error:
                    raise BadLine(number, f"not an exported deal: {error}") from None
                found = True
                yield record
    except (OSError, BadLine) as error:
        raise CommandError(f"{path}: {getattr(error, 'strerror', error)}") from None
    if not found:
        raise CommandError(f"{path}: the file holds no deal")
