"""A tournament's standings as the rows of a spreadsheet."""

from collections.abc import Sequence
from decimal import Decimal
from typing import BinaryIO

from marias.presenters.tournament_rows import ENTRANT_STATES
from marias.protocol.tournament import Amount, RoundResult, StandingListed
from marias.text.i18n import _
from marias.text.spreadsheet import Cell, CsvWriter, UserText


def write_standings(file: BinaryIO, standings: Sequence[StandingListed]) -> None:
    """Each round has a column for its score and one for its money."""
    rounds = range(1, max((len(row.rounds) for row in standings), default=0) + 1)
    per_round = _("Round {round}"), _("Money in round {round}")
    sheet = CsvWriter(
        file,
        [
            *(_("Place"), _("Name"), _("Total"), _("Money")),
            *(heading.format(round=number) for number in rounds for heading in per_round),
            *(_("Dropped rounds"), _("Note")),
        ],
    )
    for row in standings:
        dropped = [str(number) for number, one in enumerate(row.rounds, 1) if one.dropped]
        sheet.write(
            [
                *(row.place, UserText(row.name), _number(row.total), _number(row.money)),
                *(cell for result in row.rounds for cell in _cells(result)),
                *(" & ".join(dropped), _(ENTRANT_STATES.get(row.state, ""))),
            ]
        )


def _cells(result: RoundResult) -> tuple[Cell, Cell]:
    return (None, None) if result.score is None else (_number(result.score), _number(result.money))


def _number(amount: Amount) -> Decimal:
    return Decimal(str(amount))
