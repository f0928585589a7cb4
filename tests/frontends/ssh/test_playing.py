"""The client as a player gets it over SSH."""

from harness.company import say_in_console, sit_with_bots


def test_a_guest_is_in_the_lobby_without_a_prompt_and_leaves_a_clean_terminal(ssh, key):
    guest = ssh("Jiří", keys=[key(passphrase="never asked for")])
    guest.see("Connected to marias as Jiří.", "New table")
    guest.press("ctrl c")
    assert guest.exit_status() == 0
    assert guest.restored
    assert b"passphrase" not in guest.output


def test_the_window_follows_a_resize_up_to_a_limit(ssh):
    guest = ssh("Resizer")
    guest.see("New table")
    guest.resize(120, 40)
    guest.until(lambda: guest.rows[39].endswith("? Help "), "the key line in the corner")
    guest.resize(320, 110)
    guest.until(lambda: guest.rows[99][:300].endswith("? Help "), "the largest window")


def test_each_player_has_their_own_language_locale_and_colours(ssh, club):
    czech = ssh("Cech", "-oSetEnv=LANG=cs_CZ.UTF-8")
    plain = ssh("Plain", "-oSetEnv=LANG=C", env={"TERM": "vt100"})
    czech.see("Nový stůl", "─")
    plain.see("New table")
    club.player("Caller").say("chat lobby žluťoučký kůň")
    czech.see("žluťoučký kůň", "Nový stůl")
    plain.see("zlutoucky kun", "New table")
    assert plain.output.isascii()
    assert b"38;5;" in czech.output
    assert b"38;5;" not in plain.output


def test_the_mouse_and_a_paste_work_and_no_other_server_is_on_offer(ssh):
    guest = ssh("Clicker")
    guest.see("New table")
    guest.press("t")
    guest.paste("příliš dlouhá věta " * 3)
    guest.press("enter")
    guest.see("Clicker: " + "příliš dlouhá věta " * 2)
    guest.menu("Game", "Disconnect")
    guest.see("other card games", "Quit")
    for way in ("Connect…", "Host a game", "Play against bots"):
        assert way not in guest.text


def test_a_name_that_is_not_allowed_is_asked_for_again(ssh):
    guest = ssh("server")
    guest.see("That name is reserved")
    guest.press("ctrl u", "Second", "enter")
    guest.see("as Second.")


def test_a_player_from_loopback_is_held_to_the_halls_limits(ssh):
    guest = ssh("Chatty")
    guest.see("New table")
    say_in_console(guest, *["chat lobby a"] * 20)
    guest.see("too fast")


def test_a_guest_without_a_key_gives_up_the_seat_and_the_name_on_dropping(ssh, club):
    guest, watcher = ssh("Keyless"), club.player("Watcher")
    guest.see("New table")
    say_in_console(guest, "lobby create voleny")
    guest.see("Waiting")
    watcher.say("lobby list")
    watcher.say("lobby join " + watcher.until("lobby table .* Keyless.*").split()[2])
    watcher.until("lobby joined .*")
    guest.drop()
    watcher.until("serv discClient Keyless")
    ssh("Keyless").see("as Keyless.", "New table")


def test_a_guests_seat_goes_back_to_their_key_alone(ssh, key):
    mine, other = key("mine"), key("other")
    guest = ssh("Dropper", keys=[mine])
    guest.see("New table")
    sit_with_bots(guest)
    guest.drop()
    ssh("Dropper", keys=[other]).see("That name is taken")
    guest = ssh("dropper", keys=[other, mine])
    guest.see("Ready to play?")
    guest.press("ctrl c")
    guest.see("To go on, connect again.")


def test_a_match_is_set_up_in_the_dialog_and_ends_with_its_result(ssh):
    guest = ssh("Matcher")
    guest.see("n New table")
    guest.press("n")
    guest.see("[Match]")
    guest.press(
        "page down", "down", "1", *["down"] * 4, "0,20 Kč", "down", "down", "right", "enter"
    )
    guest.see("Add a bot")
    guest.until(lambda: guest.press("enter") or guest.pump(0.1) or "[n Rematch]" in guest.text)
    guest.see(" pays ", " Kč.")


def test_the_course_and_its_guided_game_are_there_too(ssh):
    guest = ssh("Learner")
    guest.see("New table")
    guest.menu("Game", "Learn Mariáš")
    guest.click("Your first cards")
    guest.see("Step 1 of")
    guest.press("q")
    guest.click("A real game")
    guest.see("The guide", "g Glossary")
