"""Why something was refused."""

from typing import NamedTuple


class Rule(NamedTuple):
    """A reason to refuse: a code for programs, and a sentence for people.

    The sentence is constant and has no colon, so that clients can find it and translate it.
    """

    code: str
    text: str
    about_card: bool = False


class Refusal(Exception):
    """A request broke `rule`, and changed nothing."""

    def __init__(self, rule: Rule, detail: str = "") -> None:
        super().__init__(f"{rule.text}: {detail}" if detail else rule.text)
        self.rule = rule
        self.detail = detail


OUT_OF_TURN = Rule("outOfTurn", "it is not your turn")
NOT_AN_ANSWER = Rule("notAnAnswer", "that is not an answer to the open question")
NOT_IN_HAND = Rule("notInHand", "you do not hold that card", about_card=True)
