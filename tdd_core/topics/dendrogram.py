"""The top of a hierarchical clustering's tree, as a table that can be drawn."""

import numpy as np
import pandas as pd

from tdd_core.text.tokens import Ints
from tdd_core.topics.geometry import Tree

BRANCHES = 30  # or as many as there are topics
SEVERAL = -1


def top_of(tree: Tree, labels: Ints) -> pd.DataFrame:
    """A row for each node: its `place` along the branches, `height`, `posts`, `topic`,
    `is_end`, and the `parent_place` and `parent_height` that its line runs to.

    `labels` are the leaves' topics.
    """
    leaves = len(labels)
    children = tree[:, :2].astype(int)
    topics = np.append(labels, np.zeros(len(tree), int))
    for node, (left, right) in enumerate(children, start=leaves):
        topics[node] = topics[left] if topics[left] == topics[right] else SEVERAL
    posts = np.append(np.ones(leaves, int), tree[:, 3].astype(int))
    first_open = max(leaves, 2 * leaves - max(BRANCHES, labels.max() + 1))  # merges come in order
    rows: list[dict[str, float]] = []
    ends = iter(range(leaves))

    def walk(node: int) -> dict[str, float]:
        if node < first_open:
            row = {"place": float(next(ends)), "height": 0.0}
        else:
            below = [walk(child) for child in children[node - leaves]]
            row = {"place": (below[0]["place"] + below[1]["place"]) / 2}
            row["height"] = tree[node - leaves, 2]
            for child in below:
                child.update(parent_place=row["place"], parent_height=row["height"])
        rows.append(
            {**row, "posts": posts[node], "topic": topics[node], "is_end": node < first_open}
        )
        return rows[-1]

    walk(len(topics) - 1)
    return pd.DataFrame(rows)
