"""One run: lessons come in, the students learn side by side, and everything is saved."""

import json
import queue
import random
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import torch

from .design import random_network
from .growth import inherit
from .lessons import HELD_OUT, Block, Lessons, Replay, read_blocks
from .loss import FIGURES
from .network import Network
from .student import Student

SECONDS_BETWEEN_SAVES = 120
WARM_UP_STEPS = 300
# A label costs about as much as one use of it. The course takes more lessons in once each has had
# the fewest uses, and waits for them at the most.
FEWEST_USES, MOST_USES = 5, 10
# Lessons that a size needs before it is taught, in batches.
FIRST_BATCHES = 4


@dataclass
class Plan:
    teacher: Path
    folder: Path
    designs: list[str]
    start: Path | None
    seconds: float
    rate: float


class Course:
    def __init__(self, plan: Plan) -> None:
        on_gpu = torch.cuda.is_available()
        self.plan, self.device = plan, torch.device("cuda" if on_gpu else "cpu")
        self.batch, self.room = (512, 2_000_000) if on_gpu else (32, 200_000)
        self.teacher = Network.load(plan.teacher).to(self.device).requires_grad_(False)
        self.students = [
            Student(design, self.first_weights(design), self.device) for design in plan.designs
        ]
        self.replays: dict[int, Replay] = {}
        self.held_out: list[Lessons] = []
        self.incoming: queue.Queue[Block | None] = queue.Queue(64)
        self.progress = {"seconds": 0.0, "samples": 0, "labels": 0}
        self.checkpoint = plan.folder / "checkpoint.pt"
        if self.checkpoint.exists():
            saved = torch.load(self.checkpoint, self.device)
            if list(saved["students"]) != plan.designs:
                raise ValueError(f"{plan.folder} holds a run of {', '.join(saved['students'])}")
            self.progress = saved["progress"]
            for student in self.students:
                student.restore(saved["students"][student.name])

    def first_weights(self, design: str) -> Network:
        network = random_network(design, self.teacher.units)
        if self.plan.start:
            inherit(network, Network.load(self.plan.start))
        return network

    def listen(self) -> None:
        try:
            with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
                for block in read_blocks(stream):
                    self.incoming.put(block)
        finally:
            self.incoming.put(None)

    def take_in(self) -> None:
        block = self.incoming.get()
        if block is None:
            raise ValueError("the lessons stopped")
        lessons = block.lessons(self.teacher, self.device)
        if block.flags & HELD_OUT:
            self.held_out.append(lessons)
            return
        if block.lines not in self.replays:
            self.replays[block.lines] = Replay(
                lessons, self.room if block.lines in (9, 19) else self.room // 5
            )
        self.replays[block.lines].add(lessons)
        self.progress["labels"] += len(lessons.bits)

    def run(self) -> None:
        threading.Thread(target=self.listen, daemon=True).start()
        steps, saved = 0, time.monotonic()
        began, seconds = saved - self.progress["seconds"], self.plan.seconds
        while self.progress["seconds"] < seconds or not steps:
            ready = [it for it in self.replays.values() if it.added >= FIRST_BATCHES * self.batch]
            uses = steps * self.batch / sum(it.added for it in ready) if ready else MOST_USES
            if uses >= MOST_USES or (uses >= FEWEST_USES and not self.incoming.empty()):
                self.take_in()
                continue
            lessons = random.choices(ready, [it.added for it in ready])[0].draw(self.batch)
            steps += 1
            left = max(0.0, 1 - self.progress["seconds"] / seconds)
            for student in self.students:
                student.set_rate(
                    self.plan.rate * min(steps / WARM_UP_STEPS, 1) * min(left / 0.8, 1)
                )
                student.learn(lessons)
            self.progress["samples"] += self.batch
            self.progress["seconds"] = time.monotonic() - began
            if time.monotonic() > saved + SECONDS_BETWEEN_SAVES:
                self.save()
                saved = time.monotonic()
        self.save()

    def save(self) -> None:
        # This fails for a student that has diverged, which must not replace the checkpoint.
        exported = {it.name: it.export(self.plan.folder) for it in self.students}
        draft = self.checkpoint.with_suffix(".part")
        torch.save(
            {"progress": self.progress, "students": {it.name: it.state() for it in self.students}},
            draft,
        )
        draft.replace(self.checkpoint)
        for student in self.students:
            self.write_outputs(student.name, exported[student.name])
            for lines in sorted({it.lines for it in self.held_out}):
                each = [student.figures(it).detach() for it in self.held_out if it.lines == lines]
                means = zip(FIGURES, torch.stack(each).mean(0).tolist(), strict=True)
                line = {"student": student.name, "size": lines} | {
                    name: round(it) for name, it in self.progress.items()
                }
                text = json.dumps(line | {name: round(mean, 4) for name, mean in means})
                print(text, file=sys.stderr, flush=True)
                with (self.plan.folder / "curve.jsonl").open("a") as curve:
                    print(text, file=curve)

    @torch.no_grad()
    def write_outputs(self, name: str, network: Network) -> None:
        """For the first position of each held-out block, for go-net to compare its own with."""
        firsts = [Lessons(*(part[:1].cpu() for part in it)) for it in self.held_out]
        outputs = [network(it.planes(torch.float32), it.globals_) for it in firsts]
        rows = [torch.cat([it.points.flatten(), it.whole.flatten()]).tolist() for it in outputs]
        (self.plan.folder / f"{name}.outputs.json").write_text(json.dumps(rows))
