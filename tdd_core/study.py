"""The paper's whole experiment on a stored data set. Each step is kept, so a study resumes."""

import platform
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version

import pandas as pd

from tdd_core import lessons, sections, subsets, views
from tdd_core.errors import InputError, MissingModel
from tdd_core.generation.methods import MIN_POSTS
from tdd_core.generation.settings import DEFAULT_MODEL, METHODS, Sampling, Training
from tdd_core.learning.experiment import Setup
from tdd_core.lessons import Lesson
from tdd_core.models.embedding import can_embed, encoder_name
from tdd_core.paths import VERSION
from tdd_core.progress import Progress, Report, prefixed, silent, spans
from tdd_core.results import RESULTS
from tdd_core.scenario import Scenario
from tdd_core.sections import Section
from tdd_core.sentiment.recipe import short_name
from tdd_core.store import lineage
from tdd_core.store.datasets import open_dataset
from tdd_core.store.workspace import Shelf, fingerprint
from tdd_core.topics import methods as clustering
from tdd_core.views import Selection

TOPIC_CLASSIFIERS = "Classifying by topic (Tables 1 and 2)"
SENTIMENT_CLASSIFIERS = "Classifying by sentiment (Tables 3 and 4)"
CLUSTERS = "Clustering (Tables 5 to 7)"
ALIGNMENT = "Do the generated posts match? (Table 8)"
GENERATED_TEXT = "Does generated text help?"
NO_TOPICS = (
    "Left out: these posts have no topics. Upload a file for each, or define them by keywords."
)

_ALIGNED = ", which were tuned to match those posts and screened for copies (the aligned mode)"
_LIBRARIES = ("scikit-learn", "numpy", "scipy", "polars", "vaderSentiment", "torch", "transformers")
_SECTIONS = Shelf("cache/1/sections", Section)


@dataclass(frozen=True, eq=False)
class Study:
    """`settings` and `versions` are in words, for the report."""

    name: str
    machine_written: bool
    settings: dict[str, str]
    versions: dict[str, str]
    methods: str
    sections: list[Section]

    @property
    def headline(self) -> str:
        if "table-8" not in self.tables:
            return "There were too few posts to train a generator."
        verdicts = self.tables["table-8"]["verdict"]
        return (
            f"The posts by {self.settings['Generator']} match the real ones in "
            f"{(verdicts == 'aligned').sum()} of {len(verdicts)} scenarios, and come close in "
            f"{(verdicts == 'close').sum()}."
        )

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {name: table for section in self.sections for name, table in section.tables.items()}


STUDIES = Shelf("studies", Study)


@dataclass(frozen=True)
class _Step:
    title: str
    seconds: float
    make: Callable[[Report], Section]


@dataclass(frozen=True)
class Plan:
    """With Markov, the quick mode, nothing is downloaded: clustering by meaning is left out too."""

    dataset: str
    method: str = "gpt2"
    count: int = Sampling.count
    seed: int = 0
    model: str = DEFAULT_MODEL
    epochs: float | None = None
    effort: str = Training.effort
    aligned: bool = True

    def __post_init__(self) -> None:
        self._scenario(subsets.ALL)  # which checks the settings

    def seconds(self) -> float:
        """A guess at the time for what is left to do."""
        return sum(self._seconds_left())

    def steps_done(self) -> int:
        kept = map(self._key, (TOPIC_CLASSIFIERS, SENTIMENT_CLASSIFIERS, CLUSTERS, GENERATED_TEXT))
        results = (self._scenario(subset).result_id for subset in self._parts().values())
        return sum(key in _SECTIONS for key in kept) + sum(key in RESULTS for key in results)

    def run(self, progress: Report = silent) -> Study:
        views.sentiment(self.dataset, lambda at: progress(Progress(at.stage)))
        before, scenarios, after = self._before(), self._scenarios(), self._after()
        parts = iter(spans(progress, self._seconds_left()))
        for step in before:
            self._do(step, next(parts))
        for number, scenario in enumerate(scenarios.values(), start=1):
            name, part = f"Generator {number} of {len(scenarios)}", next(parts)
            scenario.stored_result(prefixed(name, part))
        for step in after:
            self._do(step, next(parts))
        return self.so_far()

    def keep(self, study: Study, study_id: str) -> None:
        for section in study.sections:
            for result in section.results.values():
                lineage.note(study_id, result)
        with lineage.deriving(study_id, self.dataset):
            STUDIES.save(study, study_id)

    def so_far(self) -> Study:
        """The finished sections."""
        dataset = open_dataset(self.dataset)
        found = [sections.preparation(self.dataset), *self._finished(self._before())]
        if len(found) > len(self._before()):
            found += [*self._table_8(), *self._finished(self._after())]
        versions = {"Python": platform.python_version(), "TDD Studio": VERSION}
        versions |= {name: version(name) for name in _LIBRARIES}
        return Study(
            dataset.name,
            dataset.machine_written,
            self._settings(),
            versions,
            self._methods(),
            found,
        )

    def _before(self) -> list[_Step]:
        by_sentiment = Lesson(self.dataset, lessons.SENTIMENT, Setup(seed=self.seed))
        sentiment = _Step(
            SENTIMENT_CLASSIFIERS,
            by_sentiment.seconds(4),
            partial(sections.sentiment_classifiers, SENTIMENT_CLASSIFIERS, by_sentiment),
        )
        if not (column := lessons.topic_column(self.dataset)):
            return [_left_out(TOPIC_CLASSIFIERS), sentiment, _left_out(CLUSTERS)]
        lesson = replace(by_sentiment, target=f"{column}=")
        methods = self._clusterings(*clustering.PAPER_METHODS)
        size = open_dataset(self.dataset).size
        seconds = sum(clustering.seconds(clustering.Grouping(method=m), size) for m in methods)
        seconds += lessons.embedding_seconds(self.dataset) if "embeddings" in methods else 0
        return [
            _Step(
                TOPIC_CLASSIFIERS,
                lesson.seconds(11),
                partial(sections.topic_classifiers, TOPIC_CLASSIFIERS, lesson),
            ),
            sentiment,
            _Step(CLUSTERS, seconds, partial(sections.clusters, CLUSTERS, lesson, methods)),
        ]

    def _parts(self) -> dict[str, str]:
        """The subset for each of the paper's scenarios."""
        topics = views.two_topics(self.dataset) or [subsets.ALL]
        named = dict(zip(("Vaccine", "Market"), topics, strict=False))
        return {**named, "Positive": "positive", "Negative": "negative"}

    def _scenarios(self) -> dict[str, Scenario]:
        every = {name: self._scenario(subset) for name, subset in self._parts().items()}
        return {name: s for name, s in every.items() if s.source.members().sum() >= MIN_POSTS}

    def _after(self) -> list[_Step]:
        scenarios = self._scenarios()
        for pair in (("Vaccine", "Market"), ("Positive", "Negative")):
            if set(pair) <= set(scenarios):
                methods = self._clusterings("kmeans")
                seconds = (
                    1 + open_dataset(self.dataset).size / 4000 + 12 * ("embeddings" in methods)
                )
                two = [scenarios[name] for name in pair]
                make = partial(sections.generated_text, GENERATED_TEXT, two, methods)
                return [_Step(GENERATED_TEXT, seconds, make)]
        return [
            _left_out(GENERATED_TEXT, "Left out: it needs a generator for each of two classes.")
        ]

    def _table_8(self) -> list[Section]:
        scenarios = self._scenarios()
        notes = tuple(
            f"{subsets.describe(subset)}: left out, for a generator needs {MIN_POSTS} posts."
            for name, subset in self._parts().items()
            if name not in scenarios
        )
        if not scenarios:
            return [Section(ALIGNMENT, "Left out: there are too few posts.", notes=notes)]
        if not (done := {name: s for name, s in scenarios.items() if s.result_id in RESULTS}):
            return []
        section = sections.alignment(ALIGNMENT, done)
        return [replace(section, notes=section.notes + notes)]

    def _seconds_left(self) -> list[float]:
        def left(steps: list[_Step]) -> list[float]:
            return [0 if self._key(step.title) in _SECTIONS else step.seconds for step in steps]

        writing = [scenario.seconds_left() for scenario in self._scenarios().values()]
        return [*left(self._before()), *writing, *left(self._after())]

    def _scenario(self, subset: str) -> Scenario:
        training = Training(
            self.method, self.model, self.epochs, seed=self.seed, effort=self.effort
        )
        sampling = Sampling(self.count, seed=self.seed, aligned=self.aligned, effort=self.effort)
        return Scenario(Selection(self.dataset, subset), training, sampling)

    def _clusterings(self, *methods: str) -> tuple[str, ...]:
        by_meaning = self.method != "markov" and can_embed(open_dataset(self.dataset).size)
        return (*methods, "embeddings") if by_meaning else methods

    def _do(self, step: _Step, progress: Report) -> None:
        lineage.kept(
            _SECTIONS, self._key(step.title), self.dataset, partial(_attempt, step, progress)
        )

    def _finished(self, steps: list[_Step]) -> list[Section]:
        keys = (self._key(step.title) for step in steps)
        return [_SECTIONS.load(key) for key in keys if key in _SECTIONS]

    def _key(self, title: str) -> str:
        return fingerprint("study", vars(self), encoder_name(), title)

    def _settings(self) -> dict[str, str]:
        counting = open_dataset(self.dataset).corpus.counting
        settings = {"Generator": METHODS[self.method]}
        if self.method == "gpt2":
            settings["Language model"] = short_name(self.model)
        if self.method != "markov":
            settings["Most passes over the posts"] = (
                "by the number of posts" if self.epochs is None else str(self.epochs)
            )
        if "embeddings" in self._clusterings():
            settings["Sentence model"] = short_name(encoder_name())
        return {
            **settings,
            "Sampling": "aligned" if self.aligned else "plain",
            "Effort": self.effort,
            "Posts written for each scenario": f"{self.count:,}",
            "Seed, for every split, sample and model": str(self.seed),
            "Counted": f"{counting.forms}, less {len(counting.stop_list)} stop words",
        }

    def _methods(self) -> str:
        return (
            "A linear SVM, Bernoulli naive Bayes and logistic regression learnt from word counts "
            "on a stratified 80:20 split that keeps duplicates together; intervals are 95%. Each "
            "topic's keyword is its top word in the training part. Sentiment is by "
            f"{open_dataset(self.dataset).scorer_name}: its labels for the classifiers, and scores "
            "beyond ±0.4 for the scenarios. Clusters were "
            "matched to topics by optimal assignment. For each scenario, a generator "
            f"({METHODS[self.method]}) learnt from 80% of the posts and wrote {self.count:,}"
            f"{_ALIGNED if self.aligned else ' by plain sampling'}. "
            "KL-TDC compares them with its training posts on the 100 commonest words, beside the "
            "median of 10% samples of those posts. The verdict rests on a permutation test and a "
            "classifier against the 20% held out, and on the share of copied posts. The paper's "
            "figures come from other tweets and partly from other methods: they are a reference."
        )


def _left_out(title: str, why: str = NO_TOPICS) -> _Step:
    return _Step(title, 0, lambda _: Section(title, why))


def _attempt(step: _Step, progress: Report) -> Section:
    """What these posts cannot give must not keep the rest from being reported."""
    try:
        return step.make(progress)
    except MissingModel:
        raise
    except InputError as error:
        return Section(step.title, f"Left out. {error}")
