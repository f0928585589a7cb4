"""Fit the nets of the strong bot on self-play, and write them into the package. It needs numpy."""

import argparse
from pathlib import Path
from random import Random

from bench.strong_training.examples import Examples, slanted_deal
from bench.strong_training.fitting import fit
from marias.plugin import find_games

WEIGHTS = Path(__file__).parent.parent / "marias/bots/strong/weights"
SEED = 1

# For each game: the deals played out, those only bid, and the slanted ones.
DEALS = {
    "voleny": (5000, 2000, 2400),
    "licitovany": (600, 400, 200),
    "krizovy": (5000, 0, 400),
}


def gather(scale: float) -> Examples:
    random = Random(SEED)
    examples = Examples(random)
    for name, counts in DEALS.items():
        plugin = find_games()[name]
        played, bid, slanted = (round(scale * count) for count in counts)
        for number in range(played + bid):
            examples.watch(plugin, None, play_out=number < played)
        for _ in range(slanted):
            examples.watch(plugin, slanted_deal(plugin.game.prepared_sizes, random), play_out=False)
    return examples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of deals")
    parser.add_argument("--into", type=Path, default=WEIGHTS, help="the directory to write to")
    options = parser.parse_args()
    if not options.scale >= 0.05:
        parser.error("--scale must be at least 0.05, or some nets get no examples")
    if not options.into.is_dir():
        parser.error(f"{options.into} is not a directory")
    for name, choices in sorted(gather(options.scale).by_net.items()):
        net, accuracy = fit(choices, SEED)
        (options.into / f"{name}.txt").write_text(net.text(), "ascii")
        print(f"{name}: {len(choices)} examples, {accuracy:.0%} predicted")


if __name__ == "__main__":
    main()
