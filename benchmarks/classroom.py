"""Thirty visitors on a hosted app with 10,000 posts, while GPT-2 trains. Give the minutes to run.

Each opens a random page or one of its tabs, and reads for 3 to 9 seconds. One step in eight is of
the visitor's own making, and so is new work: a word, a sentence, a comparison or a Markov run.
"""

import asyncio
import os
import random
import sys
import tempfile
import time
from collections import Counter
from urllib.parse import urlencode

import numpy as np
import psutil

from benchmarks.reruns import stored
from benchmarks.visitor import TAB, Visitor, app, visit
from tdd_core.jobs.records import JOBS, Job
from tests.app.test_pages import TABS

VISITORS, POSTS, READING = 30, 10_000, (3, 9)
LONE_STEPS = 200
SLOW = ("Attention", "Train", "Does generated text help?")  # each would train a model of its own


class Walk:
    def __init__(self, visitor: Visitor, dataset: str, seed: int) -> None:
        self.visitor, self.dataset, self.random = visitor, dataset, random.Random(seed)
        self.times: list[float] = []
        self.problems: list[str] = []

    async def open(self, page: str, **settings: object) -> float:
        return await self.visitor.open(page, urlencode({"data": self.dataset, **settings}))

    async def step(self) -> None:
        page, draw = self.visitor.page, self.random.random()
        tabs = [tab for tab in TABS.get(page, ("", []))[1] if tab and tab not in SLOW]
        if draw < 1 / 8:
            seconds = await self._own_work()
        elif draw < 5 / 8 and tabs and not self.visitor.polled:
            seconds = await self.visitor.choose(TAB, self.random.choice(tabs))
        else:
            seconds = await self.open(self.random.choice([one for one in TABS if one != page]))
        self.times.append(seconds)
        self.problems += self.visitor.problems

    async def _own_work(self) -> float:
        number = self.random.randrange(10**6)
        word = self.random.choice(["flight", "bag", "health", "cancer", "thanks", "late", "food"])
        choices = {
            "explore": {"show": "Find a word", "find": word},
            "sentiment": {"look": "Try a sentence", "sentence": f"My {word} {number} is great"},
            "compare": {"deal": number},
            "generate": {"method": "Markov", "count": 200, "seed": number},
        }
        page = self.random.choice([one for one in choices if one != self.visitor.page])
        seconds = await self.open(page, **choices[page])
        return await self.visitor.click("Generate") if page == "generate" else seconds


async def alone(port: int, dataset: str) -> list[float]:
    """First every view once, as a teacher would before the lesson."""
    for page, (key, tabs) in TABS.items():
        for tab in set(tabs) - set(SLOW):
            async with visit(port) as visitor:
                await Walk(visitor, dataset, 0).open(page, **{key: tab})
                await visitor.wait()
    async with visit(port) as visitor:
        walk = Walk(visitor, dataset, random.randrange(10**6))
        for _ in range(LONE_STEPS):
            await walk.step()
            await visitor.wait()
    return walk.times


async def student(port: int, dataset: str, end: float) -> Walk:
    await asyncio.sleep(random.uniform(0, READING[1]))
    async with visit(port) as visitor:
        walk = Walk(visitor, dataset, random.randrange(10**6))
        while time.monotonic() < end:
            await walk.step()
            await visitor.wait(random.uniform(*READING), to_the_end=False)
    return walk


async def trainer(port: int, dataset: str, end: float) -> None:
    """Starts another GPT-2 job whenever the last has finished."""
    while time.monotonic() < end:
        async with visit(port) as visitor:
            await Walk(visitor, dataset, 0).open("generate", passes=random.uniform(1, 1.1))
            await visitor.click("Generate")
            start = time.monotonic()
            await visitor.wait()
            print(f"GPT-2 took {time.monotonic() - start:.0f} s", visitor.problems)


async def memory(server: psutil.Process, end: float) -> list[float]:
    readings = []
    while time.monotonic() < end:
        readings.append(server.memory_info().rss / 1e9)
        await asyncio.sleep(1)
    return readings


async def measure(port: int, server: psutil.Process, dataset: str, minutes: float) -> None:
    lone = await alone(port, dataset)
    before, end = set(JOBS.ids()), time.monotonic() + 60 * minutes
    students = (student(port, dataset, end) for _ in range(VISITORS))
    used, _, *walks = await asyncio.gather(
        memory(server, end), trainer(port, dataset, end), *students
    )
    crowd = [seconds for walk in walks for seconds in walk.times]
    for name, times in {"alone": lone, "in the class": crowd}.items():
        middle, high, most = np.percentile(times, [50, 95, 100])
        print(f"{len(times)} pages {name}: median {middle:.3f} s, 95% {high:.3f}, most {most:.2f}")
    print(
        "Most GB in each minute:",
        [round(max(used[n : n + 60]), 2) for n in range(0, len(used), 60)],
    )
    print("Problems:", Counter(problem for walk in walks for problem in walk.problems))
    jobs = [Job(one) for one in set(JOBS.ids()) - before]
    while not all(job.status().is_over for job in jobs) and time.monotonic() < end + 300:
        await asyncio.sleep(1)
    print("Jobs:", Counter(job.status().state for job in jobs))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("TDD_HOME", folder)
        posts = stored(POSTS)
        with app(TDD_HOSTED="1") as (port, server):
            asyncio.run(measure(port, server, posts, float(sys.argv[1]) if sys.argv[1:] else 5))
