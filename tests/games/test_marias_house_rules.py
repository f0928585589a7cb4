"""The fine points of the house rules. test_marias_options.py has the main effect of each."""

from random import Random

import pytest

from marias.bots.marias_core.memory import Memory
from marias.bots.voleny import play_voleny
from marias.games import Refusal
from marias.games.krizovy import KRIZOVY
from marias.games.licitovany import LICITOVANY
from marias.games.voleny import VOLENY
from marias.presenters.rules import marias as explained
from marias.protocol.codec import answer_text
from tests.games.marias_deals import (
    CROSS_MARRIAGE_AGAINST,
    MARRIAGE_AGAINST,
    SEVEN_AGAINST,
    SEVENTY,
    STRONG,
    krizovy,
    voleny,
)
from tests.games.marias_table import Table, cards, in_red, name_of

COMMON = "marriage_card=either limit=500 shuffle=always"
KRAL_SECOND = "k7AT8Q zATKQ c987 | k9J cTJQ l78Q z78 | kK cKA l9TJKA z9J"


def bot_says(table):
    question = table.deal.question
    return answer_text(play_voleny(table.views[table.asked[0]], question, Random(0)))


@pytest.mark.parametrize(
    ("game", "released"),
    [
        (
            VOLENY,
            f"seats=3 {COMMON} betl=5 durch=10 play=flek hundred_scale=adding "
            "hundred_marriage=highest max_flek=12 sitter_pays=yes",
        ),
        (LICITOVANY, f"seats=3 {COMMON} play=re sitter_pays=yes"),
        (KRIZOVY, f"seats=4 {COMMON} play=re"),
    ],
    ids=["voleny", "licitovany", "krizovy"],
)
def test_a_table_names_only_the_house_rules_that_it_uses(game, released):
    assert " ".join(game.rules.parse(["hra=1"]).settings()) == f"preset=pub {released}"
    assert " ".join(game.rules.parse(["sedma=1"]).settings()) == f"preset=pub {released} sedma=1"


@pytest.mark.parametrize(
    ("game", "settings", "refusal"),
    [
        (VOLENY, "hra=0", "hra=0 (allowed: 1..100)"),
        (VOLENY, "must_flek=maybe", "must_flek=maybe (allowed: yes, no)"),
        (VOLENY, "hra=3", "quiet_sto=2 hra=3 (allowed: quiet_sto=3..100"),
        (KRIZOVY, "hra=2 quiet_sto=1", "quiet_sto=1 hra=2 (allowed: quiet_sto=2..100"),
        (VOLENY, "limit=none limit_rises=yes", "limit=none (allowed: limit=1..1000000"),
        (LICITOVANY, "red_doubles=no", "no such option"),
    ],
    ids=name_of,
)
def test_a_bad_house_rule_is_refused_with_the_cause(game, settings, refusal):
    with pytest.raises(Refusal) as refused:
        game.rules.parse(settings.split())
    assert refusal in str(refused.value)


def test_a_blind_pick_is_refused_with_the_reason():
    assert Table(VOLENY, STRONG, "blind_trump=no").refusal("trumf lid") == "noBlind"


def test_a_stosedma_named_at_once_is_not_offered_for_a_takeover():
    table = Table(VOLENY, STRONG, "stosedma_at_once=yes")
    table.say("trumf kA; talon c78; F gameType stosedma")
    assert table.asked == "M vys"
    assert table.views["M"].contract.name == "stosedma"
    assert table.views["M"].trumps == "kule"


def test_any_other_contract_stays_secret_until_the_colour_is_good():
    sto, hra = (
        Table(VOLENY, STRONG, "stosedma_at_once=yes").say(
            f"trumf kA; talon c78; gameType {game}; M barva dobra"
        )
        for game in ("sto", "normal")
    )
    assert sto.knowledge("D") == hra.knowledge("D")
    assert sto.say("D barva dobra").lines() == voleny("sto").lines()
    assert hra.say("D barva spatna").asked == "D talon"


def test_a_bound_defender_cannot_get_round_the_flek():
    table = voleny("sedma", "must_flek=yes", MARRIAGE_AGAINST)
    assert table.options == ["vys hra", "vys sedmaHra", "gameType sto"]
    assert table.refusal("vys no") == table.refusal("vys sedma") == "mustFlek"


def test_one_flek_frees_both_defenders_and_binds_to_no_tutti():
    start = voleny("normal", "must_flek=yes", KRAL_SECOND)
    assert "vys no" not in start.say("M vys no").options
    assert "vys no" in start.say("D vys hra; F vys hra; M vys no").options
    assert "vys no" in voleny("normal", "must_flek=yes", KRAL_SECOND).say("M vys hra").options


def test_neither_a_sto_nor_a_partner_needs_a_flek():
    assert "vys no" in voleny("sto", "must_flek=yes", MARRIAGE_AGAINST).options
    partner = krizovy("kral", "must_flek=yes", CROSS_MARRIAGE_AGAINST).say("F vys no")
    assert (partner.asked, partner.options[0]) == ("L vys", "vys no")


@pytest.mark.parametrize(
    ("hands", "said", "limit"),
    [
        (STRONG, "M vys hra; D vys no; F vys hra; M vys hra", 4),
        (STRONG, "M vys hra; D vys no; F vys hra; M vys no; D vys hra; F vys hra; M vys hra", 6),
        (SEVEN_AGAINST, "M gameType sedma; M vys no; D vys hra", 4),
    ],
)
def test_the_limit_rises_once_and_only_for_two_doublers(hands, said, limit):
    table = voleny("sto", "limit=4 limit_rises=yes", hands).say(said)
    assert table.play_on(SEVENTY).payments["F"] == 2 * limit


def test_a_leaver_pays_by_the_house_rules():
    red = Table(VOLENY, in_red(STRONG), "hra=2 red_doubles=no").say("trumf cA")
    assert red.forfeit("F").bill == {"hra": -2}
    lost = voleny("stoSedma", "sto=5 sedma=1 lost_sto_marriages=no", MARRIAGE_AGAINST)
    assert lost.forfeit("F").bill == {"sto": -50, "sedma": -1}
    raised = voleny("sto", "limit=10 limit_rises=yes")
    raised.say("M vys hra; D vys no; F vys hra; M vys no; D vys hra")
    assert raised.forfeit("F").payments["M"] == 15


def test_a_bot_does_not_pick_blind_where_it_may_not():
    poor = "k89 c89 l89 z87ATKQ | kJ7 cTJQ l7Q z9J kT | kAKQ cKA7 lTJKA"
    assert bot_says(Table(VOLENY, poor)) == "trumf lid"
    table = Table(VOLENY, poor, "blind_trump=no")
    assert bot_says(table) in table.options


def test_a_bot_weighs_contracts_by_the_prices():
    def named(rules):
        table = Table(VOLENY, STRONG, rules).say("trumf kA; talon c78; barva dobra; barva dobra")
        return bot_says(table)

    assert named("") == "gameType stosedma"
    assert named("hra=50 quiet_sto=50") == "gameType sedma"


def test_a_bot_knows_that_a_defender_who_passed_has_no_trump_kral():
    def chance(rules):
        table = voleny("normal", f"play=always {rules}", KRAL_SECOND)
        table.say("M vys no; D vys hra; F vys no")
        return Memory(table.views["F"]).odds[table.seats["M"]][cards("kK")[0]]

    assert chance("must_flek=yes") == 0 < chance("")


@pytest.mark.parametrize(
    ("setting", "gained"),
    [
        ("hra=2", "A hra pays 2"),
        ("sedma=1", "a sedma 1"),
        ("sto=5", "a sto 5"),
        ("quiet_sedma=3", "a sedma pays 3"),
        ("quiet_sto=3", "and a sto 3"),
        ("lost_sto_marriages=no", "missing alone"),
        ("must_flek=yes", "must double the hra"),
        ("red_doubles=no", "prices are the same"),
        ("limit_rises=yes", "rises by half"),
        ("blind_trump=no", "cannot be picked blind"),
        ("stosedma_at_once=yes", "no betl or durch can take it over"),
    ],
)
def test_the_text_of_the_rules_tells_a_house_rule(setting, gained):
    def text(*settings):
        sections = explained.voleny(VOLENY.rules.parse(settings))
        return " ".join(sentence for _, said in sections for sentence in said)

    assert gained in text(setting)
    assert gained not in text()
