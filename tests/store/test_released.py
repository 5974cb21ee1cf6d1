"""A workspace of format 1, as version 0.1.0 wrote it from a tenth of the model-written sample."""

import json
import shutil
from pathlib import Path

import pytest

import tdd_core as tdd
from tdd_core import views
from tdd_core.corpus.reading import read
from tdd_core.jobs.records import JOBS, Job
from tdd_core.jobs.task import Groundwork
from tdd_core.results import RESULTS
from tdd_core.scenario import GENERATORS
from tdd_core.store.datasets import DATASETS
from tdd_core.store.uploads import UPLOADS, load_uploads


@pytest.fixture
def released(workspace):
    shutil.unpack_archive(Path(__file__).with_name("workspace-0.1.0.zip"), workspace)
    return json.loads((workspace / "expected.json").read_text())


def test_its_data_sets_results_and_uploads_open_whole(released):
    assert {one: len(DATASETS.load(one).corpus) for one in DATASETS.ids()} == released["datasets"]
    assert {one: RESULTS.load(one).comparison.kl_tdc for one in RESULTS.ids()} == released["kl_tdc"]
    for one, size in released["datasets"].items():
        assert len(views.scored(one)) == views.terms(one, 1).size == size
    assert [len(read(load_uploads(one))) for one in UPLOADS.ids()] == [120]


def test_its_jobs_open_and_its_generators_write(released):
    jobs = [Job(one) for one in JOBS.ids()]
    assert [job.status().state for job in jobs] == ["done"] * 7
    lasting = [job for job in jobs if not isinstance(job.task(), Groundwork)]
    assert [job.task().is_stored(job.id) for job in lasting] == [True] * 5
    generators = [tdd.load_generator(GENERATORS.folder(one)) for one in GENERATORS.ids()]
    assert sorted(g.schooling.training.method for g in generators) == ["lstm", "markov"]
    assert [len(g.sample(5, aligned=False)) for g in generators] == [5, 5]
