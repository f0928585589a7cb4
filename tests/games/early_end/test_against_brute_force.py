"""Laying down and giving up, against exhaustive play of small endings."""

import importlib
import os

import pytest

from marias.games import PACK, Refusal
from marias.games.marias_core.contract import Part
from marias.games.marias_core.early_end.inference import unseen_by
from marias.games.marias_core.early_end.masks import MASKS
from tests.games.early_end.brute_force import best_pay, is_safe, lies_of, results
from tests.games.early_end.deals import KINDS, turns

SCALE = int(os.environ.get("MARIAS_ENDINGS", "1"))
"""Multiplies the number of deals, for a long run by hand."""
MOST_LIES = 60 if SCALE == 1 else 250
MOST_CARDS = 3 if SCALE == 1 else 4

every_kind = pytest.mark.parametrize("kind", KINDS)


def endings(kind, most_cards):
    for seed in range(1000 * SCALE):
        for course, deal in turns(kind, seed):
            if len(deal.hands[deal.question.seat]) <= most_cards:
                yield course, deal


def is_entitled(deal):
    seat, contract = deal.question.seat, deal.contract
    partners = [
        other for other in deal.left_of(seat) if contract.side(other) is contract.side(seat)
    ]
    if any(
        card in deal.hands[other] for other in partners for card in contract.held_back(other, 2)
    ):
        return False
    return len(deal.hands[seat]) > 1 and (contract.trumps is not None or seat == contract.declarer)


def inferred_holdings(game, view):
    clues = importlib.import_module(f"marias.games.{game.name}.early_end").clues
    cases, bits = unseen_by(view, view.contract, clues), MASKS[view.contract.trumps].bit
    return {
        (seat, card)
        for case in cases
        for seat in view.order
        for card in PACK
        if case.open_to(seat) & bits[card] and case.given(seat, bits[card]).is_possible()
    }


def holdings(deals, viewer):
    hands = (item for deal in deals for item in deal.hands.items() if item[0] != viewer)
    return {(seat, card) for seat, hand in hands for card in hand}


def finished(course, moves):
    deal = course.deal()
    for seat, answer in moves:
        deal.apply(seat, answer)
    return deal


@every_kind
def test_laying_down_is_offered_exactly_when_it_is_safe_in_every_lie_and_pays_best(kind):
    hook, seen = KINDS[kind].game.early_end, {True: 0, False: 0}
    for course, deal in endings(kind, MOST_CARDS):
        seat = deal.question.seat
        view = course.view(seat)
        offered = hook.may_claim(view)
        if not is_entitled(deal):
            assert not offered
        elif lies := lies_of(course, MOST_LIES):
            deals = [lie.deal() for lie in lies]
            assert inferred_holdings(course.game, view) == holdings(deals, seat)
            assert offered == is_safe(deals)
            assert {hook.may_claim(lie.view(seat)) for lie in lies[:3]} == {offered}
            seen[offered] += 1
            if offered and deal.contract.main.part is not Part.BETL and len(view.hand) <= 3:
                paid = finished(course, hook.moves_after_claim(deal, view)).result.payments
                assert paid[seat] == best_pay(course, deals)
        if seen[True] >= 3 * SCALE and (seen[False] or kind.endswith("durch")):
            return
    pytest.fail(f"too few endings: {seen}")


@every_kind
def test_a_claim_of_any_size_finishes_the_deal_as_claimed(kind):
    hook, claims = KINDS[kind].game.early_end, 0
    for seed in range(6 * SCALE):
        views = {}
        for course, deal in turns(kind, seed):
            views = views or {seat: course.game.view(course.rules, seat) for seat in deal.order}
            for event, audience in deal.take_notices():
                for seat in audience or views:
                    views[seat].see(event)
            claimers = [seat for seat, view in views.items() if hook.may_claim(view)]
            assert claimers in ([], [deal.question.seat])
            for seat in claimers:
                after = finished(course, hook.moves_after_claim(deal, views[seat]))
                taken = {trick.winner == seat for trick in after.tricks[len(deal.tricks) :]}
                assert after.result
                assert taken == {deal.contract.main.part is not Part.BETL}
                claims += 1
    assert claims


@every_kind
def test_giving_up_never_costs_less_than_any_way_of_playing_on(kind):
    hook, compared = KINDS[kind].game.early_end, 0
    for course, deal in endings(kind, 2 if SCALE == 1 else 3):
        for seat in deal.order:
            given_up = course.deal()
            if not hook.may_give_up(course.view(seat)):
                with pytest.raises(Refusal):
                    hook.give_up(given_up, seat)
                continue
            hook.give_up(given_up, seat)
            paid = given_up.result.payments
            assert paid[seat] <= min(result.payments[seat] for result in results(course))
            assert paid[seat] < 0 == sum(paid.values())
            compared += 1
        if compared >= 18 * SCALE:
            return
    pytest.fail("too few endings")
