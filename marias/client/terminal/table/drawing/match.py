"""What a match adds to the table: a laid-down hand, the things to call for, and the result."""

from collections.abc import Sequence

from marias.client.look.faces import Shape
from marias.client.terminal.table.controls import OFFER_KEYS
from marias.client.terminal.table.drawing.cards import draw_fan, fan_step
from marias.client.terminal.table.drawing.surface import Area
from marias.presenters.display import CardRow, MatchOutcome, Offer

_STANDINGS_WIDTH = 32


def draw_laid_down(area: Area, hand: CardRow, shape: Shape) -> None:
    area = area.middle(area.width - 2, shape.height + 1)
    area.write(hand.label, "accent", "center")
    step = fan_step(area.width, len(hand.cards), shape)
    width = shape.width + step * (len(hand.cards) - 1)
    draw_fan(area.part(0, 1).middle(width, shape.height), hand.cards, shape)


def draw_offers(row: Area, offers: Sequence[Offer]) -> None:
    """As many of the first as fit. The menu has them all."""
    for offer in offers:
        label = f"[{OFFER_KEYS[offer.kind]} {offer.label}]"
        if row.measure(label) <= row.width:
            used = row.write(
                label, "focus" if offer.kind in ("claim", "rematch", "daily") else "button"
            )
            used.on_click(offer)
            row = row.part(used.width + 1, 0)


def draw_result(area: Area, result: MatchOutcome) -> None:
    area = area.part(0, int(max(len(result.standings), len(result.transfers)) < area.height))
    for y, standing in enumerate(result.standings):
        row = area.part(1, y, _STANDINGS_WIDTH, 1)
        used = row.write(standing.amount, "accent", "right")
        row.part(0, 0, row.width - used.width - 1).write(standing.label, "title")
    transfers = area.part(_STANDINGS_WIDTH + 5, 0)
    for sentence in result.transfers:
        transfers = transfers.paragraph(sentence)
