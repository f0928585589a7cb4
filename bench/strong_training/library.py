"""The trainer in `c/`, compiled for this machine together with the bot's own C code."""

import ctypes
import os
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

SOURCES = Path(__file__).parent / "c"
BOT_SOURCES = Path(__file__).parents[2] / "marias/bots/solver/c"
_BINDING = ("arguments.c", "module.c", "simulate.c", "worlds.c", "race.c")
_FLAGS = "-O3 -march=native -ffast-math -flto=auto -fno-semantic-interposition"

Buffer = ctypes.Array[ctypes.c_char]


class RecordedBids(NamedTuple):
    """The arguments of `imitate` in `training.h`."""

    game: int
    world: Sequence[int]
    packet: int
    blind: int
    moves: Sequence[bytes]


class Trainer:
    """A student is a buffer that begins with its nets. Calls release the GIL."""

    def __init__(self, folder: Path) -> None:
        target = folder / "trainer.so"
        bot = [path for path in BOT_SOURCES.glob("*.c") if path.name not in _BINDING]
        sources = sorted([*SOURCES.glob("*.c"), *bot])
        compiler = shlex.split(os.environ.get("CC", "cc"))
        flags = shlex.split(os.environ.get("CFLAGS", _FLAGS))
        options = [*flags, "-std=c11", "-shared", "-fPIC", f"-I{BOT_SOURCES}"]
        subprocess.run([*compiler, *options, *sources, "-lm", "-o", target], check=True)
        self._c = c = ctypes.CDLL(str(target.resolve()))
        c.size_of_student.restype = c.size_of_nets.restype = ctypes.c_size_t
        c.size_of_card_nets.restype = ctypes.c_size_t
        c.practise_cards.restype = c.practise_bids.restype = ctypes.c_bool
        c.prepare_training()
        self.student_size: int = c.size_of_student()

    def new_student(self, seed: int) -> Buffer:
        student = ctypes.create_string_buffer(self.student_size)
        self._c.begin_student(student, ctypes.c_uint64(seed))
        return student

    def restored(self, saved: bytes) -> Buffer:
        if len(saved) != self.student_size:
            raise ValueError("the progress was saved with nets of another shape")
        return ctypes.create_string_buffer(saved, len(saved))

    def nets_of(self, student: Buffer) -> bytes:
        return ctypes.string_at(student, self._c.size_of_nets())

    def share_nets(self, player: Buffer, bidder: Buffer) -> None:
        """Give each of the two the nets that the other is learning."""
        cards = self._c.size_of_card_nets()
        nets = self.nets_of(player)[:cards] + self.nets_of(bidder)[cards:]
        for student in (player, bidder):
            ctypes.memmove(student, nets, len(nets))

    def practise_cards(self, student: Buffer, deals: int, rate: float) -> None:
        if not self._c.practise_cards(student, deals, ctypes.c_float(rate)):
            raise MemoryError

    def practise_bids(
        self, student: Buffer, rivals: Sequence[bytes], deals: int, rate: float
    ) -> None:
        pointers = (ctypes.c_char_p * len(rivals))(*rivals)
        if not self._c.practise_bids(student, pointers, len(rivals), deals, ctypes.c_float(rate)):
            raise MemoryError

    def imitate(self, student: Buffer, deal: RecordedBids, rate: float) -> None:
        world = (ctypes.c_uint32 * len(deal.world))(*deal.world)
        moves, packet = b"".join(deal.moves), ctypes.c_uint32(deal.packet)
        self._c.imitate(
            student,
            deal.game,
            world,
            packet,
            deal.blind,
            moves,
            len(deal.moves),
            ctypes.c_float(rate),
        )
