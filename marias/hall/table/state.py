"""A table as its entries have made it. `seats` and `dealing` change it, and nothing else does."""

from collections.abc import Mapping

from marias.games import Event, Question, Rules, Seat
from marias.games.game import AnyGame
from marias.games.options import shared_options
from marias.hall.table.checkpoint import Checkpoint
from marias.hall.table.claims import Claims
from marias.hall.table.match import Match
from marias.hall.table.plan import Ending
from marias.hall.table.recorder import DealRecorder
from marias.hall.table.snapshot import Snapshot
from marias.hall.table.transcript import Line
from marias.protocol.codec import codec_of
from marias.protocol.table import START, Revealed, Start
from marias.protocol.terms import MatchTerms, Terms
from marias.records.fairness import commitment, deal_id

READY_ANSWERS = (Start(),)


class TableState:
    def __init__(self, game: AnyGame, kept: Checkpoint) -> None:
        self.game, self.kept, self.plan = game, kept, kept.plan
        forced = game.shared_settings if kept.plan.shared else ()
        self.rules: Rules = shared_options(game.rules, kept.plan.rules + forced)
        self.terms = shared_options(Terms, kept.plan.terms)
        self.match_terms = shared_options(MatchTerms, kept.plan.match)
        self.parse_answer = codec_of(game).parse_answer
        self.recorder: DealRecorder | None = None
        """Of the deal in progress."""
        self.claims: Claims | None = None
        """Of the deal in progress, where hands are laid down."""
        self.forfeited = False

    def snapshot(self) -> Snapshot:
        kept, in_deal = self.kept, self.recorder is not None
        questions = self.questions
        # One is made at every move, and keywords would make that slower.
        return Snapshot(
            kept.seating,
            kept.host,
            questions,
            in_deal,
            kept.started,
            kept.deals,
            None if in_deal or kept.secret is None else commitment(kept.secret),
            kept.transcript,
            len(kept.transcript.events),
            kept.match,
            "" if self.claims is None else "".join(map(self.claims.offers, questions)),
        )

    @property
    def match(self) -> Match:
        assert self.kept.match is not None
        return self.kept.match

    @property
    def is_adjourned(self) -> bool:
        return self.kept.match is not None and self.kept.match.is_adjourned

    @property
    def owes_result(self) -> bool:
        """Whether a match would be lost if the table closed now."""
        return self.match_terms.is_match and self.match.played > 0 and not self.match.ended

    @property
    def may_go_on(self) -> bool:
        """Whether another deal can follow."""
        match = self.kept.match
        return not (self.players_missing or self.forfeited or (match and match.stands_still))

    def transcribed(self, *lines: Line) -> list[Line]:
        """During a deal, whoever resumes or watches later hears these lines too."""
        if self.recorder is not None:
            self.kept.transcript.extend(lines)
        return list(lines)

    def reveal_secrets(self) -> list[Event]:
        """Of all finished deals, once they can give no later one away."""
        secrets, self.kept.unrevealed = self.kept.unrevealed, []
        return [Revealed(deal_id(secret, self.plan.play), secret) for secret in secrets]

    @property
    def questions(self) -> Mapping[Seat, Question]:
        if self.recorder is not None:
            question = self.recorder.deal.question
            return {} if question is None else {question.seat: question}
        if not self.may_go_on:
            return {}
        asked = [seat for seat, occupant in self.kept.seating.items() if occupant.is_person]
        if not asked and self.plan.reserved:
            # Bots alone would deal without a break. A question lets the autopilot set their pace.
            asked = [min(self.kept.seating)]
        ready = self.kept.ready
        return {seat: Question(seat, START, READY_ANSWERS) for seat in asked if seat not in ready}

    @property
    def free_seats(self) -> list[Seat]:
        return [Seat(n) for n in range(self.rules.seats) if n not in self.kept.seating]

    @property
    def players_missing(self) -> int:
        if self.plan.reserved:
            return 0
        needed = self.game.players_needed(self.rules) if self.kept.started else self.rules.seats
        return max(0, needed - len(self.kept.seating))

    @property
    def is_deserted(self) -> bool:
        """Nobody is left to play for: no person, and no leaver whose deal is still running."""
        for occupant in self.kept.seating.values():
            if occupant.level is None:
                return False
        if self.plan.reserved:
            return False
        return not (self.recorder and self.recorder.has_leavers and self.recorder.playing)

    @property
    def is_over(self) -> bool:
        return self.forfeited or (
            self.is_deserted and self.plan.ending is Ending.DESERTED and not self.is_adjourned
        )
