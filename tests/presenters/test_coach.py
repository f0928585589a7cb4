"""What the real coach says, from the hall to a player's words."""

import re

import pytest

from harness.world import CATALOG, DEAL, World, cards, play_deal, play_until
from marias.bots.solver import IMPLEMENTATION
from marias.presenters.review import review_display
from marias.protocol.client import REPLY_GRAMMAR
from marias.text.i18n import Locale, using_locale
from tests.bots.coached import recorded
from tests.presenters.viewer import hint_for, legible, review_for

needs_c = pytest.mark.skipif(IMPLEMENTATION != "C", reason="only the C extension values bids")

TWO_MARRIAGES = (
    cards("kule eso 10 kral svrsek 9 zelene kral svrsek eso zaludy 7 8 cervene 7 8"),
    cards("kule 7 8 zaludy 9 10 eso zelene 7 8 cervene 9 10 eso"),
    cards("kule spodek zaludy spodek svrsek kral zelene 9 10 spodek cervene spodek svrsek kral"),
)


@pytest.fixture
def seated(tmp_path):
    worlds = []

    def seat(options, deals=()):
        worlds.append(World(tmp_path, deals=deals))
        return worlds[-1].table(options)

    yield seat
    for world in worlds:
        world.store.close()


def decision_on(review, chosen):
    return next(each for each in review.decisions if chosen in legible(each.chosen))


@needs_c
def test_a_trump_hint_compares_the_suits(seated):
    anna, *_ = players = seated("voleny hints=yes", [DEAL])
    play_until(players, "game trumf")
    hint = hint_for(anna)
    suits = [legible(row.label).partition(":")[0] for row in hint.rows]
    assert suits[0] == "kule"
    assert sorted(suits) == ["Pick blind", "Play betl or durch", "kule", "zaludy"]
    assert re.match(r"Chance to win: \w+ \d+%", hint.reasons[0])
    assert len(hint.values) == len(anna.options)
    with using_locale(Locale("cs")):
        assert re.fullmatch(r"Trenér radí: .*\+\d+,\d\)", hint_for(anna).headline)


@needs_c
def test_a_defender_is_told_the_chance_to_beat_the_contract(seated):
    _, jiri, _ = players = seated("voleny hints=yes", [DEAL])
    play_until(players, "table turn Jiří vys")
    chance = re.fullmatch(r"Chance to beat it: hra (\d+)%\.", hint_for(jiri).reasons[0])
    assert int(chance[1]) < 70


@needs_c
def test_a_discard_that_breaks_both_marriages_is_a_mistake_with_its_reason(seated):
    anna, *_ = players = seated("voleny play=always", [TWO_MARRIAGES])
    play_until(players, "game trumf")
    anna.say("game trumf kule:9", "game talon kule:svrsek zelene:svrsek")
    play_deal(players)
    review = review_for(anna)
    discard = decision_on(review, "Discard kule:svrsek zelene:svrsek")
    assert (discard.mistake, discard.verdict.tone, review.summary.tone) == (True, "bad", "bad")
    kept = "It keeps the marriage in kule. It keeps the marriage in zelene."
    assert legible(*discard.reasons).startswith(kept)
    assert "better by" in discard.hindsight.text
    picked, discarded, *_, last = review.chart
    assert (discarded.step, discarded.mistake) == (discard.step, True)
    assert discarded.known < picked.known - 3
    assert last.known == anna.scores["Anna"]


@needs_c
def test_a_hopeless_dve_sedmy_is_a_mistake_both_then_and_in_hindsight(seated):
    players = seated("licitovany")
    play_until(players, "table turn .* bid")
    bidder = next(player for player in players if player.options)
    bidder.say("game bid 1")
    play_until(players, "table turn .* announce")
    declarer = next(player for player in players if player.options)
    declarer.say(f"game {next(o for o in declarer.options if o.startswith('raise 9'))}")
    play_deal(players)
    assert declarer.scores[declarer.name] <= -80
    decision = decision_on(review_for(declarer), "Dvě sedmy")
    assert float(re.match(r"Better by ([\d.]+):", decision.verdict.text)[1]) > 40
    assert re.search(r"Chance to win: dvě sedmy \d%", legible(*decision.reasons))
    assert "better by" in decision.hindsight.text


@needs_c
def test_a_pass_in_the_auction_is_not_weighed_as_if_one_still_declared(seated):
    players = seated("licitovany hints=yes")
    play_until(players, "table turn .* bid")
    rows = hint_for(next(player for player in players if player.options)).rows
    defending = {row.answer for row in rows if "fails" in row.chances}
    assert defending == {"pass"}


def review_of(*lines):
    replies = [REPLY_GRAMMAR.parse(line) for line in lines]
    return review_display(replies, recorded(), CATALOG["voleny"].game)


def test_an_answer_that_is_not_judged_never_reads_as_no_mistake():
    sound = "coach verdict 2 0.00 0.00 trumf lid | trumf lid | trumf lid"
    assert review_of(sound).summary.text == "No mistake in the 1 decision judged"
    review = review_of(sound, "coach verdict 3 - - pass | pass | pass")
    assert (review.summary.text, review.summary.tone) == ("1 decision not judged", "text")
    assert review.decisions[1].verdict.text == "The coach cannot tell."
    assert review.decisions[1].hindsight.text.endswith("not judged")
    assert review_of().summary.text == "Nothing to judge"


def test_reasons_belong_to_the_verdict_that_follows_them():
    first, second = review_of(
        "coach answer put kule:7",
        "coach outlook sedma:0.20 hra:0.90 points:40",
        "coach answer put kule:8",
        "coach outlook sedma:0.85 hra:0.91 points:52",
        "coach lacks 1 zelene",
        "coach verdict 2 2.50 - put kule:7 | put kule:8 | put kule:7",
        "coach verdict 3 0.00 - put kule:7 | put kule:7 | put kule:7",
        "coach verdict 9999 nan - put kule:7 | put kule:7 | put kule:7",
    ).decisions
    assert legible(first.verdict.text, *first.reasons) == (
        "Better by 2.5: kule:8. Chance to win: sedma 85% instead of 20%. "
        "Points to expect: 52 instead of 40. Bořek has no zelene."
    )
    assert second.reasons == ()


@needs_c
def test_one_who_takes_over_is_no_defender_and_a_rash_re_has_its_reason(seated):
    anna, jiri, karel = players = seated("voleny", [DEAL])
    play_until(players, "game trumf")
    anna.say("game trumf kule:7", "game talon cervene:7 cervene:8")
    jiri.say("game barva spatna")
    play_until(players, "game barva")
    anna.say("game barva spatna")
    play_until(players, "table turn .* vys")
    next(player for player in (jiri, karel) if player.options).say("game vys hra")
    play_until(players, "game vys")
    anna.say("game vys hra")
    play_deal(players)
    review = review_for(anna)
    discards = [each for each in review.decisions if "Discard" in each.chosen]
    for decision in (discards[1], decision_on(review, "Re on durch")):
        assert "Chance to win: durch" in legible(*decision.reasons)
