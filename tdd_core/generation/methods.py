"""Train or load a generator by the name of its method."""

import time
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import numpy as np

from tdd_core.corpus.corpus import Posts, as_corpus
from tdd_core.errors import InputError
from tdd_core.generation.base import Generator, Schooling
from tdd_core.generation.settings import DEFAULT_MODEL, Training
from tdd_core.progress import Progress, Report, silent
from tdd_core.store import records

HELD_OUT_SHARE = 0.2
MIN_POSTS = 20


def train_generator(
    posts: Posts,
    method: str = Training.method,
    *,
    model: str | Path = DEFAULT_MODEL,
    epochs: float | None = None,
    order: int = Training.order,
    effort: str = Training.effort,
    seed: int = 0,
    progress: Report = silent,
) -> Generator:
    """Set a fifth of the posts aside, and learn from the rest; see `Training` for the settings.

    >>> posts = [f"dose {number} is done" for number in range(50)]
    >>> train_generator(posts, "markov").sample(1, aligned=False)[0].endswith("is done")
    True
    """
    training = Training(method, str(model), epochs, order, seed, effort)
    texts = [text for text in as_corpus(posts).texts if text.strip()]
    require_enough(len(texts))
    texts = [texts[row] for row in np.random.default_rng(seed).permutation(len(texts))]
    aside = round(len(texts) * HELD_OUT_SHARE)
    progress(Progress("Getting ready to train"))
    kind, start = class_of(method), time.monotonic()
    generator = kind.train(Schooling(training, texts[aside:], texts[:aside]), progress)
    generator.schooling = replace(generator.schooling, seconds=time.monotonic() - start)
    return generator


def load_generator(folder: str | Path) -> Generator:
    """Open what `Generator.save` stored."""
    schooling = records.read(Path(folder), Schooling)
    return class_of(schooling.training.method).load(schooling, Path(folder))


def require_enough(posts: int) -> None:
    if posts < MIN_POSTS:
        raise InputError(
            f"Too few posts to learn from: there are {posts}, and a generator needs {MIN_POSTS} "
            "at the very least. Add posts or choose a larger subset; 1,000 or more work best."
        )


def class_of(method: str) -> type[Generator]:
    # Imported by name, so that torch loads only for the methods that need it.
    kind: type[Generator] = import_module(f"{__package__}.{method}").GENERATOR
    return kind
