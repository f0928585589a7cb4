"""Tests skip what this machine lacks. With MARIAS_SKIP_NOTHING set, as in CI, they fail instead."""

import os
import shutil

import pytest

from marias.bots.solver import IMPLEMENTATION


def missing(what):
    if os.environ.get("MARIAS_SKIP_NOTHING"):
        pytest.fail(what)
    pytest.skip(what, allow_module_level=True)


def find_chromium():
    names = (os.environ.get("MARIAS_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def need_compiled_solver():
    if IMPLEMENTATION != "C":
        missing("the solver was not compiled; reinstall with a C compiler and Python's headers")
