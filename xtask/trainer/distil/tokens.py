"""The words and numbers of KataGo's binary model format."""

import gzip
import math
import re
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

WORD = re.compile(rb"\s*(@BIN@|\S+)")


class Reader:
    """Reads a file that go-net has already found sound."""

    def __init__(self, path: Path) -> None:
        self.data = gzip.decompress(path.read_bytes())
        self.at = 0

    def word(self) -> str:
        found = WORD.match(self.data, self.at)
        if found is None:
            raise ValueError("the network ends early")
        self.at = found.end()
        return found[1].decode()

    def numbers(self, count: int) -> list[int]:
        return [int(self.word()) for _ in range(count)]

    def layer(self, count: int) -> list[int]:
        """The numbers after a layer's name."""
        self.word()
        return self.numbers(count)

    def floats(self, *shape: int) -> Tensor:
        if self.word() != "@BIN@":
            raise ValueError("the trainer reads .bin.gz networks only")
        values = np.frombuffer(self.data, "<f4", math.prod(shape), self.at)
        self.at += values.nbytes
        return torch.from_numpy(values.copy()).reshape(shape)


class Writer:
    def __init__(self) -> None:
        self.data = bytearray()

    def words(self, *words: str | float) -> None:
        self.data += "".join(f"{word}\n" for word in words).encode()

    def floats(self, values: Tensor) -> None:
        self.data += b"@BIN@" + values.detach().cpu().numpy().astype("<f4").tobytes() + b"\n"

    def save(self, path: Path) -> None:
        draft = path.with_suffix(".part")
        draft.write_bytes(gzip.compress(self.data, compresslevel=6, mtime=0))
        draft.replace(path)
