import shutil

import pandas as pd

import tdd_core as tdd
from tdd_core.corpus.export import to_csv
from tdd_core.corpus.reading import Upload
from tdd_core.jobs.data_tasks import Import
from tdd_core.jobs.queue import submit
from tdd_core.jobs.result_tasks import Compare
from tdd_core.results import RESULTS, marked
from tdd_core.store.datasets import DATASETS, Reading, sample_id
from tdd_core.store.uploads import save_uploads
from tdd_core.views import Selection


def imported(**tables):
    uploads = [Upload(f"{name}.csv", to_csv(table)) for name, table in tables.items()]
    return submit(Import("posts", Reading(save_uploads(uploads)), tdd.Preparation())).id


def test_held_out_posts_may_not_be_among_the_compared_ones():
    sides = (Selection(sample_id(), subset) for subset in ("half-1", "half-2", "topic=market"))
    assert "held-out posts are also among" in submit(Compare(*sides)).status().message


def test_shared_posts_and_dropped_repeats_are_pointed_out():
    whole, market = Selection(sample_id()), Selection(sample_id(), "topic=market")
    assert "600 posts are in both" in RESULTS.load(submit(Compare(whole, market)).id).notes[0]
    repeats = Selection(imported(new=pd.DataFrame({"text": ["buy stocks"] * 5})))
    assert "dropped 4 duplicates" in RESULTS.load(submit(Compare(whole, repeats)).id).notes[0]


def test_generated_posts_keep_their_mark_and_their_repeats_when_uploaded():
    generated = marked(["buy stocks"] * 5)
    alone = DATASETS.load(imported(new=generated))
    assert (alone.size, alone.machine_written) == (5, True)
    both = imported(real=pd.DataFrame({"text": ["sell stocks"]}), new=generated)
    job = submit(Compare(Selection(both, "file=real.csv"), Selection(both, "file=new.csv")))
    assert RESULTS.load(job.id).machine_written == ("candidate",)


def test_a_deleted_result_is_made_again():
    task = Compare(Selection(sample_id(), "half-1"), Selection(sample_id(), "half-2"))
    shutil.rmtree(RESULTS.folder(submit(task).id))
    assert submit(task).id in RESULTS
