"""Tasks that end in a verdict."""

from dataclasses import asdict, dataclass
from typing import Any

from tdd_core import subsets
from tdd_core.alignment.comparison import compare
from tdd_core.alignment.divergence import Measure
from tdd_core.corpus.corpus import Corpus
from tdd_core.corpus.preparation import Preparation
from tdd_core.corpus.prepare import DUPLICATES
from tdd_core.errors import InputError
from tdd_core.jobs.task import Task
from tdd_core.progress import Report
from tdd_core.results import RESULTS, Result, marked
from tdd_core.scenario import CHARACTERS_COMPARED_A_SECOND, Scenario
from tdd_core.store import lineage
from tdd_core.store.datasets import DATASETS, make_dataset, open_dataset
from tdd_core.store.workspace import fingerprint
from tdd_core.study import STUDIES, Plan
from tdd_core.text.wording import plural
from tdd_core.views import Selection

_COMPARED = ("original", "candidate")


@dataclass(frozen=True)
class Compare(Task):
    shelf = RESULTS

    original: Selection
    candidate: Selection
    held_out: Selection | None = None
    measure: Measure = Measure()  # noqa: RUF009
    seed: int = 0

    def seconds(self) -> float:
        # A subset by sentiment is guessed at by its whole data set, which need not be scored yet.
        sides = [
            Selection(s.dataset) if s.subset in subsets.BY_SENTIMENT else s
            for s in self._sides().values()
        ]
        return sum(side.corpus().characters for side in sides) / CHARACTERS_COMPARED_A_SECOND

    def run(self, job_id: str, progress: Report) -> None:
        for side in (self.original, self.candidate):
            if self.held_out and (shared := side.overlap(self.held_out)):
                raise InputError(
                    f"{shared:,} of the held-out posts are also among the compared ones. Choose "
                    "held-out posts that are in neither set."
                )
        sides = self._sides()
        corpora: dict[str, Any] = {name: side.corpus() for name, side in sides.items()}
        notes, is_apart = self._notes(), self.candidate.dataset != self.original.dataset
        files = {} if is_apart else {name: sides[name].whole_file() for name in _COMPARED}
        if files and all(files.values()):  # or a copy would count as a duplicate, and not be seen
            if back := sum(len(file or ()) - len(corpora[name]) for name, file in files.items()):
                dropped = f"{plural(back, 'duplicate')} that preparation dropped"
                notes += (f"Each file is taken on its own here, with {dropped}.",)
            corpora |= files
        comparison = compare(**corpora, **asdict(self.measure), seed=self.seed, progress=progress)
        machine = tuple(name for name, side in sides.items() if side.is_machine_written())
        names = (self.original.name, self.candidate.name)
        RESULTS.save(Result(*names, comparison, machine, notes), job_id)

    def _notes(self) -> tuple[str, ...]:
        notes = []
        if shared := self.original.overlap(self.candidate):
            notes.append(f"{shared:,} posts are in both sets, which makes the sets look alike.")
        if self.candidate.dataset != self.original.dataset:
            steps = open_dataset(self.candidate.dataset).corpus.steps
            if repeats := sum(step.dropped for step in steps if step.name == DUPLICATES):
                notes.append(
                    f"Preparation dropped {repeats:,} duplicates from the candidate's data set. "
                    "To count them, switch that step off on the Data page."
                )
        return tuple(notes)

    def _sides(self) -> dict[str, Selection]:
        sides = {"original": self.original, "candidate": self.candidate, "held_out": self.held_out}
        return {name: side for name, side in sides.items() if side}


@dataclass(frozen=True)
class Generate(Scenario, Task):
    """The new posts become a data set too, unless the run is only an `example`, and nobody's."""

    shelf = RESULTS

    example: bool = False

    @staticmethod
    def posts_id(job_id: str) -> str:
        """The new posts' data set. Its link must not lead to the result, which holds real posts."""
        return fingerprint("posts", job_id)

    def items(self, job_id: str) -> list[str]:
        return [] if self.example else [job_id, self.posts_id(job_id)]

    def run(self, job_id: str, progress: Report) -> None:
        result = self.result(progress)
        assert result.generation
        if not self.example:
            whole = Preparation(drop_duplicates=False)  # repeats are evidence about a generator
            title = f"{result.candidate} from {result.original}"
            corpus = Corpus(marked(result.generation.posts))
            dataset = make_dataset(title, corpus, whole, machine_written=True)
            with lineage.deriving(self.posts_id(job_id), job_id):
                DATASETS.save(dataset, self.posts_id(job_id))
        RESULTS.save(result, job_id)


@dataclass(frozen=True)
class RunStudy(Task):
    shelf = STUDIES
    is_bulky = True

    plan: Plan

    def seconds(self) -> float:
        return self.plan.seconds()

    def trains(self) -> bool:
        return self.plan.method != "markov"

    def run(self, job_id: str, progress: Report) -> None:
        self.plan.keep(self.plan.run(progress), job_id)
