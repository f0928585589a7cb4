"""Units as the reader sees them: bare, or exactly in the table's stake."""

from collections.abc import Iterable

from marias.presenters.signs import TIE
from marias.protocol.stake import Money
from marias.text.amounts import format_amount


def amount_text(units: int, stake: Money | None, signed: bool = True) -> str:
    """Without the currency, as a column has it."""
    if stake is None:
        return f"{units:+}" if signed and units else str(units)
    return format_amount(stake.times(units).amount, signed=signed)


def money_text(units: int, stake: Money | None, signed: bool = True) -> str:
    amount = amount_text(units, stake, signed)
    return f"{amount}{TIE}{stake.currency}" if stake and stake.currency else amount


def payments_text(payments: Iterable[tuple[str, int]], stake: Money | None = None) -> str:
    # Amounts may have commas of their own.
    between = "; " if stake else ", "
    return between.join(f"{name}{TIE}{money_text(units, stake)}" for name, units in payments)
