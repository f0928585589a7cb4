"""The game of docs/developers/adding-a-game.md, installed as the separate package that it is."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from harness.daemon import Daemon
from tests.blind import BlindTable
from tests.examples import EXAMPLES, install, run_module, unmatched_quotes

SHOWS_A_DEAL = """
import os
from marias.client.connection.offers import OfferedGame
from marias.games.options import Options
from marias.text.i18n import current_locale
from tests.client.table.croupier import Croupier

current_locale().language = os.environ["LANGUAGE"]
table = Croupier("vyssi", "tricks=1").begin()
table.size = (120, 30)
table.play_out(lambda: table.press("enter"))
print(table.text)
print(*OfferedGame.of(table.game, Options(), table.model.bots).worded("preset", "plain"), sep=": ")
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return install("vyssi", tmp_path_factory.mktemp("example"))


@pytest.fixture(scope="module")
def daemon(installed, tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("daemon"), env=installed) as running:
        yield running


def test_the_lobby_offers_the_game_with_its_options(daemon):
    player = daemon.player("Anna")
    player.say("lobby games")
    player.until("lobby end games")
    assert "lobby game vyssi Vyšší bere" in player.heard
    assert "lobby option vyssi tricks 3 1..8 Cards dealt to each player" in player.heard


def test_its_bot_plays_a_deal_against_a_person(daemon):
    player = daemon.player("Ben")
    player.say("lobby create vyssi tricks=1", "lobby bot")
    player.until("game start")
    player.say("game start")
    player.say(player.until("game options put .*").replace(" options", ""))
    assert re.search(r"Ben:-?1\b", player.until("info skore .*"))


def test_a_deal_survives_a_crash_and_is_kept_with_the_proof_of_its_shuffle(daemon):
    table = BlindTable(daemon, "vyssi", "seats=3 tricks=4", 3)
    table.begin_deal()
    table.move()
    daemon.kill()
    daemon.start()
    table.resume()
    deal = table.finish_deal().split()[2]
    heard = table.spectator.heard
    assert sum(line.endswith(" takes") for line in heard) == 4
    assert any(line.startswith(f"fair reveal {deal} ") for line in heard)
    table.spectator.say(f"history show {deal}")
    assert '"vyssi"' in table.spectator.until("history record .*")


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", ("start from: plain", "has the highest card.", "1 trick won")),
        ("cs", ("pravidla: základní", "má nejvyšší kartu.", "1 štych")),
        ("sk", ("pravidlá: základné", "má najvyššiu kartu.", "1 štich")),
        ("de", ("Grundregeln: einfach", "hat die höchste Karte.", "1 Stich")),
    ],
)
def test_the_terminal_speaks_of_it_in_its_own_words(installed, language, texts):
    done = subprocess.run(
        [sys.executable, "-c", SHOWS_A_DEAL],
        cwd=EXAMPLES.parent,
        env=os.environ | installed | {"LANGUAGE": language},
        capture_output=True,
        encoding="utf-8",
    )
    assert [text for text in texts if text not in done.stdout] == [], done.stderr


def test_its_own_test_passes_against_the_installed_package(installed, tmp_path):
    shutil.copy(EXAMPLES / "vyssi" / "test_vyssi.py", tmp_path)
    run_module("pytest", cwd=tmp_path, env=os.environ | installed)


def test_the_guide_quotes_the_example_word_for_word():
    assert unmatched_quotes("adding-a-game.md", "vyssi") == []
