"""A tournament's lines as a reader sees them, and what is typed into its forms."""

import pytest

from marias.presenters.tournament import comparison, tournament_display
from marias.presenters.tournament_actions import tournament_code
from marias.protocol.client import Client
from marias.protocol.grammar import render
from marias.protocol.tournament_model import MAX_TOURNAMENTS
from marias.text.i18n import Locale, using_locale

SUMMARY = "tournament is t voleny playing no 3 3 600 3 Olga {} Cup"
LINES = (
    "tournament terms t event.scoring=points event.realCards=yes",
    "tournament seat t 3 1 - no Anna Bára Cyril",
    "tournament standing t 1 Anna 5 498.50 in 5/400 (1/-1.50) 5/100",
    "tournament standing t 2 Bára 3 -3 withdrawn (-) 3/-3",
    "tournament end standings",
)


def heard(*lines):
    client = Client({})
    for line in lines:
        client.receive(line)
    return client.tournaments


def display(me, role, elapsed=0):
    model = heard(SUMMARY.format(role), *LINES).known["t"]
    return tournament_display(model, me, "Volený", elapsed)


def action(shown, kind):
    return next(it for it in shown.actions if it.kind == kind)


def test_standings_mark_dropped_rounds_and_have_the_readers_decimal_mark():
    with using_locale(Locale("cs")):
        anna, bara = display("Bára", "no no").standings.rows
    assert (anna.total, anna.money, anna.mine, bara.mine) == ("5", "+498,50", False, True)
    assert [(it.text, it.money, it.dropped) for it in anna.rounds][1] == ("1", "-1,50", True)
    assert [it.played for it in bara.rounds] == [False, True, False]


@pytest.mark.parametrize(("elapsed", "clock"), [(0, "10:00"), (61.5, "8:59"), (999, "0:00")])
def test_the_clock_runs_down_to_zero(elapsed, clock):
    assert display("", "no no", elapsed).clock == f"{clock} left"


@pytest.mark.parametrize(
    ("me", "role", "kinds"),
    [
        ("Dana", "no no", ""),
        ("Anna", "no yes", "result withdraw"),
        ("Olga", "yes no", "pause extend enter remove say correct cancel"),
    ],
)
def test_each_reader_is_offered_only_what_they_may_do_in_the_last_round(me, role, kinds):
    assert [it.kind for it in display(me, role).actions] == kinds.split()


@pytest.mark.parametrize("typed", ["Anna 1,5, Bára -1,5", " Anna:+1.50;Bára: −1.5\r\n"])
def test_a_correction_is_read_as_people_type_it(typed):
    form = action(display("Olga", "yes no"), "correct")
    values = dict(zip((it.key for it in form.fields), ("", typed, "a\nslip"), strict=True))
    assert render(form.command(values)) == "tournament correct t 3 Anna:1.50 Bára:-1.50 a slip"


@pytest.mark.parametrize(
    ("amount", "cause"), [("", "missing: Cyril"), ("NaN", "not an amount"), ("2", r"up to \+2")]
)
def test_a_wrong_result_is_not_sent(amount, cause):
    form = action(display("Anna", "no yes"), "result")
    with pytest.raises(ValueError, match=cause):
        form.command({"Anna": "4", "Bára": "-4", "Cyril": amount})


@pytest.mark.parametrize(
    "typed", [" AB12 cd34", "http://club:80/#tournament=ab12cd34", "x/tournament/ab12cd34.csv"]
)
def test_a_code_is_found_in_a_link(typed):
    assert tournament_code(typed) == "ab12cd34"


def test_a_server_cannot_fill_the_clients_memory_or_push_the_players_own_tournament_out():
    others = (SUMMARY.format("no no").replace(" t ", f" {n} ") for n in range(MAX_TOURNAMENTS + 9))
    tournaments = heard(SUMMARY.format("no yes"), *others)
    assert (len(tournaments.known), tournaments.current[0].id) == (MAX_TOURNAMENTS, "t")


def test_a_compared_deal_shows_the_gain_that_the_standings_count():
    results = enumerate((("Anna", -4), ("Bára", -8), ("Cyril", -10)), 1)
    told = [f"tournament compared t 1 1 {at} - {name} - {won}" for at, (name, won) in results]
    model = heard(SUMMARY.format("no yes"), *told, "tournament end compare").known["t"]
    assert [row.against for row in comparison(model, "Anna")[0].rows] == ["+5", "-1", "-4"]


@pytest.mark.parametrize(("real_cards", "money"), [("no", "+1.40"), ("yes", "+7")])
def test_the_money_is_shown_in_the_stake(real_cards, money):
    terms = f"tournament terms t match.stake=0.20Kč event.realCards={real_cards}"
    row = "tournament standing t 1 Anna 5 7 in 5/7"
    model = heard(SUMMARY.format("no no"), terms, row, "tournament end standings").known["t"]
    shown = tournament_display(model, "", "Volený").standings
    assert (shown.columns[3], shown.rows[0].total, shown.rows[0].money) == (
        "Money (Kč)",
        "+5",
        money,
    )


@pytest.mark.parametrize(
    ("finished", "clock"),
    [("no", "10:00 left, and 12:30 more at a table of 4"), ("yes", "10:00 left")],
)
def test_the_clock_tells_of_a_fours_extra_time_while_a_three_plays(finished, clock):
    terms = "tournament terms t seats=3 match.minutes=50 event.longFours=yes"
    tables = f"tournament seat t 3 1 - {finished} A B C", "tournament seat t 3 2 - no D E F G"
    model = heard(SUMMARY.format("no no"), terms, *tables).known["t"]
    assert tournament_display(model, "", "Volený").clock == clock


def test_readers_share_the_rows_of_others_but_not_their_own_or_another_language():
    anna, cyril = (display(me, "no yes").standings.rows for me in ("Anna", "Cyril"))
    assert anna[1] is cyril[1]
    assert (anna[0].mine, cyril[0].mine) == (True, False)
    with using_locale(Locale("de")):
        assert display("Cyril", "no yes").standings.rows[0].money == "+498,50" != cyril[0].money
