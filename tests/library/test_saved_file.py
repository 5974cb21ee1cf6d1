import io
import json
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import tdd_core as tdd
from tdd_core.corpus.reading import Upload
from tdd_core.jobs import quotas
from tdd_core.jobs.data_tasks import LeaveOut, Restore
from tdd_core.jobs.result_tasks import Compare, RunStudy
from tdd_core.library import deleting, saved_file
from tdd_core.library.entries import rename
from tdd_core.library.family import Family
from tdd_core.results import RESULTS
from tdd_core.store.datasets import DATASETS, sample_id
from tdd_core.store.workspace import new_id
from tdd_core.study import STUDIES, Plan
from tdd_core.views import Selection
from tests.library.work import ANN, BEN, done, files_with_secret, listed, markov, uploaded


def packed(dataset):
    return saved_file.pack(saved_file.contents(dataset, ANN, Family()))


def restored(data):
    return done(Restore(quotas.accept([Upload("a.tdd", data)], BEN)), BEN)


def edited(data, change):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name.endswith(".json"):
                change(record := json.loads(content))
                content = json.dumps(record)
            new.writestr(name, content)
    return stream.getvalue()


def test_a_data_set_and_its_results_open_whole_in_another_workspace(sample, tmp_path, monkeypatch):
    dataset = uploaded(sample)
    result, study = done(markov(dataset)), done(RunStudy(Plan(dataset, "markov", 60)))
    rename(result, ANN, "Homework")
    data, old = packed(dataset), DATASETS.load(dataset)
    figures, headline = RESULTS.load(result).comparison.summary(), STUDIES.load(study).headline

    monkeypatch.setenv("TDD_HOME", str(elsewhere := tmp_path / "elsewhere"))
    new = restored(data)
    assert new != dataset
    assert_frame_equal(DATASETS.load(new).raw.posts, old.raw.posts)
    assert_frame_equal(DATASETS.load(new).corpus.posts, old.corpus.posts)
    names = {entry.name: entry.id for entry in listed(BEN).values()}
    assert RESULTS.load(names["Homework"]).comparison.summary() == figures
    study = STUDIES.load(names["A study of mine"])
    rows = [row for section in study.sections for row in section.results.values()]
    assert (study.headline, len(rows), all(row in RESULTS for row in rows)) == (headline, 4, True)
    deleting.delete(new, BEN)
    assert files_with_secret(elsewhere) == []


def test_the_file_holds_no_other_data_set_and_no_one_elses_work(sample):
    private, public = uploaded(sample), uploaded(sample, ANN, "harmless")
    done(Compare(Selection(public), Selection(private))), done(markov(public), BEN)
    copy = done(LeaveOut(public, ("author",)))
    for dataset, expected in ((public, [public, copy]), (copy, [copy])):
        assert [item.id for item in saved_file.contents(dataset, ANN, Family()).items] == expected
    assert list(DATASETS.load(restored(packed(copy))).raw.posts) == [
        "text",
        "time",
        "place",
        "topic",
    ]


def test_a_file_cannot_name_a_model_an_upload_or_another_data_sets_cache(sample):
    def meddle(record):
        record.get("fields", {}).update(scorer="/some/folder", origin=sample_id())

    dataset = DATASETS.load(restored(edited(packed(uploaded(sample)), meddle)))
    assert (dataset.scorer[:8], dataset.reading) == ("trained:", None)
    assert dataset.origin != sample_id()
    with pytest.raises(tdd.InputError, match="not stored here"):
        tdd.sentiment.scorers.needs_model(dataset.scorer)


def test_a_newer_file_and_one_among_other_files_are_explained():
    data = packed(sample_id())
    with pytest.raises(tdd.InputError, match="newer"):
        saved_file.unpack(edited(data, lambda record: record.update(format=2)), new_id())
    with pytest.raises(tdd.InputError, match="by itself"):
        tdd.read([Upload("a.tdd", data)])
    assert saved_file.is_saved_file("renamed.zip", data)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.floats(0, 0.999), st.booleans())
def test_a_damaged_file_is_refused_or_opens_unchanged(place, cut):
    data, new = bytearray(packed(sample_id())), new_id()
    at = int(place * len(data))
    data[at] ^= 0x55
    try:
        saved_file.unpack(bytes(data[:at] if cut else data), new)
    except tdd.InputError:
        assert new not in DATASETS
    else:
        assert DATASETS.load(new).corpus.texts == DATASETS.load(sample_id()).corpus.texts
