"""What the server says outside a table. docs/bot-authors/protocol.md describes each line."""

from enum import StrEnum

from marias.games import Event, Text
from marias.protocol.stake import Money
from marias.protocol.table import MatchEnd


class Reply(Event):
    pass


class Accepted(Reply, form="serv connAccepted", classic=True):
    pass


class Refused(Reply, form="serv connRefused", classic=True):
    pass


class Greeting(Reply, form="serv hello {dialect} {software}"):
    dialect: int
    software: str


class Why(Reply, form="serv why {code} {text}"):
    """Comes directly before every `serv badCmd` and `game badCard`."""

    code: str
    text: Text


class BadCommand(Reply, form="serv badCmd {why}", classic=True):
    why: Text | None


class NameNeeded(Reply, form="serv changeName", classic=True):
    pass


class Arrived(Reply, form="serv newClient {name}", classic=True):
    name: str


class Departed(Reply, form="serv discClient {name}", classic=True):
    name: str


class SessionToken(Reply, form="serv session {token}"):
    token: str


class Resumed(Reply, form="serv resumed"):
    pass


class Pong(Reply, form="serv pong"):
    pass


class Announcement(Reply, form="serv notice {text}"):
    text: Text


class Farewell(StrEnum):
    QUIT = "quit"
    KICKED = "kicked"
    BANNED = "banned"
    REPLACED = "replaced"
    SHUTDOWN = "shutdown"


class Bye(Reply, form="serv bye {reason} {details}"):
    """The server closes the connection. Only after `shutdown` is it right to reconnect."""

    reason: Farewell
    details: Text | None = None
    """For people: the operator's reason for a ban, and when it ends."""


class AccountState(StrEnum):
    REGISTERED = "registered"
    CHANGED = "changed"
    DELETED = "deleted"


class Account(Reply, form="account {state}"):
    """`registered` also follows a log-in or a resume under a registered name."""

    state: AccountState


class KeysListed(Reply, form="account keys {fingerprints}"):
    """The SSH keys that log in to the account."""

    fingerprints: tuple[str, ...] = ()


class GameOffered(Reply, form="lobby game {game} {title}"):
    game: str
    title: Text


class OptionOffered(Reply, form="lobby option {game} {key} {default} {allowed} {description}"):
    """`allowed` is words and ranges with commas between them, such as `1..12,none`."""

    game: str
    key: str
    default: str
    allowed: str
    description: Text


class TermOffered(Reply, form="lobby term {key} {default} {allowed} {description}"):
    """One of the `match.` terms, which are the same for every game."""

    key: str
    default: str
    allowed: str
    description: Text


class PresetOffered(Reply, form="lobby preset {game} {preset} {settings}"):
    game: str
    preset: str
    settings: tuple[str, ...]


class RuleSetOffered(Reply, form="lobby ruleset {game} {name} {settings}"):
    """An operator's set. `settings` are as one would type them after `lobby create <game>`."""

    game: str
    name: str
    settings: tuple[str, ...]


class BotsOffered(Reply, form="lobby bots {game} {levels}"):
    game: str
    levels: tuple[str, ...]


class CoachOffered(Reply, form="lobby coach {game}"):
    """Only for a game that the coach knows."""

    game: str


class TableStatus(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"


class TableListed(Reply, form="lobby table {table} {game} {state} {free} {players} {settings}"):
    """`players` is the names with commas between them. `settings` differ from the preset's."""

    table: str
    game: str
    state: TableStatus
    free: int
    players: str
    settings: tuple[str, ...]


class TableGone(Reply, form="lobby gone {table}"):
    table: str


class AdjournedListed(
    Reply, form="lobby adjourned {table} {game} {played} {until} {players} {settings}"
):
    """`until` is in seconds since 1970. `players` is the names with commas between them."""

    table: str
    game: str
    played: int
    until: int
    players: str
    settings: tuple[str, ...]


class PlayersListed(Reply, form="lobby players {total} {names}"):
    total: int
    names: tuple[str, ...]


class LobbyEnd(Reply, form="lobby end {listing}"):
    """The end of the reply to `lobby games`, `lobby list` or `lobby adjourned`."""

    listing: str


class Joined(Reply, form="lobby joined {table} {game}"):
    table: str
    game: str


class Watching(Reply, form="lobby watching {table} {game}"):
    table: str
    game: str


class Left(Reply, form="lobby left"):
    """The player is back in the lobby, by choice or because the table has closed."""


class TableChat(Reply, form="chat table {sender} {text}"):
    sender: str
    text: Text


class EarlierChat(Reply, form="chat earlier {sender} {text}"):
    """One of the table's last messages, told again after a resume or a log-in."""

    sender: str
    text: Text


class LobbyChat(Reply, form="chat lobby {sender} {text}"):
    sender: str
    text: Text


class PrivateChat(Reply, form="chat from {sender} {text}"):
    sender: str
    text: Text


class PrivateChatSent(Reply, form="chat to {name} {text}"):
    name: str
    text: Text


class MutedAre(Reply, form="chat muted {names}"):
    names: tuple[str, ...]


class DealListed(Reply, form="history deal {deal} {ended} {game} {contract} {payments}"):
    """`ended` is in seconds since 1970. `contract` is `-` in a game that has none."""

    deal: str
    ended: int
    game: str
    contract: str
    payments: tuple[tuple[str, int], ...]


class PresetOfDeal(Reply, form="history preset {deal} {preset}"):
    """Comes directly before the `history deal` of a deal whose preset is not its game's usual."""

    deal: str
    preset: str


class MatchListed(
    Reply, form="history match {match} {ended} {game} {preset} {deals} {stake} {totals}"
):
    """`stake` is money or `none`. `totals` are in units, the winner's first."""

    match: str
    ended: int
    game: str
    preset: str
    deals: int
    stake: str
    totals: tuple[tuple[str, int], ...]


class RowListed(Reply, form="history row {number} {deal} {contract} {declarers} {fleks} {amounts}"):
    """The fields of `table row`."""

    number: int
    deal: str
    contract: str
    declarers: str
    fleks: int
    amounts: tuple[tuple[str, tuple[int, int]], ...]


class PaymentListed(Reply, form="history pays {payer} {payee} {units} {money}"):
    payer: str
    payee: str
    units: int
    money: Money | None = None


class ResultListed(Reply, form="history result {match} {why}"):
    match: str
    why: MatchEnd


class RecordHead(Reply, form="history record {json}"):
    json: Text


class RecordStep(Reply, form="history step {json}"):
    json: Text


class Statistic(Reply, form="history stat {game} {contract} {declared} {deals} {won} {net}"):
    game: str
    contract: str
    declared: bool
    deals: int
    won: int
    net: int


class Rating(Reply, form="history rating {game} {name} {rating} {deals}"):
    """One player's, after `history stats`; the best first, after `history top`."""

    game: str
    name: str
    rating: int
    deals: int


class HistoryEnd(Reply, form="history end {listing}"):
    """The end of the reply to `history deals`, `show`, `matches`, `sheet`, `stats` or `top`."""

    listing: str


class Hint(Reply, form="coach values {values}"):
    """`<answer> <expected money>` for the answers weighed, the best first, with ` | ` between."""

    values: Text | None


class Reviewed(Reply, form="coach verdict {step} {cost} {hindsight_cost} {answers}"):
    """`answers` is the one given, the better one and the best in hindsight, with ` | ` between."""

    step: int
    cost: str
    hindsight_cost: str
    answers: Text


class ReviewEnd(Reply, form="coach end {deal}"):
    deal: str


REPLIES = tuple(Reply.__subclasses__())
