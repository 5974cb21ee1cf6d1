"""The loss curve."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from tdd_core.charts import theme
from tdd_core.progress import Check

_LINES = {"Posts it learns from": theme.BASELINE, "Posts kept for checking": theme.ORIGINAL}


def loss_curve(curve: Sequence[Check]) -> theme.Figure:
    rows = [(check.epoch, check.training_loss, check.validation_loss) for check in curve]
    table = pd.DataFrame(rows, columns=["epoch", *_LINES]).melt("epoch", None, "posts", "loss")
    figure: theme.Figure = (
        alt.Chart(table, height=260)
        .mark_line(point=True)
        .encode(
            alt.X("epoch:Q", title="Passes over the posts").axis(tickCount=6),
            alt.Y("loss:Q", title="Loss (lower is better)").scale(zero=False),
            theme.colours("posts", _LINES),
            tooltip=[alt.Tooltip("epoch:Q", format=".2f"), alt.Tooltip("loss:Q", format=".3f")],
        )
    )
    return figure
