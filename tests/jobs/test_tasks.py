import shutil

import pandas as pd

import tdd_core as tdd
from tdd_core.corpus.export import to_csv
from tdd_core.corpus.reading import Upload
from tdd_core.jobs.data_tasks import Count, Import
from tdd_core.jobs.queue import known, submit
from tdd_core.jobs.result_tasks import Compare
from tdd_core.restyling import authors_of
from tdd_core.results import RESULTS, marked
from tdd_core.store.datasets import DATASETS, Reading, sample_id
from tdd_core.store.uploads import save_uploads
from tdd_core.store.workspace import home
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


def test_a_copy_is_seen_when_both_files_were_uploaded_together(sample):
    files = {"real.txt": sample.texts[:300], "new.txt": sample.texts[150:400]}
    uploads = [Upload(name, "\n".join(posts).encode()) for name, posts in files.items()]
    both = submit(Import.of("both", save_uploads(uploads))).id
    job = submit(Compare(*(Selection(both, f"topic={name}") for name in files)))
    result = RESULTS.load(job.id)
    assert (result.comparison.verdict, result.comparison.candidates) == ("copied", 250)
    assert "150 duplicates" in result.notes[0]


def test_the_parts_of_an_x_archive_can_be_uploaded_together():
    tweets = b'window.YTD.tweets.part0 = [{"tweet": {"full_text": "hello"}}]'
    parts = [
        Upload("tweets.js", tweets),
        Upload("note-tweet.js", b"window.YTD.note_tweet.part0 = []"),
    ]
    assert DATASETS.load(submit(Import.of("x", save_uploads(parts))).id).corpus.texts == ["hello"]


def test_a_retweet_is_not_the_writing_of_who_passed_it_on(sample):
    texts = [f"RT @cy: {text}" for text in sample.texts[:10]] + sample.texts[10:80]
    who = authors_of(imported(posts=pd.DataFrame({"text": texts, "author": ["a", "b"] * 40})))
    assert (who.sizes.tolist(), len(who.unnamed)) == ([35, 35], 0)
    assert "10 retweets" in who.notes[0]


def test_counting_is_a_job_again_once_the_cache_is_deleted():
    first = submit(Count(sample_id()))
    assert known(Count(sample_id())) == first
    shutil.rmtree(home() / "cache")
    assert known(Count(sample_id())) is None
