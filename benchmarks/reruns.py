"""Every view's time once its results are stored, at 1,000 and at 100,000 posts.

Set TDD_HOME to keep the results for another run. Views that wait for a click are timed as they are.
"""

import asyncio
import os
import tempfile
from urllib.parse import urlencode

import pandas as pd

import tdd_core as tdd
from benchmarks.common import joined_file
from benchmarks.visitor import Visitor, app, visit
from tdd_core.store.datasets import stored_once
from tdd_core.store.workspace import fingerprint
from tests.app.test_pages import TABS

NEURAL = ("Scorers", "Scoreboard")
SIZES, RUNS = (1000, 100_000), 15


def stored(size: int) -> str:
    return stored_once(f"{size} posts", tdd.read(joined_file(size)), tdd.Preparation())


def views(dataset: str) -> dict[tuple[str, str], str]:
    """Topics are by LDA, since sentence embeddings of 100,000 posts take minutes."""
    settings = {
        "topics": {f"by-{fingerprint([dataset])[:4]}": "LDA"},
        "sentiment": {"meaning": "false"},
        "generate": {"method": "Markov", "aligned": "false"},
        "study": {"mode": "Markov", "tuned": "false"},
    }
    return {
        (page, tab): urlencode({"data": dataset, key: tab, **settings.get(page, {})})
        for page, (key, tabs) in TABS.items()
        for tab in tabs
        if tab not in ("Attention", "Train", "Does generated text help?")
    }


async def fill(visitor: Visitor, page: str, tab: str, query: str) -> None:
    """Open a view, and wait until its results are stored."""
    await visitor.open(page, query)
    for button in {"Generate", "Run the study"} & set(visitor.buttons):
        await visitor.click(button)
    await visitor.wait()
    if "Start" in visitor.buttons and page != "restyle" and tab not in NEURAL:
        await visitor.click("Start")
        await visitor.wait()
    assert not visitor.problems, (page, tab, visitor.problems)


async def measure(port: int, page: str, tab: str, queries: list[str]) -> pd.Series:
    """The sizes take turns, so that a machine whose speed drifts favours neither."""
    async with visit(port) as small, visit(port) as large:
        visitors = (small, large)
        for visitor, query in zip(visitors, queries, strict=True):
            await fill(visitor, page, tab, query)
        runs = [[await one.open(page, one.query) for one in visitors] for _ in range(RUNS)]
        assert not small.polled
        assert not large.polled
    return 1000 * pd.DataFrame(runs, columns=SIZES).median()


def main() -> None:
    queries = [views(stored(size)) for size in SIZES]
    with app() as (port, _):
        times = {
            view: asyncio.run(measure(port, *view, [one[view] for one in queries]))
            for view in queries[0]
        }
    table = pd.DataFrame(times).T
    table["ratio"] = table[SIZES[1]] / table[SIZES[0]]
    print(table.round(2).to_string())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("TDD_HOME", folder)
        main()
