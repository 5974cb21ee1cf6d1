"""The worker: it does one short and one long job at a time."""

import logging
import signal
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from tdd_core.errors import InputError
from tdd_core.hosting import redis_url
from tdd_core.jobs.children import Child, lines_from_parent
from tdd_core.jobs.queue import entrance, requeue_strays
from tdd_core.jobs.records import LANES
from tdd_core.library.deleting import tidy
from tdd_core.store.workspace import home

EMBEDDED = Child("tdd_core.jobs.worker")  # the app's own

ROUND = 5.0  # seconds between two looks for lost jobs
_ROUNDS_TO_TIDY = 120
_ABSENCE = 60.0


def work() -> None:
    """Until the process is told to stop."""
    # While Redis is away it would log a traceback at every poll. Each round logs one line instead.
    logging.getLogger("huey.consumer.Worker").addFilter(lambda r: "from queue" not in r.msg)
    polling = {"periodic": False, "initial_delay": 0.1, "max_delay": 0.3}
    consumers = [entrance(lane).huey.create_consumer(**polling) for lane in LANES]
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    for consumer in consumers:
        consumer.start()
    for number, handler in handlers.items():  # Huey's own would tell only the last consumer
        signal.signal(number, handler)
    for rounds in count():
        with suppress(OSError, InputError):  # a full disk may well have room again later
            if rounds % _ROUNDS_TO_TIDY == 0:
                tidy()
            _sign().touch()
        requeue_strays()
        time.sleep(ROUND)


def is_served() -> bool:
    """Whether there is a worker. Without Redis, the app starts one of its own."""
    if not redis_url():
        return bool(EMBEDDED.start())
    return _sign().exists() and time.time() - _sign().stat().st_mtime < _ABSENCE


def _sign() -> Path:
    return home() / "worker-seen"


if __name__ == "__main__":
    lines_from_parent()
    work()
