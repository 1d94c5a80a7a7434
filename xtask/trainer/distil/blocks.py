"""Residual blocks. Each keeps its layers in the order of the file."""

from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from .layers import Convolution, Layer, Matrix, Norm, RootMeanSquare, pooled
from .tokens import Reader, Writer

MOST_LINES = 19


class Chain(Layer):
    """Layers that are written, and unless a subclass says otherwise applied, in turn."""

    def __init__(self, *layers: Layer) -> None:
        super().__init__()
        self.registered = nn.ModuleList(layers)
        self.layers = layers

    def header(self) -> list[str | int]:
        return []

    def write(self, out: Writer) -> None:
        out.words(*self.header())
        for layer in self.layers:
            layer.write(out)

    def forward(self, x: Tensor) -> Tensor:
        for layer in self.layers:
            x = layer(x)
        return x


class Plain(Chain):
    """Two convolutions. In a nested bottleneck, more blocks stand between them."""

    @classmethod
    def read(cls, file: Reader, nested: bool) -> Self:
        inner = sum(file.layer(int(nested)))
        first = Norm.read(file), Convolution.read(file)
        middle = [read_block(file) for _ in range(inner)]
        return cls(*first, *middle, Norm.read(file), Convolution.read(file))

    def header(self) -> list[str | int]:
        inner = len(self.layers) - 4
        return ["nested_bottleneck_block", "block", inner] if inner else ["ordinary_block", "block"]

    def forward(self, x: Tensor) -> Tensor:
        return x + super().forward(x)


class Pooling(Chain):
    """Two convolutions. Some channels of the first are pooled, and bias the rest."""

    @classmethod
    def read(cls, file: Reader) -> Self:
        file.word()
        kinds = Norm, Convolution, Convolution, Norm, Matrix, Norm, Convolution
        return cls(*(kind.read(file) for kind in kinds))

    def header(self) -> list[str | int]:
        return ["gpool_block", "block"]

    def forward(self, x: Tensor) -> Tensor:
        norm, local, broad, broad_norm, to_bias, middle_norm, last = self.layers
        y = norm(x)
        bias = to_bias(pooled(broad_norm(broad(y)), maximum=True))
        return x + last(middle_norm(local(y) + bias[:, None, None]))


class FeedForward(Chain):
    @classmethod
    def read(cls, file: Reader) -> Self:
        file.layer(3)
        return cls(RootMeanSquare.read(file), *(Matrix.read(file) for _ in range(3)))

    def header(self) -> list[str | int]:
        return ["transformer_ffn_block", "block", *self.layers[3].get_parameter("weight").shape, 1]

    def forward(self, x: Tensor) -> Tensor:
        norm, up, gate, down = self.layers
        y = norm(x)
        return x + down(functional.silu(up(y)) * gate(y))


def fixed_rates(groups: int, width: int, theta: float) -> Tensor:
    """Half of a head's pairs turn with the row, and half with the column."""
    rates = theta ** -(torch.arange(width // 4) / (width // 4))
    down, right = (torch.outer(rates, axis) for axis in torch.eye(2).flip(0))
    return torch.cat([down, right]).repeat(groups, 1, 1)


def turns(rates: Tensor) -> Tensor:
    """[group, 2, row, column, pair, 2]: what a channel keeps, and what it takes from its partner."""
    line = torch.arange(MOST_LINES)[:, None]
    right, down = rates[:, None, None].unbind(-1)
    angles = line * right + line[:, None] * down
    cos, sin = angles.cos(), angles.sin()
    return torch.stack([torch.stack([cos, cos], -1), torch.stack([-sin, sin], -1)], 1)


class Attention(Chain):
    """`rates` is [group, pair, 2]: how far each pair turns for a step right and a step down."""

    rates: Tensor
    turns: Tensor

    def __init__(self, heads: int, rates: Tensor, *layers: Layer) -> None:
        super().__init__(*layers)
        self.heads = heads
        self.register_buffer("rates", rates)
        # A compiler would work these out again for every position of a batch.
        self.register_buffer("turns", turns(rates))

    @classmethod
    def read(cls, file: Reader) -> Self:
        heads, groups, width, _, rotated, learned = file.layer(6)
        layers = RootMeanSquare.read(file), *(Matrix.read(file) for _ in range(4))
        if not rotated:
            return cls(heads, torch.zeros(groups, width // 2, 2), *layers)
        if learned:
            return cls(heads, file.floats(*file.layer(3)), *layers)
        file.word()
        return cls(heads, fixed_rates(groups, width, float(file.word())), *layers)

    def header(self) -> list[str | int]:
        groups, pairs, _ = self.rates.shape
        values = len(self.layers[3].get_parameter("weight")) // groups
        return ["transformer_attention_block", "block", self.heads, groups, 2 * pairs, values, 1, 1]

    def write(self, out: Writer) -> None:
        super().write(out)
        out.words("rates", *self.rates.shape)
        out.floats(self.rates)

    def rotated(self, x: Tensor) -> Tensor:
        """Gives [batch, row, column, head, channel]."""
        lines, (groups, pairs, _) = x.shape[1], self.rates.shape
        cos, sin = self.turns[:, :, :lines, :lines, None].movedim(0, 3).to(x.dtype)
        x = x.unflatten(3, (groups, -1, pairs, 2))
        return torch.addcmul(x * cos, x.flip(-1), sin).flatten(5).flatten(3, 4)

    def forward(self, x: Tensor) -> Tensor:
        norm, query, key, value, out = self.layers
        y, groups = norm(x), len(self.rates)
        parts = (
            self.rotated(query(y)),
            self.rotated(key(y)),
            value(y).unflatten(3, (groups, -1)),
        )
        queries, keys, values = (part.flatten(1, 2).transpose(1, 2) for part in parts)
        seen = functional.scaled_dot_product_attention(
            queries, keys, values, enable_gqa=groups != self.heads
        )
        return x + out(seen.transpose(1, 2).reshape(*x.shape[:3], -1))


def read_block(file: Reader) -> Layer:
    match file.word():
        case "gpool_block":
            return Pooling.read(file)
        case "transformer_attention_block":
            return Attention.read(file)
        case "transformer_ffn_block":
            return FeedForward.read(file)
        case kind:
            return Plain.read(file, nested=kind == "nested_bottleneck_block")
