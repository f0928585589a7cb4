"""One tap is one move, whatever appears under the finger."""

import pytest

from tests.frontends.browser.company import long_name, playing, table_with_one_free_seat


def double_tap(visitor, target, ready_for_second):
    """The second tap waits for `ready_for_second`, and the page takes it to come 0.2 s later."""
    page, box = visitor.page, target.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    under_finger = ready_for_second()
    # Which control lands there depends on fonts and words, so it is put there.
    under_finger.evaluate(
        """(element, [x, y]) => {
            const box = element.getBoundingClientRect();
            const [right, down] = [x - box.x - box.width / 2, y - box.y - box.height / 2];
            element.style.translate = `${right}px ${down}px`;
            element.style.zIndex = 9;
        }""",
        list(spot),
    )
    page.evaluate("tapInterval = 200")
    page.mouse.click(*spot)
    page.evaluate("tapInterval = 1000")
    visitor.await_frame()


def test_a_double_tap_on_a_rung_picks_no_trumps(visit, daemon):
    table, others, _ = table_with_one_free_seat(daemon, "licitovany seats=3", 2)
    player = visit(long_name(), f"{daemon.url}#join={table}")
    with playing(others):
        while player.await_turn() and "You must play" not in player.texts(".prompt")[0]:
            player.move(-1 if player.page.locator(".answer").count() < 12 else 1)
        suit = player.page.locator(".answer:has(.token)").first
        rung = player.page.get_by_role("button", name="Dvě sedmy", exact=True)
        double_tap(player, rung, lambda: suit)
        assert "which suit is trumps" in player.texts(".prompt")[0]


@pytest.fixture
def solo(visit):
    player = visit(long_name())
    player.press("Mau-Mau", "New table")
    player.page.locator("[name=seats]").select_option("1")
    player.press("Start", "Deal")
    player.page.get_by_role("button", name="Draw 1 card").wait_for()
    return player


def test_a_double_tap_without_pauses_draws_and_does_not_pass(solo):
    def drawn():
        solo.page.locator(".hand .card").nth(7).wait_for()
        return solo.page.locator(".answer:enabled")

    draw = solo.page.get_by_role("button", name="Draw 1 card")
    double_tap(solo, draw, drawn)
    solo.say_and_see("still my turn")
    assert solo.texts(".answer") == ["Pass"]
    assert len(solo.cards(".hand")) == 8


def test_a_held_key_makes_one_move(solo):
    solo.page.get_by_role("button", name="Draw 1 card").focus()
    solo.page.keyboard.down("Enter")
    solo.page.locator(".hand .card").nth(7).wait_for()
    solo.page.get_by_role("button", name="Pass").focus()
    solo.page.keyboard.down("Enter")
    solo.page.keyboard.up("Enter")
    solo.say_and_see("still my turn")
    assert solo.texts(".answer") == ["Pass"]


def test_a_double_tap_does_not_dismiss_the_dialog_that_it_opens(solo):
    leave = solo.page.get_by_role("button", name="Leave the table")
    confirm = solo.page.locator("dialog").get_by_role("button", name="Leave the table")
    box = leave.bounding_box()
    solo.page.mouse.click(box["x"] + 20, box["y"] + 20)
    solo.page.evaluate("tapInterval = 200")
    solo.page.mouse.click(box["x"] + 20, box["y"] + 20)
    solo.await_frame()
    assert confirm.is_visible()
