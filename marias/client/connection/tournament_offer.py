"""What there is to decide about a new tournament."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from marias.client.connection.offers import NONE, OfferedGame, pairs
from marias.presenters.tournament_terms import FREE_TEXTS, term_label, term_value
from marias.protocol import replies
from marias.protocol.tournament import EventTermOffered
from marias.protocol.tournament_terms import EVENT_PREFIX, USUAL_DEALS, Phrase

FORMAT = "event.format"
_DEALS, _MINUTES = _LENGTHS = "match.deals", "match.minutes"
_OF_OTHER_TABLES = ("private", "hints", "match.open")
_LOCAL_TIME = re.compile(r"(?:.*[\sT])?[0-9]{1,2}[:.][0-9]{2}")


@dataclass
class TournamentOffer(OfferedGame):
    """A game's offer with the `event.` terms. The name and the start are held as they are typed."""

    formats: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @classmethod
    def beside(
        cls,
        game: OfferedGame,
        terms: Iterable[EventTermOffered],
        formats: Mapping[str, tuple[str, ...]],
    ) -> "TournamentOffer":
        options = {
            it.key: replies.OptionOffered(game.name, it.key, it.default, it.allowed, it.description)
            for it in terms
        }
        options |= {key: it for key, it in game.options.items() if key not in _OF_OTHER_TABLES}
        return cls(game.name, game.title, options, game.presets, game.bots, game.rule_sets, formats)

    def defaults(self, preset: str | None = None) -> dict[str, str]:
        return super().defaults(preset) | {_DEALS: str(USUAL_DEALS)}

    def with_value(self, values: Mapping[str, str], key: str, value: str) -> dict[str, str]:
        changed = super().with_value(values, key, value)
        if key == FORMAT:
            before, after = self._under(values[key]), self._under(value)
            changed |= {name: new for name, new in after.items() if new != before.get(name)}
            changed |= {name: after[name] for name in _LENGTHS}
        elif key in _LENGTHS and value != NONE:
            changed |= dict.fromkeys(_LENGTHS, NONE) | {key: value}
        return changed

    def settings_for(self, values: Mapping[str, str]) -> tuple[str, ...]:
        """The words for `tournament create`."""
        ready, usual = self._under(values.get(FORMAT, NONE)), self.defaults()
        named = pairs(super().settings_for(values))
        for key in (key for key in ready if ready[key] != usual.get(key)):
            named.pop(key, None)
            if values[key] != ready[key]:
                named[key] = values[key]
        if start := named.get("event.start"):
            named["event.start"] = with_zone(start)
        return tuple(
            f"{key}={Phrase.as_word(value) if key in FREE_TEXTS else value}"
            for key, value in named.items()
        )

    def label(self, key: str) -> str:
        return term_label(key, self.options[key].description)

    def value_name(self, key: str, value: str) -> str:
        is_term = key.startswith(EVENT_PREFIX)
        return term_value(key, value) if is_term else super().value_name(key, value)

    def _under(self, name: str) -> dict[str, str]:
        """Every value that a format implies."""
        ready = pairs(self.formats.get(name, ()))
        usual = self.defaults() | ({_DEALS: NONE} if _MINUTES in ready else {})
        return usual | {key: value for key, value in ready.items() if key in usual}


def with_zone(start: str) -> str:
    """A time of day is meant by the organiser's own clock, which the server does not know."""
    if not _LOCAL_TIME.fullmatch(start):
        return start
    zone = f"{datetime.now().astimezone():%z}"
    return f"{start}{zone[:3]}:{zone[3:5]}"
