"""The app on a free port, and a visitor who speaks to it as a browser does but draws nothing."""

import asyncio
import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from urllib.request import urlopen

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

TAB = "tab"


@contextmanager
def app(**settings: str) -> Iterator[tuple[int, psutil.Process]]:
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    environment = {**os.environ, "STREAMLIT_SERVER_HEADLESS": "true", **settings}
    command = [sys.executable, "-m", "tdd_core", "--port", str(port)]
    server = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    try:
        while server.poll() is None:
            with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/_stcore/health"):
                break
            time.sleep(0.2)
        yield port, server
    finally:
        server.kill()


class Visitor:
    """After each run it knows the page's `buttons`, its `problems`, and whether it shows a job."""

    def __init__(self, connection: ClientConnection) -> None:
        self.connection, self.page, self.query = connection, "", ""
        self.socket = connection.transport.get_extra_info("socket")
        self.hashes: dict[str, str] = {}
        self.choices: dict[str, str] = {}
        self.buttons: dict[str, str] = {}
        self.problems: list[str] = []
        self.polled: set[str] = set()

    async def open(self, page: str, query: str) -> float:
        """The seconds until the whole page has arrived. Widgets heed `query` on a new page."""
        self.page, self.query = page, query
        return await self._run(BackMsg())

    async def choose(self, label: str, option: str) -> float:
        """In a select box; or with the label `TAB`, a tab."""
        message = BackMsg()
        message.rerun_script.widget_states.widgets.add(id=self.choices[label], string_value=option)
        return await self._run(message)

    async def click(self, label: str) -> float:
        message = BackMsg()
        message.rerun_script.widget_states.widgets.add(id=self.buttons[label], trigger_value=True)
        return await self._run(message)

    async def wait(self, seconds: float = float("inf"), to_the_end: bool = True) -> None:
        """Watch the page's jobs, each second, until they are over or the time is up."""
        end = time.monotonic() + seconds
        while (self.polled or not to_the_end) and time.monotonic() < end:
            await asyncio.sleep(min(1, end - time.monotonic()))
            for fragment in list(self.polled)[:1]:
                message = BackMsg()
                message.rerun_script.fragment_id = fragment
                message.rerun_script.is_auto_rerun = True
                await self._run(message)

    async def _run(self, message: BackMsg) -> float:
        message.rerun_script.page_name = self.page
        message.rerun_script.page_script_hash = self.hashes.get(self.page, "")
        message.rerun_script.query_string = self.query
        start = time.perf_counter()
        await self.connection.send(message.SerializeToString())
        while True:
            # Or Linux would hold back its acknowledgement, and add 40 ms to the quickest pages.
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
            answer = ForwardMsg.FromString(await self.connection.recv(decode=False))
            kind = answer.WhichOneof("type")
            if kind == "new_session" and not answer.metadata.run.fragment_ids:
                self.buttons, self.problems, self.polled = {}, [], set()
            elif kind == "navigation":
                pages = answer.navigation.app_pages
                self.hashes = {page.page_name.lower(): page.page_script_hash for page in pages}
            elif kind == "auto_rerun":
                self.polled.add(answer.auto_rerun.fragment_id)
            elif kind == "page_info_changed":
                self.query = answer.page_info_changed.query_string
            elif kind == "delta":
                self._read(answer)
            elif (
                kind == "script_finished"
                and answer.script_finished != answer.FINISHED_EARLY_FOR_RERUN
            ):
                return time.perf_counter() - start

    def _read(self, answer: ForwardMsg) -> None:
        element = answer.delta.new_element
        if tabs := answer.delta.add_block.tab_container.id:
            self.choices[TAB] = tabs
        elif element.HasField("selectbox"):
            self.choices[element.selectbox.label] = element.selectbox.id
        elif element.HasField("button"):
            self.buttons[element.button.label] = element.button.id
        elif element.HasField("exception") or 'role="alert"' in element.html.body:
            self.problems.append(element.html.body or "An exception")


@asynccontextmanager
async def visit(port: int) -> AsyncIterator[Visitor]:
    cookie = {"Cookie": f"tdd-visitor={secrets.token_hex(16)}"}
    options = {"max_size": None, "ping_interval": None, "open_timeout": 120, "proxy": None}
    address = f"ws://127.0.0.1:{port}/_stcore/stream"
    async with connect(address, additional_headers=cookie, **options) as connection:
        yield Visitor(connection)
