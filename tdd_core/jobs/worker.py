"""The worker: it takes jobs from the queue, one at a time."""

from tdd_core.jobs.children import Child, lines_from_parent
from tdd_core.jobs.queue import entrance, requeue_strays

EMBEDDED = Child("tdd_core.jobs.worker")  # the app's own


def work() -> None:
    """Until the process is told to stop."""
    requeue_strays()
    entrance().huey.create_consumer(periodic=False, initial_delay=0.1, max_delay=0.3).run()


if __name__ == "__main__":
    lines_from_parent()
    work()
