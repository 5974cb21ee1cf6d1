"""What visitors make. Every uploaded post holds one word that stands nowhere else."""

import pandas as pd

from tdd_core.corpus.reading import Upload
from tdd_core.generation.settings import Sampling, Training
from tdd_core.jobs import quotas
from tdd_core.jobs.data_tasks import Import
from tdd_core.jobs.queue import submit
from tdd_core.jobs.result_tasks import Generate
from tdd_core.library.entries import entries
from tdd_core.library.family import Family
from tdd_core.views import Selection

ANN, BEN = "a" * 32, "b" * 32
SECRET = "zyzzyva"


def done(task, visitor=ANN):
    job = submit(task, visitor)
    assert job.status().state == "done", job.status().message
    return job.id


def uploaded(sample, visitor=ANN, word=SECRET):
    posts = sample.posts.head(300)
    data = posts.assign(text=posts["text"] + f" {word}").to_csv(index=False).encode()
    return done(Import.of("mine", quotas.accept([Upload("mine.csv", data)], visitor)), visitor)


def markov(dataset, seed=0):
    return Generate(Selection(dataset), Training("markov"), Sampling(60, seed=seed))


def listed(visitor):
    return {entry.id: entry for entry in entries(visitor, Family())}


def files_with_secret(workspace):
    def text(file):
        if file.suffix == ".parquet":
            return pd.read_parquet(file).to_csv()
        return file.read_text("utf-8", "ignore")

    files = (file for file in workspace.rglob("*") if file.is_file())
    return [file.relative_to(workspace) for file in files if SECRET in text(file)]
