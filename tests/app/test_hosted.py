"""The app as a class meets it, in Chromium. Each page is another visitor's browser."""

import sys
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tdd_core.store.claims import HOST
from tests.app.provider import Provider
from tests.app.steps import settle, upload
from tests.library.work import uploaded


def paste(page, text):
    page.get_by_role("tab", name="Paste posts").click()
    page.get_by_role("textbox", name="One post on each line").fill(text)
    page.get_by_role("button", name="Read the posts").click()
    expect(page.get_by_text("Pasted posts holds")).to_be_visible()
    settle(page)


def choices(page):
    settle(page)
    page.get_by_test_id("stSidebar").get_by_role("combobox").click()
    expect(page.get_by_role("option").first).to_be_visible()
    names = page.get_by_role("option").all_inner_texts()
    page.keyboard.press("Escape")
    return {name.partition(" · ")[0] for name in names}


def test_one_visitor_cannot_see_or_delete_anothers_work(serve, visit, sample, monkeypatch):
    monkeypatch.setenv("TDD_HOSTED", "1")
    uploaded(sample, HOST)
    url = serve().url
    owner = visit(f"{url}/data")
    expect(owner.get_by_text("kept on this server for 30 days")).to_be_visible()
    paste(owner, "a private post\nanother one")
    link = owner.url

    other = visit(f"{url}/library")
    expect(other.get_by_text("You have 0 data sets, 0 models and 0 results")).to_be_visible()
    assert choices(other) == {"Model-written sample"}
    other.goto(link)
    expect(other.locator(".post p").first).to_have_text("a private post")
    other.get_by_role("link", name="Library").click()
    expect(other.get_by_text("You have 0 data sets")).to_be_visible()
    expect(other.get_by_role("button", name="Delete")).to_have_count(0)

    owner.goto(f"{url}/library")  # a new connection, which only the cookie ties to the last
    owner.get_by_role("button", name="Rename").click()
    owner.get_by_role("textbox", name="New name").fill("**Week 3**")
    owner.get_by_role("button", name="Save the name").click()
    expect(owner.locator(".item b")).to_have_text("**Week 3**")
    owner.goto(link.replace("/data", "/library") + "&list=Save+as+a+file")
    with owner.expect_download() as download:
        owner.get_by_role("button", name="Save as one file").click()
    owner.get_by_role("tab", name="Data sets").click()
    owner.get_by_role("button", name="Delete").click()
    owner.get_by_role("button", name="Delete for good").click()
    expect(owner.get_by_text("“**Week 3**” was deleted")).to_be_visible()
    other.goto(link)
    expect(other.get_by_text("Nothing is stored under this link")).to_be_visible()

    upload(other, download.value.path())
    expect(other.get_by_text("**Week 3** holds 2 posts")).to_be_visible()
    other.get_by_role("link", name="Library").click()
    expect(other.get_by_text("You have 1 data set,")).to_be_visible()
    other.get_by_role("button", name="Leave this computer").click()
    other.get_by_role("button", name="Forget me").click()
    expect(other.get_by_text("You have 0 data sets")).to_be_visible()
    other.goto(f"{url}/library")
    expect(other.get_by_text("You have 0 data sets")).to_be_visible()


def test_a_visitor_who_comes_through_a_proxy_is_not_the_host(serve, visit, sample):
    uploaded(sample, HOST)
    url = serve().url
    assert choices(visit(f"{url}/library")) == {"mine", "Model-written sample"}
    page = visit(f"{url}/generate", extra_http_headers={"X-Forwarded-For": "192.0.2.1"})
    assert choices(page) == {"Model-written sample"}
    page.get_by_role("button", name="More settings").click()
    page.get_by_role("combobox", name="Model").fill("some/folder")
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Generate", exact=True).click()
    page.get_by_role("button", name="More settings").click()
    expect(page.get_by_role("combobox", name="Model")).to_have_value("distilbert/distilgpt2")


def test_the_password_holds_on_a_deep_link_and_leads_to_it(serve, visit, sample, monkeypatch):
    monkeypatch.setenv("TDD_PASSWORD", "öppna dig")
    link = f"{serve().url}/explore?data={uploaded(sample, HOST)}&show=Lengths"
    page = visit(link)  # the first request since the start, which Streamlit routes past app.py
    for typed, answer in (("wrong", "That is not the password"), ("öppna dig", "A typical post")):
        expect(page.get_by_text("Enter the class password")).to_be_visible()
        assert "mine" not in page.locator("body").inner_text()
        page.get_by_role("textbox", name="Class password").fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_text(answer)).to_be_visible()
    page.reload()
    expect(page.get_by_text("A typical post")).to_be_visible()
    expect(visit(link).get_by_text("Enter the class password")).to_be_visible()
    page.get_by_role("link", name="Library").click()
    page.get_by_role("button", name="Leave this computer").click()
    page.get_by_role("button", name="Forget me").click()
    for _ in range(2):
        expect(page.get_by_text("Enter the class password")).to_be_visible()
        page.reload()


@pytest.fixture
def provider():
    with Provider() as started:
        yield started
        started.shutdown()


def test_a_login_holds_on_a_deep_link_and_follows_its_user(
    serve, visit, provider, tmp_path, monkeypatch
):
    def write_secrets(url):
        (tmp_path / ".streamlit").mkdir()
        (tmp_path / ".streamlit/secrets.toml").write_text(
            f'[auth]\nredirect_uri = "{url}/oauth2callback"\ncookie_secret = "{"s" * 40}"\n'
            f'client_id = "tdd"\nclient_secret = "1"\nserver_metadata_url = "{provider.url}/about"'
        )

    def logged_in(path):
        page = visit(url + path)
        page.get_by_role("button", name="Log in").click()
        return page

    monkeypatch.setenv("TDD_HOSTED", "1")
    url = serve((sys.executable, "-m", "tdd_core"), tmp_path, write_secrets).url
    page = logged_in("/explore?show=Lengths")
    expect(page.get_by_text("A typical post")).to_be_visible()
    assert parse_qs(urlsplit(page.url).query)["show"] == ["Lengths"]
    page.goto(f"{url}/data")
    paste(page, "a private post")
    expect(logged_in("/library").get_by_text("You have 1 data set,")).to_be_visible()
    provider.subject = "second"
    expect(logged_in("/library").get_by_text("You have 0 data sets")).to_be_visible()
