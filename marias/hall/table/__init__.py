"""One table, from a request to the lines that tell of it.

The rest of the server imports only what is named here. It opens a `Table` from a `TablePlan`, makes
requests by calling its methods, reads its `TableSummary`, and gets a `TableReport` of each event.
"""

from marias.hall.table.applying import check_restorable
from marias.hall.table.broadcaster import NOTHING_TO_TELL
from marias.hall.table.match import Adjournment, Holding
from marias.hall.table.outside import (
    MatchEnded,
    SeatsChanged,
    TableHooks,
    TableReport,
    TableSummary,
)
from marias.hall.table.pause import PAUSES
from marias.hall.table.plan import (
    Admission,
    DealSource,
    Ending,
    Leaving,
    Reservation,
    SharedDeals,
    TablePlan,
)
from marias.hall.table.repeatable import rehearse
from marias.hall.table.retry import RetryPoint
from marias.hall.table.table import Table

__all__ = [
    "NOTHING_TO_TELL",
    "PAUSES",
    "Adjournment",
    "Admission",
    "DealSource",
    "Ending",
    "Holding",
    "Leaving",
    "MatchEnded",
    "Reservation",
    "RetryPoint",
    "SeatsChanged",
    "SharedDeals",
    "Table",
    "TableHooks",
    "TablePlan",
    "TableReport",
    "TableSummary",
    "check_restorable",
    "rehearse",
]
