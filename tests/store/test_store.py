import errno
import json

import pandas as pd
import pytest

import tdd_core as tdd
from tdd_core.results import RESULTS, Result
from tdd_core.store import records
from tdd_core.store.datasets import DATASETS, make_dataset, open_dataset, sample_id
from tdd_core.views import Selection


def test_a_data_set_comes_back_whole(sample):
    dataset = make_dataset("mine", sample, tdd.Preparation(mask_mentions=False))
    loaded = DATASETS.load(DATASETS.save(dataset))
    pd.testing.assert_frame_equal(loaded.corpus.posts, dataset.corpus.posts)
    assert (loaded.preparation, loaded.corpus.steps) == (dataset.preparation, dataset.corpus.steps)
    assert loaded.rows.tolist() == dataset.rows.tolist()


@pytest.mark.parametrize("size", [1, 80])
def test_a_result_comes_back_whole_and_without_pickle(sample, workspace, size):
    found = tdd.compare(sample.texts[:size], sample.texts[:size])
    loaded = RESULTS.load(RESULTS.save(Result("a", "b", found))).comparison
    assert json.dumps(loaded.summary()) == json.dumps(found.summary())
    pd.testing.assert_frame_equal(loaded.contributions, found.contributions)
    assert {file.suffix for file in workspace.rglob("*.*")} == {".json", ".parquet"}


def test_a_full_disk_leaves_no_half_item(sample, workspace, monkeypatch):
    kept = sample_id()

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(records.os, "fsync", full)
    with pytest.raises(tdd.InputError, match="No space left"):
        DATASETS.save(make_dataset("mine", sample, tdd.Preparation()))
    assert [folder.name for folder in (workspace / "datasets").iterdir()] == [kept]


@pytest.mark.parametrize(
    ("link", "message"), [("../x", "incomplete"), ("0" * 32, "Nothing is stored")]
)
def test_a_bad_link_is_explained(link, message):
    with pytest.raises(tdd.InputError, match=message):
        DATASETS.load(link)


@pytest.mark.parametrize(("content", "message"), [('{"format": 99}', "newer"), ("{", "damaged")])
def test_an_unreadable_item_is_explained(content, message):
    (DATASETS.folder(sample_id()) / "record.json").write_text(content)
    with pytest.raises(tdd.InputError, match=message):
        DATASETS.load(sample_id())


@pytest.mark.parametrize("subset", ["topic=vaccine", "topic=market", "positive", "negative"])
def test_the_sample_fills_the_four_scenarios(subset):
    assert len(Selection(sample_id(), subset).corpus()) >= 300
    assert open_dataset(sample_id()).machine_written
