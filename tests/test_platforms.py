"""What the package declares and deploys, held against what other systems document."""

import ast
import configparser
import os
import runpy
import subprocess
import sys
import sysconfig
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import setuptools
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
SETUP = configparser.ConfigParser()
SETUP.read(ROOT / "setup.cfg", encoding="utf-8")


def requirements(*lists):
    return [Requirement(line) for lines in lists for line in lines.splitlines() if line]


RUNTIME = requirements(SETUP["options"]["install_requires"])
EXTRAS = requirements(*SETUP["options.extras_require"].values())


def sources(*folders):
    return {path for folder in folders for path in (ROOT / folder).rglob("*.py")}


BEHIND_AN_EXTRA = sources("marias/store/postgres") | {
    ROOT / "marias" / path
    for path in ("kit/pettingzoo.py", "server/workers/client.py", "store/copy.py")
}


def imported_in(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


@pytest.mark.parametrize(
    ("paths", "allowed"),
    [
        (sources("marias", "twisted") - BEHIND_AN_EXTRA, RUNTIME),
        (sources("marias", "tests", "tools", "bench", "fuzz"), RUNTIME + EXTRAS),
    ],
    ids=["the package", "the rest"],
)
def test_every_imported_distribution_is_declared(paths, allowed):
    modules = {name.partition(".")[0] for path in paths for name in imported_in(path)}
    ours = {path.parent.name for path in ROOT.glob("*/*.py")} - {"twisted"}
    declared = {canonicalize_name(requirement.name) for requirement in allowed}
    providers = packages_distributions()
    undeclared = [
        module
        for module in modules - ours - sys.stdlib_module_names
        if declared.isdisjoint(map(canonicalize_name, providers.get(module, [module])))
    ]
    assert undeclared == []


@pytest.mark.parametrize(("machine", "takes_49"), [("x86_64", False), ("arm64", True)])
def test_a_mac_gets_a_cryptography_that_has_wheels_for_it(machine, takes_49):
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    applying = [each for each in RUNTIME if not each.marker or each.marker.evaluate(mac)]
    bounds = [each.specifier for each in applying if each.name == "cryptography"]
    assert all("48.0.1" in bound for bound in bounds)
    assert all("49.0.0" in bound for bound in bounds) == takes_49


@pytest.mark.parametrize("is_free_threaded", [False, True])
def test_the_limited_api_is_asked_for_only_where_it_exists(monkeypatch, is_free_threaded):
    given = {}
    monkeypatch.setattr(setuptools, "setup", given.update)
    monkeypatch.setitem(sysconfig.get_config_vars(), "Py_GIL_DISABLED", int(is_free_threaded))
    runpy.run_path(str(ROOT / "setup.py"))
    (solver,) = given["ext_modules"]
    uses = solver.py_limited_api, "Py_LIMITED_API" in dict(solver.define_macros), given["options"]
    assert set(map(bool, uses)) == {not is_free_threaded}


@pytest.mark.parametrize(
    ("name", "commands"),
    [("example.org", ["install", "systemctl"]), ("mail.example.org", [])],
)
def test_the_certbot_hook_takes_only_the_servers_certificate(tmp_path, name, commands):
    for command in ("install", "systemctl"):
        (tmp_path / command).write_text(f"#!/bin/sh\necho {command}\n")
        (tmp_path / command).chmod(0o755)
    environment = {"PATH": os.fspath(tmp_path), "RENEWED_LINEAGE": f"{tmp_path}/live/{name}"}
    output = subprocess.check_output(ROOT / "deploy/certbot-hook", env=environment, text=True)
    assert output.split() == commands
