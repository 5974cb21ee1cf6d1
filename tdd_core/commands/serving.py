"""The commands of someone who runs the app for others."""

from pathlib import Path
from typing import Annotated

import typer

from tdd_core.commands.options import AsJson, option
from tdd_core.corpus.reading.sources import load
from tdd_core.errors import InputError
from tdd_core.progress import Progress, prefixed
from tdd_core.store.datasets import sample_id
from tdd_core.terminal import bar, echo, print_json, tell


def worker() -> None:
    """Do the workspace's queued jobs until stopped. The app starts a worker of its own."""
    from tdd_core.jobs.worker import work

    tell("Waiting for jobs. Press Ctrl-C to stop.")
    work()


def prefetch(
    files: Annotated[list[Path] | None, typer.Argument(help="Posts for the lesson.")] = None,
    all_models: Annotated[
        bool,
        option("Every model that pages offer, not just the first of each kind.", "--all-models"),
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Download the models, and work out what each page first shows of the sample or the files."""
    from tdd_core.jobs import prefetch, queue, quotas
    from tdd_core.jobs.data_tasks import Import

    uploads, left_out = [load(file) for file in files or ()], {}
    with bar() as progress:
        dataset = sample_id()
        if uploads:
            name = " + ".join(upload.name for upload in uploads)
            dataset = queue.do_now(Import.of(name, quotas.accept(uploads)), progress).id
        for model, kind in prefetch.models(all_models).items():
            progress(Progress(f"Getting {model}"))
            try:
                prefetch.download(model, kind)
            except InputError as error:
                left_out[model] = str(error)
        for page, task in prefetch.first_views(dataset):
            try:
                queue.do_now(task, prefixed(page, progress))
            except InputError as error:
                left_out[page] = str(error)
    link = f"/data?data={dataset}"
    if as_json:
        return print_json({"link": link, "not_ready": left_out})
    tell(*(f"Not ready: {name}. {why}" for name, why in left_out.items()))
    ready = "The rest is ready" if left_out else "Ready"
    echo(f"{ready}. For the class's link, add this to the app's address: {link}")
