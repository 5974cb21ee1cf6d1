import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]


class Server:
    """The app on a free port of this machine."""

    def __init__(self, command=(sys.executable, "-m", "tdd_core"), folder=ROOT, prepare=str):
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.command, self.folder = [*command, "--port", str(self.port)], folder
        prepare(self.url)
        self.start()

    def start(self):
        environment = {**os.environ, "STREAMLIT_SERVER_HEADLESS": "true"}
        self.process = subprocess.Popen(self.command, cwd=self.folder, env=environment)
        for _ in range(300):
            try:
                return urlopen(f"{self.url}/_stcore/health").close()
            except OSError:
                time.sleep(0.1)
        pytest.fail("the app did not start")

    def stop(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def serve(workspace):
    servers = []
    yield lambda *arguments: servers.append(Server(*arguments)) or servers[-1]
    for server in servers:
        server.stop()


@pytest.fixture(scope="module")
def _resident(tmp_path_factory):
    home = str(tmp_path_factory.mktemp("resident"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TDD_HOME", home)
        server = Server()
    yield server.url, home
    server.stop()


@pytest.fixture
def url(_resident, workspace, monkeypatch):
    """An app with default settings, which the tests of a file share, along with its workspace."""
    url, home = _resident
    monkeypatch.setenv("TDD_HOME", home)
    return url


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not on the PATH")
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )


@pytest.fixture
def visit(browser):
    """Open an address as a new visitor. No page may fetch from another host or a post's link."""
    pages, requests = [], []

    def open_page(url, **options):
        pages.append(browser.new_page(viewport={"width": 1280, "height": 720}, **options))
        pages[-1].on("request", lambda request: requests.append(request.url))
        pages[-1].goto(url)
        return pages[-1]

    yield open_page
    for page in pages:
        page.close()
    local = ("http://127.0.0.1:", "blob:", "data:")
    assert [url for url in requests if not url.startswith(local) or "/probe" in url] == []
