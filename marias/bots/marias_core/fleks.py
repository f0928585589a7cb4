"""Answering the question `vys`: doubling, and announcing a sedma or a sto out of turn."""

from functools import partial
from random import Random

from marias.bots.marias_core import roles
from marias.bots.marias_core.dve_sedmy import spoils_dve_sedmy
from marias.bots.marias_core.hand import Role
from marias.bots.marias_core.higher_games import higher_game_chance
from marias.bots.marias_core.prospects import Prospects, bet
from marias.bots.marias_core.style import Style, hopeful_chance, hopeful_role
from marias.games import Answer, Question, Rank, Suit
from marias.games.marias_core.answers import Double, NameGame
from marias.games.marias_core.bill import is_played
from marias.games.marias_core.contract import (
    Contract,
    Flek,
    GameType,
    HigherGame,
    Part,
    Side,
    Stake,
)
from marias.games.marias_core.tricks import marriages_in, strengths
from marias.games.marias_core.view import MariasView

_CONFIDENT = 0.58
_WORTH_PLAYING = 0.46
"""The chance that is enough when a pass would give the deal up unplayed."""
_HIGHER_GAME_DOUBT = 0.8


def double_at_three(view: MariasView, question: Question, random: Random, style: Style) -> Answer:
    if view.seat == view.leader:
        return double_or_announce(view, question, random, style, Side.DECLARER, roles.DECLARER)
    return double_or_announce(view, question, random, style, Side.DEFENCE, roles.DEFENDER)


def double_or_announce(
    view: MariasView, question: Question, random: Random, style: Style, side: Side, role: Role
) -> Answer:
    contract = view.contract
    assert contract is not None
    if contract.trumps is None:
        hope = hopeful_chance(_higher_game_chance(view, contract, side), style.doubling / 2)
        main, seven = hope > _CONFIDENT, False
    else:
        prospects = Prospects.of(view.hand, contract.trumps, hopeful_role(role, style.bidding))
        if announcement := _announcement(view, question, contract, prospects):
            return announcement
        prospects = Prospects.of(view.hand, contract.trumps, hopeful_role(role, style.doubling))
        chance = partial(_chance, view, contract, side, prospects)
        needed = _CONFIDENT if is_played(contract, view.rules) else _WORTH_PLAYING
        main = chance(contract.main) > needed
        seven = contract.seven is not None and chance(contract.seven) > needed
    if style.bluffs and not contract.main.fleks and random.random() < style.bluffs:
        main = True
    main = main or Double(Flek.NO) not in question.answers
    wanted = {Flek.BOTH: main and seven, Flek.HRA: main, Flek.SEDMA: seven, Flek.NO: True}
    return next(
        Double(flek) for flek in wanted if wanted[flek] and Double(flek) in question.answers
    )


def _announcement(
    view: MariasView, question: Question, contract: Contract, prospects: Prospects
) -> Answer | None:
    hra = view.rules.hra * contract.main.multiplier
    gains = {
        GameType.STO: prospects.sto_value(view.rules) - 2 * hra,
        GameType.SEDMA: bet(prospects.seven_chance(), 1),
    }
    offered = (NameGame(game) for game, gain in gains.items() if gain > 0)
    return next((answer for answer in offered if answer in question.answers), None)


def _chance(
    view: MariasView, contract: Contract, side: Side, prospects: Prospects, stake: Stake
) -> float:
    """That `side` wins this part of a trump game, allowing for what the doubling has shown."""
    hand, own, doubt = view.hand, stake.owner is side, stake.fleks
    match stake.part:
        case Part.HRA:
            their_seven = contract.seven is not None and contract.seven.owner is not side
            # A flek that the rules may have forced shows no strength.
            unmarried = contract.trumps not in marriages_in(hand)
            forced = view.rules.must_flek and own and doubt > 0 and unmarried
            return prospects.hra_chance(doubt + their_seven - forced)
        case Part.STO:
            return prospects.sto_chance(doubt) if own else prospects.sto_defence_chance(doubt)
        case Part.SEDMA if own:
            return prospects.seven_chance(doubt + 1) if contract.trump_seven in hand else 0.0
        case Part.SEDMA:
            return prospects.kill_chance(doubt)
    # A flek on dvě sedmy most often means four helpers, so the declarer never answers it.
    return float(not own and spoils_dve_sedmy(hand, contract))


def _higher_game_chance(view: MariasView, contract: Contract, side: Side) -> float:
    game = HigherGame(contract.main.part)
    if side is Side.DECLARER:
        chance = higher_game_chance(game, view.hand, view.discarded, len(view.order) - 1)
    elif game is HigherGame.BETL:
        chance = sum(card.rank is Rank.SEVEN for card in view.hand) / len(Suit)
    else:
        chance = (sum(_stops(view, suit) for suit in Suit) / len(Suit)) ** 2
    return chance * _HIGHER_GAME_DOUBT**contract.main.fleks


def _stops(view: MariasView, suit: Suit) -> bool:
    """Whether the highest card has a guard for each card above it."""
    ranks = [strengths(None)[card] for card in view.hand if card.suit is suit]
    return bool(ranks) and max(ranks) + len(ranks) >= len(Rank)
