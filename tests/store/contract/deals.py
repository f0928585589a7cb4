"""Finished deals to save, and how a history lists them."""

from dataclasses import replace

from marias.hall import storage as s
from tests.bots.coached import recorded

RECORD = recorded()
PAYMENTS = {"Anna": 4, "Jiří": -2, "Karel": -2}
PEOPLE = {"Anna": "a", "Jiří": "j", "Karel": "k"}


def finished(deal_id, table="1", sealed=False, private=False, rated=False):
    record = replace(RECORD, id=deal_id, payments=PAYMENTS, declarers=("Anna",))
    return s.DealFinished(table, record, PEOPLE, sealed, private, rated)


def listed(db, player="a", reader="a", before=None, most=9):
    return [each.deal for each in db.ask("deals_of", player, reader, before, most)]
