"""A table without the words that the course has yet to explain."""

from collections.abc import Collection
from itertools import takewhile

from msgspec.structs import replace

from marias.learning.glossary import terms_in
from marias.presenters.display import (
    Bill,
    CardGroup,
    Centre,
    LadderCentre,
    Marker,
    Plate,
    TableDisplay,
)

_BETWEEN_PARTS = " · "


class BeginnersTable:
    def __init__(self, untaught: Collection[str]) -> None:
        """`untaught` holds keys of the glossary."""
        self._untaught = untaught

    def can_read(self, *texts: str) -> bool:
        found = (term for text in texts for _start, _end, term in terms_in(text))
        return not any(term.key in self._untaught for term in found)

    def of(self, table: TableDisplay) -> TableDisplay:
        aside, bill = table.aside, table.bill
        return replace(
            table,
            headline=self._headline(table.headline),
            brief_headline=self._headline(table.brief_headline),
            plates=tuple(map(self._plate, table.plates)),
            centre=self._centre(table.centre),
            aside=aside if aside and self.can_read(aside.label) else None,
            bill=bill if bill and self._can_read_bill(bill) else None,
            card_groups=self._groups(table.card_groups),
            markers=tuple(self._marker(each) for each in table.markers if self.can_read(each.text)),
        )

    def _headline(self, text: str) -> str:
        return _BETWEEN_PARTS.join(filter(self.can_read, text.split(_BETWEEN_PARTS)))

    def _marker(self, marker: Marker) -> Marker:
        return marker if self.can_read(marker.call) else Marker(marker.text)

    def _centre(self, centre: Centre) -> Centre:
        if not isinstance(centre, LadderCentre):
            return centre
        return replace(centre, rungs=tuple(takewhile(self.can_read, centre.rungs)))

    def _plate(self, plate: Plate) -> Plate:
        remark = plate.remark
        return replace(
            plate,
            role=plate.role if self.can_read(plate.role) else "",
            notes=tuple(note for note in plate.notes if self.can_read(note.text)),
            remark=remark if remark and self.can_read(remark.text) else None,
            card_groups=self._groups(plate.card_groups),
        )

    def _groups(self, groups: tuple[CardGroup, ...]) -> tuple[CardGroup, ...]:
        return tuple(group for group in groups if self.can_read(group.label))

    def _can_read_bill(self, bill: Bill) -> bool:
        return self.can_read(bill.outcome, *bill.reasons, *(row.label for row in bill.rows))
