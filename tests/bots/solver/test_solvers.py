import subprocess
import sys
from random import Random

import pytest

from harness.random_positions import CONTRACTS, random_deal, random_position
from marias.bots.solver import Position, Stakes, _native, compiled, plain
from marias.bots.solver.encoding import encode_position
from marias.games import PACK, Seat, Suit
from marias.games.marias_core.contract import Contract, GameType, HigherGame
from marias.games.voleny.rules import VolenyRules
from tests.bots.positions import card, cards, hand

both_solvers = pytest.mark.parametrize("solver", [compiled, plain])
FORHONT = Seat(0)


def test_python_stands_in_for_a_missing_extension():
    script = (
        "import sys; sys.modules['marias.bots.solver._native'] = None\n"
        "from marias.bots import solver; print(solver.IMPLEMENTATION, solver.solve.__module__)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == ["Python", "marias.bots.solver.plain"]


@pytest.mark.parametrize("name", CONTRACTS)
def test_the_solvers_agree_on_every_card(name):
    random = Random(name)
    for tricks_left in [1, 2, 3, 3, 3, 4, 4, 4] * 10:
        position = random_position(name, tricks_left, random)
        assert compiled.solve_cards(position) == plain.solve_cards(position), position


@pytest.mark.parametrize("name", CONTRACTS)
def test_the_best_cards_of_a_whole_deal_bring_what_was_promised(name):
    random = Random(name)
    for position in (random_deal(name, random) for _ in range(4)):
        promised, referee = compiled.solve(position), plain.Solver(position)
        state = referee.state
        while not referee.is_over(state):
            values = compiled.solve_cards(position)
            best = max if position.share(state.turn) > 0 else min
            assert best(values.values()) == promised
            chosen = best(values, key=values.get)
            position = position._replace(played=[*position.played, chosen])
            state = referee.after(state, chosen)
        assert referee.value(state) == promised


def sto(**options):
    """The forhont takes every trick, and has a 20 besides the 40."""
    contract = Contract.trump_game(FORHONT, Suit.KULE, GameType.STO)
    hands = hand("- AXKQJ9 AKQ A"), hand("AXKQ 8 X987 X"), hand("J987 7 J KQJ9")
    return Position(Stakes(contract, VolenyRules(**options), 3, FORHONT), hands)


@both_solvers
def test_money_counts_and_not_only_tricks(solver):
    contract = Contract.trump_game(FORHONT, Suit.KULE, GameType.NORMAL)
    hands = hand("A AXK987 AX A"), hand("KQJ Q J98 J98"), hand("X98 J KQ7 XK7")
    played = cards("kA kQ kJ kX z8 z7 kK z9 l7 k9 l8 c8 cA cJ c9 zA zJ zQ zX l9 zK lA lJ lK")
    values = solver.solve_cards(
        Position(Stakes(contract, VolenyRules(), 3, FORHONT), hands, played)
    )
    assert values == {card("k7"): 1, card("k8"): 2}


def test_each_ten_points_over_a_hundred_are_paid_for():
    assert compiled.solve(sto(hundred_scale="doubling")) > compiled.solve(sto()) >= 4


def test_the_limit_clips_the_money():
    assert compiled.solve(sto(limit=3)) == 3


@both_solvers
def test_a_betl_is_lost_by_leading_a_card_that_nobody_can_beat(solver):
    stakes = Stakes(Contract.higher_game(FORHONT, HigherGame.BETL), VolenyRules(), 3, FORHONT)
    hands = hand("789 789 78A 7"), hand("XJQ XJ 9X 89X"), hand("KA QKA JQ JQK")
    assert solver.solve(Position(stakes, hands, cards("zA"))) == -5


LAYOUT = encode_position(sto())


@pytest.mark.parametrize(
    ("position", "complaint"),
    [
        (LAYOUT._replace(terms=LAYOUT.terms._replace(players=5)), "three or four"),
        (LAYOUT._replace(terms=LAYOUT.terms._replace(leader=3)), "no such seat"),
        (LAYOUT._replace(terms=LAYOUT.terms._replace(trumps=4)), "no such suit"),
        (LAYOUT._replace(terms=LAYOUT.terms._replace(called=len(PACK))), "no such card"),
        (LAYOUT._replace(terms=LAYOUT.terms._replace(limit=float("nan"))), "out of range"),
        (LAYOUT._replace(world=(LAYOUT.world[0],) * 5), "not those of one deal"),
        (LAYOUT._replace(history=bytes([200])), "no such card"),
        (LAYOUT._replace(history=bytes([0])), "not legal"),
        (LAYOUT._replace(history=bytes(33)), "too many"),
        (list(LAYOUT), "a tuple"),
    ],
)
def test_the_extension_refuses_what_is_not_a_position(position, complaint):
    with pytest.raises(ValueError, match=complaint):
        _native.solve(position)
