"""A finished match of two deals, for tests that need one stored."""

from marias.hall.storage import MatchFinished
from marias.records.match import MatchRecord, SheetRow

PEOPLE = {"Anna": "a", "Jiří": "j", "Karel": "k"}
ROWS = (
    SheetRow("d1", "betl", ("Anna",), 1, {"Anna": 60, "Jiří": -30, "Karel": -30}),
    SheetRow("d2", "hra", ("Jiří",), 0, {"Anna": -1, "Jiří": 2, "Karel": -1}),
)


def finished_match(match_id, private=False, ended=1000, people=PEOPLE):
    record = MatchRecord(
        id=match_id,
        game="voleny",
        rules=("preset=club", "seats=3"),
        stake="0.20Kč",
        ended=ended,
        totals={"Karel": -31, "Anna": 59, "Jiří": -28},
        payments=(("Karel", "Anna", 31), ("Jiří", "Anna", 28)),
        rows=ROWS,
    )
    return MatchFinished(record, people, private)
