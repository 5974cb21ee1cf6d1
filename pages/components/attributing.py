"""Telling authors apart, and naming the author of a post."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from pages.components import address, context, jobs, posts
from pages.components.address import BOUND
from pages.components.counts import counted
from pages.components.tables import clickable, figure, scores
from pages.components.text import aside, lead
from tdd_core.authors.attention import excess, heaviest
from tdd_core.authors.attribution import DEFAULT_FEATURES, DEFAULT_MODELS, ranked
from tdd_core.authors.roster import Roster
from tdd_core.charts.authors import ranking
from tdd_core.charts.scores import confusion, weights
from tdd_core.corpus.corpus import beside
from tdd_core.jobs.author_tasks import Attribute, NameAuthors, Weigh
from tdd_core.learning.classifiers import MODELS
from tdd_core.learning.features import FEATURES
from tdd_core.learning.scores import Scores
from tdd_core.store.datasets import open_dataset
from tdd_core.text.wording import plural

_FEATURES = (
    "Character n-grams are runs of up to five letters and marks. Content words are the nouns, "
    "verbs, adjectives and adverbs."
)
_CLOSED = "The confidence assumes that one of these authors wrote it. It is a guess, and no proof."


@dataclass(frozen=True, eq=False)
class Attributing:
    dataset: str
    who: Roster

    def table(self) -> None:
        top = st.container()
        with st.popover("Features and models"):
            features = st.multiselect(
                "Features",
                FEATURES,
                DEFAULT_FEATURES,
                FEATURES.__getitem__,
                key="clues",
                **BOUND,
            )
            models = st.multiselect(
                "Models", MODELS, DEFAULT_MODELS, MODELS.__getitem__, key="judges", **BOUND
            )
        if not (found := jobs.calculated(Attribute(self.dataset, tuple(features), tuple(models)))):
            return
        best, table, rest = found.table.iloc[0], found.table, st.container()
        with top:
            lead(
                f"The best model names the right author for {best['accuracy']:.0%} of "
                f"{plural(len(found.rows), 'post')} that it never saw. Its weighted F1 is "
                f"{best['weighted_f1']:.3f}."
            )
        if weighed := jobs.calculated(Weigh(self.dataset)):
            table = ranked(pd.concat([table, weighed.table]))
        with rest:
            figure(ranking(table), "Each model's weighted F1")
            notes = [note for note in found.notes if note not in self.who.notes]
            aside(" ".join([_FEATURES, *notes]))
            with st.expander("The table"):
                scores(table, "attribution")

        def behind(cell: str) -> None:
            true, said = map(int, cell.split())
            rows = found.rows[(found.true == true) & (found.predicted == said)]
            names = f"by {found.authors[true]}, given to {found.authors[said]}"
            lead(f"{plural(len(rows), 'post')} {names}.")
            posts.browse(open_dataset(self.dataset).shown(rows), "cell")

        st.subheader("Who is taken for whom", anchor=False)
        counts = Scores(found.authors, found.true, found.predicted).confusion
        chart = confusion(counts, found.authors, found.authors, "Given to", "Written by")
        clickable(chart, "The best model's confusion matrix", "mistaken", behind, "cell")

    def attention(self) -> None:
        if not (found := jobs.calculated(Weigh(self.dataset))) or not counted(self.dataset, 1):
            return
        lead(
            "A neural network reads each post both ways, and weighs its words. It names the right "
            f"author for {found.table['accuracy'].iloc[0]:.0%} of the test posts."
        )
        for remark in found.notes:
            aside(remark)
        key = address.scoped("given", self.dataset)
        name = st.selectbox("Posts that it gave to", self.who.names, key=key, width=280, **BOUND)
        given = found.posts[found.posts["predicted"] == name].sample(frac=1, random_state=0)
        words = found.words[found.words["row"].isin(given["row"])]
        if words.empty:
            return aside("It gave no post with words to this author.")
        left, right = st.columns([2, 3], gap="large")
        with left:
            chart = weights(
                excess(words).nlargest(15).reset_index(), "weight", "Weight beyond an even share"
            )
            own = np.isin(np.arange(len(self.who.codes)), given["row"])
            clickable(
                chart, "The heaviest words", "heavy", partial(context.keyword, self.dataset, own)
            )
        with right:
            marked = heaviest(words).reindex(given["row"]).array
            note = np.where(given["true"] == name, "right", "wrong")
            shown = open_dataset(self.dataset).shown(given["row"].to_numpy())
            posts.browse(beside(shown, marked_words=marked, note=note), "weighed", size=4)
        st.caption(
            "Marked words weigh most in their post. That hints at a reason, and proves none."
        )

    def unnamed(self) -> None:
        stored = open_dataset(self.dataset)
        example = "Honestly, I did not see that coming!"
        text = st.text_input("A sentence", example, max_chars=1000, key="whodunit", **BOUND)
        if text.strip() and (found := jobs.calculated(NameAuthors(self.dataset, text))):
            name, chance = found.rows.iloc[0]
            lead(f"It is most like {name}, with a confidence of {chance:.0%}.")
            figure(
                weights(found.rows.head(8), "chance", "Confidence", form=".0%"), "Likely authors"
            )
        st.caption(_CLOSED)
        if not len(self.who.unnamed):
            return aside(
                "Every post here has an author. Any that had none would be labelled below."
            )
        st.subheader(f"Without an author: {plural(len(self.who.unnamed), 'post')}", anchor=False)
        if guessed := jobs.calculated(NameAuthors(self.dataset)):
            columns = {str(name): column.array for name, column in guessed.rows.items()}
            posts.paged(beside(stored.shown(self.who.unnamed), **columns), "unnamed", _guessed, 8)


def _guessed(page: pd.DataFrame) -> None:
    sure = page["confidence"].map(" ({:.0%})".format)
    posts.cards(page.assign(note="perhaps by " + page["likely_author"] + sure))
