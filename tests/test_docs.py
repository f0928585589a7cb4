"""The manual and the man pages say what the code does."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from harness.needs import missing
from marias.protocol.commands import COMMANDS
from marias.protocol.daily import DAILY_COMMANDS, DAILY_REPLIES
from marias.protocol.grammar import usage
from marias.protocol.replies import REPLIES
from marias.protocol.table import TABLE_EVENTS
from marias.protocol.tournament import TOURNAMENT_COMMANDS, TOURNAMENT_REPLIES
from marias.tap import Options
from tools.man.pages import generated
from tools.man.roff import roff_of

ROOT = Path(__file__).parents[1]


def formatted(roff):
    if not shutil.which("groff"):
        missing("groff is not installed")
    command = ["groff", "-man", "-Tutf8", "-ww", "-P-cbou"]
    done = subprocess.run(command, input=roff, capture_output=True, encoding="utf-8", check=True)
    assert done.stderr == ""
    return " ".join(done.stdout.split())


def test_no_generated_page_is_stale():
    stale = [path.name for path, text in generated().items() if path.read_text("utf-8") != text]
    assert stale == [], "run `make man`"


def test_every_flag_that_the_server_takes_is_listed():
    page = (ROOT / "docs/operators/flags.md").read_text("utf-8")
    taken = {flag.rstrip("=") for flag in Options().longOpt} - {"help", "version"}
    assert set(re.findall(r"^\| `--([\w-]+)", page, re.MULTILINE)) == taken


def test_every_line_of_the_protocol_is_documented_with_its_fields():
    page = (ROOT / "docs/bot-authors/protocol.md").read_text("utf-8")
    shown = re.findall(r"`([^`\n]+)`", page)

    def is_shown(form):
        needed = " ".join(word for word in form.split() if not word.startswith("["))
        pattern = re.sub(r"<\w+>", r"\\S+", needed) + "( |$)"
        return any(re.match(pattern, line) for line in shown)

    forms = [
        usage(kind)
        for kind in (
            *COMMANDS,
            *REPLIES,
            *TABLE_EVENTS,
            *TOURNAMENT_COMMANDS,
            *TOURNAMENT_REPLIES,
            *DAILY_COMMANDS,
            *DAILY_REPLIES,
        )
    ]
    assert [form for form in forms if not is_shown(form)] == []


@pytest.mark.parametrize("page", sorted((ROOT / "man").iterdir()), ids=lambda page: page.name)
def test_a_man_page_is_formatted_without_a_warning(page):
    assert f"NAME {page.stem} - " in formatted(page.read_text("utf-8"))


def test_text_that_looks_like_roff_is_shown_as_it_is():
    markdown = "# T\n\n.SH ž\n\n```\n'a \\fB --b\n```\n\n| Ask | Reply |\n|-|-|\n| `x\\|y` | z |\n"
    assert ".SH ž 'a \\fB --b x|y Reply: z" in formatted(roff_of(markdown, "t", 1, "s"))


def test_the_code_map_names_only_paths_that_exist():
    paths, folder = [], ""
    for line in (ROOT / "docs/developers/code-map.md").read_text("utf-8").splitlines():
        if line.startswith("## "):
            folder = "".join(re.findall(r"`(.+)`", line))
        elif line.startswith("| `"):
            paths += [folder + path for path in re.findall(r"`(.+?)`", line.split("|")[1])]
    assert "marias/hall/table/" in paths
    assert [path for path in paths if not (ROOT / path).exists()] == []
