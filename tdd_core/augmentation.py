"""Does generated text help? Learning from real posts, generated ones and both."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tdd_core.corpus.corpus import Corpus
from tdd_core.errors import InputError
from tdd_core.learning.classifiers import MODELS
from tdd_core.learning.experiment import Experiment, Setup
from tdd_core.learning.scores import gain
from tdd_core.progress import Progress, Report, silent
from tdd_core.text.counting import Counting
from tdd_core.text.tokens import Ints
from tdd_core.topics.agreement import agreement
from tdd_core.topics.clustering import cluster
from tdd_core.topics.methods import METHODS

SOURCES = {"real": ["original"], "generated": ["candidate"], "both": ["original", "candidate"]}


@dataclass(frozen=True, eq=False)
class Augmentation:
    """Scores on the held-out posts, by what was `trained_on`.

    Attributes:
        real, generated, tested: numbers of posts.
        baseline: the macro F1 of always naming the largest class.
        gain: the 95% interval of what adding the generated posts does to the mean macro F1.
    """

    classifiers: pd.DataFrame
    clusters: pd.DataFrame
    classes: int
    real: int
    generated: int
    tested: int
    baseline: float
    gain: tuple[float, float]

    @property
    def sizes(self) -> str:
        return (
            f"{self.real:,} real and {self.generated:,} generated posts to learn from, in "
            f"{self.classes} classes; tested on {self.tested:,} real posts that no generator saw. "
            f"The change in mean macro F1 lies between {self.gain[0]:+.3f} and {self.gain[1]:+.3f} "
            "(95%, paired)."
        )

    @property
    def sentence(self) -> str:
        means = self.classifiers.groupby("trained_on")["macro_f1"].mean()
        low, high = self.gain
        effect = "helps" if low > 0 else "does harm" if high < 0 else "makes no clear difference"
        return (
            f"Adding generated posts {effect}: the mean macro F1 is {means['real']:.3f} from real "
            f"posts, {means['both']:.3f} from both, and {means['generated']:.3f} from generated "
            "posts alone."
        )


def augment(
    classes: Mapping[str, pd.DataFrame],
    setup: Setup,
    methods: Sequence[str],
    counting: Counting,
    progress: Report = silent,
) -> Augmentation:
    """`classes` holds, for each class, the `posts` of its generator's `Comparison`.

    The generated posts are cut to the real classes' proportions, or they would help merely by
    evening the classes out. A held-out post with a duplicate among the generators' training posts
    is not tested, and of other duplicates only one is.
    """
    posts = _in_proportion(classes)
    corpus, side = Corpus(posts, counting=counting), posts["side"].to_numpy()
    experiment = Experiment(corpus, posts["label"], setup)
    rows = experiment.rows
    seen = experiment.twins[side == "original"]
    test = rows[(side[rows] == "held_out") & ~np.isin(experiment.twins[rows], seen)]
    test = test[np.unique(experiment.twins[test], return_index=True)[1]]
    if not len(test):
        raise InputError("Every held-out post has a duplicate in training. Drop duplicates first.")
    training = {name: rows[np.isin(side[rows], sides)] for name, sides in SOURCES.items()}
    scored, clustered = [], []
    guesses: dict[str, list[Ints]] = {name: [] for name in training}
    for number, (name, chosen) in enumerate(training.items()):
        progress(Progress(f"Learning from: {name}", number / len(training)))
        for classifier, predicted, _ in experiment.trial(chosen, test):
            guesses[name].append(predicted)
            summary = experiment.scores(test, predicted).summary()
            scored.append({"model": MODELS[classifier.name], "trained_on": name, **summary})
        for method in methods if name != "generated" else ():
            # Clustering uses no labels, so the tested posts are sorted along with the others.
            pool = np.isin(np.arange(len(posts)), np.append(chosen, test))
            k = len(experiment.classes)
            labels = np.zeros(len(posts), int)
            labels[pool] = cluster(corpus.where(pool), k, method=method, seed=setup.seed).labels
            summary = agreement(labels[test], posts["label"].iloc[test]).summary()
            clustered.append({"method": METHODS[method], "trained_on": name, **summary})
    baseline = experiment.scores(test, experiment.majority(training["real"], test)).macro_f1
    sizes = (len(experiment.classes), len(training["real"]), len(training["generated"]), len(test))
    rise = gain(experiment.codes[test], guesses["real"], guesses["both"])
    return Augmentation(pd.DataFrame(scored), pd.DataFrame(clustered), *sizes, baseline, rise)


def _in_proportion(classes: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    sizes = {name: posts["side"].value_counts() for name, posts in classes.items()}
    ratio = min(size["candidate"] / size["original"] for size in sizes.values())
    tables = []
    for name, posts in classes.items():
        generated = posts["side"] == "candidate"
        spare = generated & (generated.cumsum() > max(1, round(ratio * sizes[name]["original"])))
        tables.append(posts.loc[~spare, ["text", "side"]].assign(label=name))
    return pd.concat(tables, ignore_index=True)
