"""A person at the page, who can only look and click."""

from pathlib import Path

from harness.daemon import PATIENCE
from harness.needs import missing

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
MOST_CLICKS = 500

_NEXT_FRAME = "() => new Promise(requestAnimationFrame)"
_WITHOUT_PAUSES = "localStorage.setItem(`marias${location.pathname}pace`, '0')"


class Visitor:
    def __init__(self, browser, url, pauses=False, **context):
        usual = {"viewport": PHONE, "locale": "en-GB", "reduced_motion": "reduce"}
        self.page = page = browser.new_context(**usual | context).new_page()
        self.errors = []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._hear_console)
        if not pauses:
            page.add_init_script(_WITHOUT_PAUSES)
        page.goto(url)

    def _hear_console(self, message):
        if message.type == "error" and not message.text.startswith("WebSocket connection to"):
            self.errors.append(message.text)

    def enter(self, name):
        self.page.locator("[name=name]").fill(name)
        self.page.keyboard.press("Enter")
        self.page.locator(".games, .table").wait_for()
        return self

    def press(self, *labels):
        for label in labels:
            place = self.page.locator("dialog[open]")
            place = place if place.count() else self.page
            place.get_by_role("button", name=label, exact=True).first.click()

    def sees(self, text, within="body"):
        self.page.locator(within).get_by_text(text).locator("visible=true").first.wait_for()

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def cards(self, within):
        cards = self.page.locator(f"{within} [data-card]")
        return cards.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def sit_with_bots(self, title, **options):
        self.press(title, "Play against bots")
        self.page.locator("summary").click()
        for key, value in options.items():
            self.page.locator(f"[name={key}]").select_option(value)
        self.press("Start")
        self.page.locator("dialog").wait_for(state="detached")
        self.press("Deal")

    def await_turn(self):
        """False once the deal is over."""
        self.page.evaluate(_NEXT_FRAME)
        self.page.locator(".legal, .answer:enabled, .bill").first.wait_for()
        return not self.page.locator(".bill").count()

    def move(self):
        """Picks the first card that can be played, or else presses the first button."""
        buttons, cards = (self.page.locator(s) for s in (".answer", ".legal:not([aria-pressed])"))
        if cards.count() and not (buttons.count() and self.cards(".hand:has([aria-pressed])")):
            self.touch(cards.first)
        else:
            buttons.first.click()

    def touch(self, card):
        """Only a card's corner is sure to show."""
        card.click(position={"x": 10, "y": 16}, force=True)

    def play_until(self, selector=".bill"):
        for _ in range(MOST_CLICKS):
            if not self.await_turn() or self.page.locator(selector).count():
                return
            self.move()
        raise AssertionError("the deal does not end")

    def barriers(self):
        """What axe-core finds that is serious or worse."""
        if not AXE.exists():
            missing("axe-core is not installed; make test-browser installs it")
        self.page.evaluate(_NEXT_FRAME)
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
        return [
            (fault["id"], [node["html"] for node in fault["nodes"]])
            for fault in found["violations"]
            if fault["impact"] in ("serious", "critical")
        ]
