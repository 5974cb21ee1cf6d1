"""What all commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

import tdd_core as tdd
from tdd_core.terminal import account_for, bar


def option(explanation: str, *names: str) -> Any:
    return typer.Option(*names, help=explanation)


TextColumn = Annotated[str | None, option("The column with the posts; guessed by default.")]
Seed = Annotated[int, option("The same seed gives the same result.")]
AsJson = Annotated[bool, option("Print the result as one JSON object.", "--json")]


def read_files(
    files: list[Path], text_column: str | None, day_first: bool | None = None
) -> tdd.Corpus:
    with bar() as progress:
        progress(tdd.Progress("Reading"))
        return tdd.read(files, text_column=text_column, day_first=day_first)


def prepared(raw: tdd.Corpus) -> tdd.Corpus:
    """In the default way, with a word on what was skipped or dropped."""
    corpus = tdd.prepare(raw)
    account_for(corpus)
    return corpus


def require_new(*paths: Path | None) -> None:
    """Said at the start, and not after minutes of training."""
    for path in filter(None, paths):
        if path.exists() or not path.parent.is_dir():
            raise tdd.InputError(
                f"{str(path)!r} exists already, or its folder does not. Name another."
            )
