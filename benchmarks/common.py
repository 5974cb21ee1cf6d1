"""Real posts and a stopwatch, for every benchmark."""

import os
import random
import time
from collections.abc import Callable
from pathlib import Path

import tdd_core as tdd
from tdd_core.generation.base import Generator, Schooling
from tdd_core.generation.methods import class_of
from tdd_core.generation.settings import Training
from tdd_core.progress import silent

DATA = Path(os.environ.get("TDD_DATA", Path(__file__).parents[2] / "shared" / "data"))


def has_bfloat16() -> bool:
    """Without hardware support bfloat16 is far slower than float32, which would flatter us."""
    import torch

    return any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16")))


def real_posts(name: str, seed: int = 0) -> list[str]:
    """The prepared posts of one file, shuffled."""
    posts = tdd.prepare(tdd.read(DATA / name)).texts
    random.Random(seed).shuffle(posts)
    return posts


def trained_on(posts: list[str], held_out: list[str], training: Training) -> Generator:
    """As `train_generator`, with a split of one's own."""
    return class_of(training.method).train(Schooling(training, posts, held_out), silent)


def timed(work: Callable[[], object], repeats: int = 1) -> tuple[float, object]:
    """The best wall-clock time of `repeats` runs, and the last result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result
