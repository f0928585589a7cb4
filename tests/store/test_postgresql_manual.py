"""An operator follows docs/operators/postgresql.md from top to bottom, with its own commands."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from harness.daemon import BIN, PATIENCE, Daemon, run_marias
from harness.postgres import PASSWORD, USER, run_sql, shared_cluster

PAGE = (Path(__file__).parents[2] / "docs/operators/postgresql.md").read_text("utf-8")
OWN_PASSWORD = "ace of@acorns"
HEALTHY = "No faults. Tables in play: 1. Finished deals: 1.\n"


class Operator:
    """Works below `folder`. The page's user is `club`, since the cluster's own may do anything."""

    def __init__(self, folder):
        self.folder, self.cluster = folder, shared_cluster()
        self._places = {
            "marias@db.example.org": f"club@{self.cluster.host}:{self.cluster.port}",
            "--owner marias": "--owner club",
            "--pwprompt marias": "--pwprompt club",
            "sudo -u postgres": f"PGUSER={USER} PGPASSWORD={PASSWORD}",
            "/var/lib/marias": folder / "data",
            "/var/backups/marias": folder / "backups",
            "/etc/marias": folder,
        }
        (folder / "database-password").write_text(f"{OWN_PASSWORD}\n")

    def block(self, heading, language):
        text = re.search(rf"## {heading}\n.*?```{language}\n(.*?)```", PAGE, re.DOTALL)[1]
        # Installing and stopping the server are the test's own business.
        text = re.sub(r"(?m)^(/opt/marias/bin/pip|systemctl) .*\n", "", text)
        elsewhere = re.sub("|".join(map(re.escape, self._places)), "", text)
        assert not re.search(r"sudo|example|[ \"]/(etc|opt|var)/", elsewhere)
        for written, here in self._places.items():
            text = text.replace(written, str(here))
        return text

    def follow(self, heading, typed=""):
        env = {
            "PATH": os.pathsep.join(map(str, (BIN, self.cluster.programs, os.defpath))),
            "PGHOST": self.cluster.host,
            "PGPORT": str(self.cluster.port),
            "PGPASSWORD": OWN_PASSWORD,
        }
        done = subprocess.run(
            ["sh", "-ec", self.block(heading, "sh")],
            input=typed,
            cwd=self.folder,
            env=env,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            start_new_session=True,  # Without a terminal, a password is read from the input.
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def server(self, database):
        config = self.block("Setting up", "toml").replace('/marias"', f'/{database}"')
        (self.folder / "marias.toml").write_text(config)
        return Daemon(self.folder, "--config", self.folder / "marias.toml")


def resumed(server, token):
    player = server.connect()
    player.say("serv hello 2", f"serv resume {token}")
    return player, player.until("game options .*")


def answer(player, question):
    player.say("game " + question.removeprefix("game options ").split(" | ")[0])
    return player.until("(game options|table paid) .*")


def test_a_server_moves_over_is_backed_up_and_comes_back_from_the_dump(tmp_path):
    operator = Operator(tmp_path)
    with Daemon(tmp_path) as server:
        eva = server.player("Eva")
        eva.play_against_bots(bots=("easy", "easy"))
        asked = eva.until("game options .*")
    key = server.data / "ssh_host_ed25519_key"
    key.write_text("for players")

    operator.follow("Setting up", typed=f"{OWN_PASSWORD}\n" * 2)
    assert "read back the same" in operator.follow("Moving over from SQLite")
    with operator.server("marias") as server:
        player, question = resumed(server, eva.token)
        assert question == asked
        assert operator.follow("Exporting and checking") == HEALTHY
        assert (tmp_path / "deals.jsonl").read_text().count("\n") == 1
        assert "give --database" in run_marias("export", "--data", server.data).stderr
        operator.follow("Backing up")
        answer(player, question)
        server.stop()
    assert OWN_PASSWORD not in server.log

    run_sql(operator.cluster.url("postgres"), "DROP DATABASE marias WITH (FORCE)")
    shutil.rmtree(server.data)
    server.data.mkdir()
    assert operator.follow("Restoring") == HEALTHY
    assert key.read_text() == "for players"
    with operator.server("restored") as server:
        player, question = resumed(server, eva.token)
        assert question == asked
        while question.startswith("game options"):
            question = answer(player, question)
    assert run_sql(operator.cluster.url("restored"), "SELECT count(*) FROM deals") == [(2,)]
