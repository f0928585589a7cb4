"""The page's files, held in memory. A request can name nothing else."""

import gzip
import hashlib
import json
import re
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath
from typing import NamedTuple

from marias.learning.course import LESSONS
from marias.learning.glossary import TERMS
from marias.learning.practice.schedule import COACHED_GAMES
from marias.presenters.signs import THINGS
from marias.text.i18n import LANGUAGES, catalogue

_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


class File(NamedTuple):
    content_type: str
    plain: bytes
    gzipped: bytes
    etag: str


def page_files() -> dict[str, File]:
    """By their paths below the prefix."""
    contents = dict(_walk(files(__package__) / "page"))
    for code in LANGUAGES:
        contents[f"locale/{code}.json"] = json.dumps(catalogue(code), ensure_ascii=False).encode()
    facts = {
        "LANGUAGES": LANGUAGES,
        "THINGS": {sign: str(it) for sign, it in THINGS.items()},
        "LESSONS": [{"key": it.key, "title": it.title, "summary": it.summary} for it in LESSONS],
        "TERMS": [term._asdict() for term in TERMS],
        "MARIAS_GAMES": COACHED_GAMES,
    }
    exports = (f"export const {name} = {json.dumps(fact)};\n" for name, fact in facts.items())
    contents["served.js"] = "".join(exports).encode()
    # Left to find the modules import by import, a browser would need many round trips.
    modules = sorted(
        path for path in contents if re.fullmatch(r"(?!public/|service-worker).*\.js", path)
    )
    preloads = "".join(f'<link rel="modulepreload" href="{path}">' for path in modules)
    index = contents.pop("index.html").replace(b"<!-- modules -->", preloads.encode())
    # In a file of their own, the pictures would be fetched again as cards come and go.
    index = index.replace(b"<!-- art -->", contents.pop("cards/art.svg"))
    served = {path: _file(path, content) for path, content in contents.items()}
    return {**served, "": _file("index.html", index)}


def _walk(folder: Traversable, above: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{above}{entry.name}/")
        elif PurePosixPath(entry.name).suffix in _TYPES:
            yield above + entry.name, entry.read_bytes()


def _file(path: str, content: bytes) -> File:
    suffix = PurePosixPath(path).suffix
    content_type = _TYPES[suffix] + ("" if suffix == ".png" else "; charset=utf-8")
    etag = f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'
    return File(content_type, content, gzip.compress(content, mtime=0), etag)
