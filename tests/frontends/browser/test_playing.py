"""Every game, by clicking."""

import re

import pytest

from harness.forked import SEED
from harness.web import WebDaemon
from marias.text.catalogues import translations
from tests.examples import install
from tests.frontends.browser.company import long_name, playing, table_with_one_free_seat
from tests.frontends.browser.visitor import DESKTOP

MID_TRICK = ".table:has(.legal) .trick li"


def payments_of(visitor, daemon):
    """As the page should word those of the last deal that the server has stored."""
    reader = daemon.player(long_name())
    reader.say(f"history deals {visitor.name}")
    payments = (word.split(":") for word in reader.until("history deal .*").split()[6:])
    return {f"{who}{int(sum_):+}".replace("+0", "0") for who, sum_ in payments}


def bill_of(visitor):
    return {row.replace("−", "-") for row in visitor.texts(".payments tr")}


@pytest.mark.parametrize(
    ("title", "options"),
    [
        ("Licitovaný Mariáš", {"play": "always"}),
        ("Křížový Mariáš", {"play": "always"}),
        ("Mau-Mau", {"hand_size": "3", "mau": "manual", "scoring": "pips"}),
        ("17 und 4", {}),
    ],
)
def test_a_deal_is_played_to_its_bill(visit, daemon, title, options):
    name = re.sub(r"\W", "", title)
    player = visit(name)
    player.sit_with_bots(title, private="no", **options)
    player.play_until()
    assert bill_of(player) == payments_of(player, daemon)
    assert player.page.evaluate("document.querySelector('main').scrollWidth") == 360


def test_voleny_goes_on_after_a_reload_in_mid_trick_and_is_replayed_and_reviewed(visit, daemon):
    player = visit("Jiří")
    player.sit_with_bots("Volený Mariáš", play="always", private="no")
    player.await_turn()
    player.press("Hint")
    player.sees("The coach's choice:")
    player.press("Why?")
    player.sees("Chance to win", "dialog")
    suits = player.page.locator("dialog tbody tr td:first-child > .token").evaluate_all(
        "tokens => tokens.map(token => token.className)"
    )
    assert len(suits) == len(set(suits)) > 1
    assert player.barriers() == []
    player.press("Close")
    player.play_until(MID_TRICK)
    assert player.cards(".trick")
    before = player.cards(".hand"), player.cards(".trick"), player.texts(".plate, .prompt")
    assert player.barriers() == []
    player.reload()
    player.await_turn()
    assert (
        player.cards(".hand"),
        player.cards(".trick"),
        player.texts(".plate, .prompt"),
    ) == before
    player.play_until()
    assert bill_of(player) == payments_of(player, daemon)
    assert player.barriers() == []

    player.press("Replay", "Forward")
    player.sees("Step 2 of")
    assert player.page.locator(".fan.open .card").count() == 20
    player.press("Ask the coach")
    player.page.get_by_role("img", name="Expected money, move by move: ").wait_for()
    player.sees(re.compile("mistake|not judged"), "dialog h3")
    player.unfold()
    player.sees("With all cards open –", "dialog")
    assert player.barriers() == []
    player.press("Show the cards")
    player.sees("You chose", ".prompt")
    assert player.barriers() == []
    player.press("Last step")
    player.page.locator(".replay .bill").wait_for()
    assert bill_of(player) == payments_of(player, daemon)


def test_the_keyboard_alone_plays_and_the_server_explains_a_refused_card(visit):
    player = visit("Klára", viewport=DESKTOP, reduced_motion="no-preference", pauses=True)
    player.sit_with_bots("Volený Mariáš")
    player.await_turn()
    second = player.cards(".hand")[1]
    player.page.keyboard.press("ArrowRight")
    player.page.keyboard.press("Enter")
    player.sees("Pick two cards for the talon.", ".controls")
    player.page.locator(f"[data-card='{second}'].dim").focus()
    player.page.keyboard.press("Enter")
    player.sees(re.compile("talon|trump card"), ".refusal")
    assert len(player.cards(".hand")) == 12


def test_a_plugins_game_is_played_and_goes_on_after_a_restart(visit, serve, tmp_path):
    plugin = install("vyssi", tmp_path)
    daemon = serve("--web-prefix", "/cards", kind=WebDaemon, env=plugin, seed=SEED)
    player = visit("Vera", url=f"{daemon.url}cards")
    player.sit_with_bots("Vyšší bere", private="no")
    player.await_turn()
    hand = player.cards(".hand")
    daemon.kill()
    player.sees("Reconnecting…")
    # With the same seed, it would hand out Vera's token again.
    daemon.seed += " again"
    daemon.start()
    player.page.locator(".offline").wait_for(state="detached")
    player.await_turn()
    assert player.cards(".hand") == hand
    player.play_until(".last-trick")
    player.sees("trick", ".plate")
    assert player.page.locator(".last-trick .card").count() >= 2
    player.play_until()
    assert bill_of(player) == payments_of(player, daemon)


def test_the_open_score_sheet_gains_a_row_when_a_deal_ends(visit, daemon):
    table, others, _ = table_with_one_free_seat(daemon, "voleny seats=3", 0)
    with playing(others):
        player = visit(long_name(), f"{daemon.url}#join={table}")
        watcher = visit(long_name(), f"{daemon.url}#join={table}")
        watcher.press("Menu", "Score sheet")
        watcher.sees("No deal has ended yet.", "dialog")
        player.play_until()
    watcher.sees(player.name, ".scores tbody")


def test_a_change_of_language_rewords_the_table_and_a_replay(visit):
    player = visit(long_name())
    player.sit_with_bots("Volený Mariáš")
    player.sees("Pick a card. Its suit will be trumps.", ".prompt")
    player.press("Menu")
    player.page.get_by_label("Language").select_option("de")
    player.sees(translations("de").gettext("Pick a card. Its suit will be trumps."), ".prompt")
    player.page.keyboard.press("Escape")
    player.play_until()
    player.press("Abspielen")
    player.page.locator(".replay .answer").press("End")
    player.page.locator(".replay .bill").wait_for()
    player.press("Menü")
    player.page.get_by_label("Sprache").select_option("en")
    player.sees(re.compile("Each defender|Nobody pays"), ".replay .bill")
