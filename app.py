"""TDD Studio: the navigation and the shared sidebar."""

import streamlit as st

from pages.components import address, frame
from tdd_core.paths import ASSETS

st.set_page_config(page_icon=ASSETS / "icon.svg", layout="wide")
st.logo(ASSETS / "logo.svg", icon_image=ASSETS / "icon.svg", size="large")
st.html(ASSETS / "style.css")

page = frame.navigation()
st.set_page_config(page_title=f"{page.title} · TDD Studio")
with st.sidebar, frame.plain_errors():
    address.keep_dataset()
    address.dataset_picker("Data set", place="sidebar")
page.run()
