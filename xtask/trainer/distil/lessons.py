"""Labelled positions: reading them from the Rust half, and keeping them for replay."""

import math
import struct
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

import torch
from torch import Tensor

from .network import GLOBALS, PLANES, Logits, Network

LABELLED, HELD_OUT = 1, 2


class Lessons(NamedTuple):
    """Positions of one size. `bits` is [batch, point]: the planes, and above them legality."""

    bits: Tensor
    globals_: Tensor
    points: Tensor
    whole: Tensor

    @property
    def lines(self) -> int:
        return math.isqrt(self.bits.shape[1])

    def planes(self, dtype: torch.dtype) -> Tensor:
        planes = (
            self.bits[..., None] >> torch.arange(PLANES, device=self.bits.device, dtype=torch.int32)
            & 1
        )
        return planes.to(dtype).view(-1, self.lines, self.lines, PLANES)

    def legal(self) -> Tensor:
        return self.bits >> PLANES != 0

    def labels(self) -> Logits:
        return Logits(self.points.float(), self.whole)


class Block(NamedTuple):
    """What lesson.rs writes: a header, and a row of 32-bit words for each position."""

    lines: int
    flags: int
    rows: Tensor

    def lessons(self, teacher: Network, device: torch.device) -> Lessons:
        # A copy from pinned memory does not wait for the GPU's earlier steps.
        rows = self.rows.pin_memory() if device.type == "cuda" else self.rows
        rows, area = rows.to(device, non_blocking=True), self.lines**2
        bits, floats = rows[:, :area], rows[:, area:].view(torch.float32)
        globals_, labels = floats[:, :GLOBALS], floats[:, GLOBALS:]
        if self.flags & LABELLED:
            return Lessons(
                bits, globals_, labels[:, :-11].unflatten(1, (area, 3)).half(), labels[:, -11:]
            )
        with torch.no_grad():
            points, whole = teacher(
                Lessons(bits, globals_, labels, labels).planes(torch.float16), globals_
            )
        return Lessons(bits, globals_, points.half(), whole)


def read_blocks(stream: BinaryIO) -> Iterator[Block]:
    while header := stream.read(16):
        lines, flags, count, words = struct.unpack("<4I", header)
        rows = torch.frombuffer(bytearray(stream.read(4 * count * words)), dtype=torch.int32)
        yield Block(lines, flags, rows.view(count, words))


class Replay:
    """The latest lessons of one size."""

    def __init__(self, like: Lessons, room: int) -> None:
        self.store = Lessons(*(part.new_empty(room, *part.shape[1:]) for part in like))
        self.room, self.added = room, 0
        grid = torch.arange(like.lines**2, device=like.bits.device).view(like.lines, like.lines)
        self.symmetries = torch.stack(
            [side.rot90(turns).flatten() for side in (grid, grid.T) for turns in range(4)]
        )

    def add(self, lessons: Lessons) -> None:
        count = len(lessons.bits)
        places = (
            torch.arange(self.added, self.added + count, device=lessons.bits.device) % self.room
        )
        for store, part in zip(self.store, lessons, strict=True):
            store[places] = part
        self.added += count

    def draw(self, count: int) -> Lessons:
        """Each is turned or mirrored at random."""
        bits, globals_, points, whole = self.store
        rows = torch.randint(min(self.added, self.room), (count,), device=bits.device)
        order = self.symmetries[torch.randint(8, (count,), device=bits.device)]
        return Lessons(
            bits[rows[:, None], order], globals_[rows], points[rows[:, None], order], whole[rows]
        )
