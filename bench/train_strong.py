"""Train the nets of the strong bot by self-play, and write them into the package.

It needs a C compiler, which CC and CFLAGS can choose and tune, and uses two cores. Run it again
with the same folder to go on after a stop.
"""

import argparse
import lzma
import pickle
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from bench.strong_training.library import Trainer
from bench.strong_training.pool import likenesses

NETS = Path(__file__).parent.parent / "marias/bots/strong/nets.xz"
ROUNDS = 70
CARD_DEALS, BID_DEALS = 25_000, 40_000
FIRST_RATE, LAST_RATE = 0.004, 0.0005
POOL_ROUND = 12
"""From here on the bot is good enough to start the sparring partners' likenesses from."""
PAST_VERSIONS, ROUNDS_A_VERSION = 4, 4


@dataclass
class Progress:
    """One student learns to play cards and one to bid, side by side."""

    player: bytes
    bidder: bytes
    rounds: int = 0
    past: list[bytes] = field(default_factory=list)
    pool: list[bytes] = field(default_factory=list)

    def save(self, path: Path) -> None:
        """A stop in the middle leaves the earlier file whole."""
        draft = path.with_suffix(".new")
        draft.write_bytes(pickle.dumps(vars(self)))
        draft.replace(path)


def play_round(trainer: Trainer, progress: Progress, rounds: int, scale: float) -> None:
    player, bidder = trainer.restored(progress.player), trainer.restored(progress.bidder)
    rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * progress.rounds / rounds
    if progress.rounds >= POOL_ROUND and not progress.pool:
        progress.pool = likenesses(trainer, progress.bidder, scale)
    with ThreadPoolExecutor() as threads:
        cards = threads.submit(trainer.practise_cards, player, round(CARD_DEALS * scale), rate)
        trainer.practise_bids(bidder, progress.past + progress.pool, round(BID_DEALS * scale), rate)
        cards.result()
    trainer.share_nets(player, bidder)
    progress.player, progress.bidder, progress.rounds = player.raw, bidder.raw, progress.rounds + 1
    if progress.rounds % ROUNDS_A_VERSION == 0:
        progress.past = [*progress.past, trainer.nets_of(bidder)][-PAST_VERSIONS:]


def train(folder: Path, rounds: int, scale: float) -> bytes:
    folder.mkdir(parents=True, exist_ok=True)
    trainer, saved = Trainer(folder), folder / "progress"
    if saved.exists():
        progress = Progress(**pickle.loads(saved.read_bytes()))
    else:
        progress = Progress(trainer.new_student(1).raw, trainer.new_student(2).raw)
    while progress.rounds < rounds:
        start = time.process_time()
        play_round(trainer, progress, rounds, scale)
        progress.save(saved)
        seconds = time.process_time() - start
        print(f"round {progress.rounds} of {rounds}: {seconds:.0f} s of CPU", flush=True)
    return trainer.nets_of(trainer.restored(progress.bidder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("build/training"), help="for progress")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies a round's deals")
    parser.add_argument("--into", type=Path, default=NETS, help="the file to write")
    options = parser.parse_args()
    if options.rounds < 1 or not 0 < options.scale <= 1000:
        parser.error("--rounds must be at least 1, and --scale above 0 and at most 1000")
    if not options.into.parent.is_dir():
        parser.error(f"{options.into.parent} is not a directory")
    try:
        options.into.write_bytes(
            lzma.compress(train(options.folder, options.rounds, options.scale))
        )
    except (OSError, ValueError, pickle.UnpicklingError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"training in {options.folder} failed: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130, "stopped; the same command goes on from the last whole round\n")


if __name__ == "__main__":
    main()
