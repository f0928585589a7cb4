"""`marias admin` in scripts, against the real daemon."""

import json
import os
import re
import signal
import stat
import subprocess
from pathlib import Path

import pytest

from harness.daemon import BIN, PATIENCE, Daemon, eventually, run_marias
from marias.cli import main
from marias.server.admin import MAX_SCRIPT, SOCKET_NAME


@pytest.fixture
def admin(daemon, capsys):
    """Runs `marias admin -c` and gives its status, output and errors."""

    def run(source):
        status = main(["admin", "--data", str(daemon.data), "-c", source])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def value_of(admin):
    return lambda source: json.loads(admin(f"import json; json.dumps({source})")[1])


def test_the_manhole_is_a_private_socket(daemon):
    assert (daemon.data / SOCKET_NAME).stat().st_mode == stat.S_IFSOCK | 0o600


def test_help_and_the_manual_list_the_same_commands(admin):
    _, listing, _ = admin("help()")
    usages = [line.split("  ")[0] for line in listing.splitlines()]
    manual = (Path(__file__).parents[3] / "docs/operators/manhole.md").read_text()
    assert usages == re.findall(r"^\| `(\w+\(.*?\))`", manual, re.MULTILINE)
    assert max(map(len, listing.splitlines())) <= 80
    assert admin("help") == (0, listing, "")
    for source in "help('kick')", "help(kick)", "kick":
        assert admin(source)[1] == "kick(name)  Disconnect and unseat a player.\n"
    assert "Return the number of items" in admin("help(len)")[1]


def test_players_tables_and_stats_are_plain_data_that_prints_as_a_table(daemon, admin, value_of):
    before = value_of("stats()")
    host, watcher, gone = map(daemon.player, ("Žofie", "Vít", "Bára"))
    host.say("lobby create voleny private=yes")
    code = host.until("lobby joined .*").split()[2]
    host.say("lobby bot")
    host.until(".* robot-.*")
    watcher.say(f"lobby watch {code}")
    watcher.until("lobby watching .*")
    gone.close()
    eventually(lambda: value_of("stats()")["away"] == before["away"] + 1)

    assert admin("[p for p in players() if p['name'] in ('Žofie', 'Vít', 'Bára')]")[1] == (
        "name   state     table     address    registered  classic\n"
        "Bára   away      -         127.0.0.1  False       False\n"
        f"Vít    watching  {code}  127.0.0.1  False       False\n"
        f"Žofie  seated    {code}  127.0.0.1  False       False\n"
    )
    assert value_of("tables()[-1]") == {
        "id": code,
        "game": "voleny",
        "state": "waiting",
        "private": True,
        "seats": 3,
        "players": ["Žofie"],
        "bots": ["robot-1"],
    }
    after = value_of("stats()")
    assert (after["connected"], after["tables"]) == (before["connected"] + 2, before["tables"] + 1)
    assert after["store"] == "ok"


def test_kick_finds_a_name_however_it_is_typed_and_hits_nobody_else(daemon, admin, value_of):
    jiri, _ = daemon.player("Jiří"), daemon.player("Ji")
    assert admin("kick(' JIR\u030cÍ ')") == (0, "", "")
    assert jiri.rest()[-1] == "serv bye kicked"
    names = [player["name"] for player in value_of("players()")]
    assert "Ji" in names
    assert "Jiří" not in names


def test_a_broadcast_reaches_players_as_one_clean_line(daemon, admin, value_of):
    reader = daemon.player("Čtenář")
    assert (
        admin(r"broadcast('Zavíráme\nserv bye\x1b')")[1] == f"{value_of('stats()')['connected']}\n"
    )
    assert reader.until("serv notice .*") == "serv notice Zavíráme serv bye"


def test_a_reset_password_is_printed_and_replaces_the_old_one_but_is_never_logged(daemon, admin):
    owner = daemon.player("Zdeněk")
    owner.say("account register forgotten")
    owner.until("account registered")
    password = admin("reset_password('zdeněk')")[1].strip()

    returning = daemon.connect()
    returning.say("serv hello 2", "serv login Zdeněk forgotten")
    returning.until("serv badCmd .*wrong name or password.*")
    returning.say(f"serv login Zdeněk {password}")
    returning.until("account registered")
    admin(f"print('{password}', '{owner.token}'); raise ValueError('{password}')")
    admin("reset_password('Zdeněk', 'four-aces')")
    for secret in password, owner.token, "four-aces", "Traceback":
        assert secret not in daemon.log
    who = f"Manhole (uid {os.geteuid()}, pid {os.getpid()})"
    assert f"{who} >>> reset_password('zdeněk')\n" in daemon.log
    assert f"{who} failed with status 1\n" in daemon.log


@pytest.mark.parametrize(
    ("source", "last_line"),
    [
        ("kick('Nikdo')", "Refused: nobody of that name is here: Nikdo"),
        ("reset_password('Nikdo')", "Refused: that name is not registered: Nikdo"),
        ("broadcast(' ')", "Refused: a notice needs some text"),
        (
            "broadcast('x' * 1025)",
            "Refused: that text is too long: 1025 characters, and 1024 are allowed",
        ),
        ("1 / 0; print('never')", "ZeroDivisionError: division by zero"),
        ("players(", "SyntaxError: '(' was never closed"),
        ("input()", "EOFError: the server cannot wait for input"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("'\udcff'", "marias: the script is not UTF-8 text"),
        pytest.param(
            "1" * (MAX_SCRIPT + 1),
            "marias: a script may have at most 100,000 characters",
            id="long",
        ),
    ],
)
def test_a_failure_goes_to_standard_error_with_status_1(admin, source, last_line):
    status, output, errors = admin(source)
    assert (status, output, errors.splitlines()[-1]) == (1, "", last_line)
    assert admin("6 * 7") == (0, "42\n", "")


def test_the_longest_script_is_accepted(admin):
    assert admin("#" + "🂡" * (MAX_SCRIPT - 1)) == (0, "", "")


def test_exit_sets_the_scripts_status_and_spares_the_server(admin):
    assert admin("exit(3)") == (3, "", "")
    assert admin("6 * 7") == (0, "42\n", "")


def test_a_script_may_come_from_a_pipe(daemon):
    script = "\ufeffdef shout(text):\r\n\r\n    return text.upper()\r\nshout('jiří')\r\n6 * 7"
    result = run_marias("admin", "--data", daemon.data, input=script)
    assert (result.returncode, result.stdout, result.stderr) == (0, "JIŘÍ\n42\n", "")


def test_a_reader_that_stops_early_causes_no_traceback(daemon):
    pipeline = '"$0" admin --data "$1" -c "[1] * 50_000" | head -1'
    result = subprocess.run(
        ["sh", "-c", pipeline, BIN / "marias", daemon.data], capture_output=True, timeout=PATIENCE
    )
    assert (result.stdout, result.stderr) == (b"[1,\n", b"")


def test_the_manhole_returns_after_a_crash_and_shutdown_stops_the_server(tmp_path, capsys):
    with Daemon(tmp_path) as daemon:
        shut_down = ["admin", "--data", str(daemon.data), "-c", "shutdown()"]
        no_server = f"marias: no server is running with the data folder {daemon.data}\n"
        daemon.kill()
        assert (main(shut_down), capsys.readouterr().err) == (1, no_server)

        player = daemon.start().player("Eva")
        assert main(shut_down) == 0
        assert player.rest()[-1] == "serv bye shutdown"
        player.close()
        assert daemon.process.wait(PATIENCE) in (0, -signal.SIGTERM)
        assert not (daemon.data / SOCKET_NAME).exists()
        assert (main(shut_down), capsys.readouterr().err) == (1, no_server)


def test_a_stranger_is_told_whose_manhole_it_is(daemon, admin):
    admin("'Everything is imported now, while it can be read.'")
    user = os.geteuid()
    (daemon.data / SOCKET_NAME).chmod(0o600 if user == 0 else 0)
    os.seteuid(user or 65534)
    try:
        status, _, errors = admin("players()")
    finally:
        os.seteuid(user)
        (daemon.data / SOCKET_NAME).chmod(0o600)
    assert (status, errors.count("\n")) == (1, 1)
    assert "no permission" in errors
