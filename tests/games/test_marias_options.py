"""Every option reaches the game, and deals follow one another."""

from functools import partial

import pytest

from marias.games import Refusal
from marias.games.krizovy import KRIZOVY
from marias.games.licitovany import LICITOVANY
from marias.games.voleny import VOLENY
from tests.games.marias_deals import (
    ACCEPTED,
    CROSS,
    CROSS_MARRIAGE_AGAINST,
    MARRIAGE_AGAINST,
    MARRIAGE_AGAINST_AT_AUCTION,
    NO_HIGHER_GAME,
    SEVENTY,
    STRONG,
    krizovy,
    licitovany,
    voleny,
)
from tests.games.marias_table import GAMES, SPECTATOR, TABLES, Table, in_red, name_of

SEVEN_LAST, CROSS_SEVEN_LAST = "c9 kATKQ zATKQ", "c78 zAT kAKQ"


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


def billed(item, start, preferred=""):
    return lambda rules: start(rules).play_on(preferred).bill[item]


def red_voleny(rules):
    table = Table(VOLENY, in_red(STRONG), rules)
    return table.say(in_red(f"{ACCEPTED}; gameType normal")).play_on().payments["F"]


def red_krizovy(rules):
    table = Table(KRIZOVY, in_red(CROSS), rules).say(f"trumf cA; call 10; {NO_HIGHER_GAME}")
    return table.play_on().payments["F"]


def doubled_by_both(rules):
    table = voleny("sto", rules).say("M vys hra; D vys no; F vys hra; M vys no; D vys hra")
    return table.play_on(SEVENTY).payments["F"]


def blind_is_offered(rules):
    return "trumf lid" in Table(VOLENY, STRONG, rules).options


def after_the_talon(rules):
    return Table(VOLENY, STRONG, rules).say("trumf kA; talon c78").asked


def may_pass(start):
    return lambda rules: "vys no" in start(rules).options


def voleny_against_a_marriage(contract):
    return lambda rules: voleny(contract, rules, MARRIAGE_AGAINST)


def licitovany_against_a_marriage(announcement):
    return lambda rules: licitovany(announcement, rules, MARRIAGE_AGAINST_AT_AUCTION)


def krizovy_against_a_marriage(said):
    return lambda rules: krizovy(rules=rules, hands=CROSS_MARRIAGE_AGAINST).say(said)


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
    (VOLENY, "hra=2", billed("hra", plain_voleny), 1, 2),
    (VOLENY, "sedma=1", billed("sedma", partial(voleny, "sedma"), SEVEN_LAST), 2, 1),
    (VOLENY, "sto=5", sto, 32, 40),
    (VOLENY, "play=always quiet_sedma=3", billed("tichaSedma", plain_voleny, SEVEN_LAST), 1, 3),
    (VOLENY, "play=always quiet_sto=3", billed("ticheSto", plain_voleny, SEVENTY), 8, 12),
    (
        VOLENY,
        "lost_sto_marriages=no",
        billed("sto", voleny_against_a_marriage("sto"), "c9TA"),
        -20,
        -4,
    ),
    (VOLENY, "must_flek=yes", may_pass(voleny_against_a_marriage("normal")), True, False),
    (VOLENY, "red_doubles=no", red_voleny, 4, 2),
    (VOLENY, "limit=100 limit_rises=yes", doubled_by_both, 200, 256),
    (VOLENY, "blind_trump=no", blind_is_offered, True, False),
    (VOLENY, "stosedma_at_once=yes", after_the_talon, "M barva", "F gameType"),
    (LICITOVANY, "hra=2", billed("hra", plain_licitovany), 1, 2),
    (LICITOVANY, "sedma=1", billed("sedma", plain_licitovany), 2, 1),
    (LICITOVANY, "sto=5", auctioned_sto, 32, 40),
    (
        LICITOVANY,
        "quiet_sedma=3",
        billed("tichaSedma", partial(licitovany, "raise 3 kule"), SEVEN_LAST),
        1,
        3,
    ),
    (LICITOVANY, "play=always quiet_sto=3", billed("ticheSto", plain_licitovany, SEVENTY), 8, 12),
    (
        LICITOVANY,
        "lost_sto_marriages=no",
        billed("sto", licitovany_against_a_marriage("raise 3 kule"), "c9TA"),
        -20,
        -4,
    ),
    (
        LICITOVANY,
        "must_flek=yes",
        may_pass(licitovany_against_a_marriage("announce 1 kule")),
        True,
        False,
    ),
    (KRIZOVY, "hra=2", billed("hra", plain_krizovy), 1, 2),
    (
        KRIZOVY,
        "sedma=1",
        billed("sedma", lambda rules: krizovy(rules=rules).say("gameType sedma")),
        2,
        1,
    ),
    (KRIZOVY, "sto=5", crossed_sto, 16, 20),
    (
        KRIZOVY,
        "play=always quiet_sedma=3",
        billed("tichaSedma", plain_krizovy, CROSS_SEVEN_LAST),
        1,
        3,
    ),
    (KRIZOVY, "play=always quiet_sto=3", billed("ticheSto", plain_krizovy), 8, 12),
    (
        KRIZOVY,
        "lost_sto_marriages=no",
        billed("sto", krizovy_against_a_marriage("gameType sto")),
        -28,
        -4,
    ),
    (KRIZOVY, "must_flek=yes", may_pass(krizovy_against_a_marriage("F vys no")), True, False),
    (KRIZOVY, "red_doubles=no", red_krizovy, 2, 1),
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
