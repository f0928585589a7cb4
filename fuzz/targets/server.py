"""What clients send: the server logs no fault, says only proper lines, and goes on serving."""

from collections.abc import Iterable, Iterator

from fuzz.checks import nothing_logged
from fuzz.party import GAMES, party
from fuzz.samples import protocol_words, table_with_bots
from fuzz.script import lines_of, script
from marias.frontends.line.reading import read_command
from marias.games import Refusal
from marias.protocol.commands import COMMANDS
from marias.protocol.content import MAX_SERVER_LINE, printable
from marias.protocol.grammar import render
from marias.protocol.tournament import TOURNAMENT_COMMANDS

_PASSWORD = "long%20enough"
_VALUES = {
    "dialect": "2",
    "name": "Bob",
    **dict.fromkeys(("password", "old", "new"), _PASSWORD),
    **{key: f"${key}" for key in ("table", "token", "deal", "id")},
    **dict.fromkeys(("round", "number", "minutes"), "1"),
    "amounts": "Ana:1,5 Bob:-1.50 Eva:0",
    "correction": "Ana:2 a slip",
    "settings": "event.rounds=2 match.minutes=1",
    "before": "$deal",
    "answer": "start",
    "topic": "cards",
    "entropy": "0123456789abcdef" * 2,
    "game": "voleny",
    "options": "clock=5 private=yes",
    "level": "easy",
    "seat": "2",
    "fingerprint": "SHA256:" + "A" * 43,
}


class _Values(dict[str, str]):
    def __missing__(self, key: str) -> str:
        return key


def seeds() -> Iterator[bytes]:
    ana, bob = (("serv hello 2", f"serv newClient {name}") for name in ("Ana", "Bob"))
    table = (*ana, "lobby create voleny", "#as 1", *bob)
    states = {
        "naming": ("serv hello 2",),
        "lobby": (*ana, f"account register {_PASSWORD}", "#as 1", *bob, "#as 0"),
        "seated": (*table, "lobby join $table", "lobby bot", "#play 5"),
        "watching": (*table, "lobby watch $table"),
    }
    commands = [kind.form.format_map(_Values(_VALUES)) for kind in COMMANDS]
    for state in states.values():
        for start in range(0, len(commands), 8):
            yield script((*state, *commands[start : start + 8]))
    orders = [kind.form.format_map(_Values(_VALUES)) for kind in TOURNAMENT_COMMANDS]
    for terms in ("event.realCards=yes", "event.duplicate=yes event.bots=easy match.deals=1"):
        created = (f"tournament create voleny {terms}", "tournament enter $id Eva")
        joined = ("tournament join $id", "#as 1", "tournament join $id", "#as 0")
        begun = (*states["lobby"], *created, *joined, "tournament start $id", "#play 5")
        yield script((*begun, *orders))
    classic = [
        line for n in range(3) for line in (f"#as {n}", f"serv newClient C{n}", "game start")
    ]
    yield script((*classic, "info hraci", "#part game ", "trumf lid\r", "#drop", "#wait 100"))
    back = ("#drop", "#restart", "serv hello 2", "serv resume $token")
    for game in GAMES:
        seated = (*ana, *table_with_bots(game))
        yield script((*seated, "#play 4", *back, "#hold", "#play 1", "coach hint", "#release"))
        yield script((*seated, "#play 150", "history show $deal", "coach review $deal"))


def words() -> Iterable[str]:
    return protocol_words()


def check(data: bytes) -> bool:
    with nothing_logged(), party() as guests:
        for line in lines_of(data):
            _check_round_trip(line)
            guests.follow(line)
        guests.follow(b"#release")
        assert guests.world.connect().say("serv hello 2", "serv ping")[-1] == "serv pong"
        heard = {line for client in guests.everyone for line in client.heard}
    for reply in heard:
        assert printable(reply) == reply, f"control characters in {reply!r}"
        assert len(reply.encode()) <= MAX_SERVER_LINE, f"too long: {reply:.100}"
    return not any(reply.startswith("serv why") for reply in heard)


def _check_round_trip(line: bytes) -> None:
    try:
        command = read_command(line)
    except Refusal:
        return
    if command is not None and line.decode(errors="replace").isprintable():
        written = render(command)
        again = read_command(written.encode())
        assert again is not None
        assert render(again) == written, written
