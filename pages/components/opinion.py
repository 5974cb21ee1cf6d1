"""Sentiment over time and place, and around some keywords."""

import re
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from pages.components import address, jobs, posts
from pages.components.address import BOUND, switch
from pages.components.counts import counted
from pages.components.tables import clickable, downloads, plot, table
from pages.components.text import aside, lead
from tdd_core import subsets, views
from tdd_core.charts import opinion as charts
from tdd_core.charts.sentiment import shares
from tdd_core.exploring.expansion import keywords_of
from tdd_core.exploring.gazetteer import country_names
from tdd_core.exploring.shape import by_time, units_for
from tdd_core.exploring.timeline import timeline
from tdd_core.hosting import is_allowed
from tdd_core.jobs.finding_tasks import Expand, Locate, SaveKeywords
from tdd_core.models.embedding import encoder_name
from tdd_core.sentiment.groups import THIN, summarise
from tdd_core.sentiment.moods import with_scores
from tdd_core.store.datasets import open_dataset
from tdd_core.text.counting import as_tokens
from tdd_core.text.tokens import Ints
from tdd_core.text.wording import plural

_PLACES = re.compile(
    "(?<![a-z])(?:place|countr|location|city|nation)|(?-i:Location|Country)", re.IGNORECASE
)
_RANKED = 12


@dataclass(frozen=True, eq=False)
class Opinion:
    """`scored` has a row for every post of the data set, and `rows` are the chosen ones."""

    dataset: str
    scored: pd.DataFrame
    rows: Ints

    def shown(self, rows: Ints) -> pd.DataFrame:
        stored = open_dataset(self.dataset)
        return with_scores(stored.shown(rows), self.scored.iloc[rows], stored.scores is None)

    def browse(self, title: str, rows: Ints) -> None:
        scores = self.scored["compound"].to_numpy()[rows]
        mean = f", with a mean score of {scores.mean():+.2f}" if len(rows) else ""
        lead(f"{title}: {plural(len(rows), 'post')}{mean}.")
        aside("The strongest come first.")
        posts.browse(self.shown(rows[np.argsort(-np.abs(scores), kind="stable")]), "group")

    def over_time(self) -> None:
        times = open_dataset(self.dataset).corpus.posts.get("time")
        if times is None:
            return lead("These posts have no dates. Choose a time column on the Data page.")
        times, top = times.iloc[self.rows], st.container()
        units = units_for(times)
        with st.container(horizontal=True, vertical_alignment="center"):
            strong = (
                switch("Show", ("Mean score", "Clearly positive or negative"), "line")
                != "Mean score"
            )
            # At first, the shortest period that is mostly not thin.
            enough = (u for u in units if by_time(times, u).table["posts"].median() >= THIN)
            names = tuple(f"By {unit}" for unit in units)
            first = f"By {next(enough, units[0])}"
            unit = switch("Period", names, address.scoped("per", *names, first), first)[3:]
        bins = by_time(times, unit)
        found = timeline(bins, self.scored.iloc[self.rows])
        with top:
            solid = found[~found["thin"]]
            lead(_peaks(solid) if strong and len(solid) > 1 else _extremes(solid, "period", unit))

        def behind(period: str) -> None:
            number = found["period"].tolist().index(period)
            self.browse(period[0].upper() + period[1:], self.rows[bins.of_post == number])

        clickable(charts.timeline(found, strong), "Sentiment over time", "time", behind, "period")
        clickable(charts.volume(found), "Posts over time", "volume", behind, "period")
        undated = int(times.isna().sum())
        st.caption(
            "Click a point or a bar to read its posts. Bands are 95% intervals. Hollow points "
            f"rest on under {THIN} posts. “Clearly” means 0.4 or more, or −0.4 or less."
            + f" Without a date, and so left out: {plural(undated, 'post')}."
            * bool(undated)
        )
        with st.expander("The table"):
            table(found, "sentiment-over-time", 2)

    def by_country(self) -> None:
        corpus, top = open_dataset(self.dataset).corpus, st.container()
        columns = subsets.group_columns(corpus)
        likely = sorted(filter(_PLACES.search, columns), key=lambda c: "countr" not in c.lower())
        if not likely:
            return lead("These posts have no places. Choose a place column on the Data page.")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            by_volume = switch("Shade by", ("Mean score", "Posts"), "shade") == "Posts"
            key = address.scoped("where", self.dataset)
            column = likely[0]
            if likely[1:]:
                column = st.selectbox("Places from", likely, key=key, width=220, **BOUND)
        if not (located := jobs.calculated(Locate(self.dataset, column))):
            return
        codes, given = located.rows["country"].iloc[self.rows], corpus.posts[column].iloc[self.rows]
        found = summarise(self.scored.iloc[self.rows], codes).drop("", errors="ignore")
        found = found.sort_values("posts", ascending=False, kind="stable").reset_index(names="code")
        found.insert(0, "country", found["code"].map(country_names()))
        found["thin"] = found["posts"] < THIN
        blank = (given.astype("str").fillna("").str.strip() == "").to_numpy()
        unresolved = (codes == "").to_numpy() & ~blank
        with top:
            lead(_extremes(found[~found["thin"]], "country", "country"))
            aside(
                f"{(codes != '').mean():.0%} of the posts have a country. {blank.mean():.0%} name "
                f"no place, and {unresolved.mean():.0%} one that is unknown or ambiguous."
            )

        def behind(code: str) -> None:
            self.browse(country_names()[code], self.rows[(codes == code).to_numpy()])

        if len(found):
            plot(charts.world(found, by_volume), "A map of the world", "world", behind)
            grey = f"Grey countries have under {THIN} posts, and blank ones none. " * (
                not by_volume
            )
            st.caption(
                f"{grey}Click a country to read its posts. The smallest are not drawn, but are "
                "listed below. Places are as people gave them. Shapes: Natural Earth. Names: "
                "GeoNames."
            )
            largest = found.head(_RANKED).rename(columns={"country": "group"})
            code_of = dict(zip(largest["group"], largest["code"], strict=True))
            clickable(
                shares(largest), "Labels by country", "lands", lambda name: behind(code_of[name])
            )
        with st.expander("The table, and the places left unresolved"):
            table(found, "sentiment-by-country", 2)
            table(
                given[unresolved].value_counts().rename("posts").reset_index(),
                "unresolved",
                headings=False,
            )


def keywords(dataset: str) -> None:
    if not counted(dataset, 1):
        return
    terms, top = views.terms(dataset, 1), st.container()
    common = terms.ranking(terms.counts() * ~terms.vocabulary.str.starts_with("#").to_numpy(), 1)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input(
            "Seed words",
            "".join(common["term"]),
            max_chars=300,
            key=address.scoped("seeds", dataset),
            help="A few words for your subject, with spaces or commas between them.",
            **BOUND,
        )
        about = "Finds words of like meaning too. It downloads the sentence model once (90 MB)."
        by_meaning = is_allowed(encoder_name()) and st.toggle(
            "By meaning too", True, key="meaning", help=about, **BOUND
        )
    if not (seeds := keywords_of(as_tokens((typed,)))):
        return lead("Type a seed word, to see the other words for it in these posts.")
    if not (found := jobs.calculated(Expand(dataset, seeds, by_meaning))):
        return
    # The address holds the rows whose tick is not as it was at first.
    key, usual = (
        address.scoped("ticks", dataset, *seeds, str(by_meaning)),
        found.rows["kind"] != "related",
    )
    if key not in st.session_state:  # the editor counts its edits from the table it first had
        st.session_state[f"first-{key}"] = st.query_params.get_all(key)
    changed = found.rows.index.astype("str").isin(st.session_state[f"first-{key}"])
    ticked = st.data_editor(
        found.rows.assign(use=usual ^ changed),
        hide_index=True,
        column_order=["use", "term", "kind", "more", "posts", "mean", "negative", "positive"],
        column_config={
            "use": st.column_config.CheckboxColumn("Use", width=65),
            "term": "Word",
            "kind": "Kind",
            "more": st.column_config.NumberColumn("More posts", help="That hold no seed word."),
            "posts": "All its posts",
            "mean": st.column_config.NumberColumn("Mean score", format="%+.2f"),
            "negative": _share("Negative"),
            "positive": _share("Positive"),
        },
        disabled=found.rows.columns.tolist(),
        placeholder="",
        key=key,
    )
    if (
        now := [str(row) for row in ticked.index[ticked["use"] != usual]]
    ) or key in st.query_params:
        st.query_params[key] = now
    chosen = keywords_of(ticked["term"][ticked["use"]].tolist())
    seeded = views.with_keywords(dataset, seeds)
    before, rows = seeded.sum(), np.flatnonzero(views.with_keywords(dataset, chosen))
    gain = f" ({len(rows) / before - 1:+.0%})" if before else ""
    with top:
        lead(
            f"The seed words find {plural(int(before), 'post')}. The ticked words find "
            f"{len(rows):,}{gain}."
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Save these posts as a data set", type="primary", disabled=not len(rows)):
            jobs.start(SaveKeywords(dataset, chosen))
            st.rerun()
        downloads(found.rows, "keywords", "keywords")
    added = rows[~seeded[rows]]
    st.subheader("The posts that the other words bring", anchor=False)
    marked = [*chosen, *(f"#{word}" for word in chosen)]
    posts.browse(Opinion(dataset, views.scored(dataset), rows).shown(added), "added", marked, 6)


_share = partial(st.column_config.NumberColumn, format="percent", step=0.01)


def _peaks(solid: pd.DataFrame) -> str:
    peaks = [
        f"{mood} posts peak at {shares.max():.0%} ({solid['period'].iloc[shares.argmax()]})"
        for mood in ("positive", "negative")
        for shares in [solid[f"clearly_{mood}"]]
    ]
    return "Clearly {}, and clearly {}.".format(*peaks)


def _extremes(solid: pd.DataFrame, column: str, kind: str) -> str:
    if len(solid) < 2:
        return f"Too few posts to rank: it takes more than one {kind} with {THIN} posts."
    high, low = (solid.iloc[n] for n in (solid["mean"].argmax(), solid["mean"].argmin()))
    return (
        f"The mean score is highest for {high[column]} ({high['mean']:+.2f}), and lowest for "
        f"{low[column]} ({low['mean']:+.2f})."
    )
