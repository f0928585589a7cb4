from harness.company import open_table, sit_with_bots
from marias.client.terminal.dialogs.notices import notice


def test_a_paste_at_the_table_answers_nothing(enter, names):
    ana = enter(names[0])
    sit_with_bots(ana)
    ana.wait(1)
    ana.paste("1\r\n\r")
    assert "game start" not in ana.cable.sent
    ana.press("enter")
    assert "game start" in ana.cable.sent


def test_keys_work_again_after_a_paste_whose_end_never_came(enter, names):
    ana = enter(names[0])
    ana.send("\x1b[200~half")
    ana.wait(3)
    ana.press("?")
    ana.see("Everywhere")


def test_a_deal_that_begins_does_not_interrupt_a_private_message(enter, club, names):
    ana, bob = enter(names[0]), club.player(names[1])
    table = open_table(bob, bots=1)
    ana.press("i", table, "enter")
    ana.see("Your turn")
    ana.wait(1)
    ana.press("enter")
    ana.click_at(ana.rows[2].rindex(names[1]), 2)
    ana.press("first half,")
    ana.see(f"To {names[1]} only: first half,")
    bob.say("game start")
    ana.until(lambda: ana.app.session_screen.model.in_deal)
    ana.press(" second half", "enter")
    assert bob.until("chat .*") == f"chat from {names[0]} first half, second half"


def test_a_notice_waits_until_the_player_has_stopped_typing(enter, names):
    ana = enter(names[0])
    ana.press("t", "abc")
    ana.app.window.notify(notice("Surprise", "text"))
    ana.press("def")
    ana.see("abcdef")
    assert "Surprise" not in ana.text
    ana.press("esc")
    ana.see("Surprise")


def test_new_lines_leave_a_reader_of_older_ones_where_they_are(enter, club, names):
    ana, bob = enter(names[0]), club.player(names[1])
    bob.say(*(f"chat to {names[0]} line {number}." for number in range(40)))
    ana.see("line 39.")
    ana.press("page up", "page up")
    ana.miss("line 39.")
    top = [row for row in ana.rows if "line " in row][:5]
    bob.say(f"chat to {names[0]} newer", f"chat to {names[0]} {'long ' * 50}newest")
    ana.see("2 new lines")
    assert [row for row in ana.rows if "line " in row][:5] == top
    ana.press("esc")
    ana.see("newest")


def test_a_muted_player_is_not_heard(enter, club, names):
    bob, cyril = club.player(names[1]), club.player(names[2])
    ana = enter(names[0])
    ana.press("t", f"/MUTE  {names[1]}", "enter")
    ana.see(f"Muted: {names[1]}")
    bob.say("chat lobby noise", "serv ping")
    bob.until("serv pong")
    cyril.say("chat lobby signal")
    ana.see("signal")
    assert "noise" not in ana.text


def test_a_mistyped_command_is_explained_and_not_sent(enter, names):
    ana = enter(names[0])
    ana.press("t", "/mgs Bob a secret", "enter")
    ana.see("The chat commands are", "/mgs Bob a secret")
    assert not any("secret" in line for line in ana.cable.sent)


def test_the_arrows_choose_between_the_room_and_the_last_to_write(enter, club, names):
    ana, bob = enter(names[0]), club.player(names[1])
    bob.say(f"chat to {names[0]} psst")
    ana.see("psst")
    ana.press("t")
    ana.see("To the lobby:")
    ana.press("down", "yes?", "enter")
    assert bob.until("chat from .*") == f"chat from {names[0]} yes?"
