"""What a client can say. docs/bot-authors/protocol.md describes each line."""

from enum import StrEnum

from marias.games import Text
from marias.games.message import Message
from marias.protocol.content import Password


class Level(StrEnum):
    """How well a bot plays."""

    EASY = "easy"
    NORMAL = "normal"
    STRONG = "strong"


class Command(Message):
    pass


class Hello(Command, form="serv hello {dialect}"):
    dialect: int


class NewClient(Command, form="serv newClient {name}", classic=True):
    name: Text | None


class ChangeName(Command, form="serv changeName {name}", classic=True):
    name: Text | None


class LogIn(Command, form="serv login {name} {password}"):
    name: str
    password: Password


class Resume(Command, form="serv resume {token}"):
    token: str


class NameDevice(Command, form="serv device {key}"):
    key: str


class Ping(Command, form="serv ping"):
    pass


class Quit(Command, form="serv quit"):
    pass


class Move(Command, form="game {answer}", classic=True):
    """The table's game reads the answer."""

    answer: Text | None


class Info(Command, form="info {topic}", classic=True):
    topic: str


class AddEntropy(Command, form="fair add {entropy}"):
    entropy: str


class ListGames(Command, form="lobby games"):
    pass


class ListTables(Command, form="lobby list"):
    pass


class ListPlayers(Command, form="lobby who"):
    pass


class Create(Command, form="lobby create {game} {options}"):
    game: str
    options: tuple[str, ...] = ()


class QuickMatch(Command, form="lobby quick {game}"):
    game: str


class Join(Command, form="lobby join {table}"):
    table: str


class Watch(Command, form="lobby watch {table}"):
    table: str


class AddBot(Command, form="lobby bot {level} {seat}"):
    level: Level | None = None
    seat: int | None = None


class RemoveBot(Command, form="lobby dismiss {name}"):
    name: str


class StartEarly(Command, form="lobby start"):
    pass


class Leave(Command, form="lobby leave"):
    pass


class ListAdjourned(Command, form="lobby adjourned"):
    pass


class CallLastRound(Command, form="table lastRound"):
    pass


class Adjourn(Command, form="table adjourn"):
    pass


class EndMatch(Command, form="table end"):
    pass


class Rematch(Command, form="table rematch"):
    pass


class Claim(Command, form="table claim"):
    pass


class GiveUp(Command, form="table giveUp"):
    pass


class ChatTable(Command, form="chat table {text}"):
    text: Text


class ChatLobby(Command, form="chat lobby {text}"):
    text: Text


class ChatTo(Command, form="chat to {name} {text}"):
    name: str
    text: Text


class Mute(Command, form="chat mute {name}"):
    name: str


class Unmute(Command, form="chat unmute {name}"):
    name: str


class ListMuted(Command, form="chat muted"):
    pass


class Register(Command, form="account register {password}"):
    password: Password


class ChangePassword(Command, form="account password {old} {new}"):
    old: Password
    new: Password


class DeleteAccount(Command, form="account delete {password}"):
    password: Password


class ListKeys(Command, form="account keys"):
    pass


class TieKey(Command, form="account tie {fingerprint} {password}"):
    fingerprint: str
    password: Password


class UntieKey(Command, form="account untie {fingerprint}"):
    fingerprint: str


class ListDeals(Command, form="history deals {name} {before}"):
    name: str | None = None
    before: str | None = None


class ShowDeal(Command, form="history show {deal}"):
    deal: str


class ListMatches(Command, form="history matches {name} {before}"):
    name: str | None = None
    before: str | None = None


class ShowSheet(Command, form="history sheet {match}"):
    match: str


class ShowStats(Command, form="history stats {name}"):
    name: str | None = None


class ShowTop(Command, form="history top {game}"):
    game: str


class AskHint(Command, form="coach hint"):
    pass


class AskReview(Command, form="coach review {deal}"):
    deal: str


class Retry(Command, form="coach retry {deal} {step}"):
    deal: str
    step: int


COMMANDS = tuple(Command.__subclasses__())
