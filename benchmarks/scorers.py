"""Trained and pretrained sentiment models, beside transformers. About 15 minutes.

    python -m benchmarks.scorers [PART ...]

Training times include loading the model. Each peer is tested on every sixth TweetEval test tweet.
"""

import sys
import tempfile

import numpy as np
import pandas as pd
import polars as pl
import torch
from sklearn.metrics import recall_score
from transformers import (
    AutoModelForSequenceClassification,
    AutoTokenizer,
    Trainer,
    TrainingArguments,
    pipeline,
)

import tdd_core as tdd
from benchmarks.common import DATA, has_bfloat16, real_posts, timed
from tdd_core.exploring.expansion import keywords_of
from tdd_core.sentiment import finetuning, pretrained  # noqa: F401  (no clock includes the import)
from tdd_core.sentiment.recipe import DEFAULT_BASE, LIMITS, Recipe
from tdd_core.sentiment.split import split
from tdd_core.sentiment.targets import read_targets
from tdd_core.text.rewrite import has_keyword

SST2 = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
SOME = slice(None, None, 6)
TUNED = {
    "per_device_train_batch_size": 16,
    "learning_rate": 1e-4,
    "train_sampling_strategy": "group_by_length",
    "bf16": has_bfloat16(),
}


def tweeteval(part):
    texts = (DATA / f"tweeteval/{part}_text.txt").read_text("utf-8").split("\n")[:-1]
    return texts, np.loadtxt(DATA / f"tweeteval/{part}_labels.txt", dtype=int)


def recall(true, said):
    return round(recall_score(true, said, average="macro"), 3)


def classes():
    seconds, model = timed(lambda: tdd.train_sentiment(*tweeteval("val")))
    texts, true = tweeteval("test")
    scoring, said = timed(lambda: model.predict(texts))
    print(f"Trained in {seconds:.0f} s; scores {len(texts) / scoring:.0f} posts a second")
    print("Macro recall:", recall(true, said), "; on every sixth:", recall(true[SOME], said[SOME]))
    words = tdd.train_sentiment(*tweeteval("val"), method="words")
    print("Words alone:", recall(true, words.predict(texts)))


def trainer(epochs, settings):
    texts, labels = tweeteval("val")
    rows = split(texts, read_targets(labels, len(texts)), 0, *LIMITS["encoder"]).training
    tokeniser = AutoTokenizer.from_pretrained(DEFAULT_BASE)

    def work():
        model = AutoModelForSequenceClassification.from_pretrained(DEFAULT_BASE, num_labels=3)
        model.roberta.embeddings.requires_grad_(False)
        model.roberta.encoder.layer[: -Recipe.layers].requires_grad_(False)
        data = [{**tokeniser(texts[row]), "labels": labels[row]} for row in rows]
        with tempfile.TemporaryDirectory() as folder:
            arguments = TrainingArguments(
                folder, num_train_epochs=epochs, save_strategy="no", use_cpu=True, **settings
            )
            Trainer(model, arguments, train_dataset=data, processing_class=tokeniser).train()
        return model.eval()

    seconds, model = timed(work)
    test, true = (part[SOME] for part in tweeteval("test"))
    order = np.argsort([len(ids) for ids in tokeniser(test).input_ids])
    with torch.no_grad(), torch.autocast("cpu", enabled=has_bfloat16()):
        logits = torch.cat(
            [
                model(
                    **tokeniser([test[i] for i in rows], padding=True, return_tensors="pt")
                ).logits
                for rows in np.array_split(order, 60)
            ]
        )
    # TDD Studio weighs the classes alike in training. This does the same for the peer.
    evened = logits.float().numpy() - np.log(np.bincount(labels[rows]))
    print(f"Trainer, {epochs} epochs, {settings}: {seconds:.0f} s", end="; ")
    print("macro recall", recall(true[order], evened.argmax(1)))


def scoring():
    posts = real_posts("healthtweets.zip")[:1000]
    tdd.score_sentiment(["warm up"], SST2)
    seconds, ours = timed(lambda: tdd.score_sentiment(posts, SST2))
    print(f"TDD Studio: {len(posts) / seconds:.0f} posts a second")
    peers = {"float32": posts} | ({"bfloat16": sorted(posts, key=len)} if has_bfloat16() else {})
    for dtype, given in peers.items():
        peer = pipeline("text-classification", SST2, dtype=dtype, batch_size=32)
        seconds, found = timed(lambda peer=peer, given=given: peer(given))
        theirs = dict(zip(given, (one["label"].lower() for one in found), strict=True))
        same = np.mean(ours["label"] == [theirs[post] for post in posts])
        print(
            f"pipeline, {dtype}: {len(posts) / seconds:.0f} posts a second; same label {same:.1%}"
        )


def strengths():
    corpus = tdd.read(DATA / "twitter4242.txt")
    labels = corpus.posts[["column 1", "column 2"]]
    seconds, model = timed(lambda: tdd.train_sentiment(corpus, labels))
    print(f"{seconds:.0f} s", model.scores.round(3).to_string(), sep="\n")
    seconds, grid = timed(lambda: tdd.strength_grid(corpus, labels))
    best = grid.table.set_index(["features", "model"]).sort_index().loc[grid.best]
    print(f"{seconds:.0f} s", best.round(3).to_string(), sep="\n")


def keywords():
    corpus = tdd.prepare(tdd.read([DATA / f"{n}.csv" for n in ("vaccine", "market", "airline")]))
    found, texts = tdd.expand_keywords(corpus, ["vaccine"]), pl.Series(corpus.texts)
    seeded = has_keyword(texts, ["vaccine"])
    more = has_keyword(texts, keywords_of(found["term"].tolist())) & ~seeded
    files = pd.Series(corpus.posts["file"][more.to_numpy()]).value_counts(normalize=True)
    print(found.to_string(), f"{seeded.sum()} posts, and {more.sum()} more", files, sep="\n")


PARTS = {
    "classes": classes,
    "trainer-default": lambda: trainer(1, {}),
    "trainer-tuned": lambda: trainer(1, TUNED),
    "scoring": scoring,
    "strengths": strengths,
    "keywords": keywords,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
