"""Stepping through a finished deal."""

from dataclasses import replace

import pytest

from marias.client.look import Look, load_library
from marias.client.terminal.table.replay import ReplayScreen
from marias.records.record import Action, BadRecord
from tests.client.table.croupier import GAMES, Croupier, Viewer

FRENCH = load_library().decks["french"]


def finished(name, *settings):
    game = Croupier(name, *settings, seed=5).begin()
    return game.play_until(lambda: game.deal.result)


def replay_of(game, **changes):
    return Viewer(ReplayScreen(replace(game.record(), **changes), game.game, Look(FRENCH)))


@pytest.mark.parametrize("name", sorted(GAMES))
def test_every_step_shows_every_hand(name):
    game = Croupier(name, seed=5).begin()
    hands = []
    while game.deal.result is None:
        hands.append({game.names[s]: list(hand) for s, hand in game.deal.layout().hands.items()})
        game.move()
    replay = replay_of(game)
    for held in hands[:25]:
        shown = {row.split()[0]: set(row.split()[1:]) for row in replay.rows[13:] if row.strip()}
        for player, cards in held.items():
            assert shown[player] == set(map(FRENCH.short, cards))
        replay.press("right")


@pytest.mark.parametrize("size", [(80, 20), (100, 26), (130, 40)])
def test_stepping_back_shows_what_stepping_forward_did(size):
    replay = replay_of(finished("voleny", "play=always"))
    replay.size = size
    first = replay.text
    replay.press("page down")
    eleventh = replay.text
    replay.click("[Forward]")
    assert first != eleventh != replay.text
    replay.click("[Back]")
    assert replay.text == eleventh
    replay.press("home", "left")
    assert replay.text == first


def test_the_talon_is_open_and_the_bill_comes_last():
    game = finished("voleny", "play=always")
    replay = replay_of(game)
    replay.press("end", "right")
    assert "Each defender" in replay.text
    assert set(replay.rows[12].split()) == {"talon", *map(FRENCH.short, game.deal.face_down)}


@pytest.mark.parametrize("damage", [{"steps": ()}, {"rules": ("jokers=2",)}, {"players": {}}])
def test_a_damaged_record_is_refused(damage):
    with pytest.raises(BadRecord):
        replay_of(finished("voleny"), **damage)


def test_a_leavers_cards_go_back_to_the_stock():
    game = Croupier("maumau", seed=5).begin()
    held = set(map(FRENCH.short, game.deal.layout().hands[3]))
    game.deal.leave(3)
    game.publish(Action.LEAVE, 3, "")
    replay = replay_of(game.play_until(lambda: game.deal.result))
    assert held <= set(" ".join(replay.rows[13:]).split())
    replay.press("right")
    assert not held & set(" ".join(replay.rows[13:]).split())
