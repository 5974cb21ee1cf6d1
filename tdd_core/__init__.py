"""TDD Studio: do two sets of posts come from the same distribution?

>>> import tdd_core as tdd
>>> tdd.compare(["cat dog"], ["cat dog"]).kl_tdc
0.0
"""

from tdd_core import models  # noqa: F401  (it sets up the environment for torch)
from tdd_core.alignment.comparison import Comparison, compare
from tdd_core.corpus.corpus import Corpus
from tdd_core.corpus.counts import count_ngrams
from tdd_core.corpus.preparation import Preparation
from tdd_core.corpus.prepare import prepare
from tdd_core.corpus.reading import read
from tdd_core.errors import InputError
from tdd_core.generation.base import Generator
from tdd_core.generation.methods import load_generator, train_generator
from tdd_core.progress import Progress
from tdd_core.sentiment.vader import score_sentiment
from tdd_core.text.counting import Counting

__all__ = [
    "Comparison",
    "Corpus",
    "Counting",
    "Generator",
    "InputError",
    "Preparation",
    "Progress",
    "compare",
    "count_ngrams",
    "load_generator",
    "prepare",
    "read",
    "score_sentiment",
    "train_generator",
]
