"""Compare another program's cards with the strong bot's, by what each costs with open hands.

The file has a volený deal on each line, as JSON, and may be gzipped. `hands` are the three hands
as dealt, and `moves` holds an object with a `say`, such as "put kule:eso", for each question after
the cut.
"""

import argparse
import gzip
import json
import statistics
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from marias.bots.strong import open_hand_values, strong_voleny
from marias.games import Answer, Card, Question, Refusal, Rules
from marias.games.voleny import VOLENY
from marias.protocol.codec import answer_text
from tests.bots.strong.moments import moments

RESAMPLES = 2000


def costs(record: dict[str, Any], rules: Rules, seed: int) -> Iterator[tuple[float, float]]:
    """Of their card and of the strong bot's, wherever there was a choice."""
    hands = tuple(tuple(map(Card.parse, hand)) for hand in record["hands"])
    words, random, chosen = (move["say"] for move in record["moves"]), Random(seed), []

    def recorded(question: Question) -> Answer:
        if question.word == "rotate":
            return question.answers[0]
        said = next(words, "nothing").lower().split()
        for answer in question.answers:
            if sorted(answer_text(answer).lower().split()) == sorted(said):
                return answer
        raise ValueError(f"{' '.join(said)} does not answer {question.word}")

    for moment in moments(VOLENY, rules, seed, lambda *_: chosen[-1], hands):
        _, view, question = moment
        chosen.append(recorded(question))
        if question.word == "put" and len(question.answers) > 1:
            values = open_hand_values(view, question, moment.hands)
            best = max(values.values())
            yield best - values[chosen[-1]], best - values[strong_voleny(view, question, random)]


def report(deals: list[list[tuple[float, float]]]) -> None:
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rules", nargs="+", default=[], metavar="KEY=VALUE")
    options, deals = parser.parse_args(), []
    try:
        rules = VOLENY.rules.parse(options.rules)
        opener = gzip.open if options.file.suffix == ".gz" else open
        with opener(options.file, "rt", encoding="utf-8-sig") as lines:
            for line in filter(str.strip, lines):
                deals.append(list(costs(json.loads(line), rules, len(deals))))
    except (OSError, Refusal) as error:
        parser.error(str(error))
    except (ValueError, KeyError, TypeError) as error:
        parser.error(f"{options.file}, deal {len(deals) + 1}: {error!r}")
    if not any(deals):
        parser.error(f"{options.file} has no choice of a card")
    report(deals)


if __name__ == "__main__":
    main()
