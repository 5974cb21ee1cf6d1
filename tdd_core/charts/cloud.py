"""Word clouds. wordcloud places the words, and the browser draws them.

So a word can be clicked, follows the theme, and may be an emoji or in any script.
"""

from functools import lru_cache
from pathlib import Path
from types import SimpleNamespace

import altair as alt
import pandas as pd

from tdd_core.charts import theme

WORDS = 60
_WIDTH, _HEIGHT = 420, 260
_FONTS = "DejaVu Sans, Verdana, sans-serif"  # the first is measured; the second is nearly as wide


def cloud(counts: pd.DataFrame, colour: str = theme.ORIGINAL) -> theme.Figure:
    top = counts.head(WORDS)
    layout = _layout(tuple(zip(top["term"], top["count"], strict=True)))
    zoom = f"min(width / {_WIDTH}, height / {_HEIGHT})"
    chart = (
        alt.Chart(layout, height=_HEIGHT + 40)
        .mark_text(
            x=alt.expr(f"width / 2 + (datum.left - {_WIDTH / 2}) * {zoom}"),
            y=alt.expr(f"height / 2 + (datum.base - {_HEIGHT / 2}) * {zoom}"),
            size=alt.expr(f"datum.size * {zoom}"),
            font=_FONTS,
            align="left",
            baseline="alphabetic",
            color=colour,
            cursor="pointer",
        )
        .encode(text="term:N", tooltip=["term:N", alt.Tooltip("count:Q", format=",")])
    )
    return theme.clickable(chart)


@lru_cache(maxsize=64)
def _layout(counts: tuple[tuple[str, int], ...]) -> pd.DataFrame:
    from matplotlib import get_data_path
    from PIL import ImageFont
    from wordcloud import WordCloud

    font = str(Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))
    # For a character that the font lacks, a wide letter keeps the room.
    shapes = [("".join(c if c < "\u0530" else "Wj" for c in term), n) for term, n in counts]
    placer = WordCloud(
        font,
        _WIDTH,
        _HEIGHT,
        margin=10,
        prefer_horizontal=1,
        min_font_size=9,
        font_step=2,
        random_state=0,
    )
    largest = min(58, int(1.4 * _WIDTH / len(shapes[0][0])))
    placer.generate_from_frequencies(SimpleNamespace(items=lambda: shapes), max(largest, 12))
    rows = []
    for (term, count), ((shape, _), size, (top, left), *_) in zip(
        counts, placer.layout_, strict=False
    ):
        box = ImageFont.truetype(font, size).getbbox(shape, anchor="ls")
        rows.append((term, count, size, left - box[0], top - box[1]))
    return pd.DataFrame(rows, columns=["term", "count", "size", "left", "base"])
