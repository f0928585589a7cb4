"""Random positions of every contract, under random rules."""

from marias.bots.solver import Position, Stakes
from marias.bots.solver.plain import Solver
from marias.games import PACK, Card, Rank, Seat, Suit
from marias.games.marias_core.contract import Contract, Part, Side, Stake
from marias.games.marias_core.tricks import SHARP_RANKS, strengths
from marias.games.voleny.rules import VolenyRules

CONTRACTS = {
    "hra": [(Part.HRA, Side.DECLARER)],
    "sedma": [(Part.HRA, Side.DECLARER), (Part.SEDMA, Side.DECLARER)],
    "sedma proti": [(Part.HRA, Side.DECLARER), (Part.SEDMA, Side.DEFENCE)],
    "sto": [(Part.STO, Side.DECLARER)],
    "sto proti": [(Part.STO, Side.DEFENCE)],
    "stosedma": [(Part.STO, Side.DECLARER), (Part.SEDMA, Side.DECLARER)],
    "dvesedmy": [(Part.DVE_SEDMY, Side.DECLARER)],
    "dvesedmysto": [(Part.STO, Side.DECLARER), (Part.DVE_SEDMY, Side.DECLARER)],
    "betl": [(Part.BETL, Side.DECLARER)],
    "durch": [(Part.DURCH, Side.DECLARER)],
}


def random_position(name, tricks_left, random):
    """One that is not yet decided, somewhere in the trick with so many tricks to go."""
    while True:
        position = random_deal(name, random)
        solver, played = Solver(position), []
        players, state = position.stakes.players, solver.state
        wanted = (len(position.hands[0]) - tricks_left) * players + random.randrange(players)
        while len(played) < wanted and not solver.is_over(state):
            legal = solver.legal(state)
            # Marriages kept to the end test the order in which they are announced.
            single = [card for card in legal if card.rank not in (Rank.KRAL, Rank.SVRSEK)]
            played.append(random.choice(single if single and random.random() < 0.7 else legal))
            state = solver.after(state, played[-1])
        if not solver.is_over(state):
            return position._replace(played=played)


def random_deal(name, random, players=None):
    main, *seven = (Stake(part, owner, random.randrange(3)) for part, owner in CONTRACTS[name])
    trumps, helper = random.sample(list(Suit), 2)
    trumps = None if name in ("betl", "durch") else trumps
    helper = helper if name.startswith("dvesedmy") else None
    players = players or (3 if helper else random.choice([3, 3, 4]))
    declarer = Seat(random.randrange(players))
    contract = Contract(name, declarer, trumps, main, *seven, helper=helper)
    hra = random.choice([1, 1, 3])
    rules = VolenyRules(
        hra=hra,
        quiet_sto=hra + random.randrange(4),
        sto=random.choice([4, 1, 7]),
        sedma=random.choice([2, 1, 9]),
        quiet_sedma=random.choice([1, 5]),
        red_doubles=random.random() < 0.7,
        lost_sto_marriages=random.random() < 0.5,
        hundred_scale=random.choice(["adding", "doubling"]),
        hundred_marriage=random.choice(["highest", "first"]),
        marriage_card=random.choice(["either", "svrsek"]),
        limit=random.choice([None, 500, 20]),
    )
    called = Card(trumps, random.choice(list(Rank))) if trumps and players == 4 else None
    leader = Seat(random.randrange(players)) if trumps else declarer
    stakes = Stakes(contract, rules, players, leader, called)
    return Position(stakes, _hands(contract, players, random))


def _hands(contract, players, random):
    """The declarer's hand suits the contract, more or less."""
    size = len(PACK) // players
    pack = sorted(PACK, key=lambda card: random.random() + _appeal(contract, card))
    own, rest = pack[-size:], random.sample(pack[:-size], len(PACK) - size)
    talon = [card for card in rest if card.rank not in SHARP_RANKS][: len(PACK) % players]
    rest = random.sample([card for card in rest if card not in talon], len(rest) - len(talon))
    hands = [rest[at : at + size] for at in range(0, len(rest), size)]
    hands.insert(contract.declarer, own)
    return hands


def _appeal(contract, card):
    if contract.trumps is None:
        return strengths(None)[card] * (0.2 if contract.main.part is Part.DURCH else -0.2)
    if card in contract.announced_sevens:
        return 0.6 if contract.stakes[-1].owner is Side.DECLARER else -0.6
    return 0.3 * (card.suit in (contract.trumps, contract.helper))
