"""The terms of a tournament in words."""

import contextlib
from collections.abc import Iterator
from urllib.parse import unquote

from marias.games import Refusal
from marias.games.game import AnyGame
from marias.presenters.money import money_text
from marias.presenters.registry import presenter_class
from marias.protocol.terms import MatchTerms, Terms
from marias.protocol.tournament_model import TournamentModel
from marias.protocol.tournament_terms import EVENT_PREFIX, TournamentTerms
from marias.text.i18n import N_, _

_LABELS = {
    "event.name": N_("Name of the tournament"),
    "event.format": N_("Format"),
    "event.rounds": N_("Rounds"),
    "event.seating": N_("Seating"),
    "event.scoring": N_("A round counts as"),
    "event.drop": N_("Dropped rounds"),
    "event.ties": N_("Ties go by"),
    "event.start": N_("Starts"),
    "event.bots": N_("Bots fill the tables"),
    "match.deals": N_("Deals in a round"),
    "match.minutes": N_("Minutes in a round"),
}
_VALUES = {
    "event.name=none": "–",
    "event.format=none": N_("Usual terms"),
    "event.format=evening": N_("Club evening"),
    "event.format=championship": N_("Championship"),
    "event.format=duplicate": N_("Duplicate"),
    "event.seating=random": N_("drawn anew"),
    "event.seating=fresh": N_("drawn so that players meet new ones"),
    "event.seating=standings": N_("by the standings"),
    "event.scoring=money": N_("money"),
    "event.scoring=points": N_("5, 3 or 1 points"),
    "event.scoring=places": N_("the place at the table"),
    "event.drop=none": N_("all rounds count"),
    "event.drop=extremes": N_("the best and the worst"),
    "event.ties=money": N_("money"),
    "event.ties=rounds": N_("all rounds, then the last"),
    "event.start=none": N_("by the organiser"),
}
_ALWAYS_TOLD = ("event.rounds", "event.seating", "event.scoring", "event.ties")
_FORMATS = {
    "evening": N_("3 rounds of 30 minutes, for points"),
    "championship": N_("6 rounds of 50 minutes, without the best and the worst"),
    "duplicate": N_("3 rounds of 6 deals, the same at every table"),
    "none": N_("4 rounds of 12 deals, for money"),
}
FREE_TEXTS = ("event.name", "event.start")


def term_label(key: str, description: str) -> str:
    return _(_LABELS.get(key, description))


def term_value(key: str, word: str) -> str:
    """The value of an `event.` term, as it answers the term's label."""
    if name := _VALUES.get(f"{key}={word}"):
        return _(name)
    return word if key in FREE_TEXTS else _(word or "-")


def format_summary(name: str) -> str:
    return _(_FORMATS[name]) if name in _FORMATS else ""


def terms_in_words(
    model: TournamentModel, game: AnyGame | None = None
) -> tuple[tuple[str, str], ...]:
    """Labels and values: the main terms, and whatever is unusual. `game` words its own options."""
    return tuple(_worded(model, game))


def _worded(model: TournamentModel, game: AnyGame | None) -> Iterator[tuple[str, str]]:
    usual = {*TournamentTerms().settings(), *MatchTerms().settings(), *Terms().settings()}
    if game:
        with contextlib.suppress(Refusal):
            rules = game.rules.parse([f"preset={model.term('preset')}"]).all_settings()
            usual |= {word for word in rules if not word.startswith("preset=")}
    declared = {
        **(game.rules.declared() if game else {}),
        **Terms.declared(),
        **{f"match.{key}": option for key, option in MatchTerms.declared().items()},
        **TournamentTerms.offered(),
    }
    for setting in sorted(model.settings, key=lambda word: not word.startswith(EVENT_PREFIX)):
        key, _equals, word = setting.partition("=")
        if key in ("event.format", "event.name") or (setting in usual and key not in _ALWAYS_TOLD):
            continue
        label = term_label(key, declared[key].description if key in declared else key)
        if key.startswith(EVENT_PREFIX):
            yield label, term_value(key, unquote(word))
        elif key == "match.stake":
            yield label, _stake(setting)
        else:
            yield label, presenter_class(model.summary.game).value_name(key, word)


def _stake(setting: str) -> str:
    try:
        return money_text(1, MatchTerms.parse([setting]).stake, signed=False)
    except Refusal:
        return setting.partition("=")[2]
