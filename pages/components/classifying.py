"""The views of a classification."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import streamlit as st

from pages.components import address, context, jobs, posts
from pages.components.address import BOUND
from pages.components.tables import clickable, figure, scores, table
from pages.components.text import aside, lead
from tdd_core import lessons
from tdd_core.charts import scores as charts
from tdd_core.charts.theme import series
from tdd_core.corpus.corpus import beside
from tdd_core.generation.settings import METHODS
from tdd_core.jobs.learning_tasks import Augment, Classify, DropKeywords, Predict
from tdd_core.learning.classification import WITH, Classification, side_by_side
from tdd_core.learning.classifiers import MODELS
from tdd_core.lessons import BALANCES, Lesson
from tdd_core.store.datasets import open_dataset
from tdd_core.text.wording import plural

CLASSES_SHOWN = 6


@dataclass(frozen=True)
class Views:
    lesson: Lesson
    found: Classification

    def tabs(self) -> dict[str, Callable[[], None]]:
        return {
            "Scores": self.overview,
            "Mistakes": self.mistakes,
            "More keywords": self.curve,
            "Balance": self.balance,
            "Telling words": self.telling,
            "Try it": self.try_it,
            "Does generated text help?": self.generated,
        }

    def overview(self) -> None:
        figure(charts.intervals(self.found.table), "Each model's macro F1")
        st.caption(
            "F1 runs from 0 to 1, and is high when a class is both found and seldom named wrongly. "
            "Macro F1 is its mean over the classes. Low and high bound the 95% interval."
        )
        scores(self.found.table, "scores")
        with st.expander("Precision, recall and F1 for each class"):
            scores(self.found.by_class, "scores-by-class")

    def mistakes(self) -> None:
        model = self._model("errs")
        trials = [trial for trial in self.found.trials if trial.model == model]
        for column, trial in zip(st.columns(2, gap="large"), trials, strict=False):
            with column:
                self._confusion(self.found, model, trial.condition, trial.condition.capitalize())
        wrong = trials[0].predicted != self.found.true
        st.subheader(f"Misclassified {WITH}: {plural(wrong.sum(), 'post')}", anchor=False)
        posts.browse(self._tested(self.found, trials[0].predicted, wrong), "wrong", size=6)

    def curve(self) -> None:
        task = DropKeywords.of(self.lesson)
        if not (curve := jobs.calculated(task)):
            return
        means = curve.table.groupby("removed")["macro_f1"].mean()
        lead(
            f"With each class's top {plural(means.index[-1], 'word')} gone, the mean macro F1 goes "
            f"from {means.iloc[0]:.3f} to {means.iloc[-1]:.3f}. Always naming the largest class "
            f"scores {curve.baseline:.3f}."
        )
        figure(charts.curve(curve.table), "Macro F1 as more top words go")
        stand_in = task.lesson.setup.features != self.lesson.setup.features
        st.caption(f"On the 80:20 split{', with TF-IDF' * stand_in}. Bands are 95% intervals.")
        with st.expander("The scores, and the words in the order that they go"):
            scores(curve.table, "keyword-curve")
            table(curve.words, "top-words")

    def balance(self) -> None:
        dataset, results = self.lesson.dataset, {}
        topics = lessons.topic_column(dataset)
        for kind, name in BALANCES.items():
            if kind != "topic" or (topics and self.lesson.target != f"{topics}="):
                setup = replace(self.lesson.setup, keywords=())
                found = jobs.calculated(Classify(replace(self.lesson, setup=setup, balance=kind)))
                if not found:
                    return
                results[name] = found
        sizes = [f"{name.lower()}, {plural(one.posts, 'post')}" for name, one in results.items()]
        aside(
            "Balancing drops posts at random until the groups are equally large, in training and "
            f"in the test: {'; '.join(sizes)}. The paper made its topics equal."
        )
        figure(charts.intervals(side_by_side(results)), "Macro F1, unbalanced and balanced")
        model = self._model("balanced")
        for column, (name, found) in zip(st.columns(len(results)), results.items(), strict=True):
            with column:
                self._confusion(found, model, WITH, name)
        with st.expander("The tables"):
            scores(side_by_side(results), "balance")
            scores(side_by_side(results, "by_class"), "balance-by-class")

    def telling(self) -> None:
        found, dataset = self.found, self.lesson.dataset
        with st.container(horizontal=True, vertical_alignment="bottom"):
            model = self._model("tells")
            conditions = [trial.condition for trial in found.trials if trial.model == model]
            condition = st.selectbox("Trained", conditions, key="trained", width=220, **BOUND)
            shown = found.classes
            if len(shown) > CLASSES_SHOWN:
                key = address.scoped("class", dataset, self.lesson.target)
                shown = [st.selectbox("Class", shown, key=key, width=260, **BOUND)]
        words = found.trial(model, condition).telling
        if words.empty:
            return lead(
                "Only linear models on words give a weight to each word. Choose one of those."
            )
        everyone = np.ones(open_dataset(dataset).size, dtype=bool)
        by_size = np.argsort(-found.baseline.confusion.sum(1), kind="stable").tolist()
        columns = st.columns(min(3, len(shown)), gap="large")
        for number, name in enumerate(shown):
            code = found.classes.index(name)
            with columns[number % len(columns)]:
                lead(name)
                chart = charts.weights(
                    words[words["code"] == code], "weight", "Weight", series(by_size.index(code))
                )
                clickable(
                    chart,
                    "A class's most telling words",
                    f"telling-{code}",
                    lambda term: context.keyword(dataset, everyone, term),
                )
        with st.expander("The table"):
            named = words.assign(code=np.array(found.classes)[words["code"]])
            table(named.rename(columns={"code": "class"}), "telling-words")

    def try_it(self) -> None:
        setup = replace(self.lesson.setup, keywords=(), cross_validate=False)
        lesson = replace(self.lesson, setup=replace(setup, models=(self._model("tried"),)))
        example = open_dataset(lesson.dataset).corpus.posts["text"].iloc[self.found.rows[0]]
        key = address.scoped("sentence", lesson.dataset, lesson.target)
        text = st.text_input("Your sentence", example[:1000], max_chars=1000, key=key, **BOUND)
        if text.strip() and (guess := jobs.calculated(Predict(lesson, sentence=text))):
            lead(f"It says: {guess.rows['predicted'].iloc[0]}.")
        st.subheader("Label a whole data set", anchor=False)
        # Not in the address, where it would hand that data set to whoever gets the link.
        names = address.dataset_names()
        first = list(names).index(lesson.dataset)
        other = st.selectbox("Posts to label", names, first, names.__getitem__, width=500)
        if not (guesses := jobs.calculated(Predict(lesson, other=other))):
            return
        labelled = beside(
            open_dataset(other).shown(slice(None)), predicted=guesses.rows["predicted"]
        )
        shares = labelled["predicted"].value_counts(normalize=True).head(CLASSES_SHOWN)
        aside(
            f"Predicted: {', '.join(f'{name} {share:.0%}' for name, share in shares.items())}. The "
            "model has learnt from all labelled posts, so its labels for those prove nothing."
        )
        posts.paged(
            labelled,
            "predicted",
            lambda page: posts.cards(page.assign(note="→ " + page["predicted"])),
            6,
        )

    def generated(self) -> None:
        method = st.segmented_control(
            "A generator for each class",
            METHODS,
            default="markov",
            required=True,
            format_func=METHODS.__getitem__,
            key="writer",
            **BOUND,
        )
        setup = replace(self.lesson.setup, keywords=(), cross_validate=False)
        if not (found := jobs.calculated(Augment(replace(self.lesson, setup=setup), method))):
            return
        lead(found.sentence)
        clearly = " Only clearly positive and negative posts are used."
        aside(found.sizes + clearly * (self.lesson.target == lessons.SENTIMENT))
        figure(
            charts.intervals(found.classifiers, "trained_on"), "Macro F1 by what was learnt from"
        )
        st.caption(f"Always naming the largest class scores {found.baseline:.3f}.")
        scores(found.classifiers, "generated-classifiers")
        st.subheader("Clustering, before and after", anchor=False)
        scores(found.clusters, "generated-clusters")

    def _model(self, key: str) -> str:
        models = self.lesson.setup.models
        key = address.scoped(key, *models)
        name = MODELS.__getitem__
        return str(st.selectbox("Model", models, format_func=name, key=key, width=260, **BOUND))

    def _confusion(self, found: Classification, model: str, condition: str, title: str) -> None:
        predicted = found.trial(model, condition).predicted

        def behind(cell: str) -> None:
            true, said = map(int, cell.split())
            inside = (found.true == true) & (predicted == said)
            names = f"labelled {found.classes[true]}, and predicted {found.classes[said]}"
            lead(f"{plural(inside.sum(), 'post')} {names}.")
            posts.browse(self._tested(found, predicted, inside), "cell")

        st.subheader(title, anchor=False)
        counts = found.scores(model, condition).confusion
        chart = charts.confusion(counts, found.classes, found.classes, "Predicted")
        clickable(chart, f"Confusion matrix: {title}", f"confusion-{title}", behind, "cell")
        st.caption("Click a cell to read its posts.")

    def _tested(
        self, found: Classification, predicted: np.ndarray, chosen: np.ndarray
    ) -> pd.DataFrame:
        names = np.array(found.classes, dtype=object)
        true, said = names[found.true[chosen]], names[predicted[chosen]]
        shown = open_dataset(self.lesson.dataset).shown(found.rows[chosen])
        return beside(shown, note="labelled " + true + ", predicted " + said)
