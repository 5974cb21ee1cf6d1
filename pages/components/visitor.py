"""Who is here, and whether they may come in.

On the app's own computer there is one user, the host. Elsewhere a visitor is known by their login,
or else by a random token in a cookie. Neither ever stands in the address.
"""

import hashlib
import hmac
import json
import re
import threading
import time
from urllib.parse import parse_qs, quote, unquote, urlencode, urlsplit

import streamlit as st

from pages.components.text import aside, lead, notice
from tdd_core import hosting
from tdd_core.store.claims import HOST
from tdd_core.store.workspace import fingerprint, new_id

_TOKEN, _PASS, _RETURN = "tdd-visitor", "tdd-pass", "tdd-return"  # the cookies
_LONGEST = 400 * 86_400  # seconds; browsers keep no cookie for longer
_FORWARDED = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")
_GUESSING = threading.Lock()


def is_host() -> bool:
    """Only this computer can reach the app, and no proxy has brought the visitor."""
    return (
        st.get_option("server.address") in hosting.LOOPBACK
        and not hosting.is_declared()
        and not any(header in st.context.headers for header in _FORWARDED)
    )


def current() -> str:
    if is_host():
        return HOST
    if st.user.get("is_logged_in"):
        return fingerprint("login", st.user.get("iss"), st.user["sub"])
    return fingerprint("browser", _token())


def limits() -> hosting.Limits:
    return hosting.limits(for_visitor=not is_host())


def admit() -> None:
    """Stop the run here, unless the visitor has logged in and given the password as required."""
    if is_host():
        return
    if st.user.get("is_logged_in") is False:
        _ask_to_log_in()
    if hosting.password() and not _has_given_password():
        with st.sidebar:
            _set_cookies({_TOKEN: _token(), _PASS: ""})  # the last visitor here may have left
        _ask_for_password()
    with st.sidebar:
        _set_cookies({_TOKEN: _token(), _PASS: _pass() if hosting.password() else "", _RETURN: ""})


def way_back() -> tuple[str, dict[str, list[str]]] | None:
    """Once after logging in: the page and the settings of the link that the visitor came by."""
    link = st.context.cookies.get(_RETURN)
    if not link or not st.user.get("is_logged_in") or "returned" in st.session_state:
        return None
    st.session_state["returned"] = True
    page, _, query = unquote(link).partition("?")
    return page, parse_qs(query)


def leave() -> None:
    """For the next person at this computer. Without a login, the list of one's work is lost."""
    if st.user.get("is_logged_in"):
        return st.logout()
    st.session_state.clear()
    st.session_state[_TOKEN] = new_id()


def _token() -> str:
    if _TOKEN not in st.session_state:
        sent = st.context.cookies.get(_TOKEN, "")
        st.session_state[_TOKEN] = sent if re.fullmatch("[0-9a-f]{32}", sent) else new_id()
    token: str = st.session_state[_TOKEN]
    return token


def _pass() -> str:
    """Proof that this browser gave the password. A new password ends it."""
    return hmac.new(hosting.password().encode(), _token().encode(), hashlib.sha256).hexdigest()


def _has_given_password() -> bool:
    proof = st.session_state.get(_PASS) or st.context.cookies.get(_PASS, "")
    return hmac.compare_digest(proof.encode(), _pass().encode())


def _ask_for_password() -> None:
    st.title("Welcome to TDD Studio", anchor=False)
    lead("Enter the class password to go on.")
    with st.form("password", border=False, width=400):
        typed = st.text_input("Class password", type="password", max_chars=200)
        if st.form_submit_button("Enter", type="primary"):
            with _GUESSING:  # so that all guessers together get two tries a second
                is_right = hmac.compare_digest(typed.strip().encode(), hosting.password().encode())
                time.sleep(0 if is_right else 0.5)
            if is_right:
                st.session_state[_PASS] = _pass()
                st.rerun()
            notice("That is not the password. Check its capitals, or ask your teacher.", "problem")
    aside("This browser will remember it.")
    st.stop()


def _ask_to_log_in() -> None:
    st.title("Welcome to TDD Studio", anchor=False)
    lead("Log in to go on.")
    page = urlsplit(st.context.url or "").path.rpartition("/")[2]
    # Streamlit's login ends on the first page, so the way back goes into a cookie.
    _set_cookies({_RETURN: quote(f"{page}?{query_string()}", safe="")}, seconds=600)
    st.button("Log in", type="primary", on_click=st.login)
    st.stop()


def _set_cookies(values: dict[str, str], seconds: int = _LONGEST) -> None:
    """Streamlit can only read cookies, so a script sets them. An empty value removes one."""
    cookies = [
        f"{name}={value}; max-age={seconds * bool(value)}; path=/; samesite=lax"
        for name, value in values.items()
    ]
    st.html(
        f"<script>for (const cookie of {json.dumps(cookies)}) document.cookie = cookie + "
        "(location.protocol == 'https:' ? '; secure' : '')</script>",
        unsafe_allow_javascript=True,
    )


def query_string(without: str = "") -> str:
    """The view's settings, as in its address."""
    names = (name for name in st.query_params if name != without)
    return urlencode({name: st.query_params.get_all(name) for name in names}, doseq=True)
