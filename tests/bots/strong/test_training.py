import lzma
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from marias.bots.strong.knowledge import NETS

CHECKOUT = Path(__file__).parents[3]


@pytest.mark.skipif(shutil.which("cc") is None, reason="training needs a C compiler")
def test_training_goes_on_after_a_stop_and_gives_nets_of_the_shipped_shape(tmp_path, monkeypatch):
    monkeypatch.setenv("CFLAGS", "-O0")

    def train(rounds):
        into = tmp_path / "nets.xz"
        options = [
            "--folder",
            tmp_path,
            "--into",
            into,
            "--scale",
            "0.005",
            "--rounds",
            str(rounds),
        ]
        command = [sys.executable, "-m", "bench.train_strong", *options]
        output = subprocess.check_output(command, cwd=CHECKOUT, text=True)
        return output, lzma.decompress(into.read_bytes())

    _, first = train(1)
    output, second = train(2)
    assert [line.split(":")[0] for line in output.splitlines()] == ["round 2 of 2"]
    assert len(first) == len(second) == len(NETS)
    assert any(first)
    assert first != second
