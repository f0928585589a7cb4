"""Installs a package of examples/, and compares it with its guide."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"


def run_module(*arguments, **options):
    done = subprocess.run([sys.executable, "-m", *arguments], capture_output=True, **options)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()


def can_build_offline():
    """Whether setuptools is here, and new enough to build a wheel by itself."""
    return any(int(found.version.split(".")[0]) > 70 for found in distributions(name="setuptools"))


def install(example, folder):
    """Returns the environment in which the example is installed."""
    # A build leaves files in the source folder.
    source = shutil.copytree(EXAMPLES / example, folder / "source")
    offline = ("--no-index", "--no-build-isolation") if can_build_offline() else ()
    run_module("pip", "install", "--no-deps", *offline, "--target", folder / "site", source)
    return {"PYTHONPATH": str(folder / "site")}


def unmatched_quotes(guide, example):
    files = [*(EXAMPLES / example).rglob("*.py"), EXAMPLES / example / "pyproject.toml"]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    text = (ROOT / "docs/developers" / guide).read_text(encoding="utf-8")
    quotes = re.findall(r"```(?:python|toml)\n(.*?)```", text, re.DOTALL)
    assert quotes
    return [quote for quote in quotes if quote not in source]
