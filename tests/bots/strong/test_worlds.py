from collections import Counter
from random import Random

import pytest

from harness.moments import EXPERTS, moments, mostly_modest
from marias.bots.solver import Position, _native
from marias.bots.solver.encoding import DEALT, Draw
from marias.bots.solver.plain import Solver
from marias.bots.strong.facts import open_position, whereabouts_of
from marias.bots.strong.knowledge import knowledge_of
from marias.bots.voleny import play_voleny
from marias.games import PACK, Question, Suit
from marias.games.marias_core.answers import Discard, Double, NameGame, PickTrump
from marias.games.marias_core.contract import Flek, GameType
from marias.games.marias_core.tricks import marriages_in
from marias.games.voleny import VOLENY
from marias.testing import random_rules
from tests.bots import positions
from tests.bots.positions import card, cards

every_variant = pytest.mark.parametrize("game", EXPERTS, ids=lambda game: game.name)
HANDS = "87 AKQ97 KJ9 A9", "AXK X8 AX8 KQ", "QJ9 J Q7 XJ87"


def cards_to_play(game, deals):
    for seed in range(deals):
        played = moments(game, random_rules(game, Random(seed)), seed, mostly_modest)
        yield from (moment for moment in played if moment.question.word == "put")


def worlds(view, size, word="put", **changes):
    pack, question = DEALT.cards, Question(view.seat, word, ())
    drawn = _native.draw_worlds(knowledge_of(view, question)._replace(**changes), Draw(1, size))
    return [
        ([[c for bit, c in enumerate(pack) if mask >> bit & 1] for mask in places], weight)
        for places, weight in drawn
    ]


def mean(view, measure, **changes):
    return sum(weight * measure(hands) for hands, weight in worlds(view, 1500, **changes))


def announced(game):
    position = positions.Position(VOLENY, play_voleny, HANDS, ["play=always"])
    position.say(PickTrump(card("k9")), Discard(*cards("c8 c7")))
    return position.until("gameType").say(NameGame(game))


@every_variant
def test_the_real_deal_is_never_ruled_out(game):
    for moment in cards_to_play(game, 20):
        known, dealt = whereabouts_of(moment.view), open_position(moment.view, moment.hands).hands
        assert all(set(hand) <= may for hand, may in zip(dealt, known.hands.values(), strict=True))
        assert set(PACK).difference(*dealt) <= known.talon


@every_variant
def test_every_world_could_have_led_to_the_same_play(game):
    for moment in every(7, cards_to_play(game, 10)):
        real = open_position(moment.view, moment.hands)
        for hands, weight in worlds(moment.view, 6):
            if weight > 1e-9:
                world = Position(real.stakes, hands[: real.stakes.players], real.played)
                assert replayed(world) == replayed(real)


def every(step, items):
    return (item for number, item in enumerate(items) if number % step == 0)


def replayed(position):
    """Who announced which marriages, if every card was legal."""
    solver = Solver(position._replace(played=()))
    state, announcers = solver.state, []
    for played in position.played:
        assert played in solver.legal(state)
        turn, state = state.turn, solver.after(state, played)
        announcers.append((turn, len(state.score.marriages)))
    return announcers


def test_with_nothing_to_go_by_every_place_is_as_likely_as_its_size():
    view = announced(GameType.NORMAL).view
    places = Counter(
        place
        for hands, _ in worlds(view, 3000, reads_bids=False)
        for place, hand in enumerate(hands)
        if card("lX") in hand
    )
    # The forhont is known to hold the card shown, and no 10 is discarded.
    assert set(places) == {0, 2}
    assert places[0] / 3000 == pytest.approx(9 / 19, abs=0.04)


def test_whoever_announced_a_sto_has_a_marriage():
    assert all(marriages_in(hands[0]) for hands, _ in worlds(announced(GameType.STO).view, 200))


def trumps_of(seat):
    return lambda hands: sum(card.suit is Suit.KULE for card in hands[seat])


def test_a_sedma_shows_long_trumps():
    plain, sedma = (announced(game).view for game in (GameType.NORMAL, GameType.SEDMA))
    assert mean(sedma, trumps_of(0)) > mean(plain, trumps_of(0)) + 0.5
    assert mean(sedma, trumps_of(0)) > mean(sedma, trumps_of(0), reads_bids=False) + 0.5


def test_a_flek_on_the_sedma_shows_trumps():
    quiet, doubled = (
        announced(GameType.SEDMA).say(Double(flek)).view for flek in (Flek.NO, Flek.SEDMA)
    )
    assert mean(doubled, trumps_of(1)) > mean(quiet, trumps_of(1)) + 0.2


def test_a_ten_given_to_the_declarer_may_well_have_been_bare():
    hands = "87 AK97 K AKQJ9", "AXK QX8 AX8 X", "QJ9 J QJ97 87"
    position = positions.Position(VOLENY, play_voleny, hands, ["play=always"])
    view = position.say(PickTrump(card("k9")), Discard(*cards("c8 c7"))).put("lA lX").view

    def has_more(hands):
        return sum(card.suit is Suit.ZELENE for card in hands[1]) > 1

    assert mean(view, has_more) < mean(view, has_more, reads_play=False) - 0.1


def test_where_a_flek_is_owed_a_pass_denies_the_trump_kral_and_svrsek():
    hands = "87 AJ987 KJ9 A9", "AXK X AX87 KQ", "QJ9 KQ Q XJ87"
    position = positions.Position(VOLENY, play_voleny, hands, ["must_flek=yes"])
    position.say(PickTrump(card("k9")), Discard(*cards("c8 c7"))).until("vys")
    view = position.say(Double(Flek.NO), Double(Flek.HRA)).view

    def has_one(hands):
        return card("kK") in hands[1] or card("kQ") in hands[1]

    drawn = worlds(view, 300, word="vys", reads_bids=False)
    assert not any(has_one(hands) for hands, _ in drawn)
