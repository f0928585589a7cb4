"""The words of Mariáš that a newcomer does not know, and where a text uses them."""

import functools
import re
from typing import NamedTuple

from marias.text.i18n import N_, _


class GlossaryTerm(NamedTuple):
    """Its texts are in English. Pass them to `_`."""

    key: str
    name: str
    forms: str
    """Its inflected forms, between commas. A `*` stands for any letters or digits.

    A word with other meanings is given in phrases, and after `=` for a text that is only that word.
    """
    meaning: str


TERMS = (
    GlossaryTerm(
        "suit",
        N_("Suit"),
        N_("suit, suits"),
        N_("One of the four kinds of card: hearts, bells, acorns or leaves."),
    ),
    GlossaryTerm(
        "trick",
        N_("Trick"),
        N_("trick, tricks"),
        N_("One card from each player, all taken by whoever played the best of them."),
    ),
    GlossaryTerm(
        "lead",
        N_("To lead"),
        N_("lead, leads, led, leading"),
        N_("To play the first card of a trick."),
    ),
    GlossaryTerm(
        "follow",
        N_("To follow suit"),
        N_("follow suit, follows suit"),
        N_(
            "To play a card of the same suit as the first card of the trick, which you must if you "
            "can."
        ),
    ),
    GlossaryTerm(
        "trump",
        N_("Trump"),
        N_("trump*"),
        N_("A card of the suit that beats all other suits in this deal."),
    ),
    GlossaryTerm(
        "declarer",
        N_("Declarer"),
        N_("declarer*"),
        N_("The player who plays against the others, and must keep a promise to win."),
    ),
    GlossaryTerm(
        "defender",
        N_("Defender"),
        N_("defender*, defence"),
        N_("One of the players who play together against the declarer."),
    ),
    GlossaryTerm(
        "points",
        N_("Points"),
        N_("points, pts"),
        N_(
            "Each ace and ten in your tricks counts 10, and so does the last trick; marriages add "
            "more."
        ),
    ),
    GlossaryTerm(
        "marriage",
        N_("Marriage"),
        N_("marriage*"),
        N_(
            "The král (king) and svršek (upper knave) of one suit in one hand, worth 20 points, or "
            "40 in trumps."
        ),
    ),
    GlossaryTerm(
        "forhont",
        N_("Forhont"),
        N_("forhont*"),
        N_("The player left of the dealer, who is the first to get cards."),
    ),
    GlossaryTerm(
        "talon",
        N_("Talon"),
        N_("talon*"),
        N_("The two cards that lie aside, face down, and are not played."),
    ),
    GlossaryTerm(
        "smear",
        N_("To smear"),
        N_("smear*"),
        N_("To put an ace or ten on a trick that your partner takes."),
    ),
    GlossaryTerm(
        "contract",
        N_("Contract"),
        N_("contract, contracts"),
        N_("What the declarer promises to achieve."),
    ),
    GlossaryTerm(
        "hra",
        N_("Hra"),
        N_("hra, hras"),
        N_("The plain contract: to get more points than the other side."),
    ),
    GlossaryTerm(
        "flek",
        N_("Flek"),
        N_("flek*"),
        N_("A call that doubles the price of a contract, made by those who expect to beat it."),
    ),
    GlossaryTerm(
        "re",
        N_("Re"),
        N_("re, tutti"),
        N_("The answer to a flek, which doubles the price again; tutti is the answer to a re."),
    ),
    GlossaryTerm(
        "sedma",
        N_("Sedma"),
        N_("sedma, sedmas"),
        N_("The promise to take the last trick with the seven of trumps."),
    ),
    GlossaryTerm(
        "sto",
        N_("Sto"),
        N_("sto, stos"),
        N_("The promise to reach 100 points with tricks and one marriage."),
    ),
    GlossaryTerm(
        "proti",
        N_("Proti"),
        N_("proti, sedma proti, sto proti"),
        N_("A sedma or sto that a defender promises."),
    ),
    GlossaryTerm(
        "quiet",
        N_("Quiet sedma or sto"),
        N_("quiet sedma, quiet sto"),
        N_("A sedma or sto that is made without having been promised, and pays half."),
    ),
    GlossaryTerm(
        "betl", N_("Betl"), N_("betl*"), N_("The promise to take no trick, played without trumps.")
    ),
    GlossaryTerm(
        "durch",
        N_("Durch"),
        N_("durch*"),
        N_("The promise to take every trick, played without trumps."),
    ),
    GlossaryTerm(
        "auction",
        N_("Auction"),
        N_("auction*, bid, bids, bidding"),
        N_("Players offer ever higher contracts, and the last one left becomes the declarer."),
    ),
    GlossaryTerm(
        "rung",
        N_("Rung"),
        N_("rung, rungs"),
        N_("One of the twelve contracts of an auction, numbered from the lowest up."),
    ),
    GlossaryTerm(
        "dvesedmy",
        N_("Dvě sedmy"),
        N_("dvě sedmy, dve sedmy"),
        N_("The promise to take the last two tricks with two sevens, the seven of trumps last."),
    ),
    GlossaryTerm(
        "omyl",
        N_("Omyl"),
        N_("omyl*"),
        N_(
            "Giving up without play after winning the auction on the first rung, for 6 to each "
            "opponent."
        ),
    ),
    GlossaryTerm(
        "call",
        N_("Called card"),
        N_("called card, call a trump, called"),
        N_("In the game for four, the trump whose holder is the declarer's secret partner."),
    ),
)


def terms_in(text: str) -> list[tuple[int, int, GlossaryTerm]]:
    """Where each term begins and ends in a text of the current language."""
    pattern, terms = _pattern(tuple(_(term.forms) for term in TERMS))
    return [(*found.span(), terms[(found.lastindex or 0) - 1]) for found in pattern.finditer(text)]


@functools.cache
def _pattern(forms: tuple[str, ...]) -> tuple[re.Pattern[str], list[GlossaryTerm]]:
    """A group for each form, with its term. Phrases come before the words that they begin with."""
    pairs = zip(forms, TERMS, strict=True)
    each = [(form.strip(), term) for own, term in pairs for form in own.split(",")]
    each.sort(key=lambda pair: -len(pair[0].split()))
    groups = (_group(form) for form, _term in each)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(groups)})(?!\w)", re.IGNORECASE)
    return pattern, [term for _form, term in each]


def _group(form: str) -> str:
    words = re.escape(form.removeprefix("=")).replace(r"\*", r"\w*")
    return f"(^{words}$)" if form.startswith("=") else f"({words})"
