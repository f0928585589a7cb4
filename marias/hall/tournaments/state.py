"""A tournament as the sum of its parts, and the standings that follow from them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Self

from msgspec import json

from marias.games.spelling import fold
from marias.hall.tournaments.parts import (
    Bulletin,
    Correction,
    Entrant,
    Part,
    Progress,
    RoundDraw,
    Sitting,
    TournamentSetup,
    decode_part,
)
from marias.hall.tournaments.scoring import (
    PlayedRound,
    ScoredRound,
    Standing,
    TableResult,
    ranked,
    score_round,
)
from marias.protocol.content import name_key
from marias.protocol.terms import MatchTerms
from marias.protocol.tournament import EntrantState, Stage
from marias.protocol.tournament_terms import TournamentTerms


class TournamentState:
    def __init__(self, id_: str, setup: TournamentSetup) -> None:
        self.id, self.setup = id_, setup
        self.terms = TournamentTerms.parse(setup.event_terms)
        self.match_terms = MatchTerms.parse(setup.match_terms)
        self.progress = Progress()
        self.entrants: dict[str, Entrant] = {}
        """By the keys of their names, in the order of entering."""
        self.draws: dict[int, RoundDraw] = {}
        self.corrections: list[Correction] = []
        self.bulletins: list[Bulletin] = []
        self._keys_by_player: dict[str | None, str] = {}
        self._sittings: dict[int, dict[int, Sitting]] = defaultdict(dict)
        self._numbers: dict[tuple[int, str], int] = {}
        """Of tables, by round and name."""
        self._ever_drawn: set[str] = set()
        self._scored: dict[int, ScoredRound] = {}

    @classmethod
    def decode(cls, id_: str, stored: Mapping[str, str]) -> Self:
        state = cls(id_, json.decode(stored[TournamentSetup.key], type=TournamentSetup))
        for part in map(decode_part, stored.values()):
            state.apply(part)
        return state

    def apply(self, part: Part) -> None:
        match part:
            case Progress():
                self.progress = part
            case Entrant():
                self.entrants[name_key(part.name)] = part
                self._keys_by_player[part.player_id] = name_key(part.name)
            case RoundDraw():
                self.draws[part.round] = part
                self._ever_drawn.update(part.resting)
            case Sitting():
                self._sittings[part.round][part.number] = part
                self._numbers.update({(part.round, name): part.number for name in part.names})
                self._ever_drawn.update(part.names)
                self._scored.pop(part.round, None)
            case Correction():
                self.corrections.append(part)
            case Bulletin():
                self.bulletins.append(part)

    @property
    def has_ended(self) -> bool:
        return self.progress.stage in (Stage.OVER, Stage.CANCELLED)

    def named(self, name: str) -> Entrant | None:
        return self.entrants.get(name_key(name))

    def meant_by(self, typed: str) -> Entrant | None:
        """As `named`, or else the only one whose name that is without its accents."""
        if (entrant := self.named(typed)) is not None:
            return entrant
        alike = [one for one in self.field() if fold(one.name) == fold(typed)]
        return alike[0] if len(alike) == 1 else None

    def entry_of(self, player_id: str) -> Entrant | None:
        entrant = self.entrants.get(self._keys_by_player.get(player_id, ""))
        return entrant if entrant and entrant.player_id == player_id else None

    def has_entered(self, player_id: str) -> bool:
        entrant = self.entry_of(player_id)
        return entrant is not None and entrant.state is EntrantState.IN

    def having(self, state: EntrantState) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if entrant.state is state]

    def field(self) -> list[Entrant]:
        """All but those who left before their first round."""
        return [
            entrant
            for entrant in self.entrants.values()
            if entrant.state is EntrantState.IN or entrant.name in self._ever_drawn
        ]

    def sittings(self, round_: int) -> Sequence[Sitting]:
        return list(self._sittings.get(round_, {}).values())

    def sitting(self, round_: int, number: int) -> Sitting | None:
        return self._sittings.get(round_, {}).get(number)

    def sitting_of(self, round_: int, name: str) -> Sitting | None:
        return self.sitting(round_, self._numbers.get((round_, name), 0))

    def is_finished(self, round_: int) -> bool:
        return round_ in self.draws and all(one.finished for one in self.sittings(round_))

    def extra_seconds(self, sitting: Sitting) -> int:
        """How much longer than the usual table this one may play."""
        minutes, players = self.match_terms.minutes or 0, len(sitting.names)
        return self.terms.seconds_at_table(minutes, players, self.setup.usual_seats) - 60 * minutes

    def standings(self) -> list[Standing]:
        """With the running round as it stands, unless that would give shared deals away."""
        counted = [self._scores(round_) for round_ in self.draws if self._counts(round_)]
        return ranked([entrant.name for entrant in self.field()], counted, self.terms)

    def _counts(self, round_: int) -> bool:
        if self.terms.duplicate:
            return self.is_finished(round_)
        return any(sitting.money for sitting in self.sittings(round_))

    def _scores(self, round_: int) -> ScoredRound:
        if round_ not in self._scored:
            results = [
                TableResult(sitting.money, sitting.deals, sitting.adjustments)
                for sitting in self.sittings(round_)
                if sitting.money
            ]
            played = PlayedRound(results, self.draws[round_].resting)
            self._scored[round_] = score_round(played, self.terms)
        return self._scored[round_]
