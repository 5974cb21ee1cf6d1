"""Word vectors, trained on the posts or read from a file."""

import re
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from scipy import sparse

from tdd_core.corpus.corpus import Posts, as_corpus
from tdd_core.errors import InputError, check_seed
from tdd_core.learning.labels import drawn
from tdd_core.models.embedding import Vectors, embed
from tdd_core.progress import Progress, Report, silent
from tdd_core.text.counting import as_tokens
from tdd_core.text.tokens import tokenise

ALGORITHMS = {"skipgram": "word2vec, skip-gram", "cbow": "word2vec, CBOW", "fasttext": "fastText"}
POOLINGS = ("mean", "sum", "max")
WIDTH = 100
MIN_USES = 3
MAX_WORDS = 200_000  # of a file, whose commonest words come first
MAX_TRAINED_POSTS = 200_000
WORDS_READ = 1_200_000  # by training, which makes 3 to 40 passes to come near it
SAMPLED = f"The vectors are learnt from a random {MAX_TRAINED_POSTS:,} of the posts."

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")


@dataclass(frozen=True, eq=False)
class WordVectors:
    """`vectors` has a row of length 1 for each of `words`, the commonest first."""

    words: pl.Series
    vectors: Vectors

    def nearest(self, word: str, top: int = 15) -> pd.DataFrame:
        """The `term`s of greatest cosine `similarity`."""
        return self._around([word], [1], top)

    def analogy(self, a: str, b: str, c: str, top: int = 10) -> pd.DataFrame:
        """`a` is to `b` as `c` is to what? The words nearest to b - a + c."""
        return self._around([a, b, c], [-1, 1, 1], top)

    def pooled(self, counts: sparse.csr_array, vocabulary: pl.Series, how: str = "mean") -> Vectors:
        """Each post's word vectors by one of `POOLINGS`; zeros where none of its words has one."""
        places = pd.Index(self.words.to_list()).get_indexer(pd.Index(vocabulary.to_list()))
        known, vectors = (
            counts[:, places >= 0].astype(np.float32),
            self.vectors[places[places >= 0]],
        )
        if how == "max":
            posts = np.split(known.indices, known.indptr[1:-1])
            nothing = np.zeros(vectors.shape[1], np.float32)
            return np.array([vectors[words].max(0) if len(words) else nothing for words in posts])
        return np.asarray(known @ vectors / (known.sum(1).clip(1)[:, None] if how == "mean" else 1))

    def _around(self, words: list[str], signs: list[int], top: int) -> pd.DataFrame:
        places = [self._place(word) for word in words]
        similarity = self.vectors @ unit(np.array([signs]) @ self.vectors[places])[0]
        order = np.argsort(-similarity, kind="stable")[: top + len(places)]
        order = order[~np.isin(order, places)][:top]
        terms = self.words.gather(order).to_list()
        return pd.DataFrame({"term": terms, "similarity": similarity[order]})

    def _place(self, word: str) -> int:
        place = self.words.index_of(" ".join(as_tokens((word,))))
        if place is None:
            raise InputError(f"There is no vector for “{word}”. Try a single, commoner word.")
        return place


def train_word_vectors(
    posts: Posts, algorithm: str = "skipgram", *, seed: int = 0, progress: Report = silent
) -> WordVectors:
    """One of `ALGORITHMS`, on the words that the corpus counts and uses three times or more."""
    from gensim.models import FastText, Word2Vec

    if algorithm not in ALGORITHMS:
        raise InputError(f"The algorithm is one of {', '.join(ALGORITHMS)}, not {algorithm!r}.")
    corpus, rng = as_corpus(posts), np.random.default_rng(check_seed(seed))
    if len(corpus) > MAX_TRAINED_POSTS:
        warnings.warn(SAMPLED, stacklevel=2)
    texts = corpus.posts["text"].iloc[drawn(len(corpus), MAX_TRAINED_POSTS, rng)]
    tokens = corpus.counting.apply(tokenise(texts))
    if np.count_nonzero(np.bincount(tokens.ids) >= MIN_USES) < 2:
        raise InputError("Too few words repeat to learn vectors from. Add posts.")
    listed = tokens.lists()
    sentences = [listed[row] for row in rng.permutation(len(listed))]  # files come sorted by topic
    # A second worker would make the result depend on timing.
    shared = {"vector_size": WIDTH, "min_count": MIN_USES, "workers": 1, "seed": seed}
    if algorithm == "fasttext":
        model = FastText(sg=1, bucket=100_000, **shared)
    else:
        model = Word2Vec(sg=int(algorithm == "skipgram"), **shared)
    model.build_vocab(sentences)
    passes = int(np.clip(WORDS_READ / len(tokens.ids), 3, 40))
    rates = np.linspace(0.05, 0.0001, passes + 1)
    for number in range(passes):
        progress(Progress("Learning word vectors", number / passes))
        first, last = rates[number : number + 2]
        model.train(
            sentences, total_examples=len(sentences), epochs=1, start_alpha=first, end_alpha=last
        )
    # On a small corpus all vectors point much the same way, which would hide their differences.
    return _of(model.wv.index_to_key, model.wv.vectors - model.wv.vectors.mean(0))


def embed_words(words: pl.Series, progress: Report = silent) -> WordVectors:
    """Pretrained vectors that need no file: the sentence model reads each word on its own."""
    return WordVectors(words, embed(words.str.strip_prefix("#").to_list(), progress))


def read_word_vectors(path: str | Path) -> WordVectors:
    """GloVe's text, word2vec's text or `.bin`, or fastText's `.vec` or `.bin`."""
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    path = Path(path).expanduser().absolute()  # gensim would fetch anything that looks like a URL
    try:
        with path.open("rb") as file:
            start = file.readline(100)
        if start.startswith(_FASTTEXT_MAGIC):
            read = load_facebook_vectors(str(path))
        else:
            has_header = bool(re.fullmatch(rb"\d+ \d+\s*", start))
            read = KeyedVectors.load_word2vec_format(
                str(path),
                binary=path.suffix.lower() == ".bin",
                no_header=not has_header,
                limit=MAX_WORDS,
                unicode_errors="replace",
            )
        if not (read.vector_size > 1 and len(read) > 1 and np.isfinite(read.vectors).all()):
            raise ValueError("no usable vectors")
    except (OSError, ValueError, EOFError, TypeError, NotImplementedError, MemoryError) as error:
        raise InputError(
            f"{path.name!r} could not be read as word vectors. Give an unpacked GloVe .txt, "
            "word2vec .txt or .bin, or fastText .vec or .bin file."
        ) from error
    return _of(read.index_to_key[:MAX_WORDS], read.vectors[:MAX_WORDS])


def unit(points: Any) -> Vectors:
    lengths = np.linalg.norm(points, axis=1, keepdims=True)
    return np.asarray(points / lengths.clip(1e-12), dtype=np.float32)


def _of(words: list[str], vectors: Any) -> WordVectors:
    """Posts are counted in lower case, so the commonest spelling stands for each word."""
    lower = pl.Series(words, dtype=pl.String).str.to_lowercase()
    first = lower.is_first_distinct() & lower.is_not_null()
    return WordVectors(lower.filter(first), unit(vectors[first.to_numpy()]))
