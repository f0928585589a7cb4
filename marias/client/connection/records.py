"""Fetching a finished deal."""

from collections.abc import Callable

from marias.client.connection.session import ClientSession
from marias.protocol import commands, replies
from marias.protocol.content import printable
from marias.records.record import BadRecord, DealRecord
from marias.text.i18n import _


def fetch_record(
    session: ClientSession,
    deal: str,
    done: Callable[[DealRecord], object],
    failed: Callable[[str], object],
) -> None:
    def assemble(parts: list[replies.Reply]) -> None:
        head = next((part.json for part in parts if isinstance(part, replies.RecordHead)), "")
        steps = [part.json for part in parts if isinstance(part, replies.RecordStep)]
        try:
            record = DealRecord.from_parts(head, steps)
        except BadRecord as error:
            failed(_("The deal cannot be read: {cause}").format(cause=printable(str(error))))
        else:
            done(record)

    session.ask(commands.ShowDeal(deal), assemble, failed)
