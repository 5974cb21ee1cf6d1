"""How much training a corpus gets, and how long that takes. Needs no torch."""

from tdd_core.generation.settings import Training

MAX_FITTED_POSTS = 20_000  # a neural model learns from at most this many, chosen at random
WORTH_LEARNING_FROM = 20.0  # seconds; a shorter job says little about this machine's pace

# For each method: the posts that training sees by default, and the fewest and most passes.
_BUDGETS = {"gpt2": (4_000, 1, 2), "lstm": (60_000, 3, 12)}
# Seconds on two AMD Zen 3 cores: to start, to train on a million characters, to write a million.
_RATES = {"gpt2": (14, 290, 190), "lstm": (4, 25, 14), "markov": (0, 0.15, 0.3)}


def epochs(training: Training, posts: int) -> float:
    budget, fewest, most = _BUDGETS[training.method]
    return training.epochs or min(most, max(fewest, budget / max(posts, 1)))


def seconds(
    training: Training, trained: bool, posts: int, characters: float, count: int
) -> tuple[float, float]:
    """The time to get a generator, and to write `count` posts of a mean length in characters."""
    start, learning, writing = _RATES[training.method]
    seen = float(posts)
    if training.method in _BUDGETS:
        seen = 0 if trained else min(posts, MAX_FITTED_POSTS) * epochs(training, posts)
    return start + learning * seen * characters / 1e6, writing * count * characters / 1e6
