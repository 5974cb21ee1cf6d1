import re

import pandas as pd
import pytest

import tdd_core as tdd
from tdd_core.corpus.reading import Upload
from tdd_core.jobs.author_tasks import HideNames
from tdd_core.jobs.data_tasks import Import
from tdd_core.progress import silent
from tdd_core.store.datasets import DATASETS
from tdd_core.store.uploads import save_uploads

NAMES = [
    "Will Ortega",
    "Zoë Ortega",
    "+44 7700 900123",
    "NightOwl",
    "王伟",
    "don.garcía",
    "BBC Health",
    "Me",
    "1",
]


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("Will Ortega will ask ZOË's mum", "Author 1 will ask Author 2's mum"),
        ("the ortega house", "the someone house"),
        ("ring +44 7700-900123", "ring +Author 3"),
        ("#NightOwl, night owl and @nightowl", "#Author 4, Author 4 and @user"),
        ("我是王伟啊", "我是Author 5啊"),
        ("willing owls", "willing owls"),
        ("#DonGarcia: don don't, Zoe\u0308", "#Author 6: Author 6 don't, Author 2"),
        (
            "call me at 1 with bbc health, for my health",
            "call me at 1 with Author 7, for my health",
        ),
    ],
)
def test_names_go_from_the_posts_too(text, hidden):
    authors = [name for number, name in enumerate(NAMES) for _ in range(9 - number)]
    corpus = tdd.Corpus(pd.DataFrame({"text": text, "author": authors}))
    assert tdd.pseudonymise(corpus).texts[0] == hidden


def test_names_go_from_the_stop_words_and_further_ones_from_the_posts():
    posts = pd.DataFrame({"text": ["at carla's with Zed"], "author": "Ann Lee"})
    corpus = tdd.Corpus(posts, counting=tdd.Counting(stop_words=("the", "ann", "carla")))
    hidden = tdd.pseudonymise(corpus, ["Carla Diaz", "zed"])
    assert (hidden.texts, hidden.counting.stop_words) == (["at someone's with someone"], ("the",))


def test_nothing_that_is_stored_for_the_copy_holds_a_name(public_data):
    files = [public_data / "authors" / name for name in ("DalaiLama.json", "NatlParkService.json")]
    uploads = [Upload(file.name, file.read_bytes()) for file in files]
    Import.of("DalaiLama.json", save_uploads(uploads)).run("a" * 32, silent)
    HideNames("a" * 32).run("b" * 32, silent)
    old, new = DATASETS.load("a" * 32), DATASETS.load("b" * 32)
    assert (new.size, list(new.raw.posts)) == (old.size, ["text", "time", "author"])
    stored = [(DATASETS.folder("b" * 32) / "record.json").read_text()]
    stored += [pd.read_parquet(f).to_csv() for f in DATASETS.folder("b" * 32).glob("*.parquet")]
    secrets = rf"\bdalai ?lama\b|\bnatlparkservice\b|{old.origin}|{old.reading.upload}|{'a' * 32}"
    assert re.findall(secrets, " ".join(stored), re.IGNORECASE) == []
