"""A whole network, teacher or student, as go-net runs it."""

from pathlib import Path
from typing import NamedTuple, Self

import torch
from torch import Tensor, nn

from .blocks import Chain, read_block
from .layers import Bias, Convolution, Layer, Matrix, Norm, Tip, pooled
from .tokens import Reader, Writer

PLANES, GLOBALS = 22, 19
# Compiling takes seconds for each size, which only the commonest repay.
COMPILED_SIZES = 9, 19


class Logits(NamedTuple):
    """As go-net's. `points` is [batch, point, 3]: two policies and the ownership.

    `whole` is [batch, 11]: the two policies' pass, the result's three and the score's six.
    """

    points: Tensor
    whole: Tensor


def apply(layer: Layer, x: Tensor) -> Tensor:
    return layer(x)


compiled = torch.compile(apply, dynamic=False)


class Heads(Chain):
    """Gives `points` and `whole` side by side."""

    @classmethod
    def read(cls, file: Reader, version: int) -> Self:
        file.layer(4 if version >= 17 else 0)
        layers: list[Layer] = []
        for kind in Convolution, Convolution, Norm, Matrix, Norm, Convolution, Matrix:
            layers.append(kind.read(file))
        layers += Bias.read(file, activated=True), Matrix.read(file)
        file.layer(3 if version >= 17 else 0)
        layers += Convolution.read(file), Norm.read(file)
        for activated in True, False, False:
            layers += Matrix.read(file), Bias.read(file, activated)
        return cls(*layers, Convolution.read(file))

    def write(self, out: Writer) -> None:
        out.words("policy", len(self.layers[5].get_parameter("weight")), 0, 0, 0)
        Chain(*self.layers[:9]).write(out)
        out.words("value", 0, 0, 0)
        Chain(*self.layers[9:]).write(out)

    def forward(self, x: Tensor) -> Tensor:
        local, broad, broad_norm, to_bias, norm, moves, to_pass, pass_bias, passes = self.layers[:9]
        first, value_norm, hidden, bias, result, result_bias, score, score_bias, owners = (
            self.layers[9:]
        )
        row = pooled(broad_norm(broad(x).float()), maximum=True)
        policy = moves(norm(local(x).float() + to_bias(row)[:, None, None]))
        plane = value_norm(first(x).float())
        summary = bias(hidden(pooled(plane, maximum=False)))
        points = torch.cat([policy[..., :2], owners(plane)], 3).flatten(1)
        whole = (
            passes(pass_bias(to_pass(row)))[:, :2],
            result_bias(result(summary)),
            score_bias(score(summary)),
        )
        return torch.cat([points, *whole], 1)


class Network(nn.Module):
    def __init__(self, units: list[str], stem: Chain, trunk: Chain, heads: Heads) -> None:
        """`units` are the file's multipliers and its two flags. `trunk` ends with its tip."""
        super().__init__()
        self.units, self.stem, self.trunk, self.heads = units, stem, trunk, heads

    @classmethod
    def load(cls, path: Path) -> Self:
        file = Reader(path)
        version = file.layer(3)[0]
        if version < 15:
            raise ValueError(
                f"{path} has model version {version}, and the trainer needs 15 or later"
            )
        units = [file.word() for _ in range(9)]
        file.numbers(6)
        count, *_, has_tip = file.layer(7)
        file.numbers(5)
        stem = Chain(Convolution.read(file), Matrix.read(file))
        blocks = [read_block(file) for _ in range(count)]
        trunk = Chain(*blocks, Tip.read(file) if has_tip else Norm.read(file))
        return cls(units, stem, trunk, Heads.read(file, version))

    def save(self, path: Path, name: str) -> None:
        out, channels = Writer(), len(self.stem.layers[0].get_parameter("weight"))
        has_tip = isinstance(self.trunk.layers[-1], Tip)
        out.words(name, 17, PLANES, GLOBALS, *self.units, *[0] * 6)
        out.words("trunk", len(self.trunk.layers) - 1, *[channels] * 5, int(has_tip), *[0] * 5)
        for part in self.stem, self.trunk, self.heads:
            part.write(out)
        out.save(path)

    def forward(self, planes: Tensor, globals_: Tensor) -> Logits:
        """The trunk computes in the type of `planes`."""
        run = compiled if planes.is_cuda and planes.shape[1] in COMPILED_SIZES else apply
        convolution, matrix = self.stem.layers
        x = convolution(planes) + matrix(globals_).to(planes.dtype)[:, None, None]
        for layer in *self.trunk.layers, self.heads:
            x = run(layer, x)
        return Logits(x[:, :-11].unflatten(1, (-1, 3)), x[:, -11:])
