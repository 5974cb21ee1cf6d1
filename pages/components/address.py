"""Which data set a view shows. Its id stands in the address, which is thus the link to share."""

from collections.abc import Iterable
from typing import Any

import streamlit as st

from pages.components import visitor
from pages.components.frame import file_of
from tdd_core import hosting, subsets, views
from tdd_core.errors import InputError
from tdd_core.store import claims
from tdd_core.store.datasets import HEADINGS, open_dataset, sample_id
from tdd_core.store.workspace import Shelf, fingerprint
from tdd_core.text.wording import plural

# Passed to a widget, with a key, to keep its value in the address.
BOUND: dict[str, Any] = {"bind": "query-params"}

_LISTED = 200


def dataset_id(parameter: str = "data") -> str:
    last = st.session_state.get("dataset", "")
    chosen: str = st.query_params.get(parameter) or (last if last in HEADINGS else sample_id())
    return chosen


def keep_dataset() -> None:
    """Carry the data set from page to page, which Streamlit does not do for the address."""
    if dataset_id() in HEADINGS:
        st.session_state["dataset"] = dataset_id()
        if not {"data", "result", "study"} & set(st.query_params):
            st.query_params["data"] = dataset_id()


def switch_to(chosen: str, page: str = "") -> None:
    """Show another data set, and leave behind the results of this one."""
    if page:
        st.switch_page(file_of(page), query_params={"data": chosen})
    st.query_params["data"] = chosen
    for parameter in ("job", "result", "study", "vectors"):
        st.query_params.pop(parameter, None)
    st.rerun()


def leave_deleted() -> None:
    if dataset_id() not in HEADINGS:
        del st.query_params["data"]


def note_visit(chosen: str) -> None:
    """Keep a data set that was opened by its link in the picker, for as long as the tab lives."""
    st.session_state.setdefault("visited", {})[chosen] = True


def dataset_picker(label: str, parameter: str = "data", place: str = "page") -> str:
    current = dataset_id(parameter if parameter in st.query_params else "data")
    note_visit(current)
    names = dataset_names()
    chosen = st.selectbox(
        label,
        names,
        list(names).index(current) if current in names else None,
        format_func=names.__getitem__,
        key=f"{place}-{parameter}-{current}-{len(names)}",
    )
    if chosen and chosen != current:
        if parameter == "data":
            switch_to(chosen)
        st.query_params[parameter] = chosen
        st.rerun()
    return current


def scoped(key: str, *context: str) -> str:
    """A key for a widget whose default depends on the data.

    The address leaves defaults out, so a value kept from another data set would be in no link.
    """
    return f"{key}-{fingerprint(context)[:4]}"


def seed(key: str, about: str = "The same seed gives the same result.") -> int:
    number: int = st.number_input(
        "Random seed", 0, 2**32 - 1, key=key, help=about, width=200, **BOUND
    )
    return number


def switch(label: str, options: Iterable[str], key: str, default: str = "") -> str:
    """A row of buttons that need no label, with the choice in the address."""
    chosen: str = st.segmented_control(
        label,
        options,
        default=default or next(iter(options)),
        required=True,
        label_visibility="collapsed",
        key=key,
        **BOUND,
    )
    return chosen


def subset_picker(
    label: str, dataset: str, key: str, default: str = subsets.ALL, more: Iterable[str] = ()
) -> views.Selection:
    """One box for the kind of subset and, where that is a column, a second for its value."""
    key = scoped(key, dataset, default)
    columns = [f"{name}=" for name in subsets.group_columns(open_dataset(dataset).corpus)]
    kinds = list(dict.fromkeys([*more, subsets.ALL, *subsets.BY_SENTIMENT, *columns]))
    start = next(
        kind for kind in kinds if default == kind or (kind in columns and default.startswith(kind))
    )
    subset = st.selectbox(
        label,
        kinds,
        kinds.index(start),
        format_func=lambda kind: f"By {kind[:-1]}" if kind in columns else subsets.describe(kind),
        key=key,
        help="Clearly positive and negative posts score 0.4 or more, or −0.4 or less.",
        **BOUND,
    )
    if subset in columns:
        values = views.values(dataset, subset[:-1]).index.tolist()
        if not values:
            raise InputError(f"The column “{subset[:-1]}” is empty. Choose another.")
        first = values.index(default[len(start) :]) if subset == start else 0
        subset += st.selectbox("Equal to", values, first, key=f"{key}-is", **BOUND)
    return views.Selection(dataset, subset)


def model_picker(label: str, kind: str, usual: Iterable[str], what: str) -> str:
    # Not bound to the address: opening someone's link must not choose code or files to load.
    models, is_free = hosting.offered(kind, usual), visitor.is_host()
    about = f"Or type the name of another {what} on the Hugging Face Hub, or its folder."
    typed = st.selectbox(label, models, accept_new_options=is_free, help=about if is_free else None)
    return typed if typed and (is_free or typed in models) else models[0]


def own(shelf: Shelf[Any]) -> list[str]:
    """This visitor's latest items on a shelf."""
    return shelf.ids(None if visitor.is_host() else claims.held_by(visitor.current()))[:_LISTED]


def dataset_names() -> dict[str, str]:
    """The data sets that this visitor may list, by id."""
    ids = [*own(HEADINGS), *st.session_state.get("visited", ()), dataset_id(), sample_id()]
    me = visitor.current()
    names: dict[str, str] = {}
    for item in dict.fromkeys(ids):
        if heading := HEADINGS.peek(item):
            name = f"{claims.own_name(item, me) or heading.name} · {plural(heading.size, 'post')}"
            name += f" · {heading.scorer_name}" * (heading.scorer_name != "VADER")
            names[item] = f"{name} · {item[:4]}" if name in names.values() else name
    return names
