"""The manhole: a Python prompt inside the running server, behind a unix socket or SSH.

On the socket, a client opens with one line of JSON. After `{"script": SOURCE}`, perhaps with
`"window": [COLUMNS, ROWS]`, it is sent lines of `{"out": TEXT}` and a last one of
`{"status": NUMBER, "error": TEXT}`. After `{}`, the connection is a terminal.
"""

from marias.text.textfile import BadLine, decoded

SOCKET_NAME = "admin.sock"
MAX_SCRIPT = 100_000
MAX_SCRIPT_BYTES = 4 * (MAX_SCRIPT + 1)


def read_script(data: bytes) -> str:
    """From an argument or a pipe, whatever the locale is. Raises `ValueError`."""
    try:
        if len(data) <= MAX_SCRIPT_BYTES and len(source := decoded(data)) <= MAX_SCRIPT:
            return source.lstrip(" \t")
    except BadLine:
        raise ValueError("the script is not UTF-8 text") from None
    raise ValueError(f"a script may have at most {MAX_SCRIPT:,} characters")
