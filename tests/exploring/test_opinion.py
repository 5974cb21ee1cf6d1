import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import tdd_core as tdd
from tdd_core.exploring.gazetteer import country_names
from tdd_core.exploring.places import countries
from tdd_core.exploring.shape import by_time
from tdd_core.exploring.timeline import timeline
from tdd_core.learning.features import Documents
from tdd_core.learning.vectors import WordVectors
from tdd_core.sentiment import vader

PLACES = {
    "US": ["Paris, Texas", "milwaukee wi", "U.S.A.", "Atlanta, Georgia", "San Francisco", "TX"],
    "CA": ["London, ON", "Toronto, CA", "Toronto Canada"],
    "DE": ["Berlin, DE", "Deutschland", "München", "🇩🇪"],
    "GB": ["London", "Exeter. UK", "Leeds | London"],
    "TT": ["Trinidad and Tobago"],
    "CD": ["Kinshasa, Congo", "Congo, The Democratic Republic of the"],
    "GE": ["Tbilisi, Georgia"],
    "": ["Georgia", "Cambridge", "CA", "Hyderabad", "London | New York", "Mexico-Colombia", "Earth",
         "at home, ok", "Reading", "", "🇫🇷🇩🇪"],
}  # fmt: skip


@pytest.mark.parametrize("code", PLACES)
def test_places_resolve_and_ambiguous_ones_do_not(code):
    found = countries(pd.Series([*PLACES[code], "on my sofa"]))
    assert dict(zip(PLACES[code], found, strict=False)) == dict.fromkeys(PLACES[code], code)


def test_codes_are_countries_only_in_a_column_of_them():
    assert countries(pd.Series(["CA", "uk", "FRA", "NA"])).tolist() == ["CA", "GB", "FR", "NA"]
    assert countries(pd.Series(["CA", "DE"])).tolist() == ["", ""]
    assert countries(pd.Series(["CA", "DE"], name="Country")).tolist() == ["CA", "DE"]


@given(st.text(max_size=200))
def test_any_text_gives_a_known_country_or_none(text):
    assert countries(pd.Series([text]))[0] in {"", *country_names()}


def test_the_timeline_equals_scipys_intervals_and_marks_thin_periods():
    scores = np.random.default_rng(0).uniform(-1, 1, 44)
    days = pd.to_datetime(["2021-01-01"] * 40 + ["2021-01-03"] * 3 + [None])
    table = timeline(by_time(pd.Series(days), "day"), vader.labelled(scores))
    assert table["posts"].tolist() == [40, 0, 3]
    assert table["thin"].tolist() == [False, True, True]
    assert table.loc[1, ["mean", "clearly_positive"]].isna().all()
    mean = stats.ttest_1samp(scores[:40], 0).confidence_interval()
    share = stats.binomtest(int((scores[:40] >= 0.4).sum()), 40).proportion_ci(method="wilson")
    ends = ["low", "high", "clearly_positive_low", "clearly_positive_high"]
    assert table.loc[0, ends].tolist() == pytest.approx([*mean, *share], abs=1e-6)


def test_suggestions_count_only_the_posts_that_the_seeds_miss():
    posts = ["vaccine and vaccines", "#Vaccines", "vaccines!", "my immunization", "a vacation"]
    found = tdd.expand_keywords(posts, ["Vaccine"]).set_index("term")
    assert found["more"].to_dict() == {"vaccines": 2, "immunization": 1}
    assert found["kind"].tolist() == ["form", "related"]
    assert tdd.expand_keywords(["vaccine"], ["vaccine"]).empty
    with pytest.raises(tdd.InputError, match="seed words"):
        tdd.expand_keywords(posts, ["!"])


@pytest.mark.parametrize(
    ("how", "first"), [("mean", [2 / 3, 1 / 3]), ("sum", [2, 1]), ("max", [1, 1])]
)
def test_pooling(how, first):
    documents = Documents(["a a b c", "c"])
    vectors = WordVectors(pl.Series(["a", "b"]), np.eye(2, dtype=np.float32))
    found = vectors.pooled(documents.counts, documents.tokens.vocabulary, how)
    assert np.allclose(found, [first, [0, 0]])
