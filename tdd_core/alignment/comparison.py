"""The whole comparison: KL-TDC, both baselines, copying, the discriminator and the verdict."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from tdd_core.alignment import baselines, copying
from tdd_core.alignment.discriminator import discriminate
from tdd_core.alignment.divergence import (
    Floats,
    Measure,
    Vocabulary,
    contributions,
    shares,
    softmax_kl,
)
from tdd_core.alignment.verdict import Evidence
from tdd_core.corpus.corpus import Posts, as_corpus
from tdd_core.errors import InputError, check_seed
from tdd_core.progress import Progress, Report, silent, span
from tdd_core.text.clean import clean
from tdd_core.text.counting import as_tokens
from tdd_core.text.terms import Terms, ngrams, occurrences
from tdd_core.text.tokens import Tokens, tokenise

SUMMARY = {
    "verdict": "The verdict",
    "sentence": "Its reason",
    "kl_tdc": "KL-TDC against the original",
    "baseline": "Median KL-TDC of 10% samples",
    "baseline_range": "The range of 95% of those",
    "b_to_g": "B:G, the baseline over KL-TDC",
    "tested_kl_tdc": "KL-TDC in the size-matched test",
    "deal_median": "Median KL-TDC of the random deals",
    "p_value": "The test's p-value",
    "copy_rate": "Copy rate of the candidate",
    "natural_copy_rate": "Copy rate of the original",
    "auc": "Classifier AUC",
    "originals": "Original posts",
    "real": "Real posts in the test",
    "candidates": "Candidate posts",
    "coverage": "The share of each side's words compared",
}


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Evidence):
    """The result of `compare`.

    Attributes:
        kl_tdc: between the original and the candidate, in nats.
        coverage: the share of the original's and of the candidate's terms that KL-TDC looked at.
        samples: KL-TDC of 10% samples of the original (the paper's baseline).
        deals: KL-TDC of the random deals of the size-matched test.
        contributions: a row for each compared term: counts, smoothed shares and p ln(p / q).
        telling_terms: the discriminator's strongest terms; a positive weight means candidate.
        size_curve: KL-TDC of ever larger samples of each side.
        posts: the cleaned posts, their `side`, and as `source` the row that each copies, or -1.
    """

    measure: Measure
    kl_tdc: float
    coverage: tuple[float, float]
    samples: Floats
    deals: Floats
    contributions: pd.DataFrame
    telling_terms: pd.DataFrame
    size_curve: pd.DataFrame
    posts: pd.DataFrame

    def __repr__(self) -> str:
        return f"Comparison(kl_tdc={self.kl_tdc:.4f}, verdict={self.verdict!r})"

    @property
    def baseline(self) -> float:
        return baselines.median_and_range(self.samples)[0]

    @property
    def baseline_range(self) -> tuple[float, float]:
        return baselines.median_and_range(self.samples)[1:]

    @property
    def b_to_g(self) -> float:
        return self.baseline / self.kl_tdc if self.kl_tdc else np.inf

    @property
    def has_held_out(self) -> bool:
        return len(self.posts) > self.originals + self.candidates

    @property
    def copied_posts(self) -> pd.DataFrame:
        """Each copied candidate post beside its source."""
        copies = self.posts.query("side == 'candidate' and source >= 0")
        sources = self.posts["text"].iloc[copies["source"].to_numpy()]
        return pd.DataFrame({"candidate": copies["text"].array, "original": sources.array})

    def posts_with(self, term: str, *, skip_stop_words: bool = True) -> pd.DataFrame:
        """The rows of `posts` that hold a term. The discriminator's terms keep their stop words."""
        tokens = self._tokens.without(self.measure.stop_words if skip_stop_words else ())
        return self.posts.iloc[np.unique(tokens.posts[occurrences(tokens, term)])]

    @cached_property
    def _tokens(self) -> Tokens:
        return tokenise(self.posts["text"])

    def softmax_exhibit(self) -> pd.DataFrame:
        """Both formulas on this candidate, and on one that only repeats the top word."""
        original = self.contributions["original_count"].to_numpy(float)
        parrot = np.where(np.arange(len(original)) == original.argmax(), original.sum(), 0.0)
        candidates = {
            "This candidate": self.contributions["candidate_count"].to_numpy(float),
            "The top word, over and over": parrot,
        }
        rows = [
            (name, contributions(original, counts).sum(), softmax_kl(original, counts))
            for name, counts in candidates.items()
        ]
        return pd.DataFrame(rows, columns=["Candidate", "KL-TDC", "With the softmax"])

    def summary(self) -> dict[str, object]:
        """The single numbers, by name."""
        return {name: getattr(self, name) for name in SUMMARY}


def compare(
    original: Posts,
    candidate: Posts,
    *,
    held_out: Posts | None = None,
    k: int = Measure.k,
    n: int = Measure.n,
    vocabulary: Vocabulary = Measure.vocabulary,
    stop_words: Iterable[str] | None = None,
    seed: int = 0,
    progress: Report = silent,
) -> Comparison:
    """Do two sets of posts come from the same distribution? See docs/method.md.

    With `held_out`, real posts that the candidate's maker never saw, the size-matched test and the
    discriminator run against those. KL-TDC, B:G and copying always refer to `original`. The
    stop words are by default those that `original` was prepared with.

    >>> round(compare(["cat cat dog dog"], ["cat cat cat owl"]).kl_tdc, 6)
    0.413339
    """
    original = as_corpus(original)
    stop_list = original.counting.stop_list if stop_words is None else tuple(stop_words)
    measure = Measure(k, n, vocabulary, as_tokens(stop_list))
    rng = np.random.default_rng(check_seed(seed))
    progress(Progress("Counting words"))
    posts = _pool(original=original, candidate=candidate, held_out=held_out)
    rows = {side: np.flatnonzero(posts["side"] == side) for side in posts["side"].unique()}
    first, second = rows["original"], rows["candidate"]
    real = rows.get("held_out", first)

    tokens = tokenise(posts["text"])
    terms = ngrams(tokens.without(measure.stop_words), n)
    matrix = terms.matrix()
    counts = {side: matrix[chosen].sum(0) for side, chosen in rows.items()}
    _require_terms(counts, n)
    table = _contributions(terms, counts["original"], counts["candidate"], measure)

    progress(Progress("Sampling the baseline", 0.1))
    # While the original is fixed, so are its top words, and no other column is needed.
    fixed = np.sort(measure.terms(counts["original"], counts["candidate"]))
    narrow = matrix[:, fixed] if vocabulary == "original" else matrix
    samples = baselines.sampled(
        narrow[first].sum(0), narrow[first], baselines.sample_size(len(first)), measure, rng
    )
    curve = baselines.size_curve(narrow[first], narrow[second], measure, rng)
    tested = measure.kl_tdc(counts.get("held_out", counts["original"]), counts["candidate"])
    with ThreadPoolExecutor(1) as beside:  # on the second core
        dealing = beside.submit(baselines.dealt, matrix[real], matrix[second], measure, rng)
        tracing = beside.submit(copying.sources, tokens, len(first))
        auc, telling, _ = discriminate(tokens, real, second, seed, span(progress, 0.2, 1))
    deals, sources = dealing.result(), tracing.result()

    return Comparison(
        originals=len(first),
        real=len(real),
        candidates=len(second),
        tested_kl_tdc=tested,
        deal_median=baselines.median_and_range(deals)[0],
        p_value=baselines.p_value(tested, deals),
        copy_rate=float(np.mean(sources[second] >= 0)),
        natural_copy_rate=float(np.mean(sources[first] >= 0)),
        auc=auc,
        measure=measure,
        kl_tdc=float(table["contribution"].sum()),
        coverage=(
            float(table["original_count"].sum() / counts["original"].sum()),
            float(table["candidate_count"].sum() / counts["candidate"].sum()),
        ),
        samples=samples,
        deals=deals,
        contributions=table,
        telling_terms=telling,
        size_curve=curve,
        posts=posts.assign(source=sources),
    )


def _pool(**sides: Posts | None) -> pd.DataFrame:
    tables = []
    for side, posts in sides.items():
        if posts is not None:
            texts = as_corpus(posts).texts
            if not texts:
                raise InputError(f"The {side.replace('_', '-')} set holds no posts. Add some.")
            tables.append(pd.DataFrame({"side": side, "text": clean(texts)}))
    return pd.concat(tables, ignore_index=True)


def _require_terms(counts: dict[str, Floats], n: int) -> None:
    for side, count in counts.items():
        if not count.any():
            held = "only stop words, links and mentions" if n == 1 else f"no run of {n} words"
            raise InputError(
                f"The {side.replace('_', '-')} posts hold {held}, so there is nothing to count. "
                "Choose other posts, or shorten the list of stop words."
            )


def _contributions(
    terms: Terms, original: Floats, candidate: Floats, measure: Measure
) -> pd.DataFrame:
    chosen = measure.terms(original, candidate)
    if not len(chosen):
        raise InputError(
            "The two sets share none of their top words, so the intersection is empty. "
            "Choose another vocabulary, or a larger K."
        )
    original, candidate = original[chosen], candidate[chosen]
    return pd.DataFrame(
        {
            "term": terms.names(chosen),
            "original_count": original.astype(int),
            "candidate_count": candidate.astype(int),
            "original_share": shares(original),
            "candidate_share": shares(candidate),
            "contribution": contributions(original, candidate),
        }
    )
