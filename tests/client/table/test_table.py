"""What every table has: seats, clocks, stand-ins, the history and signals."""

import pytest
import urwid

from marias.protocol import table
from marias.protocol.table_model import Fairness
from tests.client.table.croupier import Croupier


def signalled(game, signal):
    heard = []
    urwid.connect_signal(game.screen, signal, lambda *arguments: heard.append(arguments))
    return heard


def test_the_host_can_add_and_dismiss_a_bot_and_start_early():
    game = Croupier("maumau")
    game.tell("table terms private=yes", "table seat 1 Robo 0 easy", "table free 2", "table free 3")
    assert "invitation code 7" in game.text
    game.press("enter")
    game.wait()
    game.click("Start now")
    game.wait()
    game.press("end", "enter")
    assert game.sent == ["lobby bot normal", "lobby start", "lobby dismiss Robo"]


def test_nobody_is_offered_what_the_server_would_refuse():
    guest, host = Croupier(seat=1), Croupier()
    for game in (guest, host):
        game.tell("table free 2")
    assert "Add a bot" not in guest.text
    assert "Add a bot" in host.text
    assert "Start now" not in host.text


def test_a_bot_can_be_added_in_the_middle_of_a_deal():
    game = Croupier("maumau", "seats=2").begin().until_asked("put")
    game.tell("table free 2")
    game.click("1 free seat")
    game.press("enter")
    assert game.sent == ["lobby bot normal"]
    game.click("[Close]")
    assert "Draw 1 card" in game.text


def test_a_click_on_a_name_asks_for_a_private_message():
    game = Croupier().begin()
    heard = signalled(game, "message")
    game.click("Cyril")
    game.click("Ana")
    assert heard == [("Cyril",)]


def test_each_question_is_signalled_once():
    game = Croupier().begin()
    heard = signalled(game, "turn")
    game.until_asked("trumf").tell("game repeat trumf")
    assert heard == [()]


def test_a_countdown_ticks_each_second_and_nothing_ticks_after_it():
    game = Croupier().begin()
    assert game.clock.getDelayedCalls() == []
    game.tell("table away Bohouš", "table clock Bohouš 62")
    redraws = game.redraws
    game.clock.pump([0.5] * 6)
    assert "stand-in for Bohouš in 0:59" in game.text
    assert "Bohouš away" in game.text
    assert game.redraws == redraws + 3
    game.move()
    assert "stand-in for" not in game.text
    assert game.clock.getDelayedCalls() == []


def test_of_several_countdowns_our_own_is_shown():
    game = Croupier()
    game.tell("table clock Cyril 30", "table clock Ana 20", "table clock Bohouš 30")
    game.tell("table clock Cyril")
    assert "0:20 left" in game.text
    game.screen.close()
    assert game.clock.getDelayedCalls() == []


def test_a_player_sees_what_their_stand_in_did_and_its_question_closes():
    game = Croupier(seat=1).begin().until_asked("rotate")
    game.tell("table standIn Bohouš", "table standInSaid rotate 9")
    game.say("rotate 9")
    assert "A stand-in answered for you: Cut 9 cards" in game.rows[11]
    game.press("enter", "h")
    assert game.sent == []
    assert "Stand-in: 1 move" in game.text
    assert "A stand-in answered for you: Cut 9 cards" in game.text


def test_a_pause_is_explained_until_it_ends():
    game = Croupier().begin()
    game.tell("table paused the disk is full, so play is paused")
    assert game.rows[11].strip() == "The disk is full, so play is paused"
    game.tell("table continued")
    assert "Waiting for Bohouš" in game.rows[11]


def test_news_do_not_move_a_reader_of_the_history():
    game = Croupier("voleny", "play=always", seat=None).begin()
    game.play_until(lambda: len(game.model.view.tricks) == 2)
    game.press("h", "page up")
    game.click_at(5, 5, button=4)
    read = [row[:54] for row in game.rows[1:11]]
    game.move()
    assert [row[:54] for row in game.rows[1:11]] == read


def test_keys_that_mean_nothing_here_are_left_to_the_application():
    game = Croupier().begin().until_asked("trumf")
    for key in ("f1", "tab", "esc", "?", "q", "r", "t", "ctrl c", "", "12"):
        assert game.press(key) == key
    assert ("Enter", "Choose") in game.screen.keys()  # noqa: SIM118


def test_the_score_sheet_adds_up_for_someone_who_missed_earlier_deals():
    game = Croupier()
    game.tell("table paid d9 Ana:4 Bohouš:-2 Cyril:-2", "info skore Ana:14 Bohouš:-12 Cyril:-2")
    game.press("s")
    assert "1. +4 +14 -2 -12 -2 -2" in " ".join(game.text.split())


def test_a_new_deal_closes_the_look_at_the_last_trick():
    game = Croupier("voleny", "play=always").begin()
    game.play_until(lambda: game.model.view.tricks)
    game.press("l")
    assert "Last trick" in game.rows[0]
    game.begin()
    assert "Last trick" not in game.text


def test_the_sheet_calls_a_deal_sealed_until_it_has_been_checked():
    game = Croupier().begin()
    game.tell(table.Paid("d1", (("Ana", 2), ("Bohouš", -1), ("Cyril", -1))))
    game.press("s")
    assert "sealed" in game.text
    game.model.mark_fair("d1", Fairness.FAIR)
    assert "sealed" not in game.text


def test_the_final_score_keeps_a_player_who_has_left():
    game, paid = Croupier(), (("Ana", 2), ("Dora", -2))
    game.tell(table.Paid("d1", paid), table.Paid("d2", paid), table.Scores((("Ana", 4),)))
    assert game.model.final_scores == {"Ana": 4, "Dora": -4, "Bohouš": 0, "Cyril": 0}


@pytest.mark.parametrize(("pace", "still_shown"), [("normal", True), ("brisk", False)])
def test_a_finished_trick_stays_for_less_than_half_a_second_when_brisk(pace, still_shown):
    game = Croupier("voleny", "play=always").begin()
    game.tell(f"table terms match.pace={pace}")
    while not game.model.view.tricks:
        game.move()
    game.move()
    game.clock.advance(0.3)
    assert "takes the trick" in "".join(row[:54] for row in game.rows)
    game.clock.advance(0.15)
    assert ("takes the trick" in "".join(row[:54] for row in game.rows)) is still_shown
