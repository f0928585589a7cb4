"""What keeps the code easy to find one's way in: no circles, and one meaning for each name."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import marias

PACKAGE = Path(marias.__file__).parent

MESSAGES = (
    "games/*/messages.py",
    "games/*/answers.py",
    "games/*/events.py",
    "protocol/commands.py",
    "protocol/replies.py",
    "protocol/table.py",
)
"""A message is named after its line, and several games have a `pass`."""
PUBLIC_NAMESAKES = {"Flag", "Options"}
"""Plugins and twistd know both classes of each of these names."""


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph("marias", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # grimp sees no compiled module, and takes the import of `_native` for one of its package.
    imports["marias.bots.solver.compiled"].discard("marias.bots.solver")
    TopologicalSorter(imports).prepare()


def test_no_class_name_has_two_meanings():
    homes = defaultdict(list)
    for path in PACKAGE.rglob("*.py"):
        if not any(map(path.match, MESSAGES)):
            for node in ast.parse(path.read_bytes()).body:
                if isinstance(node, ast.ClassDef):
                    homes[node.name].append(str(path.relative_to(PACKAGE)))
    twice = {name: paths for name, paths in homes.items() if len(paths) > 1}
    assert {name: twice[name] for name in twice.keys() - PUBLIC_NAMESAKES} == {}
