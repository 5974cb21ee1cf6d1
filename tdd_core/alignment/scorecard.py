"""Many measures of one set of posts against real ones, for setting generators side by side."""

from dataclasses import replace

import numpy as np
from scipy.special import rel_entr

from tdd_core.alignment import copying
from tdd_core.alignment.discriminator import discriminate
from tdd_core.alignment.divergence import Floats, Measure, shares
from tdd_core.corpus.corpus import Posts, as_corpus
from tdd_core.errors import InputError, check_seed
from tdd_core.models.embedding import embed
from tdd_core.sentiment.vader import compounds
from tdd_core.text.clean import clean
from tdd_core.text.counting import as_tokens
from tdd_core.text.terms import ngrams
from tdd_core.text.tokens import Ints, tokenise

WINDOW = 1000  # terms; the share of distinct ones falls with length, so it is taken in stretches
# Of the top pairs, on average, in the real posts; and a quarter as many in the scored ones. With
# fewer, smoothing favours posts that use none.
PAIR_USES = 2
POSTS_A_CLUSTER = 10
KEPT_VARIANCE = 0.9
FRONTIER_SCALE = 5


def scorecard(training: Posts, real: Posts, posts: Posts, *, seed: int = 0) -> dict[str, float]:
    """Copies and new words refer to `training`, and distances to `real`; see docs/generating.md."""
    from scipy.stats import wasserstein_distance

    measure = Measure(stop_words=as_tokens(as_corpus(training).counting.stop_list))
    training, real, posts = (clean(as_corpus(side).texts) for side in (training, real, posts))
    if not (training and real and posts):
        raise InputError("A scorecard needs training posts, real posts and posts to score.")
    check_seed(seed)
    tokens = tokenise(training + real + posts)
    theirs, ours = np.split(np.arange(len(training), tokens.size), [len(real)])
    mine = tokens.posts >= ours[0]
    words = replace(tokens, ids=tokens.ids[mine], posts=tokens.posts[mine])
    known = np.isin(words.ids, tokens.ids[tokens.posts < len(training)])

    def kl_tdc(n: int) -> float:
        counts = ngrams(tokens.without(measure.stop_words), n).matrix()
        original, candidate = counts[theirs].sum(0), counts[ours].sum(0)
        top = measure.terms(original, candidate)
        if n > 1 and min(original[top].sum(), 4 * candidate[top].sum()) < PAIR_USES * measure.k:
            return np.nan
        return measure.kl_tdc(original, candidate)

    return {
        "kl_tdc": kl_tdc(1),
        "kl_tdc_pairs": kl_tdc(2),
        "auc": discriminate(tokens, theirs, ours, seed).auc,
        "copy_rate": float(np.mean(copying.sources(tokens, len(training))[ours] >= 0)),
        "meaning_overlap": frontier_area(*_histograms(embed(real), embed(posts), seed)),
        "type_token_ratio": distinct_share(words.ids),
        "distinct_pairs": distinct_share(ngrams(words, 2).ids),
        "distinct_triples": distinct_share(ngrams(words, 3).ids),
        "new_words": float(np.sum(~known) / max(len(known), 1)),
        "length_gap": wasserstein_distance(tokens.lengths[theirs], tokens.lengths[ours]),
        "sentiment_gap": wasserstein_distance(compounds(real), compounds(posts)),
    }


def distinct_share(ids: Ints, window: int = WINDOW) -> float:
    """The mean share of distinct terms in each whole stretch of `window`, or in all if fewer.

    >>> distinct_share(np.array([1, 1, 2, 3, 4]), window=2)
    0.75
    """
    if not (window := min(window, len(ids))):
        return np.nan
    stretches = np.sort(ids[: len(ids) // window * window].reshape(-1, window))
    return float(1 + (np.diff(stretches) != 0).sum(1).mean()) / window


def frontier_area(p: Floats, q: Floats) -> float:
    """The area under MAUVE's divergence curve (Pillutla et al., 2021): 1 if equal, 0 if apart."""
    mix = np.linspace(0, 1, 202)[1:-1, None]
    between = mix * p + (1 - mix) * q
    x, y = (np.exp(-FRONTIER_SCALE * rel_entr(side, between).sum(1)) for side in (q, p))
    return float(-np.trapezoid([0, *y, 1], [1, *x, 0]))


def _histograms(first: Floats, second: Floats, seed: int) -> tuple[Floats, Floats]:
    """Each side's shares of clusters that are found in both together."""
    from sklearn.cluster import KMeans
    from sklearn.decomposition import PCA

    both = np.vstack([first, second])
    k = min(max(2, min(len(first), len(second)) // POSTS_A_CLUSTER), len(np.unique(both, axis=0)))
    if k < 2:
        return np.ones(1), np.ones(1)
    labels = KMeans(k, n_init=3, random_state=seed).fit_predict(
        PCA(KEPT_VARIANCE).fit_transform(both)
    )
    p, q = (shares(np.bincount(side, minlength=k) * 1.0) for side in np.split(labels, [len(first)]))
    return p, q
