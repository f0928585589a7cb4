"""The rules before a name, and a tap that an impatient finger repeats."""

from tests.frontends.browser.company import long_name
from tests.frontends.browser.inspector import TIGHTEST

# Both taps come before any reply can, and too far apart to be taken for a double tap.
TAP_TWICE = """(button) => {
    for (const _ of [1, 2]) {
        dispatchEvent(new Event("pointerdown"));
        button.click();
    }
}"""


def test_the_rules_in_words_need_no_name(inspect):
    inspector = inspect(locale="en-GB")
    visitor, page = inspector.visitor, inspector.page
    visitor.press("Rules")
    visitor.sees("the declarer, plays against two", ".rules")
    page.locator("dialog select").select_option("maumau")
    visitor.sees("start with 7", ".rules")
    page.keyboard.press("Escape")
    visitor.speak("sk")
    visitor.press("Pravidlá")
    visitor.sees("aktér", ".rules")
    inspector.examine("the rules without a name", TIGHTEST)
    page.evaluate("location.hash = 'learn/2'")
    page.locator("dialog").wait_for(state="detached")
    visitor.sees("aktér", ".tutor")


def test_a_second_tap_before_the_reply_is_no_second_act(visit, daemon):
    organiser = daemon.player(long_name())
    organiser.say("account register osm-znaku", "tournament create voleny")
    key = organiser.until("tournament created .*").split()[2]
    visitor = visit(long_name(), f"{daemon.url}#tournament={key}")
    page = visitor.page
    page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        window.sent = [];
        WebSocket.prototype.send = function (line) { sent.push(line); send.call(this, line) };
    }""")
    page.get_by_role("button", name="Enter the tournament").evaluate(TAP_TWICE)
    visitor.sees("You have entered.")
    assert sum("page act" in line for line in page.evaluate("sent")) == 1
