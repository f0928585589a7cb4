"""Records of real deals, and an expert whose opinions are known."""

from random import Random

from marias.bots import Expert
from marias.games import Seat, Setup
from marias.games.marias_core.answers import Put
from marias.games.marias_core.duties import Duties
from marias.games.voleny import VOLENY
from marias.hall.table.recorder import DealRecorder
from marias.hall.table.snapshot import Occupant
from marias.hall.table.transcript import Transcript
from marias.plugin import GamePlugin
from marias.records.fairness import shuffle_from

NAMES = ("Anna", "Bořek", "Cyril", "Dana", "Emil", "Filip")


def recorded(game=VOLENY, secret="1", prepared=None, meddle=None):
    """Modest bids and random cards. Before each move, `meddle` gets the ledger and its number."""
    rules, random = game.rules.parse(["play=always"] if game is VOLENY else []), Random(1)
    seating = {Seat(n): Occupant(NAMES[n]) for n in range(rules.seats)}
    setup = Setup(tuple(seating), shuffle_from(secret, ()), prepared=prepared)
    recorder, moves = DealRecorder(game, rules, setup, seating, Transcript()), 0
    recorder.open()
    while recorder.deal.question:
        if meddle:
            meddle(recorder, moves)
        if question := recorder.deal.question:
            seat, word, answers = question
            recorder.say(seat, random.choice(answers) if word == "put" else answers[0])
        moves += 1
    return recorder.record(recorder.deal.result, secret, (), 0)


def first_card_is_best(view, question, *_):
    """Each later legal card is worth one less. It has no opinion on anything else."""
    if not isinstance(question.answers[0], Put):
        return {}
    legal = Duties(view.trumps, (), False).legal(view.hand, list(view.trick.values()))
    return {a: -float(legal.index(a.card)) for a in question.answers}


def last_card_is_best(view, question, *_):
    return {a: -2 * value for a, value in first_card_is_best(view, question).items()}


def coached(advise=first_card_is_best, hindsight=last_card_is_best, game=VOLENY):
    return GamePlugin(game, expert=lambda: Expert(None, advise, None, hindsight))
