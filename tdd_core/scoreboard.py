"""All methods on one corpus, beside real posts that none of them saw."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from tdd_core.alignment.scorecard import scorecard
from tdd_core.alignment.verdict import MIN_POSTS
from tdd_core.corpus.corpus import as_corpus
from tdd_core.errors import InputError, NothingNew
from tdd_core.generation.methods import HELD_OUT_SHARE
from tdd_core.generation.settings import DEFAULT_MODEL, METHODS, Sampling, Training
from tdd_core.progress import Progress, Report, prefixed, spans
from tdd_core.results import PAIRS_ONLY
from tdd_core.scenario import Scenario
from tdd_core.views import Selection

REAL = "Real posts"
UNTUNED = "GPT-2, not fine-tuned"
FEWEST_POSTS = round(2 * MIN_POSTS / HELD_OUT_SHARE)
_POSTS_SCORED_A_SECOND = 300


@dataclass(frozen=True, eq=False)
class Board:
    """A row for the real posts, and one for each method. Each was scored on `posts` posts."""

    table: pd.DataFrame
    posts: int
    notes: tuple[str, ...]

    @property
    def sentence(self) -> str:
        auc = self.table.set_index("method")["auc"]
        best = str(auc.drop(REAL).idxmin())
        return (
            f"Hardest to tell from real posts is “{best}”: a classifier picks it out of a pair "
            f"{auc[best]:.0%} of the time, and further real posts {auc[REAL]:.0%}."
        )


@dataclass(frozen=True)
class Contest:
    """The held-out posts are cut in two. Each half judges the other half and every method."""

    source: Selection
    effort: str = Training.effort
    model: str = DEFAULT_MODEL
    seed: int = 0

    def seconds(self) -> float:
        return sum(self._parts())

    def run(self, progress: Report) -> Board:
        *parts, scoring = spans(progress, self._parts())
        size = self._size()
        entries, seconds, notes = {}, {}, []
        for (name, scenario), part in zip(self._scenarios().items(), parts, strict=True):
            try:
                result = scenario.stored_result(prefixed(name, part))
            except NothingNew as error:
                notes.append(f"{name} is left out. {error}")
                continue
            assert result.generation
            entries[name] = result.generation.posts[:size]
            seconds[name] = result.generation.seconds
            if len(entries[name]) < size:
                notes.append(f"{name} made only {len(entries[name]):,} posts, and so scores worse.")
        # Every generator was given the same seed, and so set the same posts aside.
        sides = result.comparison.posts.groupby("side")["text"].agg(list)
        training = replace(as_corpus(sides["original"]), counting=self.source.corpus().counting)
        halves = [sides["held_out"][start::2][:size] for start in (0, 1)]
        rows: list[dict[str, Any]] = []
        for number, name in enumerate([REAL, *entries]):
            scoring(Progress("Scoring", number / (len(entries) + 1)))
            cards = [
                scorecard(training, real, entries.get(name, other), seed=self.seed)
                for real, other in (halves, halves[::-1])
            ]
            rows.append(
                {"method": name, **pd.DataFrame(cards).mean(), "seconds": seconds.get(name)}
            )
        if min(rows[1:], key=lambda row: row["auc"])["method"].startswith(METHODS["markov"]):
            notes.append(PAIRS_ONLY)
        return Board(pd.DataFrame(rows), size, tuple(notes))

    def _size(self) -> int:
        if (posts := int(self.source.members().sum())) < FEWEST_POSTS:
            raise InputError(
                f"A scoreboard needs {FEWEST_POSTS} posts, so that enough can be held out to judge "
                f"by, and these are {posts}. Choose a larger set."
            )
        return min(round(posts * HELD_OUT_SHARE) // 2, Sampling.count)

    def _scenarios(self) -> dict[str, Scenario]:
        def scenario(method: str, aligned: bool, epochs: float | None = None) -> Scenario:
            model = self.model if method == "gpt2" else DEFAULT_MODEL
            training = Training(method, model, epochs, seed=self.seed)
            sampling = Sampling(seed=self.seed, aligned=aligned)
            return Scenario(self.source, training, sampling).at(self.effort)

        return {UNTUNED: scenario("gpt2", False, epochs=0)} | {
            f"{name}, {mode}": scenario(method, mode == "aligned")
            for method, name in METHODS.items()
            for mode in ("plain", "aligned")
        }

    def _parts(self) -> list[float]:
        """An aligned entry finds its generator trained, by the plain one before it."""
        size = self._size()
        parts = [s.seconds_left(trained=s.sampling.aligned) for s in self._scenarios().values()]
        scored = size * (len(parts) + 2) + self.source.members().sum() / 10
        return [*parts, 5 + scored / _POSTS_SCORED_A_SECOND]
