"""The answers that an exercise offers, for tests that walk a lesson."""

from marias.learning.prepared_table import PreparedTable
from marias.protocol.codec import answer_text


def answers_of(exercise):
    """The right answers and the legal wrong ones. Both are empty where the text is only read."""
    if not exercise.reactions:
        return [], []
    legal = map(answer_text, PreparedTable(exercise.situation).deal.question.answers)
    judged = [(answer, each) for answer in legal if (each := exercise.reaction_to(answer))]
    return (
        [answer for answer, reaction in judged if reaction.right],
        [answer for answer, reaction in judged if not reaction.right],
    )
