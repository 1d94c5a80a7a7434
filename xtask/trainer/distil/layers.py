"""The layers of the format. Planes are [batch, row, column, channel]."""

from collections.abc import Callable
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from .tokens import Reader, Writer

ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "ACTIVATION_IDENTITY": lambda x: x,
    "ACTIVATION_RELU": functional.relu,
    "ACTIVATION_MISH": functional.mish,
    "ACTIVATION_SILU": functional.silu,
}


class Layer(nn.Module):
    __call__: Callable[..., Tensor]

    def write(self, out: Writer) -> None:
        raise NotImplementedError


def rounded(weight: Tensor) -> Tensor:
    """A GPU trains on these bits alone, and the file then compresses to half."""
    return weight.bfloat16().float()


class Matrix(Layer):
    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.weight = nn.Parameter(weight.contiguous())

    @classmethod
    def read(cls, file: Reader) -> Self:
        return cls(file.floats(*file.layer(2)).T)

    def write(self, out: Writer) -> None:
        out.words("matrix", *self.weight.T.shape)
        out.floats(self.weight.T)

    def forward(self, x: Tensor) -> Tensor:
        return functional.linear(x, self.weight.to(x.dtype))


class Convolution(Layer):
    """Its weight is [output, row, column, input]."""

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.weight = nn.Parameter(weight.contiguous())

    @classmethod
    def read(cls, file: Reader) -> Self:
        return cls(file.floats(*file.layer(6)[:4]).permute(3, 0, 1, 2))

    def write(self, out: Writer) -> None:
        weight = self.weight.permute(1, 2, 3, 0)
        out.words("convolution", *weight.shape, 1, 1)
        out.floats(weight)

    def forward(self, x: Tensor) -> Tensor:
        weight, side = self.weight.to(x.dtype), self.weight.shape[1]
        if side == 1:
            return functional.linear(x, weight.flatten(1))
        y = functional.conv2d(x.permute(0, 3, 1, 2), weight.permute(0, 3, 1, 2), padding=side // 2)
        return y.permute(0, 2, 3, 1)


class Bias(Layer):
    """A bias, and perhaps an activation."""

    def __init__(self, bias: Tensor, activation: str | None) -> None:
        super().__init__()
        self.bias = nn.Parameter(bias)
        self.activation = activation

    @classmethod
    def read(cls, file: Reader, activated: bool) -> Self:
        return cls(file.floats(*file.layer(1)), read_activation(file) if activated else None)

    def write(self, out: Writer) -> None:
        out.words("bias", len(self.bias))
        out.floats(self.bias)
        if self.activation:
            out.words("activation", self.activation)

    def forward(self, x: Tensor) -> Tensor:
        x = x + self.bias.to(x.dtype)
        return ACTIVATIONS[self.activation](x) if self.activation else x


def read_activation(file: Reader) -> str:
    file.word()
    return file.word()


class Norm(Layer):
    """The format's batch normalisation and activation. Here it is a fixed scale and a bias."""

    scale: Tensor

    def __init__(self, scale: Tensor, bias: Tensor, activation: str) -> None:
        super().__init__()
        self.register_buffer("scale", scale)
        self.scaled = bool((scale != 1).any())
        self.bias = nn.Parameter(bias)
        self.activation = activation

    @classmethod
    def read(cls, file: Reader) -> Self:
        (channels,), epsilon = file.layer(1), float(file.word())
        scaled, biased = file.numbers(2)
        mean, variance = file.floats(channels), file.floats(channels)
        scale = file.floats(channels) if scaled else torch.ones(channels)
        bias = file.floats(channels) if biased else torch.zeros(channels)
        scale = scale / (variance + epsilon).sqrt()
        return cls(scale, bias - scale * mean, read_activation(file))

    def write(self, out: Writer) -> None:
        out.words("norm", len(self.bias), 1e-20, 1, 1)
        for values in (
            torch.zeros_like(self.bias),
            torch.ones_like(self.bias),
            self.scale,
            self.bias,
        ):
            out.floats(values)
        out.words("activation", self.activation)

    def forward(self, x: Tensor) -> Tensor:
        if self.scaled:
            x = x * self.scale.to(x.dtype)
        return ACTIVATIONS[self.activation](x + self.bias.to(x.dtype))


class RootMeanSquare(Layer):
    """The normalisation inside a transformer's blocks."""

    def __init__(self, gain: Tensor, epsilon: float) -> None:
        super().__init__()
        self.gain = nn.Parameter(gain)
        self.epsilon = epsilon

    @classmethod
    def read(cls, file: Reader) -> Self:
        (channels,), epsilon = file.layer(1), float(file.word())
        return cls(file.floats(channels), epsilon)

    def write(self, out: Writer) -> None:
        out.words("rms", len(self.gain), self.epsilon)
        out.floats(self.gain)

    def forward(self, x: Tensor) -> Tensor:
        return functional.rms_norm(x, self.gain.shape, self.gain.to(x.dtype), self.epsilon)


class Tip(Layer):
    """The normalisation at the end of a trunk, over each point or the whole board."""

    def __init__(
        self, gain: Tensor, bias: Tensor, epsilon: float, whole: bool, activation: str
    ) -> None:
        super().__init__()
        self.gain, self.bias = nn.Parameter(gain), nn.Parameter(bias)
        self.epsilon, self.whole, self.activation = epsilon, whole, activation

    @classmethod
    def read(cls, file: Reader) -> Self:
        (channels,), epsilon, (whole, _) = file.layer(1), float(file.word()), file.numbers(2)
        return cls(
            file.floats(channels),
            file.floats(channels),
            epsilon,
            bool(whole),
            read_activation(file),
        )

    def write(self, out: Writer) -> None:
        out.words("tip", len(self.gain), self.epsilon, int(self.whole), 0)
        out.floats(self.gain)
        out.floats(self.bias)
        out.words("activation", self.activation)

    def forward(self, x: Tensor) -> Tensor:
        square = x.float().square().mean((1, 2, 3) if self.whole else 3, keepdim=True)
        scale = (square + self.epsilon).rsqrt() * self.gain
        return ACTIVATIONS[self.activation](x * scale + self.bias).to(x.dtype)


def pooled(x: Tensor, maximum: bool) -> Tensor:
    """Each channel's mean, the mean scaled by the board's size, and a third figure."""
    mean, larger = x.mean((1, 2)), (x.shape[1] - 14) / 10
    # The gradient of amax looks for the maximum again, and a compiled one may round it away.
    third = x.flatten(1, 2).max(1).values if maximum else mean * (larger**2 - 0.1)
    return torch.cat([mean, mean * larger, third], 1)
