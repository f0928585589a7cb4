"""Two deals that differ only in cards that someone never saw look the same to them."""

from random import Random

import pytest

from marias.games import PACK, Refusal
from marias.games.krizovy import KRIZOVY
from marias.games.marias_core.contract import Part
from marias.games.marias_core.tricks import spouse
from marias.protocol.codec import answer_text
from tests.games.marias_table import SPECTATOR, TABLES, Table, mostly_meek, name_of


def dealt_at_random(game, random):
    pack = iter(random.sample(PACK, len(PACK)))
    return "|".join(" ".join(str(next(pack)) for _ in range(n)) for n in game.prepared_sizes)


def exchanged(text, one, other):
    return str(other).join(p.replace(str(other), str(one)) for p in text.split(str(one)))


def unseen_cards(table, name):
    """Leaves out the cards whose place the rules themselves give away."""
    view, told = table.views[name], " ".join(table.lines(name))
    unseen = {card for card in PACK if str(card) not in told}
    unseen -= {spouse(card) for card in table.deal.layout().face_up}
    contract = view.contract
    if table.game is KRIZOVY and (view.sides_public or " side " in told):
        unseen.discard(view.called)
    if contract and contract.helper and (view.bill or contract.main.part is Part.DVE_SEDMY):
        unseen -= {c for c in PACK if c.suit is contract.helper or c == contract.trump_seven}
    return sorted(unseen)


@pytest.mark.parametrize(("game", "seats"), TABLES, ids=name_of)
def test_exchanging_two_unseen_cards_changes_no_line_turn_or_option(game, seats):
    compared = 0
    for seed in range(60):
        random = Random(seed)
        hands, rules, moves = dealt_at_random(game, random), f"seats={seats}", []
        table = Table(game, hands, rules)
        for _ in range(random.randrange(45)):
            if table.deal.question:
                moves.append(answer_text(mostly_meek(None, table.deal.question, random)))
                table.say(moves[-1])
        for name in table.views:
            if len(unseen := unseen_cards(table, name)) < 2:
                continue
            pair = random.sample(unseen, 2)
            twin = Table(game, exchanged(hands, *pair), rules)
            try:
                twin.say(exchanged(";".join(moves), *pair))
            except Refusal:
                continue  # The same moves are not possible with those cards.
            assert twin.knowledge(name) == table.knowledge(name), (seed, name, pair)
            compared += 1
    assert compared > 100


@pytest.mark.parametrize("game", [game for game, seats in TABLES if seats == 3], ids=name_of)
def test_the_sitter_is_never_asked_and_hears_just_what_a_spectator_does(game):
    for seed in range(20):
        random = Random(seed)
        table = Table(game, rules="seats=4", seed=bytes([seed]))
        while table.deal.question:
            assert not table.asked.startswith("S")
            table.answer(mostly_meek(None, table.deal.question, random))
        assert table.lines("S") == table.lines(SPECTATOR)
        defender = next(n for n in "FMD" if table.seats[n] not in table.deal.result.declarers)
        assert table.payments["S"] == table.payments[defender]
