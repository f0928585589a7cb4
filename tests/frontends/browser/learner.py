"""Someone who learns on the page, beside a tutor that knows what the page must show."""

from harness.daemon import PATIENCE
from marias.presenters.signs import THINGS
from marias.text.i18n import Locale, using_locale

# Presses each pick, and waits for the tutor's words. Returns what has the focus then.
_STEP = """async ([picks, pieces, step]) => {
    const find = (selector) => document.querySelector(selector);
    const frame = () => new Promise(requestAnimationFrame);
    for (const pick of picks) {
        dispatchEvent(new Event("pointerdown"));
        const target = find(`:is(.hand, .answers) [data-key="${CSS.escape(pick)}"]`);
        target.focus();
        target.click();
        await frame();
    }
    const shows = () => find("h1 .step")?.textContent === step
        && pieces.every((piece) => find(".tutor").textContent.includes(piece));
    for (const end = performance.now() + PATIENCE; !shows(); await frame())
        if (performance.now() > end)
            throw Error(`${step} ${pieces} is not ${find("main").textContent}`);
    return document.activeElement.dataset.key ?? document.activeElement.id;
}"""


class Learner:
    """After each step the focus must be on the tutor's question, or on the way on."""

    def __init__(self, visitor, tutor, language="en"):
        self.page, self.tutor, self.language = visitor.page, tutor, language
        self.sees_the_tutor()

    @property
    def display(self):
        with using_locale(Locale(self.language)):
            return self.tutor.display()

    def answer(self, answer):
        choices = self.display.table.choices
        ways = {text: [card] for card, text in choices.attempts}
        ways |= {path.answer: path.picks for path in choices.paths}
        self.tutor.answer(answer)
        self.sees_the_tutor(*ways[answer])

    def go_on(self):
        self.tutor.go_on()
        self.sees_the_tutor("onward")

    def finish(self):
        assert self.tutor.finished
        self.page.keyboard.press("Enter")

    def sees_the_tutor(self, *picks):
        shown = self.display
        words = shown.text.translate({ord(sign): "|" for sign in THINGS}).replace("-", "|")
        expected = [list(map(str, picks)), words.split("|"), f"{shown.step}/{shown.steps}"]
        focus = self.page.evaluate(_STEP.replace("PATIENCE", str(PATIENCE * 1000)), expected)
        assert focus == ("onward" if shown.button else "tutor")
