"""Someone who takes a lesson on the page, beside a tutor that knows what the page must show."""

from marias.presenters.signs import THINGS
from marias.text.i18n import Locale, using_locale

# Taps the corner of a card, or the button whose label is that pick.
_PLACE = """async (pick) => {
    await new Promise(requestAnimationFrame);
    const target = [...document.querySelectorAll(".hand button, .answer")]
        .find((each) => each.dataset.key === pick);
    const box = target.getBoundingClientRect();
    return [box.x + 10, box.y + 16];
}"""
_SHOWS = """([pieces, step]) => pieces.every((piece) => window.tutor?.textContent.includes(piece))
    && document.querySelector("h1 .step").textContent === step"""


class Learner:
    def __init__(self, visitor, tutor, language="en"):
        self.visitor, self.page, self.tutor = visitor, visitor.page, tutor
        self.language = language
        self.await_tutor()

    @property
    def display(self):
        with using_locale(Locale(self.language)):
            return self.tutor.display()

    def answer(self, answer):
        paths = self.display.table.choices.paths
        for pick in next(path.picks for path in paths if path.answer == answer):
            self.tap(pick)
        self.tutor.answer(answer)
        self.await_tutor()

    def go_on(self):
        self.tap("onward")
        self.tutor.go_on()
        self.await_tutor()

    def tap(self, pick):
        self.page.mouse.click(*self.page.evaluate(_PLACE, str(pick)))

    def await_tutor(self):
        shown = self.display
        words = shown.text.translate({ord(sign): "|" for sign in THINGS}).replace("-", "|")
        self.page.wait_for_function(_SHOWS, arg=[words.split("|"), f"{shown.step}/{shown.steps}"])

    def focused(self):
        return self.page.evaluate("document.activeElement.id || document.activeElement.textContent")
