import pytest
from msgspec.structs import replace

from marias.games import Card, Refusal, Suit
from marias.learning.practice import Drill, NothingToPractise, Schedule, shipped
from marias.plugin import find_games
from marias.presenters.signs import sign, with_signs
from marias.protocol.puzzle import Puzzle, Topic, ValuedAnswer
from marias.text.i18n import Locale, using_locale

TODAY = 740_000
GAMES = {name: plugin.game for name, plugin in find_games().items()}
DEFENCE = Puzzle(
    "voleny",
    ("play=always",),
    1,
    (
        "ginf server players A B C",
        "info leader A",
        "game cards kule:eso kule:10 kule:7 zelene:8",
        "game trumf cervene",
        "ginf A gameType normal",
        "ginf server newTrick",
        "ginf A put kule:8",
    ),
    "put",
    Topic.DEFENCE,
    (
        ValuedAnswer("put kule:10", -1.5, False, {"hra": 0.2, "points": 30}),
        ValuedAnswer("put kule:eso", 0.5, True, {"hra": 0.6, "points": 44}),
    ),
    ("coach lacks 2 zaludy", "coach likely 0 cervene:eso"),
)
ACORNS = sign(Suit.ZALUDY)
REASONS = (
    "Chance to beat it: hra 60% instead of 20%. Points to expect: 44 instead of 30. "
    f"Anna has no {ACORNS}. Karel probably holds {with_signs('cervene:eso')}."
)


def drill_of(*stock, **more):
    return Drill(Schedule(), GAMES, TODAY, stock=stock or None, **more)


def test_the_question_shows_what_the_seat_knows_and_nothing_of_the_coachs_guesses():
    shown = drill_of(DEFENCE).display()
    assert (shown.title, shown.step, shown.steps) == ("Practice: defence", 1, 1)
    assert shown.text == f"Find the best answer. Anna has no {ACORNS}."
    assert [path.answer for path in shown.table.choices.paths] == ["put kule:10", "put kule:eso"]
    assert shown.said[-1] == f"Karel plays {with_signs('kule:8')}."


def test_a_wrong_answer_is_told_what_it_costs_and_why():
    (shown,) = drill_of(DEFENCE).answer("put kule:10")
    told = f"You chose: {with_signs('kule:10')}. Better by 2.0: {with_signs('kule:eso')}. {REASONS}"
    assert (shown.judgement, shown.text, shown.onward) == ("wrong", told, "next")
    assert shown.table.choices is None
    assert shown.table.centre.cards[-1].card == Card.parse("kule:10")


def test_a_right_answer_hears_the_reasons_too_in_the_readers_language():
    drill = drill_of(DEFENCE)
    (shown,) = drill.answer("PUT  Kule:Eso")
    assert shown.text.startswith(f"Right! Better by 2.0 than: {with_signs('kule:10')}. {REASONS}")
    with using_locale(Locale("cs")):
        assert drill.display().text.startswith("Správně! ")


def test_an_answer_that_is_not_on_offer_changes_nothing():
    drill = drill_of(DEFENCE)
    for text in ("put kule:7", "nonsense", ""):
        with pytest.raises(Refusal):
            drill.answer(text)
    assert drill.go_on()[0].table.choices
    assert drill.schedule == Schedule()


def test_a_missed_position_returns_after_three_others_and_again_tomorrow():
    drill, order = drill_of(), []
    while not drill.finished:
        drill.go_on()
        puzzle = drill.puzzle
        (shown,) = drill.answer((puzzle.best if order else puzzle.runner_up).text)
        order.append(shipped().index(puzzle))
    assert order == [0, 1, 2, 3, 0, 4, 5, 6, 7, 8, 9]
    assert shown.text.endswith("Right at the first try: 9 of 10.")
    assert shown.onward == "finish"
    assert Drill(drill.schedule, GAMES, TODAY).puzzle == shipped()[10]
    assert Drill(drill.schedule, GAMES, TODAY + 1).puzzle == shipped()[0]


def test_a_drill_ends_even_if_a_position_is_never_solved():
    drill, tries = drill_of(DEFENCE), 0
    while not drill.finished:
        drill.go_on()
        drill.answer("put kule:10")
        tries += 1
    assert tries == 3


def test_one_game_can_be_chosen():
    assert drill_of(game="krizovy").puzzle.game == "krizovy"
    with pytest.raises(NothingToPractise):
        drill_of(DEFENCE, game="krizovy")


@pytest.mark.parametrize(
    "change",
    [
        {"game": "poker"},
        {"game": "maumau"},
        {"rules": ("seats=99",)},
        {"seat": 3},
        {"heard": ("ginf Z put kule:8",)},
        {"other_hands": ("<script>",)},
        {"answers": (DEFENCE.best, ValuedAnswer("put  kule:10", 0, False, {}))},
    ],
)
def test_a_stored_position_that_makes_no_sense_is_passed_over(change):
    schedule = Schedule.read([f"mistake {replace(DEFENCE, **change).word()}"])
    assert schedule.mistakes
    assert Drill(schedule, GAMES, TODAY).puzzle == shipped()[0]
