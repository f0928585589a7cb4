"""Every version opens the stores that earlier ones wrote. Never regenerate a fixture: add one.

Each has a table of every game in mid-deal, a finished deal at each, and three accounts. The JSON
file beside it holds what each player had heard. A `.tar.gz` is as `marias backup` wrote it.
"""

import gzip
import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from marias.store.database import DATABASE_NAME
from tests.daemon import run_marias
from tests.hall.world import World, play_deal

FIXTURES = sorted((Path(__file__).parent / "fixtures").glob("*.json"))


def opened(fixture, folder):
    if (backup := fixture.with_suffix(".tar.gz")).exists():
        assert run_marias("restore", "--data", folder, backup).returncode == 0
    else:
        packed = fixture.with_suffix(".sqlite3.gz").read_bytes()
        (folder / DATABASE_NAME).write_bytes(gzip.decompress(packed))
    return World(folder)


def is_among(earlier, lines):
    """Later versions may tell more, but all that was told, in order."""
    remaining = iter(lines)
    return all(line in remaining for line in earlier)


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_an_earlier_store_opens_whole_and_its_deals_finish(tmp_path, fixture):
    world = opened(fixture, tmp_path)
    tables = json.loads(
        fixture.read_text(encoding="utf-8"), object_hook=lambda d: SimpleNamespace(**d)
    )
    for table in tables:
        players = [world.resume(before) for before in table]
        for player, before in zip(players, table, strict=True):
            assert is_among(before.heard, player.deal_lines)
            assert player.options == before.options
            player.say("info skore")
            assert player.scores == vars(before.scores)
        play_deal(players)

    anna = world.connect()
    assert "account registered" in anna.say("serv hello 2", "serv login Anna long-enough")
    assert len(anna.say("history deals")) == 3
    assert len(anna.say("history top voleny")) == 4
    world.store.close()
    (tmp_path / "export").write_text(
        run_marias("export", "--data", tmp_path).stdout, encoding="utf-8"
    )
    assert run_marias("verify", tmp_path / "export").stdout == f"{2 * len(tables)} fair, 0 failed\n"


def test_keys_bans_mutes_and_the_message_of_the_day_are_kept(tmp_path):
    world = opened(FIXTURES[0].with_stem("format-5"), tmp_path)
    anna, karel = world.connect(), world.connect()
    assert "serv notice Vítejte" in anna.say("serv hello 2", "serv login Anna long-enough")
    assert anna.say("account keys") == [f"account keys SHA256:{'A' * 43}"]
    karel.say("serv hello 2", "serv login Karel long-enough")
    assert karel.refusal("chat lobby hello") == "silenced"
    assert world.player("Troll").heard[-1] == "serv bye banned spam"
    assert world.player("Eva", "203.0.113.7").heard[-1] == "serv bye banned"
    world.store.close()
