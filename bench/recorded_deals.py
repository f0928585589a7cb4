"""Hold the strong bot against the recorded deals of another program.

The task `cards` compares their cards by what each costs with open hands. The task `fleks` compares
the chance of a flek that the bot predicts for each contract with how often one came.

The file has a volený deal on each line, as JSON, and may be gzipped. `hands` are the three hands
as dealt, and `moves` holds an object with a `say`, such as "put kule:eso", for each question after
the cut. If `players` names the seats, `fleks` leaves out the deals in which "strong" defends.
"""

import argparse
import gzip
import json
import statistics
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from harness.moments import Moment, moments
from marias.bots.strong import open_hand_values, strong_voleny
from marias.bots.strong.expert import explain
from marias.games import Answer, Card, Question, Refusal, Rules
from marias.games.marias_core.answers import Double
from marias.games.voleny import VOLENY
from marias.protocol.codec import answer_text

RESAMPLES = 2000


def replayed(record: dict[str, Any], rules: Rules) -> Iterator[tuple[Moment, Answer]]:
    hands = tuple(tuple(map(Card.parse, hand)) for hand in record["hands"])
    words, chosen = (move["say"] for move in record["moves"]), []

    def recorded(question: Question) -> Answer:
        if question.word == "rotate":
            return question.answers[0]
        said = next(words, "nothing").lower().split()
        for answer in question.answers:
            if sorted(answer_text(answer).lower().split()) == sorted(said):
                return answer
        raise ValueError(f"{' '.join(said)} does not answer {question.word}")

    for moment in moments(VOLENY, rules, 0, lambda *_: chosen[-1], hands):
        chosen.append(recorded(moment.question))
        yield moment, chosen[-1]


def costs(record: dict[str, Any], rules: Rules, random: Random) -> Iterator[tuple[float, float]]:
    """Of their card and of the strong bot's, wherever there was a choice."""
    for moment, theirs in replayed(record, rules):
        _, view, question = moment
        if question.word == "put" and len(question.answers) > 1:
            values = open_hand_values(view, question, moment.hands)
            best = max(values.values())
            yield best - values[theirs], best - values[strong_voleny(view, question, random)]


def fleks(record: dict[str, Any], rules: Rules, random: Random) -> Iterator[tuple[float, float]]:
    """The chance of a flek as the declarer sees it, and whether one came."""
    chance, declarer, doubled = None, None, False
    for (_, view, question), answer in replayed(record, rules):
        if question.word in ("gameType", "betlType"):
            only = question._replace(answers=(answer,))
            chance, declarer = explain(view, only, random, 0.5).outlooks[answer].flek, view.seat
        doubled |= isinstance(answer, Double) and answer.bold and view.seat != declarer
    defenders = [name for seat, name in enumerate(record.get("players", ())) if seat != declarer]
    if chance is not None and "strong" not in defenders:
        yield chance, doubled


def report_fleks(deals: list[list[tuple[float, float]]]) -> None:
    pairs = sorted(pair for deal in deals for pair in deal)
    for third in range(3):
        own = pairs[len(pairs) * third // 3 : len(pairs) * (third + 1) // 3]
        if own:
            predicted, seen = map(statistics.fmean, zip(*own, strict=True))
            margin = 1.96 * (seen * (1 - seen) / len(own)) ** 0.5
            print(f"{len(own)} deals: predicted {predicted:.0%}, doubled {seen:.0%} ± {margin:.0%}")


def report_cards(deals: list[list[tuple[float, float]]]) -> None:
    choices = [pair for deal in deals for pair in deal]
    print(f"{len(deals)} deals, {len(choices)} choices")
    for name, own in zip(("recorded", "strong"), zip(*choices, strict=True), strict=True):
        mistakes = sum(cost > 0 for cost in own)
        print(f"{name}: {statistics.fmean(own):.3f} a choice, {mistakes} costly cards")
    sums = [(sum(theirs for theirs, _ in deal), sum(ours for _, ours in deal)) for deal in deals]

    def ratio(sample: list[tuple[float, float]]) -> float:
        theirs, ours = map(sum, zip(*sample, strict=True))
        return ours / theirs if theirs else float("inf")

    random = Random(1)
    ratios = sorted(ratio(random.choices(sums, k=len(sums))) for _ in range(RESAMPLES))
    low, high = ratios[RESAMPLES // 40], ratios[-RESAMPLES // 40]
    print(f"strong's cost is {ratio(sums):.0%} of theirs (95% interval {low:.0%} to {high:.0%})")


TASKS = {"cards": (costs, report_cards), "fleks": (fleks, report_fleks)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=TASKS)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rules", nargs="+", default=[], metavar="KEY=VALUE")
    options, deals = parser.parse_args(), []
    measure, report = TASKS[options.task]
    try:
        rules = VOLENY.rules.parse(options.rules)
        opener = gzip.open if options.file.suffix == ".gz" else open
        with opener(options.file, "rt", encoding="utf-8-sig") as lines:
            for line in filter(str.strip, lines):
                deals.append(list(measure(json.loads(line), rules, Random(len(deals)))))
    except (OSError, Refusal) as error:
        parser.error(str(error))
    except (ValueError, KeyError, TypeError) as error:
        parser.error(f"{options.file}, deal {len(deals) + 1}: {error!r}")
    if not any(deals):
        parser.error(f"{options.file} has nothing to compare")
    report(deals)


if __name__ == "__main__":
    main()
