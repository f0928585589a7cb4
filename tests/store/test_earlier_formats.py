"""Every version opens the stores that earlier ones wrote. Never regenerate a fixture: add one.

Each has a table of every game in mid-deal, a finished deal at each, and some accounts. The JSON
file beside it holds what each player had heard. A `.tar.gz` is as `marias backup` wrote it, and a
`.folder.tar.xz` is a data folder as a crash left it. `make_fixture.py` writes a new set.
Some are also opened in PostgreSQL, after `marias copy`.
"""

import gzip
import json
import tarfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from twisted.internet.defer import Deferred

from harness.daemon import run_marias
from harness.postgres import new_database
from harness.tournaments import play_out, standings
from harness.world import World, play_deal
from marias.cli import main
from marias.hall.players.player_ids import id_from_name
from marias.store import reads
from marias.store.seals import DEAL_IS_SEALED
from marias.store.sqlite.database import DATABASE_NAME, MIGRATIONS, open_for_writing
from tests.store.make_fixture import DEVICE, GUEST_KEY, PASSWORD

FOLDER = Path(__file__).parent / "fixtures"


def each(pattern, copied=None):
    """The fixtures with such a name, and the data folder of the format `copied` in PostgreSQL."""
    cases = [pytest.param(path, False, id=path.name) for path in sorted(FOLDER.glob(pattern))]
    if copied:
        folder = FOLDER / f"format-{copied}-players.folder.tar.xz"
        cases.append(pytest.param(folder, True, id=f"{folder.name} in PostgreSQL"))
    return pytest.mark.parametrize(("fixture", "copied"), cases)


def unpack(fixture, folder):
    if fixture.name.endswith(".tar.gz"):
        assert run_marias("restore", "--data", folder, fixture).returncode == 0
    elif fixture.name.endswith(".folder.tar.xz"):
        with tarfile.open(fixture) as archive:
            for name in archive.getnames():
                (folder / name).write_bytes(archive.extractfile(name).read())
    else:
        (folder / DATABASE_NAME).write_bytes(gzip.decompress(fixture.read_bytes()))


def opened(fixture, folder, copied=False):
    unpack(fixture, folder)
    if url := copied and new_database():
        assert main(["copy", "--data", str(folder), "--database", url]) == 0
    # With the fixtures' own seed, a newcomer would be given one of their tokens.
    return World(folder, seed=1, postgres=url)


def tables_in(fixture):
    heard = FOLDER / f"{fixture.name.partition('.')[0]}.json"
    return json.loads(heard.read_text(encoding="utf-8"), object_hook=lambda d: SimpleNamespace(**d))


def deals(reader, name=""):
    listed = reader.say(f"history deals {name}")
    return [line.split()[2] for line in listed if line.startswith("history deal ")]


def is_among(earlier, lines):
    """Later versions may tell more, but all that was told, in order."""
    remaining = iter(lines)
    return all(line in remaining for line in earlier)


@each("*.?z", copied=5)
def test_an_earlier_store_opens_whole_and_its_deals_finish(tmp_path, fixture, copied):
    world = opened(fixture, tmp_path, copied)
    tables = tables_in(fixture)
    unsealed = f"SELECT count(*) FROM deals WHERE NOT {DEAL_IS_SEALED}"
    (finished,) = world.database.execute(unsealed).fetchone()
    for table in tables:
        players = [world.resume(before) for before in table]
        for player, before in zip(players, table, strict=True):
            assert is_among(before.heard, player.deal_lines)
            assert player.options == before.options
            player.say("info skore")
            assert player.scores == vars(before.scores)
        play_deal(players)
        assert all(len(deals(player)) == 2 for player in players)

    anna = world.connect()
    assert "account registered" in anna.say("serv hello 2", "serv login Anna long-enough")
    assert len(anna.say("history deals")) == 3
    assert [line.split()[5] for line in anna.say("history top voleny")[:-1]] == ["2"] * 3
    world.store.close()
    source = ("--database", world.postgres) if copied else ("--data", tmp_path)
    (tmp_path / "export").write_text(run_marias("export", *source).stdout, encoding="utf-8")
    verdict = run_marias("verify", tmp_path / "export").stdout
    assert verdict == f"{finished + len(tables)} fair, 0 failed\n"


def test_keys_bans_mutes_and_the_message_of_the_day_are_kept(tmp_path):
    world = opened(FOLDER / "format-5.tar.gz", tmp_path)
    anna, karel = world.connect(), world.connect()
    assert "serv notice Vítejte" in anna.say("serv hello 2", "serv login Anna long-enough")
    assert anna.say("account keys") == [f"account keys SHA256:{'A' * 43}"]
    karel.say("serv hello 2", "serv login Karel long-enough")
    assert karel.refusal("chat lobby hello") == "silenced"
    assert world.player("Troll").heard[-1] == "serv bye banned spam"
    assert world.player("Eva", "203.0.113.7").heard[-1] == "serv bye banned"
    world.store.close()


@each("*-players.folder.tar.xz", copied=5)
def test_private_deals_stay_with_their_players_and_go_to_no_newcomer(tmp_path, fixture, copied):
    world = opened(fixture, tmp_path, copied)
    member, guest, _ = map(world.resume, tables_in(fixture)[1])
    (shared,) = deals(member)
    assert deals(guest) == deals(guest, member.name) == [shared]
    assert guest.say(f"history show {shared}")[-1] == "history end show"
    guest.say("serv quit")
    (orphaned,) = world.database.execute("SELECT id FROM deals ORDER BY serial").fetchone()
    for name, deal in [(guest.name, shared), ("Gone", orphaned)]:
        newcomer = world.player(name)
        assert deals(newcomer) == deals(newcomer, member.name) == []
        assert newcomer.say("history stats") == ["history end stats"]
        assert newcomer.refusal(f"history show {deal}") == "notYours"
        newcomer.say("serv quit")

    coming = Deferred.fromCoroutine(world.hall.login.token_for_key("L2", GUEST_KEY, ""))
    coming.addCallback(lambda token: setattr(guest, "token", token))
    world.wait(0)
    assert shared in deals(world.resume(guest))
    world.store.close()


def test_a_guest_of_format_6_is_known_by_the_device(tmp_path):
    world = opened(FOLDER / "format-6-players.folder.tar.xz", tmp_path)
    guest = world.connect()
    heard = guest.say("serv hello 2", f"serv device {DEVICE}", "serv newClient Regular")
    assert "chat muted Troll" in heard
    assert len(deals(guest)) == 1
    world.store.close()


def test_no_table_number_of_format_5_is_given_out_again(tmp_path):
    world = opened(FOLDER / "format-5-players.folder.tar.xz", tmp_path)
    assert world.table(names=["Eva"])[0].table == "1001"
    world.store.close()


def test_the_migration_keeps_apart_a_name_and_the_id_that_is_spelt_like_it(tmp_path):
    names = ["a", id_from_name("a"), "Žofie"]
    with closing(open_for_writing(tmp_path, MIGRATIONS[:5])) as database:
        rows = [(name.lower(), name) for name in names]
        database.executemany("INSERT INTO accounts VALUES (?, ?, 'hash', NULL)", rows)
    with closing(open_for_writing(tmp_path)) as database:
        assert reads.load(database).registered_names == {id_from_name(n): n for n in names}


def logged_in(world, state):
    players = [world.connect() for _ in range(3)]
    for number, player in enumerate(players, 1):
        player.name = f"{state}{number}"
        player.say("serv hello 2", f"serv login {player.name} {PASSWORD}")
    return players


@each("format-6*.?z")
def test_finished_adjourned_and_running_matches_of_format_6_are_whole(tmp_path, fixture, copied):
    world = opened(fixture, tmp_path, copied)
    finished, *_ = logged_in(world, "finished")
    finished.say("history matches")
    match = finished.last(r"history match (\w+) \d+ voleny \w+ 1 0.20Kč .*")
    kinds = [line.split()[1] for line in finished.say(f"history sheet {match}")]
    assert kinds == ["match", "row", "pays", "pays", "result", "end"]

    adjourned = logged_in(world, "adjourned")
    for player in adjourned:
        player.say("lobby adjourned")
        table = player.last(r"lobby adjourned (\S+) voleny 1 .*")
        player.say(f"lobby join {table}")
    play_deal(adjourned)
    adjourned[0].say("history matches")
    assert adjourned[0].last(r"history match \w+ \d+ voleny \w+ (\d+ \S+) .*") == "2 1.00€"

    running = logged_in(world, "running")
    assert 25 * 60 <= int(running[0].last(r"table match playing 1 0 (\d+)")) < 30 * 60
    play_deal(running)
    assert running[0].last(r"table row (\d+) .*") == "2"
    world.store.close()


@each("format-6*.?z", copied=6)
def test_tournaments_and_daily_deals_of_format_6_are_whole(tmp_path, fixture, copied):
    world = opened(fixture, tmp_path, copied)
    over, *_ = logged_in(world, "over")
    over.say("tournament history")
    id_ = over.last(r"tournament is (\S+) voleny over .*")
    assert len(standings(over, id_)) == 3
    assert over.say(f"tournament compare {id_}")[0].split()[6] == deals(over)[0]

    playing = logged_in(world, "playing")
    assert deals(playing[0]) == []
    play_out(world, playing, playing[0])
    assert len(deals(playing[0])) == 2

    daily = world.connect()
    daily.say("serv hello 2", f"serv login Daily {PASSWORD}", "daily show voleny 1970-01-01")
    deal = daily.last(r"daily deal 1 (\S+) -?\d+ -?\d+")
    assert deals(daily) == [deal]
    assert deals(over, "Daily") == []
    world.store.close()
