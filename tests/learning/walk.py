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


def every_display(tutor):
    """All that a learner sees who tries each kind of wrong answer first, with its exercise."""
    displays = [tutor.display()]
    while True:
        exercise = tutor.exercise
        right, wrong = answers_of(exercise)
        if choices := displays[-1].table.choices:
            offered = [path.answer for path in choices.paths]
            tries = [answer for _card, answer in choices.attempts]
            tries += [answer for answer in offered if answer not in right + wrong]
            # One card of each suit is enough to meet each duty.
            for answer in {answer.partition(":")[0]: answer for answer in tries}.values():
                displays += tutor.answer(answer)
            for answer in {exercise.reaction_to(answer): answer for answer in wrong}.values():
                displays += tutor.answer(answer) + tutor.go_on()
            displays += tutor.answer(right[0])
        yield from ((exercise, display) for display in displays)
        if tutor.finished:
            return
        displays = tutor.go_on()
