"""What surrounds every page."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import streamlit as st

from pages.components import visitor
from pages.components.text import notice
from tdd_core.errors import InputError
from tdd_core.paths import APP, ASSETS

PAGES = {
    "Start": {"Home": "home", "Data": "upload_file"},
    "Understand": {
        "Explore": "search",
        "Sentiment": "sentiment_satisfied",
        "Classify": "label",
        "Topics": "bubble_chart",
        "Authors": "groups",
    },
    "Synthesize": {
        "Generate": "edit_note",
        "Compare": "compare_arrows",
        "Restyle": "theater_comedy",
    },
    "Report": {"Study": "lab_profile", "Library": "folder_open"},
}


def navigation() -> st.Page:
    st.session_state["navigated"] = True
    # First, or the browser would fetch the page's own icon from Google for its tab.
    st.set_page_config(page_icon=ASSETS / "icon.svg", layout="wide", initial_sidebar_state=250)
    return st.navigation(
        {
            group: [
                st.Page(APP / file_of(name), title=name, icon=f":material/{icon}:")
                for name, icon in pages.items()
            ]
            for group, pages in PAGES.items()
        },
        expanded=True,
    )


def admit() -> None:
    """Nothing that follows runs for a visitor who may not come in."""
    visitor.admit()
    if way := visitor.way_back():
        page, parameters = way
        if any(page.title() in pages for pages in PAGES.values()):
            st.switch_page(file_of(page), query_params=parameters)


def file_of(name: str) -> str:
    return f"pages/{name.lower()}.py"


@contextmanager
def page(title: str) -> Iterator[None]:
    # After a restart, Streamlit runs a linked file of pages/ without app.py. Declaring the
    # navigation ends that, and the rerun then goes through app.py.
    if "navigated" not in st.session_state:
        navigation()
        st.rerun()
    # A value in the address follows its key from page to page, so each key has one meaning. The
    # exception is n, which stands in stored links to both Explore and Compare.
    if st.session_state.get("page") != title:
        st.session_state["page"] = title
        st.session_state.pop("n", None)
    st.title(title, anchor=False)
    with plain_errors():
        yield


def tabs(views: Mapping[str, Callable[[], None]], key: str, how: str) -> None:
    """Only the open tab runs, and the address says which that is. `how` is folded beneath."""
    drawn = st.tabs(list(views), key=key, on_change="rerun", bind="query-params")
    for tab, show in zip(drawn, views.values(), strict=True):
        if tab.open:
            with tab, plain_errors():
                show()
    with st.expander("How this works"):
        st.markdown(how)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show a failure as a sentence."""
    try:
        yield
    except InputError as error:
        notice(str(error), "problem")
    except Exception:
        if st.get_option("global.appTest"):
            raise
        logging.getLogger(__name__).exception("A page failed")
        notice(
            "This view met an unexpected error; the app's log has the details. Nothing stored is "
            "lost. Reload the page, or change the settings.",
            "problem",
        )
