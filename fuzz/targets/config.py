"""The server's config file: it is refused with its file and line, or gives a whole setup.

No endpoint is opened, and no file is read outside the harness's own folder.
"""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from twisted.python.usage import UsageError

from fuzz.checks import check_message, saved
from fuzz.party import PLUGINS
from fuzz.samples import exported_deal, protocol_words
from marias.frontends.flags import flags_of, installed_front_ends
from marias.server.config import server_config
from marias.server.flags import FLAGS
from marias.server.settings import FlagValues

_EXAMPLE = Path(__file__).parents[2] / "deploy" / "marias.toml"
_FRONT_ENDS = installed_front_ends()
_FLAGS = {flag.name: flag for flags in (FLAGS, *map(flags_of, _FRONT_ENDS)) for flag in flags}
_VALUES = {
    "announce": True,
    "deals": "deals.jsonl",
    "rules": ["preset=club"],
    "web-origin": ["https://example.org:8443"],
    "web-proxy": ["192.0.2.0/24", "unix"],
    "web-prefix": "/cards",
    **{front_end.name: [3210, "unix:socket"] for front_end in _FRONT_ENDS},
}


def seeds() -> Iterator[bytes]:
    saved("deals.jsonl", exported_deal("voleny"))
    yield _EXAMPLE.read_bytes()
    yield re.sub(rb"(?m)^# ([\w-]+ =)", rb"\1", _EXAMPLE.read_bytes())
    for flags in FLAGS, *map(flags_of, _FRONT_ENDS):
        values = {flag.name: _VALUES.get(flag.name, flag.default) for flag in flags}
        lines = (f"{key} = {json.dumps(it, default=str)}\n" for key, it in values.items() if it)
        yield "".join(lines).encode()


def words() -> Iterable[str]:
    options = (word for word in protocol_words() if "=" in word)
    return (*_FLAGS, *options, "tls+", "tls:", "~", "::1", "'''", "1979-05-27", "[server]", "a.b")


def check(data: bytes) -> bool:
    file = saved("marias.toml", data)
    try:
        settings = FlagValues(_FLAGS, {}, file.parent, file)
        paths = (value for key, value in settings.values.items() if key != "data")
        if all(path.parent == file.parent for path in paths if isinstance(path, Path)):
            server_config(settings, PLUGINS, _FRONT_ENDS)
    except UsageError as error:
        _check_complaint(str(error), file)
        return False
    return True


def _check_complaint(complaint: str, file: Path) -> None:
    check_message(complaint)
    assert re.match(rf"{re.escape(str(file))}: line \d+: ", complaint), complaint
