"""A deck: the signs, colours, names and pictures of the suits and ranks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from marias.client.look.cells import width
from marias.client.look.document import TomlSection
from marias.client.look.skin import INKS
from marias.games import Card, Rank, Suit
from marias.text.i18n import _, pgettext

ART_WIDTH, ART_HEIGHT = 5, 3
INDEX_WIDTH = 2
MAX_CARD_NAME = 40


class SuitStyle(NamedTuple):
    name: str
    sign: str
    ink: str
    art: tuple[str, ...]


class RankStyle(NamedTuple):
    name: str
    mark: str


@dataclass(frozen=True, eq=False)
class Deck:
    name: str
    """The file's name without `.toml`."""
    title: str
    card_name: str
    suits: Mapping[Suit, SuitStyle]
    ranks: Mapping[Rank, RankStyle]

    @property
    def ascii(self) -> bool:
        return all("".join((suit.sign, *suit.art)).isascii() for suit in self.suits.values())

    def suit_name(self, suit: Suit) -> str:
        return _(self.suits[suit].name)

    def rank_name(self, rank: Rank) -> str:
        return pgettext("rank", self.ranks[rank].name)

    def mark(self, rank: Rank) -> str:
        """What stands in a card's corner."""
        return pgettext("rank mark", self.ranks[rank].mark)

    def short(self, card: Card) -> str:
        return self.mark(card.rank) + self.suits[card.suit].sign

    def spelled(self, card: Card) -> str:
        named = _(self.card_name).replace("{rank}", self.rank_name(card.rank))
        return named.replace("{suit}", self.suit_name(card.suit))


def read_deck(name: str, file: TomlSection, base: Deck | None) -> Deck:
    """What the file leaves out is taken from `base`."""
    file.allow(("title", "based_on", "card_name", "suits", "ranks"))
    card_name = file.name("card_name", base.card_name if base else None, MAX_CARD_NAME)
    if "{rank}" not in card_name or "{suit}" not in card_name:
        problem = _("{key} must contain {rank} and {suit}")
        file.complain("card_name", problem, rank="{rank}", suit="{suit}")
    suit_table, rank_table = file.section("suits"), file.section("ranks")
    suit_table.allow(tuple(Suit))
    rank_table.allow(tuple(Rank))
    suits = {s: _read_suit(suit_table.section(s), base.suits[s] if base else None) for s in Suit}
    ranks = {r: _read_rank(rank_table.section(r), base.ranks[r] if base else None) for r in Rank}
    _check_distinct(suit_table, "sign", {suit: style.sign for suit, style in suits.items()})
    _check_distinct(rank_table, "mark", {rank: style.mark for rank, style in ranks.items()})
    return Deck(name, file.name("title", name), card_name, suits, ranks)


def _read_suit(table: TomlSection, base: SuitStyle | None) -> SuitStyle:
    table.allow(SuitStyle._fields)
    sign = _narrow(table, "sign", base and base.sign, 1)
    ink = table.one_of("ink", base and base.ink, INKS)
    # The picture of another sign would contradict the corner.
    art = table.texts("art") or (base.art if base and base.sign == sign else ("", f"  {sign}"))
    if len(art) > ART_HEIGHT or not all(_fits(row, ART_WIDTH) for row in art):
        problem = _("{key} is at most {rows} rows of {width} narrow characters")
        table.complain("art", problem, rows=ART_HEIGHT, width=ART_WIDTH)
    rows = tuple(row.ljust(ART_WIDTH) for row in (*art, *[""] * (ART_HEIGHT - len(art))))
    return SuitStyle(table.name("name", base and base.name), sign, ink, rows)


def _read_rank(table: TomlSection, base: RankStyle | None) -> RankStyle:
    table.allow(RankStyle._fields)
    return RankStyle(
        table.name("name", base and base.name),
        _narrow(table, "mark", base and base.mark, INDEX_WIDTH),
    )


def _narrow(table: TomlSection, key: str, default: str | None, most: int) -> str:
    text = table.text(key, default)
    if key in table and not _fits(text, most):
        problem = _("{key} must be no wider than {most}, without emoji or wide characters")
        table.complain(key, problem, most=most)
    return text


def _fits(text: str, most: int) -> bool:
    return len(text) <= most and all(width(char) == 1 for char in text)


def _check_distinct(table: TomlSection, key: str, values: Mapping[str, str]) -> None:
    for name, value in values.items():
        twins = [other for other in values if other != name and values[other] == value]
        if twins and key in table.section(name):
            problem = _("{key} is the same as that of {other}")
            table.section(name).complain(key, problem, other=twins[0])
