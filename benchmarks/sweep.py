"""Every feature's seconds through the page, the command and Python.

Arguments: a number of posts, and optionally the routes and parts of the features' names to run.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qs

import tdd_core as tdd
from benchmarks.common import joined_file, timed
from benchmarks.visitor import app, visit
from tdd_core.sentiment.scorers import PRETRAINED
from tdd_core.store.datasets import stored_once
from tdd_core.store.workspace import fingerprint

SST = list(PRETRAINED)[1]
SCORING = "sentiment?look=Scores"
GRID = (
    "sentiment?look=Train&learner=Words+alone"
    f"&of-{fingerprint(('Scores', 'Other models'))[:4]}=Other+models"
)
CLICKED = ("Generate", "Run the study", "Score with it", "Start")  # in this order


@dataclass(frozen=True)
class Feature:
    """In a page's address, {} stands for the data set's mark on a setting."""

    pages: tuple[str, ...]
    command: str = ""
    python: Callable[[tdd.Corpus], object] | None = None


def halves(corpus: tdd.Corpus) -> list[tdd.Corpus]:
    return [corpus.where(corpus.posts["topic"] == topic) for topic in ("health", "travel")]


def generated(method: str, effort: str) -> Callable[[tdd.Corpus], object]:
    def run(corpus: tdd.Corpus) -> object:
        generator = tdd.train_generator(corpus, method, effort=effort)
        posts = generator.sample(1000)
        return tdd.compare(generator.training_posts, posts, held_out=generator.held_out)

    return run


def generation(name: str, method: str, effort: str = "standard") -> Feature:
    page = f"generate?method={name}&effort={effort.title()}"
    command = f"generate FILE --method {method} --effort {effort}"
    return Feature((page,), command, generated(method, effort))


def authors(corpus: tdd.Corpus) -> object:
    return [run(corpus, corpus.posts["author"]) for run in (tdd.compare_authors, tdd.attribute)]


def with_strengths(corpus: tdd.Corpus) -> tdd.Corpus:
    strengths = {"negative": "1 -4", "neutral": "1 -1", "positive": "4 -1"}
    return tdd.Corpus(corpus.posts.assign(label=corpus.posts["label"].map(strengths)))


def restyled(corpus: tdd.Corpus) -> object:
    return tdd.train_stylist(corpus, corpus.posts["author"]).write("United", 10)


WORDS = {
    "Count words, pairs and triples": Feature(
        ("explore?", "explore?n=Pairs", "explore?n=Triples"),
        python=lambda corpus: [tdd.count_ngrams(corpus, n) for n in (1, 2, 3)],
    ),
    "Score by VADER": Feature(("sentiment?",), "sentiment FILE --json", tdd.score_sentiment),
    "Timeline and map": Feature(("sentiment?look=Over+time", "sentiment?look=Map")),
    "Expand keywords": Feature(
        ("sentiment?look=Keywords&meaning=false",),
        python=lambda corpus: tdd.expand_keywords(corpus, ["flight"], by_meaning=False),
    ),
    "Train sentiment on words": Feature(
        ("sentiment?look=Train&learner=Words+alone",),
        "train-sentiment FILE --labels label --method words",
        lambda corpus: tdd.train_sentiment(corpus, corpus.posts["label"], method="words"),
    ),
    "Classify": Feature(("classify?",), python=lambda c: tdd.classify(c, c.posts["topic"])),
    "Topics by LDA": Feature(("topics?by-{}=LDA",), python=lambda c: tdd.cluster(c, method="lda")),
    "Word vectors": Feature(("topics?by-{}=LDA&see=Word+vectors",), python=tdd.train_word_vectors),
    "Authors: likeness and attribution": Feature(
        ("authors?", "authors?about=Telling+them+apart"), "authors FILE", authors
    ),
    "Compare two halves": Feature(
        ("compare?",), "compare FIRST SECOND", lambda corpus: tdd.compare(*halves(corpus))
    ),
    "Generate by Markov": generation("Markov", "markov"),
    "Does generated text help?": Feature(("classify?part=Does+generated+text+help%3F",)),
    "The quick study": Feature(("study?mode=Markov",), "study FILE --quick --topic-column topic"),
}
NEURAL = {
    "Topics by meaning": Feature(("topics?",), python=tdd.cluster),
    "Score by DistilBERT": Feature(
        (SCORING,), f"sentiment FILE --scorer {SST} --json", lambda c: tdd.score_sentiment(c, SST)
    ),
    "Fine-tune RoBERTa": Feature(
        ("sentiment?look=Train",),
        "train-sentiment FILE --labels label",
        lambda corpus: tdd.train_sentiment(corpus, corpus.posts["label"]),
    ),
    "Generate by LSTM": generation("LSTM", "lstm"),
    "Generate by GPT-2, quick": generation("GPT-2", "gpt2", "quick"),
    "The scoreboard, quick": Feature(
        ("generate?method=Markov&effort=Quick&view=Scoreboard",), "scoreboard FILE --effort quick"
    ),
    "The strength grid": Feature(
        (GRID,), python=lambda c: tdd.strength_grid(c, with_strengths(c).posts["label"])
    ),
    "Attention": Feature(("authors?about=Attention",)),
    "Restyle": Feature(
        ("restyle?do=New+posts",), "restyle FILE --author United --count 10", restyled
    ),
}
READING = "Read and prepare"


def by_python(file: Path, features: dict[str, Feature]) -> None:
    seconds, corpus = timed(lambda: tdd.prepare(tdd.read(file)))
    report(READING, seconds)
    for name, feature in features.items():
        if feature.python:
            report(name, timed(lambda: feature.python(corpus))[0])  # noqa: B023


def by_command(file: Path, features: dict[str, Feature]) -> None:
    files = {"FILE": file}
    for name, half in zip(("FIRST", "SECOND"), halves(tdd.prepare(tdd.read(file))), strict=True):
        files[name] = Path(os.environ["TDD_HOME"], f"{name}.csv")
        half.posts["text"].to_csv(files[name], index=False)
    commands = {READING: "read FILE --prepare"} | {n: f.command for n, f in features.items()}
    for name, command in commands.items():
        if words := [files.get(word, word) for word in command.split()]:
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "tdd_core", *words], capture_output=True, check=True
            )
            report(name, time.perf_counter() - start)


def by_page(file: Path, features: dict[str, Feature]) -> None:
    async def view(port: int, address: str, clicked: tuple[str, ...] = CLICKED) -> str:
        async with visit(port) as visitor:
            await visitor.open(*address.split("?"))
            await visitor.wait()
            if address.startswith(SCORING):
                await visitor.choose("Scorer", PRETRAINED[SST])
            for label in clicked:
                if label in visitor.buttons:
                    await visitor.click(label)
                    await visitor.wait()
            assert not visitor.problems, (address, visitor.problems)
            return visitor.query

    offered = Path(os.environ["TDD_HOME"], ".offered")
    offered.mkdir()
    (offered / file.name).symlink_to(file)
    with app(TDD_DATASETS=str(offered)) as (port, _):
        asyncio.run(view(port, "home?"))
        seconds, query = timed(lambda: asyncio.run(view(port, "data?", ("Open",))))
        report(READING, seconds)
        (dataset,) = parse_qs(query)["data"]
        for name, feature in features.items():
            data = dataset
            if GRID in feature.pages:
                data = stored_once("strengths", with_strengths(tdd.read(file)), tdd.Preparation())
            start = time.perf_counter()
            for page in feature.pages:
                asyncio.run(view(port, f"{page.format(fingerprint([data])[:4])}&data={data}"))
            report(name, time.perf_counter() - start)


def report(name: str, seconds: float) -> None:
    print(f"  {name}: {seconds:.1f}", flush=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    routes = {"page": by_page, "command": by_command, "python": by_python}
    size, wanted = int(sys.argv[1]), set(sys.argv[2:]) - set(routes)
    chosen = (WORDS if size != 10_000 else {}) | (NEURAL if size <= 10_000 else {})
    chosen = {n: f for n, f in chosen.items() if not wanted or any(part in n for part in wanted)}
    for route in [name for name in routes if name in sys.argv] or routes:
        print(f"{size:,} posts by {route}", flush=True)
        with tempfile.TemporaryDirectory() as os.environ["TDD_HOME"]:
            routes[route](joined_file(size), chosen)
