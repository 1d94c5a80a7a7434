"""Starts a wider student where a narrower one stopped: Net2Net (Chen and others, 2016)."""

import torch
from torch import Tensor

from .network import Network


def widened(weight: Tensor, shape: torch.Size) -> Tensor:
    """Outputs, on the first axis, are repeated. The copies of an input, on the last, share its weight."""
    weight = weight[torch.arange(shape[0]) % len(weight)]
    if weight.ndim == 1 or weight.shape[-1] == shape[-1]:
        return weight
    source = torch.arange(shape[-1]) % weight.shape[-1]
    # Equal shares would keep the copies equal for ever. The noise sums to nothing over them.
    noise = 0.5 * weight.std() * torch.randn(shape)
    return (
        noise
        + ((weight - torch.zeros_like(weight).index_add(-1, source, noise)) / source.bincount())[
            ..., source
        ]
    )


def inherit(network: Network, start: Network) -> None:
    """`network` then computes what `start` does, exactly so if its trunk is a multiple as wide."""
    old, new = start.state_dict(), network.state_dict()
    if old.keys() != new.keys() or any(old[name].numel() > new[name].numel() for name in old):
        raise ValueError("--from needs a network with the student's blocks, and no wider")
    network.load_state_dict({name: widened(old[name], it.shape) for name, it in new.items()})
