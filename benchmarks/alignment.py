"""How well generated posts match, plain and aligned: medians of three seeds. About an hour.

    python -m benchmarks.alignment unseen [METHOD] [EFFORT] [FILE ...]
    python -m benchmarks.alignment scenarios

`unseen` trains on 2,000 posts of a file and judges against 1,000 others, beside 1,000 further real
ones. Its two extra judges use features that no part of generation does.
"""

import random
import sys

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from threadpoolctl import threadpool_limits

import tdd_core as tdd
from benchmarks.common import DATA, real_posts, trained_on
from tdd_core import paper, subsets
from tdd_core.generation.settings import Sampling, Training

SEEDS = range(3)
TRAINING, COUNT = 2000, 1000
FILES = ("vaccine.csv", "market.csv", "airline.csv")
SECOND_OPINION = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


def resample(posts, seed):
    return random.Random(seed).choices(posts, k=COUNT)


def judges(real, posts):
    letters = TfidfVectorizer(
        analyzer="char", ngram_range=(2, 4), min_df=2, sublinear_tf=True, lowercase=False
    )
    features = {
        "auc_characters": letters.fit_transform(real + posts),
        "auc_embeddings": tdd.embed(real + posts),
    }
    sides = np.arange(len(real + posts)) >= len(real)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    with threadpool_limits(1):
        return {
            name: cross_val_score(
                LogisticRegression(), x, sides, cv=folds, scoring="roc_auc"
            ).mean()
            for name, x in features.items()
        }


def unseen(method="gpt2", effort="standard", *files):
    for file in files or FILES:
        for seed in SEEDS:
            train, real, further, _ = np.split(
                np.array(real_posts(file, seed), dtype=object), TRAINING + COUNT * np.arange(3)
            )
            train, real, further = list(train), list(real), list(further)
            generator = trained_on(train, real, Training(method, seed=seed, effort=effort))
            written = generator.write(Sampling(COUNT, seed=seed, aligned=True, effort=effort))
            sets = {"real": further, "resample": resample(train, seed), "plain": written.plain}
            for name, posts in {**sets, "aligned": written.posts}.items():
                found = tdd.compare(train, posts, held_out=real)
                yield {
                    "set": f"{file} {name}",
                    "seed": seed,
                    "verdict": found.verdict,
                    "posts": len(posts),
                    "kl_training": found.kl_tdc,
                    "natural_copy_rate": found.natural_copy_rate,
                    **tdd.scorecard(train, real, posts),
                    **judges(real, posts),
                }


def scenarios():
    from transformers import pipeline

    second_opinion = pipeline("text-classification", SECOND_OPINION, truncation=True)
    both = tdd.prepare(tdd.read([DATA / "vaccine.csv", DATA / "market.csv"]))
    parts = ("file=vaccine.csv", "file=market.csv", "positive", "negative")
    for (name, theirs), subset in zip(paper.SCENARIOS.items(), parts, strict=True):
        for seed in SEEDS:
            generator = tdd.train_generator(both.where(subsets.members(both, subset)), seed=seed)
            written = generator.write(Sampling(COUNT, seed=seed, aligned=True))
            train, real = generator.training_posts, generator.held_out
            sets = {
                "resample": resample(train, seed),
                "plain": written.plain,
                "aligned": written.posts,
            }
            for kind, posts in sets.items():
                found = tdd.compare(train, posts, held_out=real, seed=seed)
                row = {"set": f"{name} {kind}", "seed": seed, "verdict": found.verdict}
                row |= {"of": len(train), "kl_tdc": found.kl_tdc, "paper": theirs[1]}
                row |= {"auc": found.auc, "copy_rate": found.copy_rate}
                if mood := written.demand:
                    labels = [label["label"].lower() for label in second_opinion(posts[:200])]
                    row["vader"] = mood.holds(posts).mean()
                    row["sst2"] = labels.count(subset) / len(labels)
                yield row


if __name__ == "__main__":
    rows = []
    for row in {"unseen": unseen, "scenarios": scenarios}[sys.argv[1]](*sys.argv[2:]):
        rows.append(row)
        print(*(f"{v:.3f}" if isinstance(v, float) else v for v in row.values()), flush=True)
    table = pd.DataFrame(rows).drop(columns="seed").groupby("set", sort=False)
    print(table.median(numeric_only=True).round(3).to_string())
