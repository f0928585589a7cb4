"""What a player of Mariáš sees and can do."""

import pytest
import urwid

from marias.client.look import Look, load_library
from marias.client.terminal.table.controller import FORCED_PAUSE, SETTLE
from marias.client.terminal.table.pacing import LINGER
from marias.games import Card
from marias.presenters.hand import HandOrder
from marias.protocol.table_model import Fairness
from tests.client.table.croupier import Croupier


def cards(**suits):
    return tuple(Card.parse(f"{s}:{rank}") for s, ranks in suits.items() for rank in ranks.split())


HANDS = (
    cards(cervene="7 eso 10 kral svrsek", kule="7 8", zelene="7 8 eso", zaludy="7 8"),
    cards(cervene="8 9", kule="9 10 eso", zelene="9 10", zaludy="9 10 eso"),
    cards(cervene="spodek", **dict.fromkeys(("kule", "zelene", "zaludy"), "spodek svrsek kral")),
)
OPENING = ("rotate 5", "trumf cervene:7", "talon kule:7 kule:8", "barva dobra", "barva dobra")
DOUBLING = ("gameType sedma", "vys sedmaHra", "vys no", "vys no")


def after(*moves, seat=0, **how):
    game = Croupier(seat=seat, **how).begin(*HANDS)
    game.say(*moves)
    game.wait()
    return game


def second_to_play(**how):
    """Bohouš holds 9♠ and 10♠, and the A♠ is led."""
    return after(*OPENING, *DOUBLING, "put zelene:eso", seat=1, **how)


def test_the_screen_shows_the_contract_its_fleks_the_trumps_and_the_turn():
    game = second_to_play()
    assert "Ana: hra ×2 (flek) + sedma ×2 (flek) · trumps ♥ červené" in game.rows[0]
    assert "► Bohouš" in game.text
    assert "declarer, led" in game.text
    assert "Your turn: play a card." in game.text


def test_a_long_name_does_not_push_the_trumps_out_of_the_headline():
    game = Croupier("licitovany", names=("A" * 20, "B" * 20, "C" * 20)).begin()
    game.say("rotate 4", "bid 12", "pass", "pass", "announce 12 cervene kule")
    game.move()
    game.say("vys sedmaHra")
    assert "sto ×2 + dvě sedmy ×2 · trumps ♥ červené · helper ● kule" in game.rows[0]


def test_legal_cards_stand_out_without_colour():
    *_, raised, rest, _, _, _, numbers, _ = second_to_play().rows
    assert raised.split() == ["╭10♠──╮╭9♠───╮"]
    assert "╭9♥" in rest
    assert [char for char in numbers if char.isdigit() and char in "12"][:2] == ["1", "2"]


def test_a_refused_card_is_explained_by_its_rule_and_another_can_be_played():
    game = second_to_play()
    game.click("A♣")
    game.serve()
    assert "Not allowed: you must follow suit." in game.text
    game.press("2")
    assert game.sent == ["game put zaludy:eso", "game put zelene:9"]


@pytest.mark.parametrize(
    ("key", "card"), [("1", "10"), ("+", "10"), ("2", "9"), ("ě", "9"), ("ľ", "9")]
)
def test_the_digit_keys_of_a_czech_or_slovak_keyboard_need_no_shift(key, card):
    game = second_to_play()
    game.press(key)
    assert game.sent == [f"game put zelene:{card}"]


def test_an_answer_is_sent_once_however_often_enter_is_pressed():
    game = second_to_play()
    game.press("enter", "enter", "2")
    assert game.sent == ["game put zelene:10"]


@pytest.mark.parametrize("key", ["enter", "2"])
def test_a_quick_second_key_does_not_answer_the_next_question(key):
    game = after(*OPENING[:-1], seat=2)
    game.press("enter")
    game.serve()
    game.say("gameType normal", "vys no")
    game.clock.advance(SETTLE / 2)
    game.press(key)
    assert game.sent == ["game barva dobra"]
    game.clock.advance(SETTLE)
    game.press(key)
    assert len(game.sent) == 2


def test_a_bare_enter_never_doubles():
    game = after(*OPENING, "gameType sedma", seat=1)
    assert "►1 Pass◄ [2 Flek on hra] [3 Flek on sedma] [4 Flek on both] [5 Sto proti]" in game.text
    game.press("enter")
    assert game.sent == ["game vys no"]


def test_the_talon_is_two_cards_in_any_order_and_a_confirmation():
    game = after(*OPENING[:2])
    game.click("7♣")
    game.click("8♠")
    game.click("8♠")
    game.click("8●")
    game.wait()
    assert game.sent == []
    game.click("Discard 8● 7♣")
    assert game.sent == ["game talon kule:8 zaludy:7"]


def test_a_sharp_card_for_the_talon_is_explained():
    game = after(*OPENING[:2])
    game.click("A♠")
    game.serve()
    assert "no eso or 10 goes to the talon" in game.text


@pytest.mark.parametrize(
    ("keys", "count"),
    [([], 16), (["left", "up"], 20), (["ě", "č"], 24), (["3", "9"], 9), (["1"], 2), (["end"], 30)],
)
def test_a_number_is_stepped_or_typed(keys, count):
    game = after(seat=1)
    game.press(*keys, "enter")
    assert game.sent == [f"game rotate {count}"]


def finished_trick():
    """Ana has taken the first trick and led to the second, and Bohouš is asked."""
    game = second_to_play()
    game.say("put zelene:9", "put zelene:spodek", "put cervene:kral")
    return game


def felt(game):
    return "\n".join(row[:54] for row in game.rows[1:11])


def test_a_finished_trick_stays_long_enough_to_be_read():
    game = finished_trick()
    game.clock.advance(LINGER - 0.1)
    assert all(text in felt(game) for text in ("A♠", "9♠", "Sp♠", "takes the trick"))
    assert "Your turn" not in game.text
    redraws = game.redraws
    game.clock.advance(0.2)
    assert game.redraws > redraws
    assert "K♥" in felt(game)
    assert "+40 ♥" in felt(game)
    assert "Your turn" in game.text


def test_enter_ends_the_pause_and_plays_nothing():
    game = finished_trick()
    game.press("enter", "enter")
    assert "K♥" in felt(game)
    assert game.sent == []


def test_our_own_lead_shows_at_once():
    game = after(*OPENING, *DOUBLING, "put zelene:eso", "put zelene:9")
    game.say("put zelene:spodek")
    game.clock.advance(SETTLE)
    game.press("enter")
    game.serve()
    assert "A♥" in felt(game)


def test_the_dealer_of_four_is_told_why_there_are_no_cards():
    assert "As the dealer, you sit" in Croupier("voleny", "seats=4", seat=3).begin().text


def test_the_last_trick_can_be_looked_at_again():
    game = finished_trick()
    game.wait()
    game.click("Last trick")
    assert "Sp♠" in felt(game)
    game.press("enter")
    assert "Sp♠" not in felt(game)
    assert game.sent == []


def test_the_bill_is_itemised_and_enters_the_score_sheet():
    game = after(*OPENING, "gameType sedma", "vys hra", "vys no", "vys no")
    lines = [" ".join(row.split()) for row in felt(game).splitlines()]
    assert {"Hra ×2 (flek) -2", "Sedma +2", "The deal is not played out."} <= set(lines)
    game = after(*OPENING, "gameType normal", "vys no", "vys no")
    assert "Red trumps double" in felt(game)
    assert "Ana +4, Bohouš -2, Cyril -2" in felt(game)
    game.model.mark_fair("d1", Fairness.FAIR)
    assert "✓ fair" in game.rows[0]
    game.click("[Scores]")
    assert "1. Ana hra +4 +4 -2 -2 -2 -2 ✓ fair" in " ".join(game.text.split())


@pytest.mark.parametrize("auto_play", [True, False])
def test_only_a_forced_card_is_played_automatically_and_only_on_request(auto_play):
    game = Croupier(seat=2).begin(*HANDS)
    game.preferences.auto_play = auto_play
    game.say(*OPENING, *DOUBLING, "put zelene:eso", "put zelene:9")
    game.wait()
    game.say("put zelene:spodek", "put cervene:eso", "put cervene:8")
    game.clock.advance(LINGER)
    assert game.sent == []
    game.clock.advance(FORCED_PAUSE)
    assert game.sent == ["game put cervene:spodek"] * auto_play


def hand_of(game):
    return game.rows[-6].replace("─", "").replace("╮", " ").replace("╭", " ").split()


def test_the_ten_ranks_below_the_spodek_in_a_betl():
    assert hand_of(after(*OPENING, "gameType normal"))[:4] == ["A♥", "10♥", "K♥", "Sv♥"]
    betl = after("rotate 5", "barva spatna", "talon kule:7 kule:8")
    assert hand_of(betl)[:4] == ["A♥", "K♥", "Sv♥", "10♥"]


def test_the_hand_can_be_sorted_the_other_way():
    game = after(*OPENING, "gameType normal")
    game.press("o")
    assert game.preferences.hand_order is HandOrder.ASCENDING
    assert hand_of(game)[:2] == ["7♥", "Sv♥"]


def test_a_new_deck_applies_at_once_and_to_the_history_too():
    game = second_to_play()
    game.screen.set_look(Look(load_library().decks["french"]))
    game.press("h")
    assert "Trumps are ♥ hearts." in game.text
    assert "●" not in game.text


@pytest.mark.parametrize(
    "name", ["Jir\u030ci\u0301", "花子" * 10, "a花" * 9, "नमस्ते", "x\u0334\u0335" * 6]
)
def test_accents_and_wide_characters_move_nothing(name):
    plain, odd = second_to_play(), second_to_play(names=(name, "Bohouš", name + "2"))
    for one, other in zip(plain.rows, odd.rows, strict=True):
        assert urwid.calc_width(other, 0, len(other)) == 80
        if "│" in one:
            assert urwid.calc_width(other, 0, other.rindex("│")) == one.rindex("│")


def test_a_rung_of_the_ladder_can_be_bid_by_a_click():
    game = Croupier("licitovany", seat=2).begin().until_asked("bid")
    game.click("Red dvě sedmy and sto")
    game.serve()
    assert game.sent == ["game bid 12"]
    assert "● Red dvě sedmy and sto" in game.text


def test_dve_sedmy_are_announced_as_rung_trumps_and_helper():
    game = Croupier("licitovany", seat=2).begin()
    game.say("rotate 5", "bid 9", "pass", "pass")
    for label in ("1 Dvě sedmy", "žaludy", "červené"):
        game.wait()
        game.click(label)
    game.serve()
    assert game.sent == ["game announce 9 zaludy cervene"]
    assert "trumps ♣ žaludy · helper ♥ červené" in game.rows[0]


def test_the_partner_is_named_only_once_known():
    game = Croupier("krizovy", "play=always", seat=None, seed=1).begin()
    game.say("rotate 5")
    game.move()
    trumps = Card.parse(game.steps[-1].text.split()[1]).suit
    held = game.deal.layout().hands
    seat, card = next((s, c) for s in (1, 2, 3) for c in held[s] if c.suit is trumps)
    game.say(f"call {card.rank}", *["pass"] * 4)
    assert game.text.count("side unknown") == 3
    game.play_until(lambda: game.model.view.sides_public)
    assert f"Ana & {game.names[seat]}:" in game.rows[0]
    assert "side unknown" not in game.text
