"""What a screen gets from the tutor."""

import msgspec
import pytest

from marias.games import Card, Refusal
from marias.learning.course import LESSONS, tutor_for
from marias.learning.progress import MAX_PROGRESS_LENGTH, CourseProgress
from marias.learning.tutor import Tutor
from marias.presenters.signs import sign
from marias.text.i18n import Locale, using_locale

BY_KEY = {lesson.key: lesson for lesson in LESSONS}


def at(key, step):
    return tutor_for(BY_KEY[key], step - 1)


def test_the_cards_of_a_trick_come_one_by_one_and_then_the_comment():
    *passing, resting = at("tricks", 2).answer("put kule:8")
    assert [len(each.table.centre.cards) for each in passing] == [2, 3, 3]
    assert all(each.seconds > 0 and not each.table.choices for each in passing)
    assert passing[1].said == (f"Anna plays {sign(Card.parse('kule:7'))}.",)
    assert (resting.seconds, resting.judgement, resting.button) == (0, "right", "Next")


def test_the_moves_up_to_the_next_question_are_shown_unless_the_deal_is_another():
    tutor = at("tricks", 4)
    tutor.answer("put cervene:10")
    assert [len(each.table.centre.cards) for each in tutor.go_on()] == [1, 2, 2]
    tutor = at("points", 3)
    tutor.answer("put zaludy:kral")
    assert len(tutor.go_on()) == 1


def test_a_lesson_on_the_duties_offers_every_card_and_says_why_not():
    tutor = at("tricks", 4)
    table = tutor.display().table
    assert {path.picks[0] for path in table.choices.paths} == set(table.hand)
    assert "is the right suit, but lower" in tutor.answer("put cervene:8")[-1].text
    assert "does not follow suit" in tutor.answer("put zelene:8")[-1].text


def test_later_a_forbidden_card_gets_the_refusal_of_a_real_table():
    (shown,) = at("points", 2).answer("put kule:eso")
    assert (shown.judgement, shown.text) == ("forbidden", "Not allowed: you must follow suit.")


def test_an_answer_that_a_later_lesson_explains_is_not_offered_or_taken():
    tutor = at("trumps", 1)
    asked = tutor.display().table
    assert "barva spatna" not in [path.answer for path in asked.choices.paths]
    (shown,) = tutor.answer("barva spatna")
    assert (shown.judgement, shown.table) == ("forbidden", asked)


def test_nonsense_and_moves_out_of_turn_change_nothing():
    tutor = at("tricks", 2)
    asked = tutor.display()
    with pytest.raises(Refusal):
        tutor.answer("put the kettle on")
    assert tutor.go_on() == [asked]
    answered = tutor.answer("put KULE:8")[-1]
    assert tutor.answer("put kule:8") == [answered]


def test_the_table_gains_its_words_as_they_are_explained():
    def roles(key, step):
        return [plate.role for plate in at(key, step).display().table.plates]

    assert roles("tricks", 5) == ["", "", ""]
    assert roles("points", 1) == ["declarer", "defender", "defender"]
    assert "hra" not in at("defending", 1).display().table.headline
    assert "hra" in at("fleks", 1).display().table.headline


def test_the_language_can_change_in_the_middle_of_an_exercise():
    tutor = at("points", 2)
    tutor.answer("put cervene:10")
    with using_locale(Locale("cs")):
        shown = tutor.display()
    assert shown.text.startswith("Anna bere 20 bodů")
    assert shown.table.plates[0].name == "Nováček"


@pytest.mark.parametrize(
    ("key", "step", "answer", "fact"),
    [
        ("points", 4, "put zelene:svrsek", "Points: declarer 70, defence 60."),
        ("points", 4, "put zaludy:7", "Points: declarer 60, defence 70."),
        ("defending", 3, "put zaludy:10", "Points: declarer 60, defence 70."),
        ("defending", 3, "put zaludy:spodek", "Points: declarer 70, defence 60."),
        ("fleks", 2, "vys no", '["Newcomer",-1]'),
        ("fleks", 3, "vys no", "The deal is not played out."),
        ("sedma", 3, "put zelene:svrsek", '"Hra","amount":"-1"},{"label":"Sedma","amount":"+2"'),
        ("sedma", 3, "put kule:spodek", '"Sedma","amount":"-2"'),
        ("sto", 2, "gameType normal", '["Anna",-1]'),
        ("higher", 4, "put kule:10", "Newcomer has taken a trick."),
        ("higher", 6, "betlType betl", "Newcomer has taken a trick."),
    ],
)
def test_the_bill_bears_out_what_a_lesson_says_of_the_ending(key, step, answer, fact):
    shown = Tutor("", [BY_KEY[key].exercises[step - 1]]).answer(answer)[-1]
    assert fact in msgspec.json.encode(shown.table.bill).decode()


def test_progress_is_stored_and_points_to_the_first_lesson_not_done():
    progress = CourseProgress.parse("").after(LESSONS[2]).after(LESSONS[0]).after(LESSONS[0])
    assert progress.text() == '{"version":1,"done":["trumps","tricks"]}'
    assert CourseProgress.parse(progress.text()).next_lesson() == LESSONS[1]
    assert CourseProgress(done=tuple(BY_KEY)).next_lesson() is None


def test_the_lessons_of_a_later_version_stay_done():
    later = CourseProgress.parse('{"version": 2, "done": ["counting"], "stars": 3}')
    assert later.after(LESSONS[0]).done == ("counting", "tricks")


@pytest.mark.parametrize("text", ["{", "[]", '{"done": [1]}', " " * (MAX_PROGRESS_LENGTH + 1)])
def test_damaged_progress_is_refused(text):
    with pytest.raises(ValueError, match="the progress"):
        CourseProgress.parse(text)


def test_the_talon_is_laid_beside_the_card_that_the_learner_picked():
    tutor = at("trumps", 1)
    tutor.answer("trumf zelene:eso")
    assert tutor.go_on()[-1].table.card_groups[0].cards == (Card.parse("zelene:eso"),)
    assert tutor.answer("talon cervene:7 cervene:9")[-1].judgement == "right"


def test_a_contract_stays_on_the_table_when_its_doubling_has_a_name_not_yet_taught():
    contract = at("fleks", 2).answer("vys hra")[-1].table.markers[0]
    assert (contract.text, contract.call) == ("hra", "")
