"""The `tdd-studio` command."""

import json
import math
import runpy
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import Progress as Bars

import tdd_core as tdd
from tdd_core import subsets
from tdd_core.alignment.divergence import Measure, Vocabulary
from tdd_core.corpus.export import to_csv
from tdd_core.generation.settings import DEFAULT_MODEL, METHODS, Sampling
from tdd_core.paths import APP
from tdd_core.progress import Report
from tdd_core.results import RESULTS, Generation, Result, marked

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _option(explanation: str, *names: str) -> Any:
    return typer.Option(*names, help=explanation)


TextColumn = Annotated[str | None, _option("The column with the posts; guessed by default.")]
Seed = Annotated[int, _option("The same seed gives the same result.")]
AsJson = Annotated[bool, _option("Print the result as one JSON object.", "--json")]


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    host: Annotated[str, _option("The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8501,
) -> None:
    """Do two sets of posts come from the same distribution? With no command, starts the app."""
    if context.invoked_subcommand is None:
        options = [f"--server.address={host}", f"--server.port={port}"]
        if host not in ("127.0.0.1", "localhost", "::1"):
            options.append("--server.allowedHosts=*")
        sys.argv = ["streamlit", "run", str(APP / "app.py"), *options]
        runpy.run_module("streamlit", run_name="__main__")


@app.command()
def read(
    files: list[Path],
    text_column: TextColumn = None,
    day_first: Annotated[
        bool | None, _option("How to read 01/02/2024.", "--day-first/--month-first")
    ] = None,
    prepare: Annotated[bool, _option("Apply the default preparation.", "--prepare")] = False,
    as_json: AsJson = False,
) -> None:
    """Print the posts of some files as JSON Lines, and notes on standard error."""
    corpus = _read(files, text_column, day_first)
    posts = (tdd.prepare(corpus) if prepare else corpus).posts
    _tell(*corpus.notes)
    text = posts.to_json(orient="records", lines=not as_json, date_format="iso", force_ascii=False)
    if as_json:
        text = f'{{"notes": {json.dumps(corpus.notes)}, "posts": {text}}}\n'
    sys.stdout.write(text)


@app.command()
def compare(
    original: Path,
    candidate: Path,
    held_out: Annotated[Path | None, _option("Real posts that the generator never saw.")] = None,
    text_column: TextColumn = None,
    k: Annotated[int, _option("How many top terms KL-TDC counts.")] = Measure.k,
    n: Annotated[int, _option("Words in a term, from 1 to 3.")] = Measure.n,
    vocabulary: Annotated[Vocabulary, _option("Whose top terms.")] = Measure.vocabulary,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Say whether the candidate's posts match the original's."""
    first, second = _read([original], text_column), _read([candidate], text_column)
    unseen = _read([held_out], text_column) if held_out else None
    with _bar() as progress:
        comparison = tdd.compare(
            first,
            second,
            held_out=unseen,
            k=k,
            n=n,
            vocabulary=vocabulary,
            seed=seed,
            progress=progress,
        )
    sides = {"original": first, "candidate": second, "held_out": unseen}
    machine = tuple(name for name, side in sides.items() if side and side.is_marked)
    notes = tuple(f"{name}: {note}" for name, side in sides.items() if side for note in side.notes)
    _report(Result(original.name, candidate.name, comparison, machine, notes), as_json)


@app.command()
def generate(
    files: Annotated[list[Path] | None, typer.Argument(help="Posts to learn from.")] = None,
    out: Annotated[Path | None, _option("A new CSV file for the posts; else printed.")] = None,
    method: Annotated[str, _option(f"One of {', '.join(METHODS)}.")] = "gpt2",
    subset: Annotated[str, _option("all, positive, negative or column=value.")] = subsets.ALL,
    text_column: TextColumn = None,
    model: Annotated[str, _option("A causal model's name or folder, for gpt2.")] = DEFAULT_MODEL,
    epochs: Annotated[float | None, _option("The most passes over the posts.")] = None,
    order: Annotated[int, _option("Words of context, for markov.")] = 1,
    save: Annotated[Path | None, _option("A new folder to keep the generator in.")] = None,
    load: Annotated[Path | None, _option("A saved generator, in place of files.")] = None,
    count: Annotated[int, _option("How many posts to write.")] = Sampling.count,
    seed_words: Annotated[str, _option("What every post starts with.")] = "",
    max_words: Annotated[int | None, _option("Cut posts off at this length.")] = None,
    temperature: Annotated[float, _option("Under 1 is tamer, over 1 wilder.")] = 1.0,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Prepare posts, train a generator on them, write new posts and give the verdict."""
    sampling = Sampling(count, seed_words, max_words, temperature, seed)
    if bool(files) == bool(load):
        raise tdd.InputError("Give either files to learn from or --load with a saved generator.")
    for path in filter(None, (out, save)):  # said now, not after minutes of training
        if path.exists() or not path.parent.is_dir():
            raise tdd.InputError(
                f"{str(path)!r} exists already, or its folder does not. Name another."
            )
    corpus = tdd.prepare(_read(files, text_column)) if files else None
    with _bar() as progress:
        if corpus is None:
            generator = tdd.load_generator(load or "")
        else:
            corpus = corpus.where(subsets.members(corpus, subset))
            generator = tdd.train_generator(
                corpus,
                method,
                model=model,
                epochs=epochs,
                order=order,
                seed=seed,
                progress=progress,
            )
        if save:
            generator.save(save)
        posts = generator.sample(**vars(sampling), progress=progress)
        if out:
            out.write_bytes(to_csv(marked(posts)))
        comparison = tdd.compare(
            generator.training_posts,
            posts,
            held_out=generator.held_out,
            seed=seed,
            progress=progress,
        )
    taught = generator.schooling
    notes = (*(corpus.notes if corpus else ()), *taught.notes)
    name = f"Generated by {METHODS[taught.training.method]}"
    generation = Generation(taught.training, sampling, posts, taught.curve)
    source = load.name if load else " + ".join(path.name for path in files or ())
    if not (out or as_json):
        _echo("Machine-written posts:", *posts, "")
    extra = {} if out else {"posts": marked(posts).to_dict("records")}
    _report(Result(source, name, comparison, ("candidate",), notes, generation), as_json, **extra)


@app.command()
def worker() -> None:
    """Do the workspace's queued jobs until stopped. The app starts a worker of its own."""
    from tdd_core.jobs.worker import work

    _tell("Waiting for jobs. Press Ctrl-C to stop.")
    work()


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a Windows pipe would refuse emoji
    try:
        sys.exit(app(prog_name="tdd-studio", standalone_mode=False) or 0)
    except typer.TyperException as error:
        message = f"{error.format_message()} See tdd-studio --help."
    except (tdd.InputError, OSError) as error:
        message = str(error)
    _tell(" ".join(message.split()))
    sys.exit(2)


def _read(files: list[Path], text_column: str | None, day_first: bool | None = None) -> tdd.Corpus:
    with _bar() as progress:
        progress(tdd.Progress("Reading"))
        return tdd.read(files, text_column=text_column, day_first=day_first)


def _report(result: Result, as_json: bool, **extra: object) -> None:
    found, link = result.comparison, f"/compare?result={RESULTS.save(result)}"
    _tell(*result.notes)
    if as_json:
        # JSON has no infinity and no NaN.
        numbers = json.loads(json.dumps(found.summary()), parse_constant=lambda _: None)
        return typer.echo(json.dumps({**numbers, "link": link, **extra}))
    low, high = found.baseline_range
    _echo(
        found.sentence,
        f"KL-TDC     {found.kl_tdc:.4f}",
        f"Baseline   {found.baseline:.4f} (95% range {low:.4f} to {high:.4f})",
        f"B:G        {found.b_to_g:.2f}",
        f"Test       p = {found.p_value:.3f}: KL-TDC {found.tested_kl_tdc:.4f}, "
        f"where chance gives {found.deal_median:.4f}",
        f"Copy rate  {found.copy_rate:.1%} (real posts {found.natural_copy_rate:.1%})",
        f"AUC        {'needs 5 posts a side' if math.isnan(found.auc) else f'{found.auc:.3f}'}",
        f"For the charts, start tdd-studio and open http://127.0.0.1:8501{link}",
    )


def _echo(*lines: str, err: bool = False) -> None:
    """Users' text may hold escape codes, which a terminal would obey."""
    controls = dict.fromkeys([*range(32), *range(127, 160)], " ")
    for line in lines:
        typer.echo(line.translate(controls), err=err)


def _tell(*lines: str) -> None:
    _echo(*lines, err=True)


@contextmanager
def _bar() -> Iterator[Report]:
    console = Console(stderr=True)
    with Bars(console=console, transient=True, disable=not console.is_terminal) as bars:
        task = bars.add_task("Starting", total=1)
        yield lambda at: bars.update(task, description=at.stage, completed=min(at.done, 0.999))
