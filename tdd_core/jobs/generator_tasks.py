"""Tasks that look into generators."""

from dataclasses import dataclass, replace

import pandas as pd

from tdd_core.jobs.task import TABLES, Calculation, Table
from tdd_core.progress import Report, spans
from tdd_core.scenario import Scenario
from tdd_core.scoreboard import Board, Contest
from tdd_core.store.workspace import Shelf

LISTED_WORDS = 10  # the likeliest of each model


@dataclass(frozen=True)
class RunContest(Calculation[Board]):
    shelf = Shelf("cache/1/scoreboards", Board)

    contest: Contest

    def seconds(self) -> float:
        return self.contest.seconds()

    def needs_model(self) -> bool:
        return True

    def trains(self) -> bool:
        return True

    def make(self, progress: Report) -> Board:
        return self.contest.run(progress)


@dataclass(frozen=True)
class NextWords(Calculation[Table]):
    """The chance of each `term` that may follow the prompt, `after` training and `before` it.

    A Markov chain has no before.
    """

    shelf = TABLES

    scenario: Scenario
    prompt: str

    def seconds(self) -> float:
        return sum(scenario.seconds_to_load() for scenario in self._stages().values())

    def needs_model(self) -> bool:
        return self.scenario.training.method != "markov"

    def trains(self) -> bool:
        return self.scenario.trains()

    def make(self, progress: Report) -> Table:
        stages = self._stages()
        parts = spans(progress, [1] * len(stages))
        chances = pd.DataFrame(
            {
                name: scenario.generator(part).next_words(self.prompt)
                for (name, scenario), part in zip(stages.items(), parts, strict=True)
            }
        )
        likeliest = chances.rank(method="first", ascending=False).min(axis=1) <= LISTED_WORDS
        table = chances[likeliest].sort_values("after", ascending=False, kind="stable")
        return Table(table.reset_index(names="term"))

    def _stages(self) -> dict[str, Scenario]:
        before = replace(self.scenario, training=replace(self.scenario.training, epochs=0))
        return {"after": self.scenario} | ({"before": before} if self.needs_model() else {})
