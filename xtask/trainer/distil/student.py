"""A network with its optimisers."""

import copy
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from .layers import rounded
from .lessons import Lessons
from .loss import figures
from .muon import Muon
from .network import COMPILED_SIZES, Network

# Adam's rate, as a share of Muon's.
ADAM_SHARE = 0.3
# Steps before a capture, in which kernels are chosen and compiled.
WARM_STEPS = 3


class Student:
    def __init__(self, name: str, network: Network, device: torch.device) -> None:
        self.name, self.network = name, network.to(device)
        self.on_gpu = device.type == "cuda"
        has_halves = self.on_gpu or torch.cpu.get_capabilities().get("avx512_bf16")
        self.precision = torch.bfloat16 if has_halves else torch.float32
        self.rates = torch.zeros((), device=device), torch.zeros((), device=device)
        matrices = [weight for weight in network.trunk.parameters() if weight.ndim > 1]
        others = [
            weight for weight in network.parameters() if all(weight is not it for it in matrices)
        ]
        self.muon = Muon(matrices, self.rates[0])
        self.adam = torch.optim.AdamW(
            others,
            self.rates[1],
            (0.9, 0.99),
            weight_decay=0.01,
            fused=True,
            capturable=self.on_gpu,
        )
        self.graphs: dict[int, tuple[torch.cuda.CUDAGraph, Lessons]] = {}
        # Captured steps share their memory only if they share both of these.
        self.pool = torch.cuda.graph_pool_handle() if self.on_gpu else None
        self.stream = torch.cuda.Stream() if self.on_gpu else None

    def set_rate(self, rate: float) -> None:
        self.rates[0].fill_(rate)
        self.rates[1].fill_(ADAM_SHARE * rate)

    def figures(self, lessons: Lessons) -> Tensor:
        return figures(self.network(lessons.planes(self.precision), lessons.globals_), lessons)

    def step(self, lessons: Lessons) -> None:
        self.network.zero_grad()
        self.figures(lessons)[0].backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 5.0)
        self.muon.step()
        self.adam.step()

    def learn(self, lessons: Lessons) -> None:
        """A GPU would wait on Python for most of so small a step, so it replays a captured one."""
        if not self.on_gpu:
            self.step(lessons)
            return
        if lessons.lines not in self.graphs:
            self.capture(Lessons(*(part.clone() for part in lessons)))
        graph, inputs = self.graphs[lessons.lines]
        for place, part in zip(inputs, lessons, strict=True):
            place.copy_(part)
        graph.replay()

    def capture(self, inputs: Lessons) -> None:
        graph = torch.cuda.CUDAGraph()
        torch.cuda.synchronize()
        with torch.cuda.stream(self.stream):
            # Trying every kernel takes seconds, which only the commonest sizes repay.
            torch.backends.cudnn.benchmark = inputs.lines in COMPILED_SIZES
            for _ in range(WARM_STEPS):
                self.step(inputs)
        with torch.cuda.graph(graph, self.pool, self.stream, capture_error_mode="thread_local"):
            self.step(inputs)
        self.graphs[inputs.lines] = graph, inputs

    def export(self, folder: Path) -> Network:
        """Saves the network, and returns it as it was saved."""
        network = copy.deepcopy(self.network).cpu()
        if not all(weight.isfinite().all() for weight in network.parameters()):
            raise ValueError(f"{self.name} has diverged: try a lower --rate")
        for weight in network.trunk.parameters():
            weight.data = rounded(weight.data)
        network.save(folder / f"{self.name}.bin.gz", f"deiri-{self.name}")
        return network

    def state(self) -> dict[str, Any]:
        return {
            "network": self.network.state_dict(),
            "muon": self.muon.momenta,
            "adam": self.adam.state_dict()["state"],
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["network"])
        for momentum, saved in zip(self.muon.momenta, state["muon"], strict=True):
            momentum.copy_(saved)
        self.adam.load_state_dict({**self.adam.state_dict(), "state": state["adam"]})
        # Loading copies the rate, and captured steps must see the one that changes.
        self.adam.param_groups[0]["lr"] = self.rates[1]
