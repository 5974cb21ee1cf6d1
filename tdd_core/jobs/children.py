"""Child processes that end when their parent does, however it ends."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from queue import SimpleQueue

import psutil

from tdd_core.paths import PACKAGE

# OpenMP's idle threads spin. With two jobs on the same cores, that can slow one twentyfold.
_BRIEF_SPINNING = {"GOMP_SPINCOUNT": "10000", "KMP_BLOCKTIME": "0"}


class Child:
    """`python -m` with these arguments, started when first needed and again if it has died."""

    def __init__(self, *command: str) -> None:
        self.command = command
        self.process: subprocess.Popen[str] | None = None
        self._lock = threading.Lock()

    def is_alive(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> "subprocess.Popen[str]":
        with self._lock:
            if self.process is None or not self.is_alive():
                paths = [str(PACKAGE.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
                self.process = subprocess.Popen(
                    [sys.executable, "-P", "-m", *self.command],
                    stdin=subprocess.PIPE,
                    text=True,
                    env={**_BRIEF_SPINNING, **os.environ, "PYTHONPATH": os.pathsep.join(paths)},
                    # Ctrl-C goes to the parent alone. In a session of its own, Linux would
                    # give the child an equal share of the cores, however nice it is.
                    process_group=0,
                )
            return self.process

    def gigabytes(self) -> float:
        assert self.process
        try:
            return float(psutil.Process(self.process.pid).memory_info().rss) / 1e9
        except psutil.Error:  # it has just died
            return 0

    def send(self, line: str) -> None:
        print(line, file=self.start().stdin, flush=True)

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None


def lines_from_parent() -> Iterator[str]:
    """What the parent sends. From this call on, the process ends as soon as the parent is gone."""
    lines: SimpleQueue[str] = SimpleQueue()

    # Moved off standard input: on Windows a pending read there can block the loading of libraries.
    pipe = os.fdopen(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def listen() -> None:
        for line in pipe:
            lines.put(line.strip())
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    return iter(lines.get, None)
