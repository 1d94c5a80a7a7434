"""Started by `cargo xtask train-net`, which passes the plan as JSON and the lessons on stdin."""

import json
import sys
from pathlib import Path

import torch

from .course import Course, Plan


def main() -> None:
    given = json.loads(sys.argv[1])
    paths = {name: given[name] and Path(given[name]) for name in ("teacher", "folder", "start")}
    # Each kind of block is compiled for each size, for teacher and students.
    torch._dynamo.config.recompile_limit = 256
    torch.set_float32_matmul_precision("high")
    threads = given.pop("threads")
    torch.set_num_threads(1 if torch.cuda.is_available() else threads)
    course = Course(Plan(**given | paths))
    print(
        json.dumps({"gpu": course.device.type == "cuda", "labels": course.progress["labels"]}),
        flush=True,
    )
    course.run()


try:
    main()
except ValueError as error:
    sys.exit(f"error: {error}")
