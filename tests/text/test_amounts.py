import subprocess
import sys
from decimal import Decimal

import pytest

from marias.text.amounts import format_amount
from marias.text.i18n import Locale, using_locale


@pytest.mark.parametrize(
    ("locale", "amount", "style", "written"),
    [
        (Locale("en"), "-1234.50", {}, "-1,234.50"),
        (Locale("cs"), "-1234.50", {}, "-1\N{NO-BREAK SPACE}234,50"),
        (Locale("sk"), "1234.50", {"signed": True}, "+1\N{NO-BREAK SPACE}234,50"),
        (Locale("cs", ascii=True), "1234.50", {}, "1 234,50"),
        (Locale("de"), "1234567.05", {"signed": True}, "+1.234.567,05"),
        (Locale("de"), "-1234.5", {"grouped": False}, "-1234,5"),
        (Locale("de"), "-0.00", {"signed": True}, "0,00"),
        (Locale("xx"), "1E+3", {}, "1,000"),
        (Locale("cs"), "0." + "1" * 40, {}, "0," + "1" * 40),
    ],
)
def test_an_amount_is_written_exactly_and_as_its_reader_writes_it(locale, amount, style, written):
    with using_locale(locale):
        assert format_amount(Decimal(amount), **style) == written


def test_english_does_not_load_babel():
    program = (
        "import sys, decimal; from marias.text.amounts import format_amount;"
        "format_amount(decimal.Decimal(1)); sys.exit('babel' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
