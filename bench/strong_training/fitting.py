"""Fitting one net, so that a softmax over its outputs predicts which alternative is chosen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bench.strong_training.examples import Choice
from marias.bots.solver.encoding import HIDDEN, INPUTS, WEIGHT_UNIT

Floats = NDArray[np.float32]

_BATCH, _EPOCHS, _FEWEST_STEPS = 256, 14, 600
_RATE, _MOMENTUM, _SMOOTHING = 0.02, 0.9, 0.99
_PRIOR = 3.0
"""The pull of each weight towards 0, against the whole of the examples."""
_HELD_OUT = 10


class Net(NamedTuple):
    output: Floats
    inputs: Floats

    def text(self) -> str:
        rows = np.rint(np.vstack([self.output, self.inputs]) * WEIGHT_UNIT).astype(int)
        return "".join(" ".join(map(str, row if row.any() else ())) + "\n" for row in rows)


class Batch:
    def __init__(self, choices: Sequence[Choice]) -> None:
        rows = [row for choice in choices for row in choice]
        self.sizes = np.array([len(choice) for choice in choices])
        self.chosen = np.cumsum(self.sizes) - self.sizes
        cells = [at * INPUTS + active for at, row in enumerate(rows) for active in row]
        counts = np.bincount(cells, minlength=len(rows) * INPUTS)
        self.active = counts.astype(np.uint8).reshape(-1, INPUTS)

    def chances(self, scores: Floats) -> Floats:
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, self.chosen), self.sizes))
        return odds / np.repeat(np.add.reduceat(odds, self.chosen), self.sizes)

    def gradient(self, net: Net) -> Net:
        active = self.active.astype(np.float32)
        hidden = np.maximum(active @ net.inputs, 0)
        error = self.chances(hidden @ net.output)
        error[self.chosen] -= 1
        error /= len(self.sizes)
        return Net(error @ hidden, active.T @ (np.outer(error, net.output) * (hidden > 0)))

    def accuracy(self, net: Net) -> float:
        scores = np.maximum(self.active.astype(np.float32) @ net.inputs, 0) @ net.output
        return float(np.mean(scores[self.chosen] == np.maximum.reduceat(scores, self.chosen)))


def fit(choices: Sequence[Choice], seed: int) -> tuple[Net, float]:
    """The net, and how often it predicts the choice in the tenth of the examples it never saw."""
    random, split = np.random.default_rng(seed), len(choices) // _HELD_OUT
    training = [choices[at] for at in split + random.permutation(len(choices) - split)]
    batches = [Batch(training[at : at + _BATCH]) for at in range(0, len(training), _BATCH)]
    occurs = np.any([batch.active.any(axis=0) for batch in batches], axis=0)
    net = Net(
        random.normal(0, 0.3, HIDDEN).astype(np.float32),
        (random.normal(0, 0.1, (INPUTS, HIDDEN)) * occurs[:, None]).astype(np.float32),
    )
    means, squares = ([np.zeros_like(weights) for weights in net] for _ in range(2))
    steps = max(_FEWEST_STEPS, _EPOCHS * len(batches))
    for step in range(steps):
        gradient = batches[random.integers(len(batches))].gradient(net)
        for weights, slope, mean, square in zip(net, gradient, means, squares, strict=True):
            slope = slope + _PRIOR / len(training) * weights
            mean += (1 - _MOMENTUM) * (slope - mean)
            square += (1 - _SMOOTHING) * (slope * slope - square)
            weights -= _RATE * (1 - step / steps) * mean / (np.sqrt(square) + 1e-6)
    return net, Batch(choices[:split]).accuracy(net)
