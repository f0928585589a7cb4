"""What the arena's shortcuts gain, and that they keep its mean.

docs/bot-authors/arena.md has the figures.
"""

import argparse
import statistics
import time
from dataclasses import replace

from marias.arena import Duel, entrant_named, play_deals
from marias.arena.estimate import Estimate
from marias.plugin import find_games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("a", nargs="?", default="strong")
    parser.add_argument("b", nargs="?", default="normal")
    parser.add_argument("--game", choices=("voleny", "licitovany", "krizovy"), default="voleny")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=77)
    options = parser.parse_args()
    plugin = find_games()[options.game]
    assert plugin.expert is not None
    a, b = (entrant_named(name, plugin) for name in (options.a, options.b))
    plain = Duel(plugin.game, plugin.game.rules.parse(), a, b, options.seed)
    gains = {}
    for name, duel in (
        ("plain", plain),
        ("sharp", replace(plain, hindsight=plugin.expert.hindsight)),
    ):
        start = time.process_time()
        deals = play_deals(duel, options.deals, jobs=1)
        gains[name] = [statistics.fmean(trial.gain for trial in trials) for trials in deals]
        seconds = (time.process_time() - start) / options.deals
        variance = statistics.variance(gains[name])
        print(
            f"{name}: {Estimate.of([[gain] for gain in gains[name]])}, {seconds:.3f} s a deal, "
            f"variance {variance:.1f}, {seconds * variance * (1.96 / 0.5) ** 2:.0f} s for ± 0.5",
            flush=True,
        )
    gaps = [[sharp - plain] for plain, sharp in zip(*gains.values(), strict=True)]
    print(f"sharp less plain: {Estimate.of(gaps)}")


if __name__ == "__main__":
    main()
