"""Attribution, likeness and restyling on four accounts. About ten minutes.

python -m benchmarks.authors [PART ...]
"""

import sys

import numpy as np
import pandas as pd
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from transformers import AutoModelForCausalLM, AutoTokenizer

import tdd_core as tdd
from benchmarks.common import DATA, timed
from tdd_core.authors.assessment import Judge
from tdd_core.authors.attention import weigh
from tdd_core.authors.roster import roster
from tdd_core.generation.settings import DEFAULT_MODEL
from tdd_core.progress import silent

corpus = tdd.prepare(tdd.read(sorted((DATA / "authors").glob("*.json"))))
texts, authors = corpus.posts["text"], corpus.posts["author"]


def attribution():
    print(tdd.attribute(corpus, authors).table.round(3).to_string())
    seconds, found = timed(lambda: weigh(corpus.texts, roster(authors, len(corpus)), 0, silent))
    print(f"{seconds:.0f} s", found.table.round(3).to_string(header=False))
    seconds, found = timed(
        lambda: tdd.attribute(corpus, authors, features=["characters"], models=["svm"])
    )
    tested = texts.index.isin(found.rows)
    letters = TfidfVectorizer(
        analyzer="char", ngram_range=(1, 5), min_df=2, sublinear_tf=True, lowercase=False
    )
    peer = make_pipeline(letters, LinearSVC())
    theirs, said = timed(lambda: peer.fit(texts[~tested], authors[~tested]).predict(texts[tested]))
    f1 = f1_score(authors[tested], said, average="weighted")
    print(f"Characters and an SVM: {seconds:.1f} s; scikit-learn alone {theirs:.1f} s, F1 {f1:.3f}")


def halves():
    """The largest distance of an author's halves, over the smallest to anyone else."""
    for size in (200, 2000):
        ratios = []
        for seed in range(10):
            some = corpus.posts.sample(frac=1, random_state=seed).groupby("author").head(size)
            names = some["author"] + (some.groupby("author").cumcount() % 2).astype("str")
            found = tdd.compare_authors(some["text"], names, seed=seed)
            whose = np.array([name[:-1] for name in found.authors])
            same, itself = whose[:, None] == whose, np.eye(len(whose), dtype=bool)
            others = np.where(same, np.inf, found.distances).min(1)
            ratios.append((found.distances[same & ~itself] / others).max())
        print(f"{size} posts: at worst {max(ratios):.2f}")


def restyling(method, rewrites):
    seconds, stylist = timed(lambda: tdd.train_stylist(corpus, authors, method=method))
    judge = Judge(stylist.cast)
    work = judge.commission(stylist, silent, rewrites)
    rows = {method: judge.of_work(work), "real": judge.of_real_posts()}
    print(f"Trained in {seconds:.0f} s", pd.DataFrame(rows).round(3).to_string(), sep="\n")

    def flat(posts):
        pairs = [(post, name) for name, own in posts.items() for post in own]
        return tdd.embed([post for post, _ in pairs]), [name for _, name in pairs]

    second = LogisticRegression(C=10, class_weight="balanced", max_iter=500).fit(*flat(judge.known))
    rewritten = work.rewrites.groupby("author")["text"].agg(list).to_dict()
    sets = {"real": judge.reserved, "new": work.new, "rewritten": rewritten}
    print("By embeddings:", {n: round(second.score(*flat(posts)), 3) for n, posts in sets.items()})
    print(work.rewrites.head(6).to_string(max_colwidth=110))
    if method == "gpt2":
        rewriting_speed(stylist, work.rewrites.head(10))


def rewriting_speed(stylist, rewrites):
    """`generate` gets the sentence as its prompt, and as many new tokens as a rewrite may have."""
    tokeniser = AutoTokenizer.from_pretrained(DEFAULT_MODEL)
    model = AutoModelForCausalLM.from_pretrained(DEFAULT_MODEL)
    ours = theirs = 0
    for source, author, _ in rewrites.to_numpy():
        ours += timed(lambda s=source, a=author: stylist.rewrite(s, a, seed=1))[0]
        prompt = tokeniser(source, return_tensors="pt")
        how = {"num_return_sequences": 8, "max_new_tokens": prompt.input_ids.shape[1] + 20}
        with torch.no_grad():
            theirs += timed(lambda p=prompt, h=how: model.generate(**p, **h, do_sample=True))[0]
    print(f"A rewrite: {ours / len(rewrites):.2f} s; generate(): {theirs / len(rewrites):.2f} s")


PARTS = {
    "attribution": attribution,
    "halves": halves,
    "gpt2": lambda: restyling("gpt2", 120),
    "vae": lambda: restyling("vae", 120),
    "lstm": lambda: restyling("lstm", 120),
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
