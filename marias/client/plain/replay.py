"""The deals of a file, to choose one and hear it."""

from collections.abc import Sequence
from functools import partial

from marias.client.plain.client import PlainClient
from marias.client.plain.prompts import MenuItem, NumberedMenu
from marias.client.plain.transcript import transcript
from marias.presenters.registry import presenter_class
from marias.presenters.words import (
    signed,
)
from marias.records.record import BadRecord, DealRecord
from marias.text.i18n import _


def offer_deals(client: PlainClient, records: Sequence[DealRecord]) -> None:
    games = client.environment.games

    def tell(record: DealRecord) -> None:
        if record.game not in games:
            client.console.say(_("The game {game} is not installed here.").format(game=record.game))
            return
        try:
            client.console.say(*transcript(record, games[record.game], client.appearance))
        except BadRecord as error:
            client.console.say(_("The deal cannot be read: {cause}").format(cause=error))

    def label(record: DealRecord) -> str:
        game = _(games[record.game].title) if record.game in games else record.game
        result = [f"{name} {signed(paid)}" for name, paid in record.payments.items()]
        contract = record.contract and presenter_class(record.game).contract_name(record.contract)
        return ", ".join(filter(None, (game, contract, *result)))

    if len(records) == 1:
        tell(records[0])
        client.quit()
    else:
        options = [MenuItem(label(record), partial(tell, record)) for record in records]
        client.console.ask(NumberedMenu(_("Which deal?"), options))
