"""TDD Studio: do two sets of posts come from the same distribution?

>>> import tdd_core as tdd
>>> tdd.compare(["cat dog"], ["cat dog"]).kl_tdc
0.0
"""

from tdd_core import models  # noqa: F401  (it sets up the environment for torch)
from tdd_core.alignment.comparison import Comparison, compare
from tdd_core.alignment.scorecard import scorecard
from tdd_core.authors.attribution import attribute
from tdd_core.authors.likeness import compare_authors
from tdd_core.authors.pseudonyms import pseudonymise
from tdd_core.authors.stylist import Stylist, load_stylist, train_stylist
from tdd_core.corpus.corpus import Corpus
from tdd_core.corpus.counts import count_ngrams
from tdd_core.corpus.preparation import Preparation
from tdd_core.corpus.prepare import prepare
from tdd_core.corpus.reading import read
from tdd_core.errors import InputError
from tdd_core.exploring.expansion import expand_keywords
from tdd_core.generation.base import Generator
from tdd_core.generation.methods import load_generator, train_generator
from tdd_core.learning.classification import Classification, classify
from tdd_core.learning.vectors import WordVectors, read_word_vectors, train_word_vectors
from tdd_core.models.embedding import embed
from tdd_core.progress import Progress
from tdd_core.sentiment.grid import strength_grid
from tdd_core.sentiment.scorers import score_sentiment
from tdd_core.sentiment.trained import SentimentModel, load_sentiment, train_sentiment
from tdd_core.text.counting import Counting
from tdd_core.topics.clustering import Clustering, cluster

__all__ = [
    "Classification",
    "Clustering",
    "Comparison",
    "Corpus",
    "Counting",
    "Generator",
    "InputError",
    "Preparation",
    "Progress",
    "SentimentModel",
    "Stylist",
    "WordVectors",
    "attribute",
    "classify",
    "cluster",
    "compare",
    "compare_authors",
    "count_ngrams",
    "embed",
    "expand_keywords",
    "load_generator",
    "load_sentiment",
    "load_stylist",
    "prepare",
    "pseudonymise",
    "read",
    "read_word_vectors",
    "score_sentiment",
    "scorecard",
    "strength_grid",
    "train_generator",
    "train_sentiment",
    "train_stylist",
    "train_word_vectors",
]
