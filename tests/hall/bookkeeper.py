"""Books of its own on every deal, kept from what the hall commits, to hold the hall against."""

from collections import Counter, defaultdict
from typing import NamedTuple

from harness.world import CATALOG
from marias.hall.storage import Appended, DealFinished
from marias.records.fairness import verify


class Start(NamedTuple):
    names: frozenset
    all_registered: bool


class Bookkeeper:
    def __init__(self, world):
        self.world = world
        self.committed = []
        """Each change, with what was so when it was made."""
        self.finished = []
        self.won = defaultdict(Counter)
        """By table and player id."""
        self._won_in_match = defaultdict(Counter)
        self._starts, self._stood_in = {}, set()
        self.listen()

    def listen(self):
        """Call this again after a restart."""
        save = self.world.store.save

        def noting(changes, then):
            noted = [(change, self._circumstances(change)) for change in changes]
            save(changes, lambda: (self.committed.extend(noted), then()))

        self.world.store.save = noting

    def _circumstances(self, change):
        if isinstance(change, Appended) and change.entry.kind == "deal":
            hall = self.world.hall
            seated = hall.lobby.tables[change.table].summary.booked.values()
            names = frozenset(occupant.name for occupant in seated)
            return Start(names, len(names) > 1 and all(map(hall.accounts.is_registered, names)))
        return self.world.wall_time()

    def check(self):
        committed, self.committed = self.committed, []
        for change, circumstances in committed:
            if isinstance(circumstances, Start):
                self._starts[change.table] = circumstances
            elif isinstance(change, Appended) and change.entry[::2] == ("standIn", "start"):
                self._stood_in.add(change.table)
            elif isinstance(change, DealFinished):
                assert change.record.ended == int(circumstances)
                self._check_deal(change)

    def _check_deal(self, deal):
        record = deal.record
        verify(record, CATALOG[record.game].game)
        lines = [line.split()[1:] for line in record.lines_for(None)]
        self._check_rating(deal)
        self._check_one_hand_each(deal, lines)
        if record.game == "17und4":
            self._check_chips(deal, lines)
        for name, amount in record.payments.items():
            owner = deal.people.get(name, name)
            self.won[deal.table][owner] += amount
            self._won_in_match[deal.table][owner] += amount
        self.finished.append(deal)

    def _check_rating(self, deal):
        start = self._starts.pop(deal.table)
        if deal.rated:
            assert start.all_registered
            assert deal.people.keys() == start.names >= deal.record.payments.keys()
        else:
            assert not start.all_registered or deal.table in self._stood_in
        self._stood_in.discard(deal.table)

    def _check_one_hand_each(self, deal, lines):
        joiners = [line[0] for line in lines if line[1:] == ["joins"]]
        everyone = [*deal.record.players.values(), *joiners]
        assert len(everyone) == len(set(everyone))
        assert deal.people.keys() >= set(joiners), "a bot was dealt in"

    def _check_chips(self, deal, lines):
        won = self._won_in_match[deal.table]
        if ["server", "newMatch"] in lines:
            won.clear()
        chips = next(line[2:] for line in lines if line[:2] == ["server", "chips"])
        banks = {line[0]: int(line[2]) for line in lines if line[1] == "bank"}
        for name, count in (pair.split(":") for pair in chips):
            assert int(count) + banks.get(name, 0) == 100 + won[deal.people.get(name, name)]
