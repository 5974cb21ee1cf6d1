"""TDD Studio: the navigation and the shared sidebar."""

import streamlit as st

from pages.components import address, frame, sharing
from tdd_core.paths import ASSETS

page = frame.navigation()
st.set_page_config(f"{page.title} · TDD Studio")
st.logo(ASSETS / "logo.svg", icon_image=ASSETS / "icon.svg", size="large")
st.html(ASSETS / "style.css")
frame.admit()
with st.sidebar, frame.plain_errors():
    address.keep_dataset()
    address.dataset_picker("Data set", place="sidebar")
page.run()
with st.sidebar, frame.plain_errors():
    sharing.show()
