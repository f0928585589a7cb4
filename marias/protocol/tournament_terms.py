"""What an organiser decides about a tournament, besides the rules and terms of its tables."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self
from urllib.parse import quote, unquote

from marias.games import Choice, Flag, Number, Refusal, option
from marias.games.options import IMPOSSIBLE_MIX, UNKNOWN_OPTION, Option, Options, split_setting
from marias.games.spelling import fold
from marias.protocol.commands import Level
from marias.protocol.content import printable
from marias.protocol.terms import MatchTerms, split_off_match

EVENT_PREFIX = "event."
LONGEST_PHRASE = 60
MOST_ROUNDS = 20
USUAL_DEALS = 12
"""The length of a round that names none. At a three and at a four, all deal equally often."""
FEWEST_ROUNDS_TO_DROP = 3
EXTRA_SECONDS_A_MINUTE = 15
"""What `event.longFours` gives."""

FORMATS: Mapping[str, tuple[str, ...]] = {
    "evening": ("event.rounds=3", "match.minutes=30", "event.scoring=points"),
    "championship": (
        "event.rounds=6",
        "match.minutes=50",
        "event.break=600",
        "event.drop=extremes",
        "event.ties=rounds",
        "event.longFours=yes",
    ),
    "duplicate": ("event.rounds=3", "match.deals=6", "event.duplicate=yes"),
}
"""The settings that each ready format stands for."""

_WORDS = {"break_seconds": "break", "long_fours": "longFours", "real_cards": "realCards"}
_SPACED_EQUALS = re.compile(r"\s*=(?:\s+(?![^\s=]+\s*=)(?=\S))?")
"""People type `key = value`. After an empty value, the next key stays a word of its own."""
_QUOTED = re.compile(r"""["'„“‚](.*)["'“”‘]""")


class SeatingMethod(StrEnum):
    RANDOM = "random"
    FRESH = "fresh"
    STANDINGS = "standings"


class Scoring(StrEnum):
    MONEY = "money"
    POINTS = "points"
    PLACES = "places"


class Dropping(StrEnum):
    NONE = "none"
    EXTREMES = "extremes"


class TieBreak(StrEnum):
    MONEY = "money"
    ROUNDS = "rounds"


class Phrase:
    """Free text. As one word of a line, it has its spaces, `=` and `%` percent-encoded."""

    allowed = (f"<1..{LONGEST_PHRASE}_characters>", "none")

    def read(self, word: str) -> str | None:
        quoted = _QUOTED.fullmatch(word)
        spaced = " ".join(unquote(quoted[1] if quoted else word).split())
        text = unicodedata.normalize("NFC", printable(spaced)).strip()
        if len(text) > LONGEST_PHRASE:
            raise ValueError(word)
        return None if fold(text) in ("", "none") else text

    @staticmethod
    def as_word(text: str) -> str:
        return re.sub(r"""[\s%="'„“‚]""", lambda sign: quote(sign[0]), text)


class _BotLevel(Choice):
    """A level, or `no`."""

    def __init__(self) -> None:
        super().__init__(False, *Level)

    def read(self, word: str) -> object:
        return super().read({"yes": Level.NORMAL, "none": "no"}.get(word, word)) or None


@dataclass(frozen=True)
class TournamentTerms(Options):
    """The terms that are written `event.<key>`."""

    name: str | None = option(None, Phrase(), "The name of the tournament")
    format: str | None = option(None, Choice(None, *FORMATS), "A ready set of these terms")
    rounds: int = option(4, Number(1, MOST_ROUNDS), "Rounds in the tournament")
    break_seconds: int = option(60, Number(0, 7200), "Seconds between two rounds")
    seating: SeatingMethod = option(
        SeatingMethod.FRESH,
        Choice(*SeatingMethod),
        "Seats are drawn at random, drawn so that players meet new ones, or go by the standings",
    )
    scoring: Scoring = option(
        Scoring.MONEY,
        Choice(*Scoring),
        "A round counts as its money, as 5, 3 or 1 points, or as the place at the table",
    )
    drop: Dropping = option(
        Dropping.NONE, Choice(*Dropping), "Whether each player's best and worst round are dropped"
    )
    ties: TieBreak = option(
        TieBreak.MONEY, Choice(*TieBreak), "A tie goes by money, or by all rounds and then the last"
    )
    long_fours: bool = option(False, Flag(), "A table of four gets a quarter more time")
    start: str | None = option(
        None, Phrase(), "When it starts, such as 19:30; with none, the organiser starts it"
    )
    private: bool = option(False, Flag(), "Unlisted, and entered by its link")
    guests: bool = option(True, Flag(), "Players without an account may enter")
    bots: Level | None = option(None, _BotLevel(), "Whether bots fill the tables, and how strong")
    duplicate: bool = option(False, Flag(), "Every table of a round gets the same deals")
    real_cards: bool = option(False, Flag(), "Played with real cards; each table enters its result")

    def __post_init__(self) -> None:
        if self.drop is Dropping.EXTREMES and self.rounds < FEWEST_ROUNDS_TO_DROP:
            raise _clash(
                f"event.drop=extremes leaves nothing of event.rounds={self.rounds}",
                f"event.rounds={FEWEST_ROUNDS_TO_DROP}..{MOST_ROUNDS}",
            )
        if self.real_cards and self.duplicate:
            raise _clash("real cards cannot be dealt alike at every table", "event.duplicate=no")
        if self.real_cards and self.bots:
            raise _clash("bots cannot hold real cards", "event.bots=no")

    @classmethod
    def offered(cls) -> dict[str, Option]:
        """The options by their keys as they are written, in the order of `settings`."""
        return {
            _key(field): known._replace(key=_key(field)) for field, known in cls.declared().items()
        }

    @classmethod
    def parse(cls, settings: Iterable[str] = ()) -> Self:
        """Read `event.key=value` words, and pass over all others. A format is not expanded."""
        declared = cls.declared()
        values: dict[str, Any] = {}
        for setting in filter(_is_event_setting, settings):
            field = _field_of(setting)
            known = declared[field]._replace(key=_key(field))
            is_phrase = isinstance(known.kind, Phrase)
            typed = setting.partition("=")[2].strip() if is_phrase else split_setting(setting)[1]
            values[field] = known.read(typed)
        return cls(**values)

    def settings(self) -> tuple[str, ...]:
        """Every term, as one word that `parse` reads back."""
        words = dict(setting.split("=", 1) for setting in self.all_settings())
        words["bots"] = self.bots or "no"
        return tuple(f"{_key(field)}={Phrase.as_word(word)}" for field, word in words.items())

    def seconds_at_table(self, minutes: int, players: int, usual_players: int) -> int:
        """How long a round of so many minutes lasts at a table of so many players."""
        is_long = self.long_fours and players > usual_players
        return minutes * (60 + EXTRA_SECONDS_A_MINUTE * is_long)


def split_off_tournament(typed: Iterable[str]) -> tuple[TournamentTerms, MatchTerms, list[str]]:
    """The tournament's terms, each round's match and the other settings, from typed words.

    Wherever the format stands, the other settings override it. A round always has a length.
    """
    settings = _joined(typed)
    own = [setting for setting in settings if _is_event_setting(setting)]
    match, others = split_off_match(one for one in settings if not _is_event_setting(one))
    if match.open:
        raise _clash("a round cannot be open-ended", "match.deals, match.minutes")

    chosen = TournamentTerms.parse(one for one in own if _field_of(one) == "format").format
    ready = FORMATS.get(chosen or "", ())
    terms = TournamentTerms.parse([*ready, *own])
    if not (match.deals or match.minutes):
        usual = MatchTerms.parse(ready or [f"match.deals={USUAL_DEALS}"])
        match = replace(match, deals=usual.deals, minutes=usual.minutes)
    if terms.long_fours and not match.minutes:
        if "long_fours" in map(_field_of, own):
            raise _clash("event.longFours needs rounds of minutes", "match.minutes")
        terms = replace(terms, long_fours=False)
    return terms, match, others


def _joined(typed: Iterable[str]) -> list[str]:
    """The settings, each with the words that continue it: `event.name=Spring cup`."""
    settings: list[str] = []
    for word in _SPACED_EQUALS.sub("=", " ".join(typed)).split():
        if "=" not in word and settings and _is_event_setting(settings[-1]):
            settings[-1] += f" {word}"
        else:
            settings.append(word)
    return settings


def _key(field: str) -> str:
    return EVENT_PREFIX + _WORDS.get(field, field)


def _field_of(setting: str) -> str:
    fields = {fold(_key(field)): field for field in TournamentTerms.declared()}
    key = fold(setting).partition("=")[0].strip()
    if field := fields.get(re.sub("[-_]", "", key)):
        return field
    known = TournamentTerms.offered()
    near = difflib.get_close_matches(key, known, n=1, cutoff=0.85)
    hint = f"did you mean {near[0]}?" if near else f"known: {', '.join(known)}"
    raise Refusal(UNKNOWN_OPTION, f"{key} ({hint})")


def _is_event_setting(setting: str) -> bool:
    return fold(setting).lstrip().startswith(EVENT_PREFIX)


def _clash(cause: str, allowed: str) -> Refusal:
    return Refusal(IMPOSSIBLE_MIX, f"{cause} (allowed: {allowed})")
