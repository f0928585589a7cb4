from datetime import date

import pytest

from marias.text.dates import read_date


@pytest.mark.parametrize(
    "typed",
    [
        *("2026-03-14", " 2026-3-14 ", "2026/03/14", "20260314", "14.3.2026", "14.03.26"),
        *("14. 3. 2026", "14.\N{NO-BREAK SPACE}3.\N{NO-BREAK SPACE}2026", "14/3/2026", "3/14/2026"),
        *("14. března 2026", "14. brezen 2026", "14. MÄRZ 2026", "14 Mar 2026"),
    ],
)
def test_a_day_is_read_as_it_is_typed(typed):
    assert read_date(typed) == date(2026, 3, 14)


def test_points_put_the_day_first():
    assert read_date("1.2.2026") == date(2026, 2, 1)


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("1/2/2026", "ambiguous; write 2026-02-01 or 2026-01-02"),
        ("01-02-2026", "ambiguous"),
        ("01-02-03", "not a date"),
        ("14. 3.", "not a date with its year"),
        ("14. smarch 2026", "not a date"),
        ("29.2.2026", "2026 has no day 29 in month 2"),
        ("3.14.2026", "no day 3 in month 14"),
        ("", "not a date"),
    ],
)
def test_a_doubtful_day_is_refused_with_the_cause(typed, complaint):
    with pytest.raises(ValueError, match=complaint):
        read_date(typed)
