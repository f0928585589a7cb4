"""The menus, the dialogs and the window, and a monkey let loose on them."""

from random import Random

import pytest

from harness.company import sit_with_bots
from harness.embedded import cable_to
from harness.terminal import KEYS
from marias.client.connection.address import Address
from marias.client.connection.table_request import TableRequest
from marias.client.look import load_library
from marias.client.settings.settings import SavedServer
from marias.protocol.commands import Level


def test_servers_are_added_edited_removed_and_connected_to(embed, club, names):
    client = embed(cable_to(club.port))
    store = client.environment.settings
    client.menu("Game", "Connect")
    client.press(names[0])
    for name in "Pub", "Club":
        client.click("[ Add ]")
        client.press(name, "tab", "club.example", "tab", "x", "enter")
        client.see("The port is a number")
        client.press("backspace", "enter")
    client.click("[ Edit ]")
    client.press("house", "tab", ":99", "enter")
    client.click("Pub")
    client.click("[ Remove ]")
    assert store.current.servers == (SavedServer("Clubhouse", Address("club.example", 99)),)
    client.press("enter")
    client.see(f"Connected to club as {names[0]}.")
    client.menu("Game", "Disconnect")
    client.see("c Connect")
    assert store.current.name == names[0]


def test_of_two_moves_asked_for_while_a_session_closes_only_the_last_is_made(enter, names):
    client = enter(names[0])
    for name in names[1:]:
        client.app.enter(lambda: client.environment.reach(None), name)
    client.see(f"Connected to club as {names[2]}.")
    assert client.cable.attempts == 2


def test_long_dialogs_scroll(enter, names):
    ana = enter(names[0])
    sit_with_bots(ana)
    ana.press("?")
    ana.see("Here", "↑↓ Scroll")
    assert "Ctrl+C" not in ana.text
    ana.press("page down")
    ana.see("Ctrl+C")
    for _ in range(20):
        ana.click_at(30, 10, button=64)
    ana.see("Here")


def test_decks_and_skins_are_switched_live(enter, names):
    ana = enter(names[0])
    sit_with_bots(ana)
    ana.menu("Look", "Plain ASCII")
    ana.until(lambda: ana.text.isascii())
    dark = ana.screen.buffer[23][0]
    ana.click("Light")
    ana.until(lambda: ana.screen.buffer[23][0] != dark)
    settings = ana.environment.settings.current
    assert (settings.deck, settings.skin) == ("ascii", "light")


def test_a_faulty_skin_is_named_with_its_line(embed, tmp_path):
    (tmp_path / "skins").mkdir()
    (tmp_path / "skins" / "odd.toml").write_text('title = "Odd"\n[bar]\ntext = "plaid"\n')
    client = embed(library=load_library(tmp_path))
    client.see("Settings")
    assert "odd.toml,line3:" in "".join(client.text.replace("│", "").split())


def test_wide_and_decomposed_names_leave_the_borders_in_place(enter, club, names):
    bob = club.player(f"名前{names[1]}")
    ana = enter(names[0])
    bob.say(f"chat to {names[0]} e\u0301 名前")
    ana.see("名前")
    ana.press("page up")
    ana.see("┌ Chat")
    assert {ana.screen.buffer[y][79].data for y in range(10, 22)} == {"│"}


def test_a_monkey_with_five_thousand_keys_clicks_and_resizes_breaks_nothing(enter, names):
    ana, random = enter(names[0]), Random(1)
    ana.feed = lambda data: None  # Nobody reads the screen, and emulating it is the slow part.
    keys = sorted({*KEYS, *"123+ěš tnmiwrshlpocq?/名"} - {"ctrl c"}) + ["enter"] * 8 + ["esc"] * 4
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ana.app, "quit", lambda: None)
        for number, game in enumerate(sorted(ana.environment.games) * 4):
            seat_anew(ana, f"{names[0]}-{number}", game)
            for _frame in range(25):
                for _event in range(10):
                    do_anything(ana, random, keys)
                ana.wait(0.4)
    assert sum(line.startswith("game ") for line in ana.cable.sent) > 20


def do_anything(client, random, keys):
    """Nothing is drawn until the client is next given time."""
    if (dice := random.random()) < 0.01:
        client.resize(*random.choice([(80, 24), (80, 24), (97, 31), (140, 50), (30, 6)]))
    elif dice < 0.25:
        x, y = random.randrange(client.screen.columns), random.randrange(client.screen.lines)
        client.hand_over(("mouse press", random.choice([1, 1, 4, 5]), x, y))
    else:
        client.hand_over(random.choice(keys))


def seat_anew(client, name, game):
    app = client.app
    app.disconnect()
    request = TableRequest(client.environment.games[game], bots=Level.EASY)
    app.enter(lambda: client.environment.reach(None), name, request=request)
    client.until(lambda: app.session_screen and app.session_screen.my_turn)
