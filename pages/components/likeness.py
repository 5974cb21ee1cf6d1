"""Who writes alike, and about what."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st

from pages.components import address, context, frame, jobs, posts
from pages.components.address import BOUND
from pages.components.counts import counted
from pages.components.tables import clickable, scores
from pages.components.text import aside, lead
from tdd_core.authors.likeness import Likeness
from tdd_core.authors.roster import Roster
from tdd_core.charts import authors as charts
from tdd_core.charts.theme import both_ends
from tdd_core.jobs.author_tasks import CompareTopics, CompareWords, SharedTopics
from tdd_core.store.datasets import open_dataset
from tdd_core.text.wording import plural

_TOGETHER = 10  # terms


@dataclass(frozen=True, eq=False)
class Alike:
    dataset: str
    who: Roster

    def distances(self) -> None:
        top = st.container()
        by_words = address.switch("By", ("By words", "By topics"), "alike") == "By words"
        shared = None if by_words else jobs.calculated(CompareTopics(self.dataset))
        found = (
            jobs.calculated(CompareWords(self.dataset)) if by_words else shared and shared.likeness
        )
        if not found:
            return
        table = found.table
        near, far = table["nearest_distance"].argmin(), table["farthest_distance"].argmax()
        nearest = "{author} and {nearest}".format_map(table.iloc[near])
        farthest = "{author} and {farthest}".format_map(table.iloc[far])
        with top:
            if len(table) == 2:
                lead(f"{nearest} lie {found.distances[0, 1]:.2f} apart, on a scale from 0 to 1.")
            else:
                lead(f"{nearest} write most alike, and {farthest} least.")

        def behind(cell: str) -> None:
            first, second = map(int, cell.split())
            if first == second:
                return lead("This is how far two samples of one author lie apart by chance.")
            self._pair(found, first, second)
            ends = both_ends(found.between(first, second), "apart", _TOGETHER)
            for name, own in ((first, ends["apart"] > 0), (second, ends["apart"] < 0)):
                aside(f"More by {found.authors[name]}: {' · '.join(ends['term'][own])}")

        clickable(charts.distances(found), "Distances between authors", "alike", behind, "cell")
        st.caption(
            f"Hellinger distances; bluer is more alike. Every sample has "
            f"{plural(found.size, 'word' if by_words else 'post')}, half of the quietest author's "
            "at most. The diagonal is what chance alone gives. Click a cell for its pair."
        )
        self._nearest_and_farthest(found, shared)
        with st.expander("The table"):
            scores(table, "nearest-authors")

    def topics(self) -> None:
        if not (shared := jobs.calculated(CompareTopics(self.dataset))):
            return
        found = shared.likeness
        reach = found.reach().sort_values("authors", ascending=False)
        common = int(reach["shared"].sum())
        lead(
            f"Of {len(reach)} topics, {common} {'is' if common == 1 else 'are'} shared widely. The "
            f"narrowest is “{reach['topic'].iloc[-1]}”, mostly by {reach['leads'].iloc[-1]}."
        )

        def behind(cell: str) -> None:
            self._topic_posts(shared, *map(int, cell.split()))

        chart = charts.topics(found, reach["topic"].tolist())
        clickable(chart, "Each author's share of each topic", "shared", behind, "cell")
        st.caption(
            f"The most widely shared come first. Found by LDA in {len(shared.rows):,} posts, drawn "
            "at random from each author. Click a cell to read its posts."
        )
        with st.expander("The table"):
            scores(reach.rename(columns={"authors": "authors_in_effect"}), "shared-topics")

    def _nearest_and_farthest(self, found: Likeness, shared: SharedTopics | None) -> None:
        key = address.scoped("author", self.dataset)
        name = st.selectbox("Author", found.authors, key=key, width=280, **BOUND)
        one = found.authors.index(name)
        others = dict.fromkeys(str(found.table[end][one]) for end in ("nearest", "farthest"))
        if not (shared or counted(self.dataset, 1)):
            return
        for column, title, other in zip(
            st.columns(2, gap="large"), ("Nearest", "Farthest"), others, strict=False
        ):
            two = found.authors.index(other)
            show = partial(context.keyword, self.dataset, np.isin(self.who.codes, [one, two]))
            with column:
                st.subheader(title, anchor=False)
                self._pair(found, one, two)
                clickable(
                    charts.apart(found.between(one, two), (name, other)),
                    f"What sets the {title.lower()} author apart",
                    title,
                    (lambda topic: self._topic_posts(shared, found.terms.index(topic)))
                    if shared
                    else show,
                )

    def _pair(self, found: Likeness, first: int, second: int) -> None:
        names = [found.authors[first], found.authors[second]]
        lead(f"{names[0]} and {names[1]}: {found.distances[first, second]:.2f}")
        both = found.between(first, second).query("together > 0").nlargest(_TOGETHER, "together")
        if len(both):
            aside(f"Typical of both: {' · '.join(both['term'])}")
        st.page_link(
            frame.file_of("Compare"),
            label="Open this pair in Compare",
            icon=":material/compare_arrows:",
            query_params={"data": self.dataset, "one": names[0], "other": names[1]},
        )

    def _topic_posts(self, shared: SharedTopics, topic: int, author: int | None = None) -> None:
        rows, by = shared.rows[shared.topics == topic], ""
        if author is not None:
            rows, by = rows[self.who.codes[rows] == author], f", by {self.who.names[author]}"
        lead(f"{shared.likeness.terms[topic]}{by}: {plural(len(rows), 'post')}.")
        posts.browse(open_dataset(self.dataset).shown(rows), "topic")
