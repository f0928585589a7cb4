"""Stakes as people type them, and who pays whom."""

from collections import Counter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from marias.protocol.settling import fewest_payments
from marias.protocol.stake import UnitWorth


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("0,20 Kč", "0.20Kč"),
        ("0.2Kč", "0.20Kč"),
        ("0,2\N{NO-BREAK SPACE}Kc\N{COMBINING CARON}", "0.20Kč"),
        ("1,- KC", "1.00Kč"),
        ("€.05", "0.05€"),
        ("0.29 EUR", "0.29EUR"),
        ("1000", "1000.00"),
    ],
)
def test_a_stake_is_read_exactly(typed, written):
    assert str(UnitWorth().read(typed)) == written
    assert UnitWorth().read(written) == UnitWorth().read(typed)


@pytest.mark.parametrize("typed", ["0", "-1", "1,000", "1000.01", "1e3", "Kč", "€1Kč", "1<b>", ""])
def test_anything_else_is_no_stake(typed):
    with pytest.raises(ValueError, match=typed or "amount"):
        UnitWorth().read(typed)


def fewest_by_trying_all(balances):
    first, *rest = [balance for balance in balances if balance] or [0]
    merged = ([*rest[:at], other + first, *rest[at + 1 :]] for at, other in enumerate(rest))
    return min((1 + fewest_by_trying_all(each) for each in merged), default=0)


@given(st.lists(st.integers(-9, 9), max_size=6))
@example([5, 4, -4, -3])
def test_no_settlement_has_fewer_payments(amounts):
    balances = dict(zip("abcdefg", [*amounts, -sum(amounts)], strict=False))
    payments, left = fewest_payments(balances), Counter(balances)
    for payer, payee, units in payments:
        assert balances[payer] < 0 < min(units, balances[payee])
        left.update({payer: units, payee: -units})
    assert not any(left.values())
    assert len(payments) == fewest_by_trying_all(balances.values())
