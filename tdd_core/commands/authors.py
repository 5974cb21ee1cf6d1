"""Comparing authors, and writing in their styles."""

from pathlib import Path
from typing import Annotated

import pandas as pd
import typer

import tdd_core as tdd
from tdd_core import terminal
from tdd_core.authors.roster import retweets, retweets_in_words, roster
from tdd_core.authors.stylist import METHODS, MIN_POSTS, known_name
from tdd_core.commands.options import AsJson, Seed, TextColumn, option, read_files, require_new
from tdd_core.corpus.export import to_csv
from tdd_core.corpus.prepare import prepare_rows
from tdd_core.generation.aligning import Written
from tdd_core.generation.settings import DEFAULT_MODEL
from tdd_core.ratings import columns_of
from tdd_core.results import marked

AuthorColumn = Annotated[str, option("The column that says who wrote each post.")]


def authors(
    files: list[Path],
    author_column: AuthorColumn = "author",
    text_column: TextColumn = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Say who writes alike, and how well classifiers tell the authors apart."""
    corpus, names = _read(files, text_column, author_column)
    with terminal.bar() as progress:
        alike = tdd.compare_authors(corpus, names, seed=seed, progress=progress).table
        found = tdd.attribute(corpus, names, seed=seed, progress=progress)
    terminal.tell(*found.notes)
    tables = {"likeness": alike, "attribution": found.table}
    if as_json:
        return terminal.print_json({n: table.to_dict("records") for n, table in tables.items()})
    for table in tables.values():
        terminal.print_table(table)


def restyle(
    author: Annotated[str, option("Whose style to write in.")],
    files: Annotated[list[Path] | None, typer.Argument(help="Posts to learn from.")] = None,
    text: Annotated[
        str | None, option("A sentence to rewrite; else new posts are written.")
    ] = None,
    count: Annotated[int, option("How many new posts.")] = 20,
    out: Annotated[Path | None, option("A new CSV file for the posts; else printed.")] = None,
    method: Annotated[str, option(f"One of {', '.join(METHODS)}.")] = "gpt2",
    model: Annotated[str, option("A causal model's name or folder, for gpt2.")] = DEFAULT_MODEL,
    save: Annotated[Path | None, option("A new folder to keep the model in.")] = None,
    load: Annotated[Path | None, option("A saved model, in place of files.")] = None,
    author_column: AuthorColumn = "author",
    text_column: TextColumn = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Learn how some authors write, and write as one of them."""
    if bool(files) == bool(load):
        raise tdd.InputError("Give either files to learn from or --load with a saved model.")
    require_new(out, save)
    if files:
        corpus, names = _read(files, text_column, author_column)
        known_name(author, roster(names, len(corpus), MIN_POSTS).names)  # before training
    with terminal.bar() as progress:
        if load:
            stylist = tdd.load_stylist(load)
        else:
            stylist = tdd.train_stylist(
                corpus, names, method=method, model=model, seed=seed, progress=progress
            )
        if save:
            stylist.save(save)
        if text is None:
            written = stylist.compose(author, count, seed, progress)
        else:
            written = Written([stylist.rewrite(text, author, seed=seed)])
    terminal.tell(*stylist.cast.notes, *written.notes)
    posts = marked(written.posts).assign(in_the_style_of=author)
    if out:
        out.write_bytes(to_csv(posts))
    if as_json:
        terminal.print_json({"posts": posts.to_dict("records")})
    elif not out:
        terminal.echo("Machine-written:", *written.posts)


def _read(files: list[Path], text_column: str | None, column: str) -> tuple[tdd.Corpus, pd.Series]:
    raw = read_files(files, text_column)
    corpus, rows = prepare_rows(raw, tdd.Preparation())
    names, passed_on = pd.Series(columns_of(corpus, (column,))), retweets(raw, rows)
    terminal.account_for(corpus)
    terminal.tell(*retweets_in_words(passed_on))
    return corpus, names.mask(passed_on)
