"""A card that is chosen before one's turn."""

from marias.client.look import Look
from marias.client.terminal.table.controller import SETTLE
from marias.games import Card
from marias.protocol.codec import answer_text
from tests.client.table.croupier import FIRST_DEAL, Croupier


def second_to_play():
    """The first card of the deal is yet to be led, and we follow it."""
    game = Croupier("voleny", "play=always", seat=1).begin(*FIRST_DEAL)
    game.play_until(lambda: game.deal.question.word == "trumf")
    game.say("trumf zelene:9", "talon cervene:9 zaludy:8")
    return game.play_until(lambda: game.deal.question.word == "put")


def lead_and_answers():
    """A lead that leaves us a choice, and our legal cards after it."""
    twin = second_to_play()
    lead = "put kule:eso"
    twin.say(lead)
    return lead, [Card.parse(answer_text(it).split()[1]) for it in twin.deal.question.answers]


def click_card(game, card):
    game.clock.advance(1)
    game.click(f"╭{Look().deck_or('czech').short(card)}")


def test_a_card_that_is_still_legal_is_played_without_another_key():
    game, (lead, legal) = second_to_play(), lead_and_answers()
    click_card(game, legal[-1])
    assert "Backspace takes it back" in game.text
    assert not game.sent
    game.say(lead)
    game.clock.advance(SETTLE)
    assert game.sent == [f"game put {legal[-1]}"]


def test_a_card_that_has_become_illegal_is_not_sent():
    game, (lead, legal) = second_to_play(), lead_and_answers()
    click_card(game, next(card for card in game.model.hand if card not in legal))
    game.say(lead)
    game.wait()
    assert not game.sent
    assert "cannot be played now" in game.text
    game.press("enter")
    assert game.sent[0] in [f"game put {card}" for card in legal]


def test_backspace_takes_it_back_until_the_last_moment():
    game, (lead, legal) = second_to_play(), lead_and_answers()
    click_card(game, legal[0])
    game.say(lead)
    game.press("backspace")
    game.wait()
    assert not game.sent


def test_only_an_enter_after_an_arrow_chooses():
    game = second_to_play()
    game.press("enter", "enter", "1", "1")
    assert "Backspace takes it back" not in game.text
    game.press("right", "enter", "enter")
    assert "Backspace takes it back" in game.text


def test_a_doubled_click_on_a_move_does_not_choose_the_next_card():
    game, (lead, legal) = second_to_play(), lead_and_answers()
    game.say(lead)
    click_card(game, legal[0])
    game.serve()
    game.click(f"╭{Look().deck_or('czech').short(game.model.hand[0])}")
    assert len(game.sent) == 1
    assert "Backspace takes it back" not in game.text


def test_nothing_is_chosen_before_the_cards_are_played():
    game = Croupier("voleny", seat=1).begin(*FIRST_DEAL)
    game.play_until(lambda: game.deal.question.word == "trumf")
    game.say("trumf zelene:9")
    game.press("right", "enter")
    assert "Backspace takes it back" not in game.text
