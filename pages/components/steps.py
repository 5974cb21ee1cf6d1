"""What each preparation step did, with an example."""

from difflib import SequenceMatcher
from html import escape
from textwrap import shorten

import streamlit as st

from tdd_core.corpus.corpus import Step


def show_steps(steps: tuple[Step, ...]) -> None:
    st.html(f'<div class="steps">{"".join(map(_step, steps))}</div>')


def _step(step: Step) -> str:
    count = f"{step.dropped:,} dropped" if step.dropped else f"{step.changed:,} changed"
    example = ""
    if step.changed:
        example = _difference(step.before, step.after)
    elif step.dropped:
        example = f"<del>{escape(step.before[:280])}</del>"
    count = count if step.changed or step.dropped else "none"
    return f"<b>{escape(step.name)}</b><span>{count}</span><p>{example}</p>"


def _difference(before: str, after: str) -> str:
    """The post once, with what went struck out and what came marked."""
    old, new = before.split(), after.split()
    parts = []
    for change, i, j, k, m in SequenceMatcher(None, old, new).get_opcodes():
        gone, come = " ".join(old[i:j]), " ".join(new[k:m])
        if change == "equal":
            parts.append(escape(shorten(gone, 130, placeholder=" …")))
        else:
            parts += [
                f"<{tag}>{escape(text[:280])}</{tag}>"
                for tag, text in (("del", gone), ("ins", come))
                if text
            ]
    return " ".join(parts)
