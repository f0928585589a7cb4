from datetime import UTC, datetime

import pytest

from marias.text.moments import read_moment

NOW = datetime(2026, 12, 20, 18, 0).timestamp()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "2026-12-20 19:30") for typed in ("19:30", " 19.30 ", "19,30", "19h30")),
        *((typed, "2026-12-20 19:30") for typed in ("7:30 PM", "um 19:30 Uhr", "dnes v 19.30")),
        *((typed, "2026-12-20 19:00") for typed in ("19", "7pm", "v 19 hodin", "za 1 hodinu")),
        *((typed, "2026-12-20 18:15") for typed in ("+15", "in 15 Minuten", "o 15 minút")),
        *((typed, "2026-12-21 09:00") for typed in ("9:00", "Zítra v 9", "tomorrow at 9 a.m.")),
        *((typed, "2026-12-21 09:00") for typed in ("Zajtra o 9", "o 9. hodine", "o 9 hod.")),
        *((typed, "2026-12-20 20:00") for typed in ("o 2 hodiny", "o 7200 sekúnd", "dnes o 20")),
        ("o 5 hodín", "2026-12-20 23:00"),
        ("24. decembra 2026 o 19.30", "2026-12-24 19:30"),
        ("12 am", "2026-12-21 00:00"),
        ("+30s", "2026-12-20 18:00:30"),
        ("24. 12. 2026 9:05", "2026-12-24 09:05"),
        ("24.12. 19:30", "2026-12-24 19:30"),
        ("2. 1. 19:30", "2027-01-02 19:30"),
        ("24. prosince 2026, 19:30", "2026-12-24 19:30"),
        ("2026-12-24T19:30", "2026-12-24 19:30"),
        ("2026-12-24T19:30:00Z", "2026-12-24 19:30+00:00"),
        ("2026-12-24T19:30:00.000Z", "2026-12-24 19:30+00:00"),
        ("2026-12-24 19:30 -05:30", "2026-12-24 19:30-05:30"),
    ],
)
def test_a_time_is_read_as_people_type_it(typed, meant):
    assert read_moment(typed, NOW) == datetime.fromisoformat(meant).timestamp()


def test_today_is_that_of_the_named_zone():
    now = datetime(2026, 12, 20, 23, 30, tzinfo=UTC).timestamp()
    assert read_moment("today 1:00+01:00", now) == now + 1800


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("soon", "is not a time"),
        ("24.12.2026", "is not a time"),
        ("2026-12-24", "is not a time"),
        ("25:00", "no day has the time"),
        ("19:30+99:00", "no day has the time"),
        ("today 17:00", "has passed"),
        ("31.2.2027 19:30", "has no day 31"),
        ("0001-01-01 0:00", "has passed"),
    ],
)
def test_what_is_no_time_to_come_is_refused(typed, cause):
    with pytest.raises(ValueError, match=cause):
        read_moment(typed, NOW)
