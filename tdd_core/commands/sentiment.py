"""Scoring sentiment, and training a model for it."""

from pathlib import Path
from typing import Annotated

import tdd_core as tdd
from tdd_core import terminal
from tdd_core.commands.options import (
    AsJson,
    Seed,
    TextColumn,
    option,
    prepared,
    read_files,
    require_new,
)
from tdd_core.corpus.export import to_csv
from tdd_core.ratings import columns_of
from tdd_core.sentiment.moods import LABELS, with_scores
from tdd_core.sentiment.recipe import METHODS, Recipe


def sentiment(
    files: list[Path],
    scorer: Annotated[str, option("vader, pretrained, or a model's name or folder.")] = "vader",
    out: Annotated[Path | None, option("A new CSV file for the posts and their scores.")] = None,
    text_column: TextColumn = None,
    as_json: AsJson = False,
) -> None:
    """Prepare posts, and say how many are positive, neutral and negative."""
    require_new(out)
    corpus = prepared(read_files(files, text_column))
    with terminal.bar() as progress:
        scored = tdd.score_sentiment(corpus, scorer, progress=progress)
    if out:
        out.write_bytes(to_csv(with_scores(corpus.posts, scored, scorer.lower() == "vader")))
    shares = {label: float((scored["label"] == label).mean()) for label in LABELS[::-1]}
    if as_json:
        mean = float(scored["compound"].mean())
        return terminal.print_json({"posts": len(corpus), "mean": mean, **shares})
    said = ", ".join(f"{share:.0%} {label}" for label, share in shares.items())
    terminal.echo(f"{len(corpus):,} posts: {said}.")


def train_sentiment(
    files: list[Path],
    labels: Annotated[
        list[str] | None, option("The column of labels. Give it twice for two of strengths.")
    ] = None,
    save: Annotated[Path | None, option("A new folder to keep the model in.")] = None,
    method: Annotated[str, option(f"One of {', '.join(METHODS)}.")] = Recipe.method,
    model: Annotated[str, option("An encoder's name or folder.")] = Recipe.model,
    layers: Annotated[int, option("How many of its last layers to fine-tune.")] = Recipe.layers,
    text_column: TextColumn = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Train a sentiment model on labelled posts, and test it on a fifth of them."""
    require_new(save)
    corpus = prepared(read_files(files, text_column))
    given = columns_of(corpus, labels or ["label"])
    with terminal.bar() as progress:
        trained = tdd.train_sentiment(
            corpus, given, method=method, model=model, layers=layers, seed=seed, progress=progress
        )
    if save:
        trained.save(save)
    parts = trained.course.split
    terminal.tell(*parts.notes)
    if as_json:
        rows = trained.scores.to_dict("records")
        return terminal.print_json({"tested": len(parts.test), "scores": rows})
    terminal.echo(f"On {len(parts.test):,} posts that the model never saw:")
    terminal.print_table(trained.scores)
