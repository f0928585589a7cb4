import pytest
from hypothesis import given
from hypothesis import strategies as st

from marias.games import Refusal
from marias.protocol.tournament_terms import FORMATS, Phrase, TournamentTerms, split_off_tournament


def read(typed):
    return split_off_tournament(typed.split())


def test_a_bare_tournament_has_rounds_of_twelve_deals():
    terms, match, others = read("")
    assert (terms, match.named(), others) == (TournamentTerms(), ("match.deals=12",), [])


def test_typed_words_are_sorted_out():
    terms, match, others = read(
        "clock=30 Event.Name = Vánoční pohár 2026 match.stake=0,20 Kč EVENT.real-cards=Yes "
        "event.start=24. 12. 19:30 event.break=0 seats=4"
    )
    assert terms == TournamentTerms(
        name="Vánoční pohár 2026", real_cards=True, start="24. 12. 19:30", break_seconds=0
    )
    assert (str(match.stake), others) == ("0.20Kč", ["clock=30", "seats=4"])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ('"Spring cup"', "Spring cup"),
        ("„U Zlatého tygra“", "U Zlatého tygra"),
        ("100% cup", "100% cup"),
        ("a%3Db%20c", "a=b c"),
        ("red%1B[31m%0D%0Acup", "red[31m cup"),
        ("none", None),
        (" event.rounds = 3", None),
    ],
)
def test_a_name_is_printable_text(typed, name):
    assert read(f"event.name={typed}")[0].name == name


@given(st.text("ač %=\"'2„“0", max_size=20), st.sampled_from(["no", "yes", "strong"]))
def test_settings_are_single_words_that_read_back(name, bots):
    terms, _, _ = read(f"event.bots={bots} event.name={Phrase.as_word(f'{name}!')}")
    assert terms.name == " ".join(f"{name}!".split())
    assert read(" ".join(terms.settings()))[0] == terms
    assert [word.partition("=")[0] for word in terms.settings()] == [*terms.offered()]


@pytest.mark.parametrize("name", FORMATS)
def test_a_format_stands_for_its_settings(name):
    terms, match, _ = read(f"event.format={name}")
    assert set(FORMATS[name]) <= {*terms.settings(), *match.named()}


def test_other_settings_override_a_format_wherever_it_stands():
    terms, match, _ = read("event.rounds=4 match.deals=9 event.format=championship")
    assert (terms.rounds, terms.drop, terms.long_fours) == (4, "extremes", False)
    assert match.named() == ("match.deals=9",)


def test_a_four_gets_a_quarter_more_time_if_that_is_asked_for():
    terms = read("event.format=championship")[0]
    assert [terms.seconds_at_table(40, players, 3) for players in (3, 4)] == [2400, 3000]
    assert TournamentTerms().seconds_at_table(40, 4, 3) == 2400


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("event.rounds=0", "event.rounds=0 (allowed: 1..20)"),
        ("event.round=3", "did you mean event.rounds?"),
        ("event.rounds", "an option is written as key=value"),
        ("event.break=soon", "event.break=soon (allowed: 0..7200)"),
        ("event.name=" + "x" * 61, "1..60"),
        ("event.drop=extremes event.rounds=2", "leaves nothing of event.rounds=2"),
        ("event.format=duplicate event.realCards=yes", "cannot be dealt alike"),
        ("event.bots=easy event.realCards=yes", "bots cannot hold real cards"),
        ("event.longFours=yes match.deals=8", "needs rounds of minutes"),
        ("match.open=yes", "cannot be open-ended"),
        ("match.deals=3 match.minutes=3", "a match has one length"),
    ],
)
def test_impossible_settings_are_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal) as refused:
        read(typed)
    assert cause in str(refused.value)
