"""The `tdd-studio` command."""

import json
import runpy
import sys
from dataclasses import replace
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

import tdd_core as tdd
from tdd_core import hosting, subsets
from tdd_core.alignment.divergence import Measure, Vocabulary
from tdd_core.commands import authors, sentiment, serving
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
from tdd_core.generation.settings import DEFAULT_MODEL, EFFORTS, METHODS, Sampling, Training
from tdd_core.paths import APP
from tdd_core.ratings import columns_of
from tdd_core.results import Result, judge, marked
from tdd_core.scoreboard import Contest
from tdd_core.store.datasets import open_dataset, stored_once
from tdd_core.store.records import new_folder
from tdd_core.store.workspace import new_id
from tdd_core.study import Plan
from tdd_core.terminal import account_for, bar, echo, findings, standings, tell, verdict
from tdd_core.views import Selection

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Model = Annotated[str, option("A causal model's name or folder, for gpt2.")]
Epochs = Annotated[float | None, option("The most passes over the posts.")]
Effort = Annotated[str, option(f"One of {', '.join(EFFORTS)}.")]
Aligned = Annotated[
    bool, option("Tune and screen the posts, or sample as the paper did.", "--aligned/--plain")
]
Subset = Annotated[str, option("all, positive, negative or column=value.")]


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    host: Annotated[str, option("The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8501,
) -> None:
    """Do two sets of posts come from the same distribution? With no command, starts the app."""
    if context.invoked_subcommand is None:
        options = [f"--server.address={host}", f"--server.port={port}"]
        if host not in hosting.LOOPBACK or hosting.is_declared():
            from tdd_core.jobs.worker import is_served

            hosting.limits(for_visitor=True)  # so that a mistake in them is told now
            is_served()  # the worker deletes what has expired, whether or not anyone visits
            options.append("--server.allowedHosts=*")
        sys.argv = ["streamlit", "run", str(APP / "app.py"), *options]
        runpy.run_module("streamlit", run_name="__main__")


@app.command()
def read(
    files: list[Path],
    text_column: TextColumn = None,
    day_first: Annotated[
        bool | None, option("How to read 01/02/2024.", "--day-first/--month-first")
    ] = None,
    prepare: Annotated[bool, option("Apply the default preparation.", "--prepare")] = False,
    as_json: AsJson = False,
) -> None:
    """Print the posts of some files as JSON Lines, and notes on standard error."""
    corpus = read_files(files, text_column, day_first)
    corpus = tdd.prepare(corpus) if prepare else corpus
    account_for(corpus)
    text = corpus.posts.to_json(
        orient="records", lines=not as_json, date_format="iso", force_ascii=False
    )
    if as_json:
        text = f'{{"notes": {json.dumps(corpus.notes)}, "posts": {text}}}\n'
    sys.stdout.write(text)


@app.command()
def compare(
    original: Path,
    candidate: Path,
    held_out: Annotated[Path | None, option("Real posts that the generator never saw.")] = None,
    text_column: TextColumn = None,
    k: Annotated[int, option("How many top terms KL-TDC counts.")] = Measure.k,
    n: Annotated[int, option("Words in a term, from 1 to 3.")] = Measure.n,
    vocabulary: Annotated[Vocabulary, option("Whose top terms.")] = Measure.vocabulary,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Say whether the candidate's posts match the original's."""
    first, second = read_files([original], text_column), read_files([candidate], text_column)
    unseen = read_files([held_out], text_column) if held_out else None
    with bar() as progress:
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
    verdict(Result(original.name, candidate.name, comparison, machine, notes), as_json)


@app.command()
def generate(
    files: Annotated[list[Path] | None, typer.Argument(help="Posts to learn from.")] = None,
    out: Annotated[Path | None, option("A new CSV file for the posts; else printed.")] = None,
    method: Annotated[str, option(f"One of {', '.join(METHODS)}.")] = "gpt2",
    effort: Effort = Training.effort,
    aligned: Aligned = True,
    subset: Subset = subsets.ALL,
    text_column: TextColumn = None,
    model: Model = DEFAULT_MODEL,
    epochs: Epochs = None,
    order: Annotated[int, option("Words of context, for markov.")] = 1,
    save: Annotated[Path | None, option("A new folder to keep the generator in.")] = None,
    load: Annotated[Path | None, option("A saved generator, in place of files.")] = None,
    count: Annotated[int, option("How many posts to write.")] = Sampling.count,
    seed_words: Annotated[str, option("What every post starts with.")] = "",
    max_words: Annotated[int | None, option("Cut posts off at this length.")] = None,
    temperature: Annotated[float, option("Under 1 is tamer, over 1 wilder.")] = 1.0,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Prepare posts, train a generator on them, write new posts and give the verdict."""
    sampling = Sampling(count, seed_words, max_words, temperature, seed, aligned, effort)
    if bool(files) == bool(load):
        raise tdd.InputError("Give either files to learn from or --load with a saved generator.")
    require_new(out, save)
    corpus = prepared(read_files(files, text_column)) if files else None
    with bar() as progress:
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
                effort=effort,
                seed=seed,
                progress=progress,
            )
        if save:
            generator.save(save)
        written = generator.write(sampling, progress)
        posts = written.posts
        if out:
            out.write_bytes(to_csv(marked(posts)))
        source = load.name if load else _name(files or [])
        result = judge(source, generator, sampling, written, progress)
    if not (out or as_json):
        echo("Machine-written posts:", *posts, "")
    extra = {} if out else {"posts": marked(posts).to_dict("records")}
    verdict(result, as_json, **extra)


@app.command()
def scoreboard(
    files: list[Path],
    subset: Subset = subsets.ALL,
    effort: Effort = Training.effort,
    text_column: TextColumn = None,
    model: Model = DEFAULT_MODEL,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Set all methods, plain and aligned, beside real posts that none of them saw."""
    dataset = stored_once(_name(files), read_files(files, text_column), tdd.Preparation())
    account_for(open_dataset(dataset).corpus)
    with bar() as progress:
        board = Contest(Selection(dataset, subset), effort, model, seed).run(progress)
    standings(board, as_json)


@app.command()
def study(
    files: Annotated[list[Path], typer.Argument(help="Each of several files is a topic.")],
    out: Annotated[Path | None, option("A new folder for report.html and the CSV tables.")] = None,
    method: Annotated[str, option(f"The generator: one of {', '.join(METHODS)}.")] = "gpt2",
    quick: Annotated[bool, option("The same as --method markov: seconds.", "--quick")] = False,
    effort: Effort = Training.effort,
    aligned: Aligned = True,
    topic_column: Annotated[str | None, option("The column with each post's topic.")] = None,
    text_column: TextColumn = None,
    model: Model = DEFAULT_MODEL,
    epochs: Epochs = None,
    count: Annotated[int, option("Posts to write for each scenario.")] = Sampling.count,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Run the paper's whole experiment. Given again after a stop, the same command resumes."""
    from tdd_core.charts.report import html_report

    require_new(out)
    plan = Plan("", "markov" if quick else method, count, seed, model, epochs, effort, aligned)
    raw = read_files(files, text_column)
    if topic_column:
        topic_column = str(columns_of(raw, [topic_column]).name)
    elif files[1:] and "file" in raw.posts:
        topic_column = "file"
    dataset = stored_once(_name(files), raw, tdd.Preparation(topic_column=topic_column))
    plan, study_id = replace(plan, dataset=dataset), new_id()
    with bar() as progress:
        found = plan.run(progress)
    plan.keep(found, study_id)
    if out:
        with new_folder(out) as draft:
            (draft / "report.html").write_bytes(html_report(found))
            for name, table in found.tables.items():
                (draft / f"{name}.csv").write_bytes(to_csv(table))
    findings(found, f"/study?study={study_id}", as_json)


app.command()(sentiment.sentiment)
app.command()(sentiment.train_sentiment)
app.command()(authors.authors)
app.command()(authors.restyle)
app.command()(serving.worker)
app.command()(serving.prefetch)


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a Windows pipe would refuse emoji
    try:
        sys.exit(app(prog_name="tdd-studio", standalone_mode=False) or 0)
    except typer.TyperException as error:
        message = f"{error.format_message()} See tdd-studio --help."
    except (tdd.InputError, OSError) as error:
        message = str(error)
    tell(" ".join(message.split()))
    sys.exit(2)


def _name(files: list[Path]) -> str:
    return " + ".join(path.name for path in files)
