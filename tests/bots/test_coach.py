from dataclasses import replace

import msgspec
import pytest

from marias.bots.coach import review
from marias.bots.decisions import CannotReview
from marias.games.marias_core.answers import Put
from marias.games.maumau import MAUMAU
from marias.games.voleny import VOLENY
from marias.hall.table.snapshot import Occupant
from marias.plugin import GamePlugin
from marias.protocol.codec import answer_text
from tests.bots.coached import coached, first_card_is_best, recorded

RECORD = recorded()


def noisy(scale):
    def advise(view, question, random, effort):
        values = first_card_is_best(view, question)
        return {answer: scale * value + random.gauss(0, 1) for answer, value in values.items()}

    return advise


def test_each_choice_of_a_card_is_judged_then_and_apart_from_that_in_hindsight():
    choices = []

    def note(recorder, moves):
        seat, word, answers = recorder.deal.question
        if seat == 1 and word == "put" and len(answers) > 1:
            choices.append((moves + 1, answers))

    record = recorded(meddle=note)
    verdicts = review(record, coached(), 1)
    assert len(verdicts) == len(choices) > 3
    for verdict, (step, answers) in zip(verdicts, choices, strict=True):
        assert (verdict.step, answer_text(verdict.given)) == (step, record.steps[step].text)
        before = answers.index(verdict.given)
        after = len(answers) - 1 - before
        assert (verdict.better, verdict.cost) == (answers[0] if before else None, before)
        assert verdict.hindsight_best == (answers[-1] if after else None)
        assert verdict.hindsight_cost == 2 * after


def test_the_advisor_sees_the_seats_own_view_as_it_was_and_hindsight_the_real_hands():
    seen, real = [], []

    def advise(view, question, random, effort):
        seen.append((view.seat, sorted(view.hand), view.discarded))
        return {}

    def hindsight(view, question, hands):
        real.append((view.seat, sorted(hands[view.seat]), view.discarded))
        assert hands.keys() == {0, 1, 2}
        return {}

    assert review(RECORD, coached(advise, hindsight), 2) == []
    assert seen == real
    assert {(seat, discarded) for seat, _, discarded in seen} == {(2, ())}


def test_sampling_noise_is_rarely_called_a_mistake_but_a_real_loss_is():
    records = [recorded(secret=str(number)) for number in range(25)]

    def mistakes(plugin):
        verdicts = [v for r in records for seat in r.players for v in review(r, plugin, seat)]
        return sum(verdict.better is not None for verdict in verdicts)

    real = mistakes(coached())
    assert real > 200
    assert mistakes(coached(noisy(0))) <= 0.04 * real
    assert mistakes(coached(noisy(5))) >= 0.96 * real


def test_a_record_always_gets_the_same_review():
    assert review(RECORD, coached(noisy(3)), 0) == review(RECORD, coached(noisy(3)), 0)


def test_an_answer_that_the_expert_leaves_out_is_not_judged():
    def only_the_first(view, question, *_):
        return {answer: 1.0 for answer in question.answers[:1] if isinstance(answer, Put)}

    verdicts = review(RECORD, coached(only_the_first, only_the_first), 0)
    assert {(v.better, v.cost, v.hindsight_cost) for v in verdicts} == {
        (None, None, None),
        (None, 0, 0),
    }


def test_a_stand_ins_move_is_not_judged_as_the_players():
    first, *others = review(RECORD, coached(), 0)
    steps = list(RECORD.steps)
    steps[first.step] = msgspec.structs.replace(steps[first.step], stand_in=True)
    assert review(replace(RECORD, steps=tuple(steps)), coached(), 0) == others


def test_a_prepared_deal_is_reviewed_with_its_own_hands():
    prepared = recorded(secret="other", prepared=RECORD.hands)
    assert review(prepared, coached(), 0) == review(RECORD, coached(), 0) != []


def test_a_forfeited_deal_is_reviewed_as_far_as_it_went():
    last = len(RECORD.steps) - 12
    cut_short = recorded(meddle=lambda recorder, moves: moves == last and recorder.forfeit(1))
    whole = review(RECORD, coached(), 0)
    assert review(cut_short, coached(), 0) == [v for v in whole if v.step <= last] != []


def test_a_newcomer_is_not_credited_with_the_cards_of_whoever_sat_there_before():
    def swap(recorder, moves):
        if moves == 2:
            recorder.leave(0)
            recorder.join(0, Occupant("Zora"))

    def hindsight(view, question, hands):
        assert sorted(view.hand) == sorted(hands[0])
        return dict.fromkeys(question.answers, 0.0)

    record = recorded(MAUMAU, meddle=swap)
    assert review(record, coached(hindsight=hindsight, game=MAUMAU), 0)[-1].step > 4


@pytest.mark.parametrize(
    ("record", "plugin", "seat", "cause"),
    [
        (RECORD, GamePlugin(VOLENY), 0, "there is no coach for voleny"),
        (RECORD, coached(game=MAUMAU), 0, "the deal is of voleny, not of maumau"),
        (RECORD, coached(), 3, "nobody sat in seat 3"),
        (replace(RECORD, secret="2"), coached(), 0, "cannot be replayed: step 2 differs"),
        (replace(RECORD, steps=RECORD.steps[:-1]), coached(), 0, "it is not finished"),
        (replace(RECORD, rules=("betl=0",)), coached(), 0, "cannot be replayed: .*betl=0"),
        (replace(RECORD, carried=[1]), coached(), 0, "cannot be replayed"),
    ],
)
def test_what_cannot_be_reviewed_is_refused_with_its_cause(record, plugin, seat, cause):
    with pytest.raises(CannotReview, match=cause):
        review(record, plugin, seat)
