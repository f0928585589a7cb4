"""A script, as it arrives in an argument or through a pipe."""

from marias.server.admin import MAX_SCRIPT
from marias.text.textfile import BadLine, decoded

MAX_SCRIPT_BYTES = 4 * (MAX_SCRIPT + 1)


def read_script(data: bytes) -> str:
    """Whatever the locale is. Raises `ValueError`."""
    try:
        if len(data) <= MAX_SCRIPT_BYTES and len(source := decoded(data)) <= MAX_SCRIPT:
            return source.lstrip(" \t")
    except BadLine:
        raise ValueError("the script is not UTF-8 text") from None
    raise ValueError(f"a script may have at most {MAX_SCRIPT:,} characters")
