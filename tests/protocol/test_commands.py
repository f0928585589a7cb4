from marias.frontends.line.dispatch import ROWS
from marias.frontends.line.throttle import Cost
from marias.protocol.commands import COMMANDS, Move
from marias.protocol.daily import DAILY_COMMANDS
from marias.protocol.tournament import TOURNAMENT_COMMANDS


def test_every_command_has_a_row_and_only_a_move_is_free():
    assert set(ROWS) == {*COMMANDS, *TOURNAMENT_COMMANDS, *DAILY_COMMANDS}
    assert [kind for kind, row in ROWS.items() if row.cost is Cost.MOVE] == [Move]
