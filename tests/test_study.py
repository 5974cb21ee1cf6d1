import io
import json
import re
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest

import tdd_core as tdd
from tdd_core import augmentation, lessons, sections
from tdd_core.charts.report import html_report, zipped_tables
from tdd_core.corpus.corpus import as_corpus
from tdd_core.jobs.topic_tasks import Cluster, SaveTopics
from tdd_core.learning.experiment import Setup
from tdd_core.models import embedding
from tdd_core.paths import ASSETS
from tdd_core.progress import silent
from tdd_core.store.datasets import DATASETS, make_dataset, open_dataset, sample_id
from tdd_core.store.workspace import new_id
from tdd_core.study import STUDIES, Plan
from tdd_core.topics.methods import Grouping


def stored(corpus):
    return DATASETS.save(make_dataset("<b>mine</b>", corpus, tdd.Preparation()))


def test_a_stopped_study_resumes_to_the_commands_tables(monkeypatch, tmp_path):
    plan = Plan(sample_id(), "markov", 300)

    def stop(at):
        if at.stage.startswith("Generator 3"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        plan.run(stop)
    assert len(plan.so_far().tables["table-8"]) == 2
    monkeypatch.setattr(sections, "topic_classifiers", lambda *_: pytest.fail("done twice"))
    stages = []
    study = STUDIES.load(STUDIES.save(plan.run(lambda at: stages.append(at.stage))))
    assert {stage[:11] for stage in stages if "Generator" in stage} == {
        "Generator 3",
        "Generator 4",
    }

    command = [sys.executable, "-m", "tdd_core", "study", ASSETS / "sample.csv", "--quick"]
    command += ["--count", "300", "--out", tmp_path / "out", "--json"]
    printed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert printed["tables"]["table-8"][0]["kl_tdc"] == study.tables["table-8"]["kl_tdc"][0]
    with zipfile.ZipFile(io.BytesIO(zipped_tables(study))) as archive:
        assert len(archive.namelist()) == 13
        for name in archive.namelist():
            assert archive.read(name) == (tmp_path / "out" / name).read_bytes()


def test_the_report_is_whole_in_one_file_and_keeps_text_as_text(sample):
    topics = sample.posts["topic"].replace("market", "<script>alert(1)</script>")
    dataset = stored(tdd.Corpus(sample.posts.assign(topic=topics)))
    html = html_report(Plan(dataset, "markov", 100, seed=7).run()).decode()
    assert "<script" not in html
    assert "<b>" not in html
    assert "&lt;script&gt;" in html
    assert {link[:5] for link in re.findall('(?:src|href)="([^"]*)"', html)} == {"data:"}
    assert html.count("<img") == 6
    assert re.search("Seed.*<td>7<", html)
    assert "scikit-learn" in html


@pytest.mark.parametrize(("posts", "left_out"), [(3, 5), (300, 2)])
def test_what_the_posts_cannot_give_is_left_out_by_name(sample, posts, left_out):
    study = Plan(stored(as_corpus(sample.texts[:posts])), "markov", 100).run()
    assert sum(section.sentence.startswith("Left out") for section in study.sections) == left_out
    assert len(study.sections) == 6
    assert study.headline.encode() in html_report(study)


def test_labels_in_mixed_case_give_the_same_study(sample):
    topics = sample.posts["topic"]
    typed = topics.where(np.arange(len(topics)) % 3 > 0, topics.str.title())
    clean, mixed = (
        Plan(stored(tdd.Corpus(sample.posts.assign(topic=column))), "markov", 60).run().tables
        for column in (topics, typed)
    )
    assert all(clean[name].equals(mixed[name]) for name in clean)


def test_generated_text_is_judged_on_unseen_posts_only():
    def posts(word, other):
        real = [f"{word} seen{n}" for n in range(40)]
        sides = {
            "original": real,
            "candidate": [f"new{word} filler{n}" for n in range(80)],
            "held_out": [*real[:10], *(f"new{word} {other}{n}" for n in range(30))],
        }
        rows = [(text, side) for side, texts in sides.items() for text in texts]
        return pd.DataFrame(rows, columns=["text", "side"])

    classes = {"a": posts("cat", "x"), "b": posts("dog", "y")}
    found = augmentation.augment(classes, Setup(), ["kmeans"], tdd.Counting())
    assert (found.real, found.generated, found.tested) == (80, 160, 60)
    assert found.sentence.startswith("Adding generated posts helps")
    assert found.clusters["trained_on"].tolist() == ["real", "both"]


def test_saved_topics_are_a_label_column_that_shares_the_embeddings(sample, monkeypatch):
    dataset = stored(as_corpus(["https://example.org", *sample.texts[:80]]))
    Cluster(dataset, Grouping(3)).run(clustering := new_id(), silent)
    SaveTopics(dataset, clustering, "theme", ("x", "y", "x")).run(saved := new_id(), silent)
    expected = np.where(Cluster.open(clustering).labels == 1, "y", "x").tolist()
    assert open_dataset(saved).corpus.posts["theme"].tolist() == expected
    assert open_dataset(saved).raw.posts["theme"].tolist() == ["", *expected]
    assert "theme" not in open_dataset(dataset).corpus.posts
    with pytest.raises(tdd.InputError, match="taken"):
        SaveTopics(saved, clustering, "Text", ("x", "y", "z")).run(new_id(), silent)

    embedding._known.cache_clear()
    monkeypatch.setattr(embedding, "_encoder", None)
    assert lessons.embedding_seconds(saved) == 0
    assert (
        Cluster(saved, Grouping(3)).make(silent).labels == Cluster.open(clustering).labels
    ).all()
