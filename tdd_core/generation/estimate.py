"""How much training and drafting a job gets, and how long that takes. Needs no torch."""

import os
import timeit
from functools import cache
from time import thread_time

import numpy as np
from threadpoolctl import threadpool_limits

from tdd_core.generation.settings import Sampling, Training

MAX_FITTED_POSTS = 20_000  # a neural model learns from at most this many, chosen at random
MAX_STEERED_BY = 20_000  # real posts
WORTH_LEARNING_FROM = 20.0  # seconds; a shorter job says little about this machine's pace

# For each method: the posts that training sees, the fewest and most passes, and what the quick
# effort may see.
_BUDGETS = {"gpt2": (1_000, 1, 2, 1_200), "lstm": (60_000, 3, 12, 10_000)}
_DRAFTS_A_POST = {"quick": 2, "standard": 6, "thorough": 16}
_STEERED_POSTS = (50, 5_000)  # fewer or more posts get as many spare drafts as these do
_SPARE = 1.25  # drafts a post where they are only screened
# Seconds on two AMD Zen 5 cores: to start, to train on a million characters, to write a million.
_RATES = {"gpt2": (7, 90, 55), "lstm": (3, 6, 5), "markov": (0, 0.1, 0.1)}
_GFLOPS = 250  # of those cores, in `slowness`
_SCREENING, _STEERING = 0.25, 0.5  # seconds for a million characters, real and drafted


@cache
def slowness() -> float:
    """A first guess at how many times as long this machine takes, from a small matrix product.

    It counts one thread's own time, so that it does not matter how busy the machine is.
    """
    square = np.ones((768, 768), np.float32)
    with threadpool_limits(1, "blas"):
        best = min(timeit.repeat(lambda: square @ square, timer=thread_time, number=1, repeat=4))
    seconds = best / (os.cpu_count() or 2)
    return float(np.clip(seconds * _GFLOPS * 1e9 / (2 * 768**3), 0.6, 4))  # cores help only so far


def epochs(training: Training, posts: int) -> float:
    if training.epochs is not None or training.method not in _BUDGETS:
        return training.epochs or 0
    budget, fewest, most, quick = _BUDGETS[training.method]
    fitted = max(1, min(posts, MAX_FITTED_POSTS))
    usual = min(most, max(fewest, budget / fitted))
    return min(usual, quick / fitted) if training.effort == "quick" else usual


def drafts(sampling: Sampling) -> int:
    """How many posts are written, before any are set aside."""
    if not sampling.aligned:
        return sampling.count
    fewest, most = _STEERED_POSTS
    if not sampling.is_free:
        return round(sampling.count * _SPARE) + 10
    spare = min(max(sampling.count, fewest), most) * (_DRAFTS_A_POST[sampling.effort] - 1)
    return sampling.count + spare


def seconds(
    training: Training, trained: bool, posts: int, characters: float, sampling: Sampling
) -> tuple[float, float]:
    """The time to get a generator, and to write posts of a mean length in characters."""
    start, learning, writing = _RATES[training.method]
    seen = float(posts)
    if training.method in _BUDGETS:
        seen = 0 if trained else min(posts, MAX_FITTED_POSTS) * epochs(training, posts)
    written = drafts(sampling)
    work = writing * written + sampling.aligned * (
        _SCREENING * (posts + written)
        + _STEERING * (min(posts, MAX_STEERED_BY) + written) * sampling.is_free
    )
    return start + learning * seen * characters / 1e6, work * characters / 1e6
