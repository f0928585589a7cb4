"""Paths as people type them."""

from pathlib import Path


def expanded(typed: Path | str) -> Path:
    """With `~` expanded. An unknown user's `~name` stays as it is, as in a shell."""
    try:
        return Path(typed).expanduser()
    except RuntimeError:
        return Path(typed)
