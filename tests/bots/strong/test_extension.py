"""The extension refuses whatever could lead it outside an array."""

from random import Random

import pytest

from harness.moments import EXPERTS, moments, mostly_modest
from marias.bots.solver import _native
from marias.bots.solver.encoding import Draw, Method
from marias.bots.strong.knowledge import knowledge_of
from marias.bots.strong.moves import Verb
from marias.games.voleny import VOLENY
from marias.testing import random_rules
from tests.bots.positions import Position

DISCARDING = Position(VOLENY, None, [None] * 3).until("talon")
KNOWLEDGE = knowledge_of(DISCARDING.view, DISCARDING.deal.question)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"nets": b"short"}, "wrong size"),
        ({"rules": KNOWLEDGE.rules._replace(game=3)}, "no such rules"),
        ({"rules": KNOWLEDGE.rules._replace(betl=float("nan"))}, "out of range"),
        ({"moves": b"\0"}, "not the moves"),
        ({"moves": Verb.PICK.move(32)}, "another question"),
        ({"moves": Verb.BID.move(1)}, "another question"),
        ({"seat": 3}, "no such seat"),
        ({"seat": 1}, "cannot be asked"),
        ({"hand": 1}, "cannot be asked"),
        ({"possible": (0,) * 5}, "no world"),
    ],
)
def test_it_refuses_what_no_seat_could_know(changes, complaint):
    with pytest.raises(ValueError, match=complaint):
        _native.weigh_moves(
            KNOWLEDGE._replace(**changes), Draw(0, 1), Verb.TAKE_OVER.move(), 1, False
        )


@pytest.mark.parametrize("moves", [b"", Verb.FOLD.move(), Verb.TAKE_OVER.move() * 33])
def test_it_weighs_only_legal_moves(moves):
    with pytest.raises(ValueError, match=r"moves can be weighed|no world"):
        _native.weigh_moves(KNOWLEDGE, Draw(0, 1), moves, 1, False)


@pytest.mark.parametrize("game", EXPERTS, ids=lambda game: game.name)
def test_a_garbled_bidding_is_refused_or_answered(game):
    random, refused, answered = Random(1), 0, 0
    for seed in range(12):
        for _, view, question in moments(game, random_rules(game, random), seed, mostly_modest):
            if question.word == "rotate" or view.tricks:
                continue
            knowledge = knowledge_of(view, question)
            for _ in range(5 if knowledge.moves else 0):
                moves = bytearray(knowledge.moves)
                moves[random.randrange(len(moves))] = random.randrange(-2, 34) % 256
                try:
                    weigh(knowledge._replace(moves=bytes(moves)), question.word)
                    answered += 1
                except ValueError:
                    refused += 1
    assert refused
    assert answered


def weigh(knowledge, word):
    if word == "put":
        _native.weigh_cards(knowledge, Draw(0, 2), Method(2, 1, 0, 0), 0)
    else:
        moves = b"".join(move for move, _ in _native.rank_moves(knowledge)[:2])
        _native.weigh_moves(knowledge, Draw(0, 2), moves, 4, False)
