"""Where a PostgreSQL database is, and how to log in. Nothing here ever shows the password."""

import re
from pathlib import Path

from marias.store.connection import StoreError

_SCHEME = re.compile(r"postgres(ql)?://", re.IGNORECASE)
_PORTS = re.compile(r"[0-9]{0,5}(,[0-9]{0,5})*")
_HIGHEST_PORT = 65535
MAX_PASSWORD_BYTES = 4096


class DatabaseAddress:
    """What the URL leaves out, libpq takes from PGPASSWORD, ~/.pgpass and the like."""

    def __init__(self, url: str, password: str | None = None) -> None:
        """`password` overrides the URL's own. Raises `StoreError`."""
        self.parameters = _parsed(url.strip())
        if password is not None:
            self.parameters["password"] = password

    def __str__(self) -> str:
        host, port, name = (self.parameters.get(key) for key in ("host", "port", "dbname"))
        return f"{host or 'local'}{f':{port}' if port else ''}/{name or ''}"

    def __repr__(self) -> str:
        return f"<DatabaseAddress {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DatabaseAddress) and self.parameters == other.parameters


def read_password(path: Path) -> str:
    """The file's only line. Raises `OSError` or `ValueError`."""
    with path.open("rb") as file:
        written = file.read(MAX_PASSWORD_BYTES + 1)
    if len(written) > MAX_PASSWORD_BYTES:
        raise ValueError(f"longer than {MAX_PASSWORD_BYTES} bytes")
    try:
        password = written.decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise ValueError("not UTF-8 text") from None
    if not password or re.search("[\0\r\n]", password):
        raise ValueError("the file must hold the password on one line, and nothing else")
    return password


def _parsed(url: str) -> dict[str, str]:
    """libpq's own complaints quote the URL, so none is passed on."""
    if not (scheme := _SCHEME.match(url)):
        raise StoreError("the URL must look like postgresql://USER@HOST/DATABASE")
    try:
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict
    except ImportError:
        raise StoreError("psycopg is missing: install the extra marias[postgres]") from None
    rest = url[scheme.end() :]
    # libpq would take a piece of such a password for the host or the database, which are logged.
    if rest.count("@") > 1 or "@" in rest.partition("/")[2]:
        raise StoreError("in a name or password in the URL, write @ as %40 and / as %2F")
    try:
        given = conninfo_to_dict(f"postgresql://{rest}")
    except (ProgrammingError, UnicodeError):
        raise StoreError("the URL has an unknown parameter, or a space or % to encode") from None
    parameters = {key: str(value) for key, value in given.items()}
    ports = parameters.get("port", "")
    if not _PORTS.fullmatch(ports) or any(int(p or 0) > _HIGHEST_PORT for p in ports.split(",")):
        raise StoreError(f"the URL's port must be a number up to {_HIGHEST_PORT}")
    return parameters
