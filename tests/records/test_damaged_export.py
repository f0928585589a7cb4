import subprocess
import sys

import pytest

from marias.cli import main
from tests.bots.coached import coached, recorded


@pytest.mark.parametrize(
    ("command", "shown"),
    [(["verify"], "2 fair"), (["replay", "--plain"], "2. ")],
)
def test_a_damaged_line_is_named_and_the_rest_is_read(tmp_path, command, shown):
    path = tmp_path / "deals.jsonl"
    path.write_text(f"{recorded().to_json()}\n{{cut\n{recorded(secret='2').to_json()}\n", "utf-8")
    arguments = [sys.executable, "-m", "marias", *command, path]
    ran = subprocess.run(arguments, input="", capture_output=True, text=True, check=False)
    assert ran.returncode == 1
    assert "line 2: not JSON" in ran.stderr
    assert shown in ran.stdout


def test_analyse_reviews_the_deals_after_a_damaged_line(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("marias.plugin.find_games", lambda: {"voleny": coached()})
    path = tmp_path / "deals.jsonl"
    path.write_text(f"{{cut\n{recorded().to_json()}\n", "utf-8")
    assert main(["analyse", str(path), "--json"]) == 1
    out, err = capsys.readouterr()
    assert recorded().id in out
    assert "line 1: not JSON" in err
