"""A person at the page, who can only look and click."""

import contextlib
import re
from pathlib import Path

from harness.daemon import PATIENCE, eventually
from harness.needs import missing

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
LAYOUT = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
MOST_CLICKS = 500

# Where to tap next: on the first card that can be played, or else on the answer of that number.
NEXT_TAP = """async (button) => {
    await new Promise(requestAnimationFrame);
    const all = (selector) => [...document.querySelectorAll(selector)];
    if (all(".bill").length) return { over: true };
    const [answers, [card]] = [all(".answer:enabled"), all(".legal:not([aria-pressed])")];
    const answer = answers.at(Math.min(button, answers.length - 1));
    const target = answer && all(".hand [aria-pressed]").length ? answer : (card ?? answer);
    const box = target?.getBoundingClientRect();
    const words = [...(all(".prompt")[0]?.childNodes ?? [])].map((node) => node.data ?? "");
    const rows = Math.ceil(all(".hand .card").length / 10);
    return box && {
        over: false,
        at: [Math.round(box.x + 10), Math.round(box.y + 16)],
        phase: [words.join("").replace(/\\d+/g, ""), answers.length, rows].join(),
    };
}"""
_SPEAK = """async (code) => {
    dispatchEvent(new Event("pointerdown"));
    document.querySelector("header [data-key=menu]").click();
    const choice = document.querySelector(`dialog select:has([value=${code}])`);
    choice.value = code;
    choice.dispatchEvent(new Event("change"));
    while (choice.isConnected) await new Promise(requestAnimationFrame);
    document.querySelector("dialog[open]").close();
    while (document.querySelector("dialog")) await new Promise(requestAnimationFrame);
}"""
_NEXT_FRAME = "() => new Promise(requestAnimationFrame)"
WITHOUT_PAUSES = "location.host && localStorage.setItem(`marias${location.pathname}pace`, '0')"
# However fast or slow this machine is, the page sees one press follow another after `tapInterval`.
TAP_CLOCK = """
    window.tapInterval = 1000;
    let now = 0;
    for (const type of ["pointerdown", "keydown"])
        addEventListener(type, () => now += tapInterval, true);
    const stamp = (event) => Object.defineProperty(event, "timeStamp", { value: now });
    for (const type of ["mousedown", "click"]) addEventListener(type, stamp, true);
"""
# A seeded server deals the same only if each visitor adds the same to its shuffles.
_ENTROPY = """
    const draw = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = (bytes) => bytes.length === 32 ? bytes.fill(7) : draw(bytes);
"""
# A network that can lose the messages for which `lose` is true, or be down.
_NETWORK = """
    Object.assign(window, { sockets: [], down: false, lose: () => false });
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            sockets.push(this);
            this.addEventListener("message", (e) => lose(e.data) && e.stopImmediatePropagation());
            if (down) this.close();
        }
    };
"""
# The page steps back over the entry of whatever has closed. That would cancel another navigation.
_TRAVEL = """
    const go = history.go.bind(history);
    history.go = (steps) => { window.travelling = true; go(steps) };
    addEventListener("popstate", () => window.travelling = false);
"""
_AT_REST = """async () => {
    do await new Promise(requestAnimationFrame);
    while (window.travelling || document.querySelector("dialog:not([open])"));
}"""


class Visitor:
    def __init__(self, browser, url, pauses=False, **context):
        usual = {"viewport": PHONE, "locale": "en-GB", "reduced_motion": "reduce"}
        self.page = page = browser.new_context(**usual | context).new_page()
        self.name = None
        self.errors = []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._hear_console)
        page.add_init_script(f"{{{TAP_CLOCK}}} {{{_NETWORK}}} {{{_ENTROPY}}} {{{_TRAVEL}}}")
        if not pauses:
            page.add_init_script(WITHOUT_PAUSES)
        page.goto(url)

    def _hear_console(self, message):
        if message.type == "error" and not message.text.startswith("WebSocket connection to"):
            self.errors.append(message.text)

    def enter(self, name):
        self.name = name
        self.page.locator("[name=name]").fill(name)
        self.page.keyboard.press("Enter")
        self.page.locator(".games, .table, .tournament").wait_for()
        return self

    def _at_rest(self):
        self.page.evaluate(_AT_REST)
        return self.page

    def reload(self):
        self._at_rest().reload()

    def goto(self, url):
        self._at_rest().goto(url)

    def go_back(self):
        self._at_rest().go_back()

    def go_forward(self):
        self._at_rest().go_forward()

    def press(self, *labels):
        place = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        for label in labels:
            place.get_by_role("button", name=label, exact=True).first.click()

    def sees(self, text, within="body"):
        self.page.locator(within).get_by_text(text).locator("visible=true").first.wait_for()

    def speak(self, code):
        """Chooses that language in the menu."""
        self.page.evaluate(_SPEAK, code)

    def open_chat(self):
        """Its button's name ends with the number of unread messages."""
        self.page.get_by_role("button", name=re.compile(r"^Chat\b")).click()

    def say(self, text):
        """Types it in the chat, which a phone has to open and close for that."""
        field, panel_is_closed = self.page.get_by_label("Message"), self.page.viewport_size == PHONE
        if panel_is_closed:
            self.open_chat()
        field.fill(text)
        field.press("Enter")
        if panel_is_closed:
            self.page.locator("aside > .icon").click()

    def say_and_see(self, text):
        """Once it is back, the server has answered all that the page sent before."""
        self.say(text)
        self.page.locator(".chat bdi", has_text=text).wait_for(state="attached")

    @contextlib.contextmanager
    def offline(self):
        self.page.evaluate("down = true; sockets.forEach(socket => socket.close())")
        self.sees("Reconnecting…")
        yield
        self.page.evaluate("down = false; dispatchEvent(new Event('online'))")

    def hold_pauses(self):
        """From the next pause on, the table stands still."""
        self.page.evaluate("localStorage.setItem('marias/pace', '1000')")

    def end_pauses(self):
        self.page.evaluate("localStorage.setItem('marias/pace', '0')")
        self.reload()

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def cards(self, within):
        cards = self.page.locator(f"{within} [data-card]")
        return cards.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def unfold(self):
        for summary in self.page.locator("dialog[open] details:not([open]) > summary").all()[::-1]:
            summary.click()

    def fill_in(self, options):
        self.unfold()
        for key, value in options.items():
            field = self.page.locator(f"[name='{key}']")
            is_choice = field.evaluate("field => field.tagName") == "SELECT"
            field.select_option(value) if is_choice else field.fill(value)

    def sit_with_bots(self, title, **options):
        self.press(title, "Play against bots")
        self.fill_in(options)
        self.press("Start")
        self.page.locator("dialog").wait_for(state="detached")
        self.press("Deal")

    def await_frame(self):
        self.page.evaluate(_NEXT_FRAME)

    def await_turn(self):
        """False once the deal is over."""
        self.await_frame()
        self.page.locator(".legal, .answer:enabled, .bill").first.wait_for()
        return not self.page.locator(".bill").count()

    def next_tap(self, button=0):
        return eventually(lambda: self.page.evaluate(NEXT_TAP, button), "a question")

    def move(self, button=0):
        self.page.mouse.click(*self.next_tap(button)["at"])

    def touch(self, card):
        """Only a card's corner is sure to show."""
        card.click(position={"x": 10, "y": 16}, force=True)

    def play_until(self, selector=None):
        for _ in range(MOST_CLICKS):
            tap = self.next_tap()
            if tap["over"] or (selector and self.page.locator(selector).count()):
                return
            self.page.mouse.click(*tap["at"])
        raise AssertionError("the deal does not end")

    def barriers(self):
        """What axe-core finds that is serious or worse."""
        if not AXE.exists():
            missing("axe-core is not installed; make test-browser installs it")
        self.await_frame()
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
        return [
            (fault["id"], [node["html"] for node in fault["nodes"]])
            for fault in found["violations"]
            if fault["impact"] in ("serious", "critical")
        ]
