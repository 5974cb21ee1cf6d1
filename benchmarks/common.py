"""Real posts and a stopwatch, for every benchmark."""

import os
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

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


def joined_posts(count: int) -> pd.DataFrame:
    """Each post is the first half of a real one and the second half of another by its author.

    The authors are four airlines' customers, with their labels, dates and places, and the four
    busiest health news accounts, which borrow those columns.
    """
    airline, health = (tdd.read(DATA / name).posts for name in ("airline.csv", "healthtweets.zip"))
    airline = airline.assign(author=airline["airline"], topic="travel")
    rng = np.random.default_rng(0)
    borrowed = airline[["time", "place"]].iloc[rng.integers(len(airline), size=len(health))]
    health = health.assign(author=health["source_id"].str.partition("-")[0], topic="health")
    health = health.join(borrowed.reset_index(drop=True))
    parts = []
    for real in (airline, health):
        for author in real["author"].value_counts().index[:4]:
            own = real[real["author"] == author]
            words = own["text"].str.split()
            heads = np.array([" ".join(w[: len(w) // 2]) + " " for w in words], dtype=object)
            tails = np.array([" ".join(w[len(w) // 2 :]) for w in words], dtype=object)
            first, second = rng.integers(len(own), size=(2, count // 8))
            parts.append(own.iloc[first].assign(text=heads[first] + tails[second]))
    columns = ["text", "time", "author", "place", "topic", "label"]
    return pd.concat(parts)[columns].sample(frac=1, random_state=0)


def joined_file(count: int) -> Path:
    """Those posts as a CSV file, which is kept among the temporary files."""
    file = Path(tempfile.gettempdir(), f"tdd-joined-{count}.csv")
    if not file.exists():
        joined_posts(count).to_csv(file, index=False)
    return file
