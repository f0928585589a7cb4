"""A game as a server offers it: its options, its presets and the terms of a table."""

import contextlib
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from marias.client.look.writing import spaced
from marias.client.settings.rule_sets import SavedRules
from marias.games import Text
from marias.games.game import AnyGame
from marias.games.options import Options
from marias.games.spelling import fold
from marias.presenters.money import money_text
from marias.presenters.registry import presenter_class
from marias.presenters.tournament_terms import FREE_TEXTS
from marias.protocol import replies
from marias.protocol.stake import Money
from marias.protocol.table import GAME_PREFIX, TERM_KEYS
from marias.protocol.table_model import Bots
from marias.protocol.terms import MATCH_PREFIX, LayingDown, MatchTerms
from marias.protocol.tournament_terms import EVENT_PREFIX
from marias.text.i18n import N_, _, pgettext

NONE = "none"
"""The value of an option that is switched off."""
USUAL_MATCH = MatchTerms(laydown=LayingDown.ASK)
"""What this client asks for unless told otherwise. A server's own default is to play all out."""

_RANGE = re.compile(r"([0-9]{1,9})\.\.([0-9]{1,9})")
_STAKE, _LAYDOWN = "match.stake", "match.laydown"
_LONGEST_CHOICE = 12
_RULES, _MATCH, _TABLE, _EVENT = SECTIONS = N_("Rules"), N_("Match"), N_("Table"), N_("Tournament")


class NamedRules(NamedTuple):
    label: str
    settings: tuple[str, ...]
    own: bool
    """Whether the player has saved it. If not, the server's operator offers it."""


@dataclass
class OfferedGame:
    """A game as the server describes it, so it need not be installed here."""

    name: str
    title: str
    options: dict[str, replies.OptionOffered] = field(default_factory=dict)
    presets: dict[str, tuple[str, ...]] = field(default_factory=dict)
    bots: Bots = field(default_factory=Bots)
    rule_sets: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @classmethod
    def of(cls, game: AnyGame, terms: Options, bots: Bots) -> "OfferedGame":
        """What a server with this game installed would offer, were these its usual terms."""
        offer = cls(game.name, game.title, bots=bots)
        own, rules = terms.declared(), game.rules
        defaults = as_offered(rules.parse().all_settings(), own) | pairs(terms.settings())
        declared = (*rules.declared().values(), *own.values())
        for (key, default), option in zip(defaults.items(), declared, strict=True):
            offer.options[key] = replies.OptionOffered(
                game.name, key, default, ",".join(option.kind.allowed), Text(option.description)
            )
        for preset in rules.presets:
            values = as_offered(rules.parse([f"preset={preset}"]).all_settings(), own)
            offer.presets[preset] = tuple(map("=".join, values.items()))
        usual = pairs(MatchTerms().settings())
        for (key, default), term in zip(usual.items(), MatchTerms.declared().values(), strict=True):
            allowed = ",".join(term.kind.allowed)
            offer.add_term(replies.TermOffered(key, default, allowed, Text(term.description)), game)
        return offer

    def add_term(self, term: replies.TermOffered, game: AnyGame | None) -> None:
        """`game` is this one, if it is installed here."""
        if term.key == _LAYDOWN and game is not None and game.early_end is None:
            return
        default = pairs(USUAL_MATCH.named()).get(term.key, term.default)
        self.options[term.key] = replies.OptionOffered(
            self.name, term.key, default, term.allowed, term.description
        )

    def named_rules(self, saved: Sequence[SavedRules]) -> list[NamedRules]:
        theirs = [
            NamedRules(_("{name} (club)").format(name=name.replace("_", " ")), settings, own=False)
            for name, settings in self.rule_sets.items()
        ]
        mine = [NamedRules(it.name, it.settings, own=True) for it in saved if it.game == self.name]
        return [*theirs, *mine]

    def values_with(self, settings: Sequence[str]) -> dict[str, str]:
        """Every option's value. Raises `ValueError` if a setting is not on offer here."""
        named = {fold(key).replace("-", "_"): word for key, word in pairs(settings).items()}
        named = {key: word if key == _STAKE else fold(word) for key, word in named.items()}
        usual = pairs(USUAL_MATCH.named())
        if lacking := [key for key in named if key not in self.options and key not in usual]:
            text = _("This server does not have these options: {options}")
            raise ValueError(text.format(options=", ".join(lacking)))
        values = self.defaults(named.get("preset")) | named
        return {key: values[key] for key in self.options}

    def settings_for(self, values: Mapping[str, str]) -> tuple[str, ...]:
        """What has to be named for a table to have these values."""
        implied = self.defaults(values.get("preset"))
        implied["preset"] = self.defaults().get("preset", "")
        implied |= dict.fromkeys(pairs(USUAL_MATCH.named()), "")
        return tuple(f"{key}={value}" for key, value in values.items() if value != implied[key])

    def with_value(self, values: Mapping[str, str], key: str, value: str) -> dict[str, str]:
        """The values after one has been chosen. A preset brings its own along."""
        changed = {**values, key: value}
        if key == "preset":
            before, after = map(self.defaults, (values[key], value))
            changed |= {name: new for name, new in after.items() if new != before.get(name)}
        return changed

    def label(self, key: str) -> str:
        return _(self.options[key].description)

    def worded(self, key: str, value: str) -> tuple[str, str]:
        """A setting's label and value in the player's language."""
        if (option := self.options.get(key)) is None:
            return key, _(value or "-")
        if key == _STAKE:
            with contextlib.suppress(ValueError):
                return _(option.description), spaced(money_text(1, Money.parse(value), False))
            return _(option.description), "–" if value == NONE else value
        unlimited = value == NONE and ".." in option.allowed and key not in FREE_TEXTS
        return self.label(key), no_limit() if unlimited else self.value_name(key, value)

    def value_name(self, key: str, value: str) -> str:
        return presenter_class(self.name).value_name(key, value)

    def options_in(self, refusal: str) -> list[str]:
        """The keys that a refusal names after its colon, and before its advice in brackets."""
        detail = refusal.partition(":")[2].partition("(")[0]
        return [key for key in re.findall(r"[\w.]+", detail) if key in self.options]

    def defaults(self, preset: str | None = None) -> dict[str, str]:
        values = {key: option.default for key, option in self.options.items()}
        if preset is not None:
            values |= {"preset": preset, **pairs(self.presets.get(preset, ()))}
        return values


def section_of(key: str) -> str:
    if key.startswith(EVENT_PREFIX):
        return _EVENT
    if key.startswith(MATCH_PREFIX):
        return _MATCH
    return _TABLE if key in TERM_KEYS else _RULES


def with_range(option: replies.OptionOffered) -> str:
    """The label of an option whose value is typed."""
    if option.key in (_STAKE, *FREE_TEXTS):
        return _(option.description)
    return f"{_(option.description)} ({', '.join(map(_shown, option.allowed.split(',')))})"


def as_typed(option: replies.OptionOffered, value: str) -> str:
    """A missing stake is not the lack of a limit, so its field is empty."""
    return "" if value == NONE and option.key in (_STAKE, *FREE_TEXTS) else _shown(value)


def _shown(value: str) -> str:
    """A value or a range of a typed option, in the player's language."""
    if span := _RANGE.fullmatch(value):
        return _("{low} to {high}").format(low=span[1], high=span[2])
    return no_limit() if value == NONE else value


def meant(typed: str, key: str = "") -> str:
    unlimited = fold(typed).split() in ([], fold(no_limit()).split())
    return NONE if unlimited else (" " * (key in FREE_TEXTS)).join(typed.split())


def few_values(option: replies.OptionOffered) -> list[str]:
    """Every allowed value, or none if they are too many to step through."""
    words: list[str] = []
    for part in filter(None, option.allowed.split(",")):
        span = _RANGE.fullmatch(part)
        if ".." not in part:
            words.append(part)
        elif span and int(span[2]) - int(span[1]) < _LONGEST_CHOICE:
            words += map(str, range(int(span[1]), int(span[2]) + 1))
        else:
            return []
    return words


def no_limit() -> str:
    return pgettext("no limit", "none")


def pairs(settings: Sequence[str]) -> dict[str, str]:
    return {key: value for key, _equals, value in (word.partition("=") for word in settings)}


def as_offered(rules: tuple[str, ...], terms: Collection[str]) -> dict[str, str]:
    """A game's settings, with a prefix on any key that a table's term has too."""
    return {GAME_PREFIX * (key in terms) + key: value for key, value in pairs(rules).items()}
