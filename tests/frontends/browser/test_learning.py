"""The course, practice, the guide, the rules in words and the glossary, on a phone."""

from datetime import date, datetime, timedelta

from marias.learning.course import LESSONS, tutor_for
from marias.learning.glossary import TERMS, terms_in
from marias.learning.practice import Drill, Schedule
from marias.plugin import find_games
from marias.text.i18n import Locale, using_locale
from tests.frontends.browser.company import long_name, open_table, playing, table_with_one_free_seat
from tests.frontends.browser.inspector import SMALLEST, TIGHTEST
from tests.frontends.browser.learner import Learner
from tests.learning.walk import answers_of

GAMES = {name: plugin.game for name, plugin in find_games().items()}
NOON = datetime(2030, 5, 17, 12)
CUT_OFF = """Promise.all(sockets.filter(socket => socket.readyState < WebSocket.CLOSING).map(
    socket => new Promise(done => { socket.addEventListener("close", done); socket.close() })
))"""


def take(learner, look=lambda: None):
    """A lesson to its end, with a wrong answer before each right one."""
    while True:
        look()
        right, wrong = answers_of(learner.tutor.exercise)
        if choices := learner.display.table.choices:
            barred = [it.answer for it in choices.paths if it.answer not in right + wrong]
            learner.answer([*wrong, *barred][0])
            assert learner.display.judgement == ("wrong" if wrong else "forbidden")
            look()
            if wrong:
                learner.go_on()
            learner.answer(right[0])
            look()
        if learner.tutor.finished:
            return learner.finish()
        learner.go_on()


def drill(day=NOON, schedule=None):
    return Drill(schedule or Schedule(), GAMES, date.toordinal(day))


def test_the_whole_course_leads_into_a_guided_game(inspect):
    inspector = inspect()
    visitor, page = inspector.visitor, inspector.page
    visitor.press("Mariáš lernen")
    for lesson in LESSONS:
        learner = Learner(visitor, tutor_for(lesson), "de")
        take(learner, lambda key=lesson.key: inspector.look(key, [SMALLEST]))
    page.locator("dialog [name=name]").fill(long_name())
    assert page.locator(".lessons .done").count() == len(LESSONS)
    page.keyboard.press("Enter")
    page.locator(".table:not(.tutored) .answer").click()
    page.locator(".guide").wait_for()
    visitor.reload()
    page.locator(".guide").wait_for()
    for code, _ in inspector.in_each_language():
        inspector.examine(f"the guide in {code}", TIGHTEST)
    visitor.speak("en")
    visitor.press("Switch the guide off")
    page.locator(".guide").wait_for(state="detached")
    visitor.reload()
    visitor.await_turn()
    assert not page.locator(".guide").count()


def test_the_focus_starts_on_what_the_guide_advises(visit, daemon):
    table, others, _ = table_with_one_free_seat(daemon, "voleny seats=3", 0)
    visitor = visit(long_name(), f"{daemon.url}#join={table}")
    page = visitor.page
    with playing(others):
        visitor.play_until(".hand .legal")
        assert not page.locator(".guide").count()
        visitor.press("Menu")
        page.get_by_label("Tips from the guide").select_option("on")
        page.locator(".guide").wait_for()
        page.keyboard.press("Escape")
        visitor.reload()
        advised = page.locator(".guide [data-advised]").get_attribute("data-advised")
        assert advised != page.locator(".legal").first.get_attribute("data-card")
        page.locator(f".hand [data-card='{advised}']:focus").wait_for()
        page.keyboard.press("Enter")
        page.locator(".hand .card").nth(11).wait_for()
        advised = page.locator(".guide [data-advised]").get_attribute("data-advised")
        page.locator(f".hand [data-card='{advised}']:focus").wait_for()


def test_an_invited_newcomer_learns_first_and_loses_nothing(visit, daemon):
    host = daemon.player(long_name())
    visitor = visit(url=f"{daemon.url}#join={open_table(host, 'voleny seats=3')}")
    page = visitor.page
    visitor.press("Learn Mariáš")
    take(Learner(visitor, tutor_for(LESSONS[0])))
    learner = Learner(visitor, tutor_for(LESSONS[1]))
    page.evaluate(CUT_OFF)
    learner.go_on()
    right, wrong = answers_of(learner.tutor.exercise)
    learner.answer(wrong[0])
    visitor.reload()
    learner.sees_the_tutor()
    learner.go_on()

    page.evaluate(f"down = true; {CUT_OFF}")
    visitor.touch(page.locator(".legal").first)
    visitor.sees("You are not connected just now.")
    page.evaluate("down = false")
    learner.answer(right[0])

    visitor.go_back()
    visitor.sees(LESSONS[1].title, ".lessons [aria-current]")
    assert page.locator(".lessons .done").count() == 1
    visitor.go_back()
    visitor.sees("You are invited to a table")
    visitor.enter(long_name()).sees(host.name, ".plate")


def test_a_missed_position_returns_in_the_round_and_on_a_later_day(visit):
    visitor = visit()
    page = visitor.page
    page.clock.set_fixed_time(NOON)
    visitor.press("Menu", "Practice")
    learner = Learner(visitor, drill())
    missed, hand = learner.tutor.puzzle, visitor.cards(".hand")
    learner.answer(missed.runner_up.text)
    visitor.sees("Better by", ".tutor.wrong")
    visitor.reload()
    learner.sees_the_tutor()
    learner.go_on()
    while learner.tutor.puzzle != missed:
        learner.answer(learner.tutor.puzzle.best.text)
        page.evaluate(CUT_OFF)
        learner.go_on()
    assert visitor.cards(".hand") == hand
    learner.answer(missed.best.text)

    page.clock.set_fixed_time(tomorrow := NOON + timedelta(days=1))
    visitor.reload()
    Learner(visitor, drill(tomorrow, learner.tutor.schedule))
    assert visitor.cards(".hand") == hand


def test_a_mistake_of_ones_own_comes_first_in_practice(visit, daemon):
    table, others, _ = table_with_one_free_seat(daemon, "voleny seats=3", 0)
    visitor = visit(long_name(), f"{daemon.url}#join={table}")
    with playing(others):
        # The highest contract and every doubling, on a hand without an ace or a ten.
        while not (tap := visitor.next_tap(-1))["over"]:
            visitor.page.mouse.click(*tap["at"])
    visitor.press("Menu", "Practice", "Close", "Look for mistakes in my recent deals")
    visitor.sees("ready to practise")
    visitor.press("Look for mistakes in my recent deals")
    visitor.sees("The coach found no new mistake")
    visitor.press("Practise")
    visitor.sees("This is from one of your deals.")


def test_the_rules_in_words_follow_the_table_before_anyone_sits_down(visit, daemon):
    host = daemon.player(long_name())
    open_table(host, "maumau hand_size=6")
    visitor = visit(long_name())
    page = visitor.page
    page.locator(".tables li", has_text=host.name).get_by_role("button", name="Rules").click()
    visitor.sees("start with 6", ".rules")
    visitor.press("Close", "Mau-Mau", "Rules")
    visitor.sees("start with 7", ".rules")
    page.locator("dialog select").select_option("prsi")
    visitor.sees("start with 4", ".rules")


def test_a_tap_on_a_word_tells_its_meaning_and_is_not_in_the_way(visit, daemon):
    table, others, _ = table_with_one_free_seat(daemon, "voleny seats=3", 0)
    visitor = visit(long_name(), f"{daemon.url}#join={table}")
    page = visitor.page
    with playing(others):
        visitor.play_until()
    page.locator(".bill .term", has_text="defender").first.click()
    visitor.sees(next(term.meaning for term in TERMS if term.key == "defender"), ".meaning")
    visitor.press("Menu", "Rules of this table")
    assert not page.locator(".meaning").count()
    page.locator(".rules .term", has_text="betl").first.click()
    visitor.sees("take no trick", "dialog .meaning")


def test_every_screen_fits_and_has_no_barrier_in_every_language(inspect):
    inspector = inspect(locale="en-GB")
    visitor, page = inspector.visitor, inspector.page
    page.clock.set_fixed_time(NOON)
    auction = next(lesson for lesson in LESSONS if lesson.key == "auction")

    def examine(what):
        inspector.examine(f"{what} in {page.locator('html').get_attribute('lang')}", TIGHTEST)

    def examine_tutor(what, learner):
        for learner.language, _ in inspector.in_each_language():
            learner.sees_the_tutor()
            examine(what)
            # The page and the course must mean the same by a word.
            with using_locale(Locale(learner.language)):
                text = learner.display.text
                first = {term: text[start:end] for start, end, term in reversed(terms_in(text))}
            assert sorted(visitor.texts(".tutor .term")) == sorted(first.values())

    visitor.press("Learn Mariáš")
    page.locator("header [data-key=back]").click()
    page.locator(".lessons button").nth(LESSONS.index(auction)).click()
    learner = Learner(visitor, tutor_for(auction))
    learner.go_on()
    examine_tutor("the ladder", learner)
    visitor.speak("en")
    visitor.press("Menu", "Practice")
    learner = Learner(visitor, drill())
    learner.answer(learner.tutor.puzzle.runner_up.text)
    examine_tutor("practice", learner)
    visitor.go_back()

    for _code, _ in inspector.in_each_language():
        examine("the list")
        for label in ("Glossary", "Play with the guide"):
            visitor.press(_(label))
            examine(label)
            page.keyboard.press("Escape")
    visitor.go_back()
    visitor.enter(long_name())
    for _code, _ in inspector.in_each_language():
        inspector.look("the lobby", TIGHTEST)
        visitor.press(_("Menu"))
        inspector.look("the menu", TIGHTEST)
        page.keyboard.press("Escape")
        visitor.press(_("Rules"))
        page.locator(".rules .term").first.click()
        examine("the rules")
        page.keyboard.press("Escape")
