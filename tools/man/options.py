"""The commands of `marias` and the flags of `twistd marias`, as Markdown."""

import argparse
import re
from collections.abc import Iterable

from marias.cli import make_parser
from marias.frontends import Flag
from marias.frontends.flags import installed_front_ends
from marias.server.flags import FLAGS, RELOADED
from marias.server.settings import Switch
from marias.tap import Options

_Row = tuple[str, str]


def command_list() -> str:
    # argparse has no public way to list a parser's arguments.
    parser = make_parser()
    (commands,) = (each for each in parser._actions if isinstance(each, argparse._SubParsersAction))
    sections = [_command(each) for each in (parser, *commands.choices.values())]
    return "\n\n".join(sections)


def flag_list() -> str:
    own: list[_Row] = [(f"--{name}", str(meaning)) for name, _, meaning in Options.optFlags]
    own += [(f"--{name} FILE", str(meaning)) for name, _, _, meaning in Options.optParameters]
    front_ends: list[_Row] = []
    for front_end in installed_front_ends():
        if front_end.build.startswith("marias."):
            front_ends.append((f"--{front_end.name} ENDPOINT", front_end.help))
            front_ends += map(_flag, front_end.flags)
    groups: dict[str, list[_Row]] = {
        "Read at the start": [*own, *(_flag(flag) for flag in FLAGS if flag not in RELOADED)],
        "Read again on SIGHUP": [_flag(flag) for flag in RELOADED],
        "Front ends": front_ends,
    }
    return "\n\n".join(f"### {title}\n\n{_table('Flag', rows)}" for title, rows in groups.items())


def _command(parser: argparse.ArgumentParser) -> str:
    arguments = [
        action
        for action in parser._actions
        if action.dest != "help" and action.nargs != argparse.PARSER
    ]
    needed = [_synopsis(each) for each in arguments if each.required or not each.option_strings]
    heading = " ".join([parser.prog, *needed])
    rows = [(_spelling(each), (each.help or "") % vars(each)) for each in arguments]
    return f"### `{heading}`\n\n{_sentence(parser.description or '')}\n\n{_table('Argument', rows)}"


def _synopsis(action: argparse.Action) -> str:
    return f"[{_spelling(action)}]" if action.nargs == argparse.OPTIONAL else _spelling(action)


def _spelling(action: argparse.Action) -> str:
    flags = ", ".join(action.option_strings)
    if action.nargs == 0:
        return flags
    value = action.metavar or "|".join(map(str, action.choices or [action.dest.upper()]))
    return f"{flags} {value}".strip()


def _flag(flag: Flag) -> _Row:
    if isinstance(flag, Switch):
        return f"--{flag.name}", flag.help
    has_default = flag.default and "[default:" not in flag.help
    return f"--{flag.name} VALUE", flag.help + (
        f" [default: {flag.default}]" if has_default else ""
    )


def _table(heading: str, rows: Iterable[_Row]) -> str:
    cells = [(heading, "Meaning"), *((f"`{name}`", _sentence(meaning)) for name, meaning in rows)]
    first, *rest = (
        "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in cells
    )
    return "\n".join([first, "|---|---|", *rest])


def _sentence(text: str) -> str:
    """A help text as a sentence. One that begins with a value, as in `text, or json`, keeps it."""
    text = re.sub(r"\.? \[(default: .*)\]", r" (\1)", text)
    if not re.match(r"\w+,", text):
        text = text[:1].upper() + text[1:]
    return text.removesuffix(".") + "."
