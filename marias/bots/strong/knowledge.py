"""All that a seat knows, put together for the C extension, and what comes back from it."""

import lzma
from importlib.resources import files
from math import inf

from marias.bots import OpenHands, Outlook
from marias.bots.solver.encoding import DEALT, NUMBERINGS, Knowledge, Sums, TableRules, encode_rates
from marias.bots.strong.facts import (
    declarer_has_marriage,
    place_of,
    plays_of,
    sitters_of,
    whereabouts_before_contract,
    whereabouts_of,
)
from marias.bots.strong.moves import GAME_NUMBERS, moves_heard, names_early
from marias.games import Question
from marias.games.marias_core.contract import Part
from marias.games.marias_core.view import MariasView
from marias.games.voleny.rules import VolenyRules

NETS = lzma.decompress((files(__package__) / "nets.xz").read_bytes())
"""The `Nets` of `nets.h`, as `bench/train_strong.py` wrote them."""

_PLAY_OPTIONS = ("flek", "re", "always")
_LIKELY = 0.5


def knowledge_of(view: MariasView, question: Question, hands: OpenHands | None = None) -> Knowledge:
    """Only hindsight passes `hands`."""
    is_public = view.contract is not None and question.word not in ("talon", "betlType")
    known = whereabouts_of(view) if is_public else whereabouts_before_contract(view, question)
    for seat, hand in (hands or {}).items():
        known.give(seat, hand)
    dve_sedmy = view.contract is not None and view.contract.main.part is Part.DVE_SEDMY
    return Knowledge(
        NETS,
        _rules_of(view),
        moves_heard(view, is_naming=question.word == "gameType"),
        place_of(view, view.seat),
        DEALT.mask(view.hand),
        DEALT.places(known.hands.values(), known.talon),
        declarer_has_marriage(view),
        no_four_helpers=dve_sedmy and view.trick is not None,
        history=NUMBERINGS[view.trumps].sequence(card for _, card in plays_of(view)),
    )


def _rules_of(view: MariasView) -> TableRules:
    rules = view.rules
    return TableRules(
        GAME_NUMBERS[type(view)],
        sitters_of(view),
        _PLAY_OPTIONS.index(rules.play),
        rules.max_flek,
        encode_rates(rules),
        rules.sedma,
        rules.quiet_sedma,
        rules.betl,
        rules.durch,
        rules.limit or inf,
        rules.red_doubles,
        rules.limit_rises,
        first_marriage_counts=rules.hundred_marriage == "first",
        svrsek_first=rules.marriage_card == "svrsek",
        must_flek=rules.must_flek,
        blind_trump=isinstance(rules, VolenyRules) and rules.blind_trump,
        stosedma_at_once=names_early(view),
    )


def outlook_of(sums: Sums, may_be_doubled: bool) -> Outlook:
    """While the contract is open, it tells only of the parts that are likely to be in it."""
    money, _, doubled, points, with_trumps, parts = sums
    return Outlook(
        money,
        parts={
            part.value: won / named
            for part, (named, won) in zip(Part, parts, strict=True)
            if named > _LIKELY
        },
        flek=min(doubled, 1.0) if may_be_doubled else None,
        points=10 * points / with_trumps if with_trumps > _LIKELY else None,
    )


def scaled(work: int, effort: float) -> int:
    return max(1, round(work * effort))
