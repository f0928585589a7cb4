"""The server's calendar. A day is a number, counted from 1970, and a date on the wire."""

from datetime import date

from marias.games import Refusal, Rule
from marias.text.dates import read_date

BAD_DAY = Rule("badDay", "that is not a day")

_EPOCH = date(1970, 1, 1).toordinal()


def day_at(wall_time: float) -> int:
    """In the server's time zone, which offline is the player's."""
    return date.fromtimestamp(wall_time).toordinal() - _EPOCH


def written(day: int) -> str:
    return date.fromordinal(day + _EPOCH).isoformat()


def read_day(typed: str) -> int:
    try:
        return read_date(typed).toordinal() - _EPOCH
    except ValueError as error:
        raise Refusal(BAD_DAY, str(error)) from None


def has_lapsed(day: int, today: int) -> bool:
    """Deals that were begun can be finished until the next day ends."""
    return day < today - 1
