"""What the command prints."""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager

import pandas as pd
import typer
from rich.console import Console
from rich.progress import Progress as Bars

from tdd_core.corpus.corpus import Corpus
from tdd_core.progress import Report
from tdd_core.results import RESULTS, Result
from tdd_core.scoreboard import Board
from tdd_core.study import Study
from tdd_core.text.wording import plural

_OPEN = "For the charts, start tdd-studio and open http://127.0.0.1:8501"


def verdict(result: Result, as_json: bool, **extra: object) -> None:
    found, link = result.comparison, f"/compare?result={RESULTS.save(result)}"
    tell(*result.notes)
    modes = result.generation.figures if result.generation else {}
    if as_json:
        extra |= {"modes": {mode: vars(row) for mode, row in modes.items()}} if modes else {}
        return print_json({**found.summary(), "link": link, **extra})
    low, high = found.baseline_range
    echo(
        found.sentence,
        f"KL-TDC     {found.kl_tdc:.4f}",
        f"Baseline   {found.baseline:.4f} (95% range {low:.4f} to {high:.4f})",
        f"B:G        {found.b_to_g:.2f}",
        f"Test       p = {found.p_value:.3f}: KL-TDC {found.tested_kl_tdc:.4f}, "
        f"where chance gives {found.deal_median:.4f}",
        f"Copy rate  {found.copy_rate:.1%} (real posts {found.natural_copy_rate:.1%})",
        f"AUC        {'needs 5 posts a side' if math.isnan(found.auc) else f'{found.auc:.3f}'}",
    )
    if result.generation and (plain := result.generation.plain_beside):
        echo(
            f"Plain sampling gets KL-TDC {plain.kl_tdc:.4f}, copy rate {plain.copy_rate:.1%} and "
            f"AUC {plain.auc:.3f}: {plain.verdict.replace('_', ' ')}."
        )
    echo(_OPEN + link)


def standings(board: Board, as_json: bool) -> None:
    tell(*board.notes)
    if as_json:
        return print_json({"posts": board.posts, "rows": board.table.to_dict("records")})
    echo(board.sentence)
    print_table(board.table.set_index("method").T.rename_axis(columns=None).reset_index(names=""))


def findings(study: Study, link: str, as_json: bool) -> None:
    if as_json:
        tables = {name: table.to_dict("records") for name, table in study.tables.items()}
        sections = [
            {"title": s.title, "sentence": s.sentence, "notes": s.notes} for s in study.sections
        ]
        about = {"settings": study.settings, "versions": study.versions, "link": link}
        return print_json({"sections": sections, "tables": tables, **about})
    for section in study.sections:
        echo(section.title, section.sentence, *section.notes, "")
        for table in list(section.tables.values())[:1]:
            print_table(table)
    echo(_OPEN + link)


def echo(*lines: str, err: bool = False) -> None:
    """Users' text may hold escape codes, which a terminal would obey."""
    controls = dict.fromkeys([*range(32), *range(127, 160)], " ")
    for line in lines:
        typer.echo(line.translate(controls), err=err)


def tell(*lines: str) -> None:
    echo(*lines, err=True)


def account_for(corpus: Corpus) -> None:
    dropped = (f"{s.name}: {plural(s.dropped, 'post')}." for s in corpus.steps if s.dropped)
    tell(*corpus.notes, *dropped)


@contextmanager
def bar() -> Iterator[Report]:
    console = Console(stderr=True)
    with Bars(console=console, transient=True, disable=not console.is_terminal) as bars:
        task = bars.add_task("Starting", total=1)
        yield lambda at: bars.update(task, description=at.stage, completed=min(at.done, 0.999))


def print_table(table: pd.DataFrame) -> None:
    text = table.to_string(index=False, na_rep="", float_format="{:.3f}".format)
    echo(*text.split("\n"), "")


def print_json(values: dict[str, object]) -> None:
    """JSON has no infinity and no NaN."""
    typer.echo(json.dumps(json.loads(json.dumps(values), parse_constant=lambda _: None)))
