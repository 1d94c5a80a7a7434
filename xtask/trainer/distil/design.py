"""Students with random weights, from a design such as `128-64-npntnt`.

That is the trunk's channels, the channels inside a bottleneck, and a letter for each block:

    r  two 3x3 convolutions           n  a bottleneck around r and r
    g  the same with global pooling   p  a bottleneck around g and r
    a  attention and feed-forward     t  a bottleneck around a
"""

import math
import re

import torch
from torch import Tensor

from .blocks import Attention, Chain, FeedForward, Plain, Pooling, fixed_rates
from .layers import Bias, Convolution, Layer, Matrix, Norm, RootMeanSquare, Tip
from .network import GLOBALS, PLANES, Heads, Network

RELU, SILU = "ACTIVATION_RELU", "ACTIVATION_SILU"
BOTTLENECKS = {"n": "rr", "p": "gr", "t": "a"}
HEAD_WIDTH = 32
# With no batch normalisation, a deep network trains only if each block starts quiet.
QUIET = 0.15


def noise(gain: float, *shape: int) -> Tensor:
    return torch.randn(shape) * gain / math.sqrt(math.prod(shape[1:]))


def convolution(inputs: int, outputs: int, side: int, gain: float = math.sqrt(2)) -> Convolution:
    return Convolution(noise(gain, outputs, side, side, inputs))


def matrix(inputs: int, outputs: int, gain: float = 1) -> Matrix:
    return Matrix(noise(gain, outputs, inputs))


def norm(channels: int, activation: str = RELU) -> Norm:
    return Norm(torch.ones(channels), torch.zeros(channels), activation)


def blocks(letters: str, width: int, inner: int) -> list[Layer]:
    return [block for letter in letters for block in letter_blocks(letter, width, inner)]


def letter_blocks(letter: str, width: int, inner: int) -> list[Layer]:
    if letter == "r":
        return [
            Plain(
                norm(width),
                convolution(width, width, 3),
                norm(width),
                convolution(width, width, 3, QUIET),
            )
        ]
    if letter == "g":
        broad, local = 16, width - 16
        first = norm(width), convolution(width, local, 3), convolution(width, broad, 3), norm(broad)
        return [
            Pooling(
                *first,
                matrix(3 * broad, local, 0.3),
                norm(local),
                convolution(local, width, 3, QUIET),
            )
        ]
    if letter == "a":
        heads, hidden = max(1, width // HEAD_WIDTH), 2 * width
        rms = [RootMeanSquare(torch.ones(width), 1e-6) for _ in range(2)]
        parts = [matrix(width, heads * HEAD_WIDTH) for _ in range(3)]
        rates = fixed_rates(heads, HEAD_WIDTH, 30)
        return [
            Attention(heads, rates, rms[0], *parts, matrix(heads * HEAD_WIDTH, width, QUIET)),
            FeedForward(
                rms[1], matrix(width, hidden), matrix(width, hidden), matrix(hidden, width, QUIET)
            ),
        ]
    middle = blocks(BOTTLENECKS[letter], inner, inner)
    return [
        Plain(
            norm(width),
            convolution(width, inner, 1),
            *middle,
            norm(inner),
            convolution(inner, width, 1, 2 * QUIET),
        )
    ]


def heads(width: int) -> Heads:
    layers: list[Layer] = [convolution(width, 32, 1), convolution(width, 16, 1), norm(16, SILU)]
    layers += matrix(48, 32, 0.3), norm(32, SILU), convolution(32, 2, 1, 0.3)
    layers += matrix(48, 32), Bias(torch.zeros(32), SILU), matrix(32, 2, 0.3)
    layers += (
        convolution(width, 48, 1),
        norm(48, SILU),
        matrix(144, 96),
        Bias(torch.zeros(96), SILU),
    )
    for outputs in 3, 6:
        layers += matrix(96, outputs, 0.3), Bias(torch.zeros(outputs), None)
    return Heads(*layers, convolution(48, 1, 1, 0.3))


def random_network(design: str, units: list[str]) -> Network:
    found = re.fullmatch(r"(\d+)-(\d+)-([rganpt]+)", design)
    if found is None or min(int(found[1]), int(found[2])) < 32:
        raise ValueError(
            f"{design!r} is no design: write one like 128-64-npntnt, with 32 channels or more"
        )
    width, inner = int(found[1]), int(found[2])
    stem = Chain(convolution(PLANES, width, 3, 2), matrix(GLOBALS, width, 0.5))
    tip = Tip(torch.ones(width), torch.zeros(width), 1e-6, True, RELU)
    return Network(units, stem, Chain(*blocks(found[3], width, inner), tip), heads(width))
