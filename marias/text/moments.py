"""A time to come, as people type it: `19:30`, `zítra v 9.15`, `7 pm`, `in 10 minutes`."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from marias.games.spelling import fold
from marias.text.dates import read_date

_EXAMPLES = "write it as 19:30, 2026-12-24 19:30 or +15 for minutes from now"
# In Slovak, "o 2 hodiny" is in two hours, but "o 2 hod." and "o 2. hodine" are at two o'clock.
_FROM_NOW = re.compile(
    r"(?:\+|in |za |o (?=.*(?:min|sek|hodin[uy]?$)))\s?(?P<count>\d{1,5}) ?"
    r"(?:(?P<h>h|hours?|hod\w*|stunden?|std)|(?P<s>s|se[ck]\w*)|m|min\w*)?\.?",
    re.ASCII,
)
_TIME_OF_DAY = re.compile(
    r"(?:(?P<day>.+?)(?:,? |(?<=\d)t))??(?:(?:at|ve?|o|um) )?"
    r"(?P<hour>\d\d?)(?:[:.,h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?)?\.?"
    r" ?(?:(?P<half>[ap])\.?m\.?|h|hod\w*\.?|uhr)? ?(?P<zone>z|utc|[+-]\d\d:?\d\d)?",
    re.ASCII,
)
_WITHOUT_YEAR = re.compile(r"\d\d? ?\. ?\d\d? ?\.", re.ASCII)
_TODAY = ("today", "dnes", "heute")
_TOMORROW = ("tomorrow", "zitra", "zajtra", "morgen")
_NOON = 12


def read_moment(typed: str, now: float) -> float:
    """Seconds since the epoch, like `now`. Raises `ValueError`, also for a time that has passed.

    A time without a zone is this machine's, and one without a day is the next such time.
    """
    text = " ".join(fold(typed).split())
    if found := _FROM_NOW.fullmatch(text):
        return now + int(found["count"]) * (3600 if found["h"] else 1 if found["s"] else 60)
    if not (found := _TIME_OF_DAY.fullmatch(text)):
        raise ValueError(f"{typed!r} is not a time; {_EXAMPLES}")
    try:
        at = _time_of(found)
    except ValueError:
        raise ValueError(f"no day has the time {typed!r}; {_EXAMPLES}") from None
    today = datetime.fromtimestamp(now, at.tzinfo).date()
    for day in _days(found["day"], today):
        if day >= today and (moment := datetime.combine(day, at).timestamp()) >= now:
            return moment
    raise ValueError(f"{typed} has passed")


def _time_of(found: re.Match[str]) -> time:
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if found["half"] and hour <= _NOON:
        hour = hour % _NOON + (_NOON if found["half"] == "p" else 0)
    return time(hour, minute, second, tzinfo=_zone(found["zone"]))


def _zone(word: str | None) -> tzinfo | None:
    if word is None:
        return None
    if word.isalpha():
        return UTC
    offset = timedelta(hours=int(word[1:3]), minutes=int(word[-2:]))
    return timezone(-offset if word[0] == "-" else offset)


def _days(word: str | None, today: date) -> list[date]:
    """The days that the word can mean, the earliest first."""
    tomorrow = today + timedelta(days=1)
    if word is None:
        return [today, tomorrow]
    if word in _TODAY or word in _TOMORROW:
        return [today if word in _TODAY else tomorrow]
    if _WITHOUT_YEAR.fullmatch(word):
        day = read_date(f"{word}{today.year}")
        return [day if day >= today else read_date(f"{word}{today.year + 1}")]
    return [read_date(word)]
