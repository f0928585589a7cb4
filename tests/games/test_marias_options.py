"""Every option reaches the game, and deals follow one another."""

import pytest

from marias.games import Refusal
from marias.games.krizovy import KRIZOVY
from marias.games.licitovany import LICITOVANY
from marias.games.voleny import VOLENY
from tests.games.marias_deals import SEVENTY, STRONG, krizovy, licitovany, voleny
from tests.games.marias_table import GAMES, SPECTATOR, TABLES, Table, name_of


def sto(rules):
    return voleny("sto", rules).play_on(SEVENTY).payments["F"]


def auctioned_sto(rules):
    return licitovany("raise 3 kule", rules).play_on(SEVENTY).payments["F"]


def crossed_sto(rules):
    return krizovy(rules=rules).say("gameType sto").play_on().payments["F"]


def lost(game):
    def outcome(rules):
        table = Table(VOLENY, STRONG, rules).say(f"barva spatna; talon c78; betlType {game}")
        return table.play_on("c9" if game == "durch" else "kA").payments["F"]

    return outcome


def kral_may_lead(start):
    def outcome(rules):
        table = start(f"play=always {rules}")
        while table.asked != "F put":
            table.say("vys no")
        return "put kule:kral" in table.options

    return outcome


def is_played(start):
    return lambda rules: start(rules).play_on().views[SPECTATOR].played_out


def stacks(game):
    """Whether each trick of a deal lies together in the pack of the next."""

    def outcome(rules):
        first = Table(game, rules=f"{rules} play=always", seed=b"1").play_on()
        second = Table(game, rules=rules, carried=first.deal.result.carried, cut=False)
        pack = repr(list(second.deal.layout().face_down))
        together = [repr(list(t.cards))[1:-1] in pack for t in first.views[SPECTATOR].tricks]
        assert together
        assert not first.deal.result.carries_secrets, "everyone has seen every trick"
        return all(together)

    return outcome


def plain_voleny(rules):
    return voleny(rules=rules)


def plain_licitovany(rules):
    return licitovany("announce 1 kule", rules)


def plain_krizovy(rules):
    return krizovy(rules=rules)


def after_a_flek(rules):
    return voleny("sto", rules).say("vys hra; vys no").asked


# The last of the settings is the one on trial.
EFFECTS = [
    (VOLENY, "preset=club", sto, 32, -8),
    (VOLENY, "seats=4", sto, 32, 48),
    (VOLENY, "seats=4 sitter_pays=no", sto, 48, 32),
    (VOLENY, "betl=15", lost("betl"), -10, -30),
    (VOLENY, "durch=30", lost("durch"), -20, -60),
    (VOLENY, "play=always", is_played(plain_voleny), False, True),
    (VOLENY, "hundred_scale=doubling", sto, 32, 64),
    (VOLENY, "hundred_marriage=first", sto, 32, -8),
    (VOLENY, "marriage_card=svrsek", kral_may_lead(plain_voleny), True, False),
    (VOLENY, "limit=10", sto, 32, 20),
    (VOLENY, "max_flek=1", after_a_flek, "F vys", "F put"),
    (VOLENY, "shuffle=first", stacks(VOLENY), False, True),
    (LICITOVANY, "preset=club", stacks(LICITOVANY), False, True),
    (LICITOVANY, "seats=4", auctioned_sto, 32, 48),
    (LICITOVANY, "seats=4 sitter_pays=no", auctioned_sto, 48, 32),
    (LICITOVANY, "play=flek", is_played(plain_licitovany), False, True),
    (LICITOVANY, "marriage_card=svrsek", kral_may_lead(plain_licitovany), True, False),
    (LICITOVANY, "limit=10", auctioned_sto, 32, 20),
    (LICITOVANY, "shuffle=first", stacks(LICITOVANY), False, True),
    (KRIZOVY, "preset=club", stacks(KRIZOVY), False, True),
    (KRIZOVY, "play=always", is_played(plain_krizovy), False, True),
    (KRIZOVY, "marriage_card=svrsek", kral_may_lead(plain_krizovy), True, False),
    (KRIZOVY, "limit=3", crossed_sto, 16, 3),
    (KRIZOVY, "shuffle=first", stacks(KRIZOVY), False, True),
]


@pytest.mark.parametrize(
    ("settings", "outcome", "without", "with_it"),
    [pytest.param(*effect, id=f"{game.name} {effect[0]}") for game, *effect in EFFECTS],
)
def test_an_option_changes_the_outcome_of_a_fixed_deal(settings, outcome, without, with_it):
    assert (outcome(settings.rpartition(" ")[0]), outcome(settings)) == (without, with_it)


@pytest.mark.parametrize("game", GAMES, ids=name_of)
def test_every_option_with_a_choice_is_on_trial(game):
    tried = {settings.split()[-1].split("=")[0] for g, settings, *_ in EFFECTS if g is game}
    choices = {key for key, kind, _ in game.rules.declared().values() if kind.allowed != ("4",)}
    assert tried == choices


def test_the_club_preset_of_voleny_differs_in_five_points():
    pub, club = (set(VOLENY.rules.parse([f"preset={p}"]).settings()) for p in ("pub", "club"))
    changed = "betl=15 durch=30 play=re hundred_marriage=first shuffle=first"
    assert club - pub == {"preset=club", *changed.split()}


@pytest.mark.parametrize(
    ("game", "seats"), [(VOLENY, 2), (LICITOVANY, 5), (KRIZOVY, 3)], ids=name_of
)
def test_a_wrong_number_of_seats_is_refused(game, seats):
    with pytest.raises(Refusal, match="allowed"):
        game.rules.parse([f"seats={seats}"])


@pytest.mark.parametrize(("game", "seats"), TABLES, ids=name_of)
def test_the_roles_move_one_seat_on_and_the_player_before_the_dealer_cuts(game, seats):
    carried = None
    for number in range(seats + 1):
        table = Table(game, rules=f"seats={seats}", carried=carried, cut=False)
        order = table.views[SPECTATOR].order
        assert order == tuple((number + n) % seats for n in range(4 if game is KRIZOVY else 3))
        assert table.deal.question.seat == (number - 2) % seats
        carried = table.play_on().deal.result.carried
