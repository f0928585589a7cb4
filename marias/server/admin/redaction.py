"""Hiding the tokens and passwords in what an administrator types, as far as they can be told."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence

HIDDEN = "***"

_WORD = r"(?:pass(?:wor[dt]|wd|phrase)|hesl[oa]|token|secret|\bpwd?\b)"
_TELLING_NAME = re.compile(rf"{_WORD}|\b(?:hashed|hasher|matches|authenticate|login)\b", re.I)
_PROTOCOL_LINE = r"serv\s+(?:login\s+\S+|resume)|account\s+(?:register|password|delete|tie)"
_ANNOUNCEMENT = rf"{_PROTOCOL_LINE}|{_WORD}(?:\s*[:=]|.{{0,40}}?(?::| (?:is|ist|je|to)\b))"
_TOLD_IN_TEXT = re.compile(rf"({_ANNOUNCEMENT}).+", re.I | re.DOTALL)
_TOLD_IN_COMMENT = re.compile(rf"(#[^#\n]*?(?:{_PROTOCOL_LINE}|{_WORD})).+", re.I)
_TOLD_ANYHOW = re.compile(rf"({_PROTOCOL_LINE}|{_TELLING_NAME.pattern}).+", re.I | re.DOTALL)
# The server's own tokens, their hashes and the passwords that it makes.
_GENERATED = re.compile(r"[0-9a-f]{16,}", re.I)
# A careless password may hold any character, so this goes on to the last `@` of the word.
_IN_URL = re.compile(r"(://[^\s:/@]*:)\S+(?=@)")


def without_secrets(source: str) -> str:
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    try:
        with warnings.catch_warnings(action="ignore"):
            source = _without_literals(source, ast.parse(source))
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        # Nothing says where a secret would end. Such source does not run, either.
        source = _TOLD_ANYHOW.sub(rf"\1 {HIDDEN}", source)
    source = _IN_URL.sub(rf"\1{HIDDEN}", source)
    return _GENERATED.sub(HIDDEN, _TOLD_IN_COMMENT.sub(rf"\1 {HIDDEN}", source))


def _without_literals(source: str, tree: ast.AST) -> str:
    # The tree counts bytes.
    data = source.encode()
    starts = [0, *(line_break.end() for line_break in re.finditer(b"\n", data))]
    pieces, position = [], 0
    found = sorted(_secrets_in(tree), key=lambda each: (each[0].lineno, each[0].col_offset))
    for literal, stand_in in found:
        assert literal.end_lineno is not None
        assert literal.end_col_offset is not None
        pieces += [data[position : starts[literal.lineno - 1] + literal.col_offset].decode()]
        pieces += [stand_in]
        position = starts[literal.end_lineno - 1] + literal.end_col_offset
    return "".join(pieces) + data[position:].decode()


def _secrets_in(node: ast.AST, is_secret: bool = False) -> Iterator[tuple[ast.expr, str]]:
    """Each literal that gives something away, and what may stand in its place."""
    if isinstance(node, ast.Constant | ast.JoinedStr):
        text = ast.unparse(node)
        if is_secret or (isinstance(node, ast.JoinedStr) and _TELLING_NAME.search(text)):
            yield node, HIDDEN
        elif told := _TOLD_IN_TEXT.search(text):
            yield node, f"{text[: told.end(1)]} {HIDDEN}{text[-1]}"
        return
    secret_parts = set(_secret_parts(node))
    for child in ast.iter_child_nodes(node):
        if not _names_the_account(node, child):
            yield from _secrets_in(child, is_secret or child in secret_parts)


def _secret_parts(node: ast.AST) -> Sequence[ast.AST]:
    """The children that a name beside them marks as secret."""
    match node:
        case ast.Call(func=function) if _tells(function):
            return [*node.args, *node.keywords]
        case ast.keyword(arg=str(name)) if _TELLING_NAME.search(name):
            return [node.value]
        case ast.Assign(targets=targets) if any(map(_tells, targets)):
            return [node.value]
        case ast.AnnAssign() | ast.AugAssign() | ast.NamedExpr() if _tells(node.target):
            return [node.value] if node.value else []
        case ast.Compare() if _tells(node):
            return [node.left, *node.comparators]
        case ast.Dict(keys=keys, values=values):
            return [value for key, value in zip(keys, values, strict=True) if key and _tells(key)]
    return []


def _tells(node: ast.AST) -> bool:
    return bool(_TELLING_NAME.search(ast.unparse(node)))


def _names_the_account(parent: ast.AST, child: ast.AST) -> bool:
    """Whose password was reset is just what the log is for."""
    match parent:
        case ast.Call(func=ast.Name("reset_password") | ast.Attribute(attr="reset_password")):
            named = [keyword for keyword in parent.keywords if keyword.arg == "name"]
            return child in (*parent.args[:1], *named)
    return False
