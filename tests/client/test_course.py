"""The course, the guide and practice in the full-screen client."""

import json
import re

import pytest

from harness.embedded import GAMES, cable_to
from marias.client.look import Look
from marias.client.settings.learning import LearningStore
from marias.client.study import JUDGEMENTS, step_text
from marias.games import Card
from marias.learning.course import LESSONS
from marias.learning.practice import Drill, Schedule
from marias.presenters.choice import AnswerPicker
from tests.client.walk import stops_of


def read(client, display):
    """Every word of it is on the screen. Backspace skips the cards that are still being played."""
    client.press("backspace")
    words = re.findall(r"[^\W\d]{2,}", display.text)
    client.see(step_text(display), JUDGEMENTS.get(display.judgement, ""), *words)
    assert "▲" not in client.text or not display.table.choices


def pick(client, display, picks):
    picker = AnswerPicker(display.table.choices)
    deck = Look().deck_or(display.table.deck)
    for each in picks[len(picker.picked) :]:
        if isinstance(each, Card):
            client.click(f"╭{deck.short(each)}")
        elif picker.begun and len(picker.offered) == 1:
            client.press("enter")
        else:
            buttons = [offered for offered in picker.offered if not isinstance(offered, Card)]
            client.press(*["left"] * (len(buttons) + picker.begun - buttons.index(each)), "enter")
        picker.pick(each)


def walk(client, lesson):
    for display, picks in stops_of(lesson):
        read(client, display)
        if picks:
            pick(client, display, picks)
        else:
            client.see("◄")
            client.press("enter")


def test_the_course_is_walked_by_wrong_and_right_answers_into_a_guided_game(marias, tmp_path):
    client = marias("learn", "--name", "Žofie", "--bot-delay", 0)
    client.see(f"0 of {len(LESSONS)} lessons done", LESSONS[0].summary[:40])
    client.press("enter")
    for lesson in LESSONS:
        walk(client, lesson)
    client.see("The guide", "Žofie", "g Glossary")
    stored = json.loads((tmp_path / ".local/share/marias/course.json").read_text())
    assert stored["done"] == [lesson.key for lesson in LESSONS]


def test_the_list_goes_on_where_an_earlier_run_stopped(embed, tmp_path):
    LearningStore(tmp_path).finish(LESSONS[0])
    client = embed(learning=LearningStore(tmp_path))
    client.press("l")
    client.see(f"✓  1. {LESSONS[0].title}", f"1 of {len(LESSONS)}")
    client.press("enter")
    client.see(LESSONS[1].title, "Step 1 of")
    client.press("q", "q")
    client.see("Mau-Mau and other card games")


def test_enter_gives_no_answer_and_a_forbidden_card_leaves_the_question_open(embed):
    client = embed()
    client.press("l", "enter")
    for display, picks in stops_of(LESSONS[0]):
        read(client, display)
        client.press("enter")
        if picks:
            break
    client.see("Pick with the arrows", step_text(display))
    client.press("1")
    client.see("Not allowed", "another", "Your turn", "Everyone plays")
    client.press("g")
    client.see("Glossary")
    assert "│ Suit" in client.rows[2]


def test_a_doubled_enter_does_not_take_the_verdict_away(embed):
    client = embed()
    client.press("r", "right", "enter", "enter")
    client.see("Step 1 of", "►Next◄")
    client.wait(1)
    client.press("enter")
    client.see("Step 2 of")


def test_a_missed_position_is_due_in_the_next_run(embed, tmp_path):
    drill = Drill(Schedule(), GAMES, today=1)
    display = drill.display()
    wrong = next(answer.text for answer in drill.puzzle.answers if not answer.is_right)
    client = embed(learning=LearningStore(tmp_path))
    client.press("r")
    read(client, display)
    pick(client, display, next(p.picks for p in display.table.choices.paths if p.answer == wrong))
    client.see("Not quite", "Better by", "Step 1 of 11")
    again = embed(learning=LearningStore(tmp_path))
    again.press("l", *["down"] * (len(LESSONS) + 1))
    again.see("1 missed position is due today.")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("course.json", b'{"done": ["tri', "truncated"),
        ("course.json", b"\xff\xfe\xfd", "not UTF-8"),
        ("practice.txt", b"reviewed abc\nmistake ???\n", "line 2 makes no sense"),
        ("practice.txt", b"reviewed abc\n" * 20_000, "longer than 200000 bytes"),
    ],
    ids=["cut", "binary", "nonsense", "huge"],
)
def test_a_damaged_file_is_named_once_and_left_alone(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    store = LearningStore(tmp_path)
    store.finish(LESSONS[0])
    store.add_to_practice(["reviewed d1"])
    (fault,) = store.new_faults()
    assert name in fault
    assert cause in fault
    assert not store.new_faults()
    assert store.progress().has_done(LESSONS[0])
    assert store.schedule().reviewed == ("d1",)
    assert (tmp_path / name).read_bytes() == content


def test_the_list_tells_of_a_damaged_file(embed, tmp_path):
    (tmp_path / "course.json").write_text("[")
    client = embed(learning=LearningStore(tmp_path))
    client.press("l")
    client.see("Your progress in")


def test_two_clients_lose_none_of_each_other_s_lessons(tmp_path):
    one, other = LearningStore(tmp_path), LearningStore(tmp_path)
    one.progress()
    other.finish(LESSONS[1])
    one.finish(LESSONS[0])
    assert other.progress().done == (LESSONS[1].key, LESSONS[0].key)


def test_without_servers_of_its_own_the_guided_game_is_played_at_the_present_one(
    embed, club, names
):
    client = embed(cable_to(club.port), names[0], reach=None, ssh_key="")
    client.see("New table")
    client.menu("Game", "Learn Mariáš")
    client.click("A real game")
    client.see("The guide")
    client.menu("Options", "The guide advises me")
    client.press("esc")
    client.see("hints allowed")
    assert "The guide" not in client.text
