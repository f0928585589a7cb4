"""Fuzz one parser: `python -m fuzz TARGET`."""

import argparse
from pathlib import Path

import atheris

from fuzz import targets
from fuzz.campaign import Campaign


def main() -> None:
    parser = argparse.ArgumentParser("python -m fuzz", description="Fuzz one parser with atheris.")
    parser.add_argument("target", choices=targets.NAMES)
    parser.add_argument("inputs", nargs="*", type=Path, metavar="FILE", help="only check these")
    parser.add_argument("--minutes", type=float, default=10, help="of CPU time (default: 10)")
    parser.add_argument(
        "--folder",
        type=Path,
        default=Path.home() / ".cache" / "marias-fuzz",
        help="keeps the corpus and the finds (default: ~/.cache/marias-fuzz)",
    )
    options = parser.parse_args()
    if options.inputs:
        for path in options.inputs:
            accepted = targets.load(options.target).check(path.read_bytes())
            print(f"{path}: {'accepted' if accepted else 'refused'}")
        return
    # Without a view into the TOML parser, few inputs would get past it.
    with atheris.instrument_imports(include=["marias", "tomllib"]):
        target = targets.load(options.target)
        Campaign(target, options.folder / options.target, 60 * options.minutes).run()


if __name__ == "__main__":
    main()
