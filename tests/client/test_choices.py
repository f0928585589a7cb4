"""The language, a table's terms, and what is asked of the player on the way."""

from types import SimpleNamespace

import pytest

from harness.company import play_until
from harness.embedded import GAMES, cable_to
from marias.client.connection.table_request import TableRequest
from marias.client.settings.settings import Settings, SettingsStore
from marias.protocol.commands import Level


def test_the_language_changes_at_once_and_is_remembered(embed):
    client = embed()
    client.menu("Language", "Čeština")
    client.see("Hra", "Připojit")
    assert "Connect" not in client.text
    assert client.environment.settings.current.language == "cs"
    client.click("Jazyk")
    client.click("Podle systému")
    client.see("Connect")
    embed(settings=SettingsStore(Settings(language="de"))).see("Spiel")


def test_a_lobby_that_was_out_of_sight_has_the_new_language_too(enter, names):
    client = enter(names[0])
    client.press("n", "enter")
    client.see("free seats")
    client.menu("Language", "Deutsch")
    client.see("r Regeln")
    client.app.session_screen.session.send_line("lobby leave")
    client.see("Tische")


def test_a_game_against_bots_allows_hints_and_takes_other_terms(embed, club, names):
    servers = SimpleNamespace(solo=lambda _game: client.environment.reach(None))
    client = embed(cable_to(club.port), own_servers=servers, default_name=names[0])
    client.press("p", "page up", "down", "down", "ctrl u", "0", "enter")
    client.see("that value: Seconds for a move")
    assert client.text.count("Seconds for a move") == 2
    client.press("backspace", "45", "enter")
    client.see("hints allowed", "c Hint")
    assert (
        "lobby create voleny private=no clock=45 hints=yes match.laydown=ask" in client.cable.sent
    )
    client.press("c")
    client.see("The coach's choice")


def test_a_game_against_bots_starts_by_itself_after_adding_to_the_shuffle(embed, club, names):
    client = embed(cable_to(club.port))
    request = TableRequest(GAMES["voleny"], bots=Level.EASY)
    client.app.enter(lambda: client.environment.reach(None), names[0], request=request)
    client.see("Pick a card")
    words = [line.split()[1] for line in client.cable.sent if line.startswith(("fair", "game"))]
    assert words == ["add", "start"]


def test_a_deal_is_reviewed_from_the_table_and_from_the_history(embed, club, names):
    client = embed(cable_to(club.port))
    request = TableRequest(GAMES["voleny"], ("play=re",), Level.EASY)
    client.app.enter(lambda: client.environment.reach(None), names[0], request=request)
    client.see("Pick a card")
    play_until(client, lambda: client.app.session_screen.model.sheet)
    client.until(lambda: client.wait(0.1) or "c Review" in client.text)
    client.press("c")
    client.see("You chose")
    deal = client.app.session_screen.model.sheet[0].deal
    assert client.environment.learning.schedule().reviewed == (deal,)
    client.press("q")
    client.menu("Player", "Look for mistakes")
    client.see("no new mistake")
    client.press("esc")
    client.menu("Player", "My deals")
    client.see("robot-", "Older deals")
    client.until(lambda: "No deals yet" not in client.text)
    client.press("enter")
    client.see("Step 1 of")
    client.press("c")
    client.see("You chose", "Expected money")


def test_a_client_that_can_reach_no_other_server_is_offered_the_way_back(embed, club, names):
    client = embed(cable_to(club.port), names[0], reach=None)
    client.see(f"as {names[0]}.")
    client.menu("Game", "Disconnect")
    client.click("Connect again")
    client.see(f"as {names[0]}.", "New table")


@pytest.mark.parametrize("language", ["cs", "sk", "de"])
def test_the_key_for_a_hint_stays_in_the_key_line(embed, club, names, language):
    client = embed(cable_to(club.port), settings=SettingsStore(Settings(language=language)))
    request = TableRequest.of(GAMES["voleny"], ["hints=yes"], client.environment.terms.parse())
    request = request._replace(bots=Level.EASY)
    client.app.enter(lambda: client.environment.reach(None), names[0], request=request)
    client.see("(c)")
    assert " c " in client.rows[-1]


def test_nothing_is_offered_about_the_seats_that_requested_bots_will_take(embed, club, names):
    client, held = embed(cable_to(club.port)), []
    write = client.cable.write
    client.cable.write = lambda data: held.append(data) if b" bot" in data else write(data)
    request = TableRequest(GAMES["voleny"], bots=Level.EASY)
    client.app.enter(lambda: client.environment.reach(None), names[0], request=request)
    client.see("2 free seats")
    client.press("enter")
    assert len(held) == 2
    write(b"".join(held))
    client.see("Pick a card")


def test_ranges_and_no_limit_are_shown_and_taken_in_the_language_of_the_player(embed, club, names):
    client = embed(cable_to(club.port), names[0], settings=SettingsStore(Settings(language="cs")))
    client.see("Nový stůl")
    client.press("n")
    client.see("(1 až 1000000, bez", "(1 až 1000)")
    assert "none" not in client.text
    client.click("500")
    client.press(*["right"] * 3, "ctrl u", "Bez limitu", "enter")
    client.until(lambda: "lobby create voleny limit=none match.laydown=ask" in client.cable.sent)
