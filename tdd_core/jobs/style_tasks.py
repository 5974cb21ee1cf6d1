"""Tasks that write in an author's style."""

from dataclasses import dataclass

import pandas as pd

from tdd_core.authors.stylist import METHODS
from tdd_core.jobs.task import TABLES, Calculation, Table, Task
from tdd_core.progress import Progress, Report, prefixed, silent, span, spans
from tdd_core.restyling import Mimic
from tdd_core.scoreboard import REAL
from tdd_core.store.workspace import Shelf

_JUDGING = {"gpt2": 70, "vae": 10, "lstm": 10}  # seconds


@dataclass(frozen=True)
class _WithModel:
    mimic: Mimic

    def needs_model(self) -> bool:
        return True

    def trains(self) -> bool:
        return not self.mimic.is_trained()


@dataclass(frozen=True)
class TrainMimic(_WithModel, Task):
    def seconds(self) -> float:
        return self.mimic.seconds()

    def is_stored(self, job_id: str) -> bool:
        return self.mimic.is_trained()

    def run(self, job_id: str, progress: Report) -> None:
        self.mimic.stylist(progress)


@dataclass(frozen=True)
class Rewrite(_WithModel, Calculation[Table]):
    shelf = TABLES

    text: str
    author: str
    seed: int

    def seconds(self) -> float:
        return self.mimic.seconds()

    def make(self, progress: Report) -> Table:
        stylist = self.mimic.stylist(span(progress, 0, 0.5))
        progress(Progress("Rewriting", 0.5))
        return Table(stylist.rewrites(self.text, self.author, seed=self.seed))


@dataclass(frozen=True)
class Posted:
    posts: list[str]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class WriteAs(_WithModel, Calculation[Posted]):
    shelf = Shelf("cache/1/styled", Posted)

    author: str
    count: int
    seed: int

    def seconds(self) -> float:
        return self.mimic.seconds() + max(self.count, 50) / 25

    def make(self, progress: Report) -> Posted:
        written = self.mimic.stylist(silent).compose(self.author, self.count, self.seed, progress)
        return Posted(written.posts, written.notes)


@dataclass(frozen=True, eq=False)
class Standings:
    """`rewrites` has every `model`'s `text` for each `source` and `author`."""

    table: pd.DataFrame
    rewrites: pd.DataFrame
    new_posts: int


@dataclass(frozen=True)
class CompareMimics(Calculation[Standings]):
    shelf = Shelf("cache/1/stylists", Standings)

    dataset: str

    def seconds(self) -> float:
        return sum(self._parts())

    def needs_model(self) -> bool:
        return True

    def trains(self) -> bool:
        return True

    def make(self, progress: Report) -> Standings:
        from tdd_core.authors.assessment import Judge

        parts, judge, rows, rewrites = iter(spans(progress, self._parts())), None, [], []
        for method, name in METHODS.items():
            stylist = Mimic(self.dataset, method).stylist(prefixed(name, next(parts)))
            judge = judge or Judge(stylist.cast)  # all three set the same posts aside
            work = judge.commission(stylist, prefixed(name, next(parts)))
            rows.append({"model": name, **judge.of_work(work)})
            rewrites.append(work.rewrites.assign(model=name))
        assert judge
        table = pd.DataFrame([*rows, {"model": REAL, **judge.of_real_posts()}])
        return Standings(table, pd.concat(rewrites), judge.each)

    def _parts(self) -> list[float]:
        return [s for m in METHODS for s in (Mimic(self.dataset, m).seconds(), _JUDGING[m])]
