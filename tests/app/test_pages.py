"""Every page and tab, run without a browser."""

from collections import defaultdict
from unittest.mock import patch

import pytest
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

import tdd_core as tdd
from tdd_core.corpus.corpus import as_corpus
from tdd_core.jobs import queue
from tdd_core.jobs.records import Job
from tdd_core.paths import APP
from tdd_core.store.datasets import DATASETS, make_dataset, open_dataset
from tests.app.markup import MARKUP, marked_up

TABS = {
    "explore": (
        "show",
        [
            "Top terms",
            "Find a word",
            "Two groups",
            "Tags and emoji",
            "Over time",
            "Lengths",
            "Zipf's law",
        ],
    ),
    "sentiment": (
        "look",
        [
            "Scores",
            "Over time",
            "Map",
            "By group",
            "Strongest posts",
            "Words",
            "Keywords",
            "Try a sentence",
            "Scorers",
            "Train",
        ],
    ),
    "compare": (
        "evidence",
        ["Words", "Copies", "Giveaways", "Sample size", "Why not softmax?", "All figures"],
    ),
    "generate": ("view", ["New posts", "Quiz", "Next word", "Scoreboard", "Training"]),
    "classify": (
        "part",
        [
            "Scores",
            "Mistakes",
            "More keywords",
            "Balance",
            "Telling words",
            "Try it",
            "Does generated text help?",
        ],
    ),
    "topics": (
        "see",
        [
            "Topics",
            "Map",
            "Sentiment",
            "Over time",
            "Against labels",
            "How many?",
            "Save as labels",
            "Word vectors",
        ],
    ),
    "authors": (
        "about",
        [
            "Who writes alike",
            "Activity",
            "Signature words",
            "Style",
            "Topics",
            "Telling them apart",
            "Attention",
            "Who wrote this?",
        ],
    ),
    "restyle": ("do", ["Rewrite a sentence", "New posts", "Compare the models"]),
    "study": ("unused", [""]),
    "library": ("list", ["Data sets", "Models", "Results", "Save as a file"]),
    "data": ("unused", [""]),
    "home": ("unused", [""]),
}
VIEWS = [(page, {key: tab}) for page, (key, tabs) in TABS.items() for tab in tabs]
VIEWS += [("explore", {"as": "Cloud", "n": "Triples"})]


def run(page, **parameters):
    app = AppTest.from_file(APP / "app.py", default_timeout=60).switch_page(f"pages/{page}.py")
    app.query_params.update(parameters)
    # Each new AppTest would search every installed package for components. The app uses none.
    with patch.object(BidiComponentManager, "discover_and_register_components"):
        assert not app.run().exception
    assert page == "home" or app.title[0].value.lower() == page
    return app


def shown(app):
    return " ".join(element.proto.body for element in app.get("html"))


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("shared-workspace")


@pytest.fixture(autouse=True)
def _one_workspace(workspace, home, monkeypatch):
    monkeypatch.setenv("TDD_HOME", str(home))
    # With no worker here, every job is done on the spot.
    monkeypatch.setattr(
        queue, "entrance", lambda lane: lambda job: Job(job).claim() and Job(job).run()
    )


@pytest.mark.parametrize(("page", "parameters"), VIEWS)
def test_each_view_leads_with_an_answer_on_the_sample(page, parameters):
    html = shown(run(page, **parameters))
    assert "lead" in html
    assert 'role="alert"' not in html


@pytest.mark.parametrize(
    "posts", [["the", "and", "https://example.org/x"], ["good day :)", "bad day :("], ["❤️"]]
)
def test_no_view_breaks_on_next_to_nothing(posts):
    dataset = DATASETS.save(make_dataset("tiny", as_corpus(posts), tdd.Preparation()))
    for page, parameters in VIEWS:
        assert "unexpected" not in shown(run(page, data=dataset, **parameters))
    assert "Too few posts" in shown(run("generate", data=dataset))


def test_no_view_passes_users_text_through_markdown_or_a_setting_to_another_page(sample):
    posts = tdd.Corpus(marked_up(sample))
    dataset = DATASETS.save(make_dataset(MARKUP, posts, tdd.Preparation()))
    literal = ("html", "dataframe", "vega_lite_chart", "plotly_chart", "text")
    pages_of = defaultdict(set)
    for page, parameters in VIEWS:
        app = run(page, data=dataset, **parameters)
        assert "unexpected" not in shown(app)
        assert "<img src" not in shown(app)
        for element in (*app.main, *app.sidebar):
            pages_of[getattr(element.proto, "query_param_key", "")].add(page)
            if element.type in ("selectbox", "multiselect", "text_input", "page_link"):
                assert "probe" not in element.proto.label + element.proto.help
            elif element.type not in literal:
                assert "probe" not in str(element.proto), (page, parameters, element.type)
    assert {key for key, pages in pages_of.items() if len(pages) > 1} == {"", "n"}


@pytest.mark.parametrize("parameters", [{"data": "0" * 32}, {"result": "../../etc"}])
def test_a_dead_link_is_explained(parameters):
    assert "link" in shown(run("compare", **parameters))


def test_pasted_posts_become_a_data_set_that_can_be_prepared_again():
    app = run("data")
    app.text_area[0].set_value("I don't mind\nI don't mind\nRT @ann: sore arm")
    next(button for button in app.button if button.label == "Read the posts").click().run()
    assert "holds 2 posts after preparation, of 3 read" in shown(app)
    first = app.query_params["data"]
    next(box for box in app.checkbox if box.label == "Expand contractions").check()
    next(button for button in app.button if button.label == "Apply").click().run()
    assert open_dataset(app.query_params["data"]).corpus.texts == ["I do not mind", "sore arm"]
    assert open_dataset(first).corpus.texts[0] == "I don't mind"


def test_the_quiz_keeps_score():
    app, right = run("generate", view="Quiz"), 0
    for asked in range(1, 7):
        next(button for button in app.button if button.label == "Real").click().run()
        assert ("Right:" in shown(app)) == ("the post below was real" in shown(app))
        right += "Right:" in shown(app)
        scores = {metric.label: metric.value for metric in app.metric}
        assert scores["You"] == f"{right} of {asked} right"
        assert scores["The classifier"].endswith(f"of {asked} right")


def test_another_candidate_starts_from_its_own_defaults(sample):
    other = DATASETS.save(make_dataset("other", as_corpus(sample.texts[:70]), tdd.Preparation()))
    app = run("compare")
    assert "Original: topic: vaccine" in shown(app)
    next(box for box in app.selectbox if box.label == "Candidate").set_value(other).run()
    assert "Candidate: other (70 posts). Original: Model-written sample (1,200" in shown(app)
