"""A finished match of two deals, for tests that need one stored."""

from marias.hall.storage import MatchFinished
from marias.protocol.table import MatchEnd, SheetRow
from marias.records.match import MatchRecord

PEOPLE = {"Anna": "a", "Jiří": "j", "Karel": "k"}
ROWS = (
    SheetRow(
        1,
        "d1",
        "betl",
        "Anna",
        1,
        (("Anna", (60, 60)), ("Jiří", (-30, -30)), ("Karel", (-30, -30))),
    ),
    SheetRow(
        2, "d2", "hra", "Jiří", 0, (("Anna", (-1, 59)), ("Jiří", (2, -28)), ("Karel", (-1, -31)))
    ),
)


def finished_match(match_id, private=False, ended=1000, people=PEOPLE):
    record = MatchRecord(
        id=match_id,
        game="voleny",
        rules=("preset=club", "seats=3"),
        stake="0.20Kč",
        ended=ended,
        why=MatchEnd.DEALS,
        totals={"Karel": -31, "Anna": 59, "Jiří": -28},
        payments=(("Karel", "Anna", 31), ("Jiří", "Anna", 28)),
        rows=ROWS,
    )
    return MatchFinished(record, people, private)
