import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def declared():
    """Read from the source, so that a rule counts even if no module keeps it in a name."""
    for path in (ROOT / "marias").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Rule":
                code, text = map(ast.literal_eval, node.args[:2])
                yield code, text, any(word.arg == "about_card" for word in node.keywords)


def test_the_manual_lists_exactly_the_refusals_that_exist():
    page = (ROOT / "docs/bot-authors/refusals.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)`( \(card\))? \| (.*?) \|", page, re.MULTILINE)
    listed = {(code, text.replace("\\<", "<"), bool(card)) for code, card, text in rows}
    assert listed == set(declared())
