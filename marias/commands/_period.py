"""The days that an export covers, in some time zone."""

import argparse
import time
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo

from marias.commands import CommandError

_FIRST_DAY, _LAST_DAY = date(1970, 1, 2), date(2999, 12, 31)


def date_argument(typed: str) -> date:
    from marias.text.dates import read_date

    try:
        day = read_date(typed)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    if not _FIRST_DAY <= day <= _LAST_DAY:
        raise argparse.ArgumentTypeError(f"{day} is not between {_FIRST_DAY} and {_LAST_DAY}")
    return day


def zone_argument(typed: str) -> tzinfo:
    import zoneinfo

    known = {name.lower(): name for name in zoneinfo.available_timezones()}
    if (name := known.get(typed.strip().lower())) is None:
        raise argparse.ArgumentTypeError(f"{typed[:60]!r} is no time zone such as Europe/Prague")
    return zoneinfo.ZoneInfo(name)


@dataclass(frozen=True)
class Period:
    """Both days belong to it. A `zone` of `None` is this machine's."""

    first: date | None
    last: date | None
    zone: tzinfo | None

    def __post_init__(self) -> None:
        if self.first and self.last and self.first > self.last:
            raise CommandError(f"--from {self.first} is after --to {self.last}")

    @property
    def seconds(self) -> range:
        """Since 1970."""
        after = self._start_of(self.last + timedelta(days=1)) if self.last else 2**62
        return range(self._start_of(self.first) if self.first else -(2**62), after)

    @property
    def zone_name(self) -> str:
        return str(self.zone or "/".join(dict.fromkeys(time.tzname)))

    def local_time(self, seconds: int) -> datetime:
        return datetime.fromtimestamp(seconds, self.zone)

    def __str__(self) -> str:
        first = f"from {self.first} 00:00 " if self.first else ""
        last = f"until {self.last} 24:00 " if self.last else ""
        return f"{first}{last}in the time zone {self.zone_name}"

    def _start_of(self, day: date) -> int:
        return int(datetime(day.year, day.month, day.day, tzinfo=self.zone).timestamp())
