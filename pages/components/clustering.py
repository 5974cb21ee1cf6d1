"""The views of a clustering."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np
import pandas as pd
import streamlit as st

from pages.components import address, context, jobs, posts
from pages.components.address import BOUND
from pages.components.tables import clickable, downloads, figure, plot, scores, table
from pages.components.text import aside, lead
from tdd_core import lessons, views
from tdd_core.charts import topics as charts
from tdd_core.charts.cloud import cloud
from tdd_core.charts.scores import confusion
from tdd_core.charts.sentiment import shares
from tdd_core.charts.theme import series
from tdd_core.corpus.corpus import beside
from tdd_core.exploring.shape import by_time
from tdd_core.jobs.data_tasks import Count
from tdd_core.jobs.sentiment_tasks import Score
from tdd_core.jobs.topic_tasks import Cluster, MapPosts, SaveTopics, TrySizes
from tdd_core.sentiment import groups
from tdd_core.store.datasets import open_dataset
from tdd_core.text.wording import plural
from tdd_core.topics.agreement import Agreement
from tdd_core.topics.clustering import Clustering


@dataclass(frozen=True)
class Views:
    task: Cluster
    clustering_id: str

    @property
    def found(self) -> Clustering:
        return Cluster.open(self.clustering_id)

    @property
    def names(self) -> list[str]:
        return self.found.topics["name"].tolist()

    def tabs(self) -> dict[str, Callable[[], None]]:
        return {
            "Topics": self.overview,
            "Map": self.map,
            **({} if self.found.dendrogram.empty else {"Tree": self.tree}),
            "Sentiment": self.sentiment,
            "Over time": self.over_time,
            "Against labels": self.against_labels,
            "How many?": self.how_many,
            "Save as labels": self.save,
        }

    def overview(self) -> None:
        found, dataset = self.found, self.task.dataset
        chart = charts.sizes(self.names, found.topics["posts"].to_numpy())
        clickable(chart, "Posts in each topic", "sizes", self._by_name)
        key = address.scoped("topic", self.clustering_id)
        topic = self.names.index(st.selectbox("Look into", self.names, key=key, width=420, **BOUND))
        terms = found.terms[found.terms["topic"] == topic]
        left, right = st.columns(2, gap="large")
        with left:
            st.subheader("Key terms", anchor=False)
            if len(terms) and jobs.outcome(Count(dataset)):
                words = cloud(terms.sort_values("count", ascending=False), series(topic))
                behind = partial(context.keyword, dataset, found.labels == topic)
                clickable(words, "The topic's key terms", "cloud", behind)
            st.caption(
                f"Coherence {found.coherence[topic]:.2f}: from −1, where its ten key terms never "
                "share a post, through 0 for chance, to 1."
            )
        with right:
            st.subheader("Typical posts", anchor=False)
            posts.browse(self._shown(found.typical(topic)), "typical", terms["term"].head(10), 4)
        with st.expander("The tables"):
            scores(found.topics, "topics")
            table(found.terms.assign(topic=np.array(self.names)[found.terms["topic"]]), "key-terms")

    def map(self) -> None:
        if not (points := jobs.calculated(MapPosts.of(self.task))):
            return
        rows = points.rows["row"].to_numpy()
        shown = self._shown(rows)
        mark = "Machine-written: " * open_dataset(self.task.dataset).machine_written
        located = points.rows.assign(topic=self.found.labels[rows], text=mark + shown["text"].array)

        def behind(row: str) -> None:
            posts.cards(self._shown(np.array([int(row)])))

        plot(charts.post_map(located, self.names), "A map of the posts", "map", behind)
        st.caption(
            f"{plural(len(rows), 'post')}, placed by t-SNE so that similar posts lie close. "
            "Point at one to read it. The sizes of islands and the gaps between them mean little."
        )
        downloads(beside(shown, x=located["x"].array, y=located["y"].array), "map", "map")

    def tree(self) -> None:
        chart = charts.dendrogram(self.found.dendrogram, self.names)
        plot(chart, "The top of the tree", "tree", lambda topic: self._topic(int(topic)))
        st.caption(
            "Each dot is a group of posts, with its topic and size. From left to right, the two "
            "closest groups merge, again and again. Undoing the last merges leaves the topics."
        )

    def sentiment(self) -> None:
        if not jobs.outcome(Score(self.task.dataset)):
            return
        names = pd.Series(np.array(self.names, dtype=object)[self.found.labels])
        found = groups.by_group(views.scored(self.task.dataset), names, len(self.names))
        clickable(shares(found), "Sentiment in each topic", "moods", self._by_name)
        scorer = open_dataset(self.task.dataset).scorer_name
        aside(f"By {scorer}, the most positive first. Low and high bound the mean's 95% interval.")
        table(found.rename(columns={"group": "topic"}), "sentiment-by-topic", 2)

    def over_time(self) -> None:
        times = open_dataset(self.task.dataset).corpus.posts.get("time")
        if times is None:
            return lead("These posts have no dates. Choose a time column on the Data page.")
        bins, labels = by_time(times), self.found.labels

        def behind(cell: str) -> None:
            period, topic = map(int, cell.split())
            rows = np.flatnonzero((bins.of_post == period) & (labels == topic))
            lead(f"{self.names[topic]}: {plural(len(rows), 'post')}, {bins.table['name'][period]}.")
            posts.browse(self._shown(rows), "period")

        chart, cells = charts.over_time(bins, labels, self.names)
        clickable(chart, "Each topic's share over time", "time", behind, "cell")
        st.caption(
            f"A bar for each {bins.unit}. Where it has few posts, its shares swing by chance."
        )
        downloads(cells, "topics-over-time", "time")

    def against_labels(self) -> None:
        dataset = self.task.dataset
        if not (columns := lessons.label_columns(dataset)):
            return lead("These posts have no column of labels to check the topics against.")
        key = address.scoped("against", dataset)
        column = st.selectbox("Labels", columns, key=key, width=260, **BOUND)
        found = _agreement(self.clustering_id, dataset, column)
        lead(
            f"{found.accuracy:.1%} of the posts lie in the topic that is matched to their label. "
            f"Putting all posts into one topic would score {found.majority:.1%}."
        )

        def behind(cell: str) -> None:
            label, topic = map(int, cell.split())
            rows = found.rows[found.scores.true == label]
            rows = rows[self.found.labels[rows] == topic]
            names = f"labelled {found.scores.classes[label]}, in {self.names[topic]}"
            lead(f"{plural(len(rows), 'post')} {names}.")
            posts.browse(self._shown(rows), "cell")

        chart = confusion(found.overlap, found.scores.classes, self.names, "Topic")
        clickable(chart, "Labels against topics", "overlap", behind, "cell")
        scores(pd.DataFrame([found.summary()]), "agreement")
        st.caption(
            "Each label gets one topic, so accuracy suffers where their numbers differ. ARI and "
            "NMI need no matching: 1 is full agreement, and ARI is 0 by chance."
        )
        scores(found.by_class, "agreement-by-label")

    def how_many(self) -> None:
        how = replace(self.task.how, k=max(2, len(self.task.how.seed_words)))
        if not (tried := jobs.calculated(TrySizes(self.task.dataset, how, self.task.vectors))):
            return
        best = tried.rows.set_index("k").fillna(-1).idxmax()
        lead(
            f"The topics stand furthest apart at {best['silhouette']}, and their key terms hold "
            f"together best at {best['coherence']}. Read the posts before you settle on a number."
        )
        about = {
            "silhouette": "How much nearer a post is to its own topic than to the next.",
            "coherence": "How often a topic's key terms share a post.",
        }
        for column, (name, meaning) in zip(st.columns(2, gap="large"), about.items(), strict=True):
            with column:
                figure(charts.by_size(tried.rows, name), f"The {name} for each number of topics")
                st.caption(f"{meaning} Higher is better.")
        with st.expander("The table, from a sample of up to 3,000 posts"):
            scores(tried.rows, "numbers-of-topics")

    def save(self) -> None:
        aside(
            "Give the topics names. They become a column in a copy of this data set, by which the "
            "other pages can group, classify and generate. Topics with one name are merged."
        )
        with st.form("names", border=False):
            offered = self.found.topics[["name", "posts"]].rename(columns={"name": "topic"})
            edited = st.data_editor(
                offered.assign(name=offered["topic"].str.partition(" ")[2]),
                hide_index=True,
                column_config={"topic": "Topic", "posts": "Posts", "name": "Your name for it"},
                disabled=["topic", "posts"],
                key=f"names-{self.clustering_id}",
            )
            column = st.text_input("The new column's name", "theme", max_chars=60, width=260)
            if st.form_submit_button("Save as a new data set", type="primary"):
                names = tuple(edited["name"].fillna("").str.strip())
                jobs.start(SaveTopics(self.task.dataset, self.clustering_id, column.strip(), names))
        if (job := jobs.addressed()) and jobs.is_done(job):
            address.note_visit(job.id)
            address.switch_to(job.id, "Data")
        downloads(partial(self._shown, np.arange(len(self.found.labels))), "posts-by-topic", "all")

    def _by_name(self, name: str) -> None:
        self._topic(self.names.index(name))

    def _topic(self, topic: int) -> None:
        rows = self.found.typical(topic)
        lead(f"{self.names[topic]}: {plural(len(rows), 'post')}, the most typical first.")
        posts.browse(self._shown(rows), "topic")

    def _shown(self, rows: np.ndarray) -> pd.DataFrame:
        topics = np.array(self.names, dtype=object)[self.found.labels[rows]]
        return beside(open_dataset(self.task.dataset).shown(rows), found_topic=topics)


@lru_cache(maxsize=8)
def _agreement(clustering_id: str, dataset: str, column: str) -> Agreement:
    return Cluster.open(clustering_id).score(lessons.labels(dataset, f"{column}="))
