import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

import tdd_core as tdd
from tdd_core.corpus import public
from tdd_core.jobs.data_tasks import Download
from tdd_core.progress import silent
from tdd_core.store.datasets import DATASETS
from tdd_core.store.workspace import new_id


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Put bytes on a local server, at the address of one of the public files."""
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    monkeypatch.setenv("TDD_MIRROR", f"http://127.0.0.1:{server.server_port}")

    def put(name, data):
        path = tmp_path / public.PUBLIC[name].repository / public.PUBLIC[name].path
        path.parent.mkdir(parents=True)
        path.write_bytes(data)

    yield put
    server.shutdown()
    server.server_close()


def test_the_listed_files_download_and_two_become_topics(publish, public_data):
    for name in public.PUBLIC:
        publish(name, (public_data / name).read_bytes())
    assert len(tdd.read(public.download("healthtweets.zip"))) == 63_326
    Download("Both", ("vaccine.csv", "market.csv")).run(made := new_id(), silent)
    dataset = DATASETS.load(made)
    assert len(dataset.raw) == 13_082
    assert set(dataset.corpus.posts["topic"]) == {"vaccine.csv", "market.csv"}


def test_a_changed_or_missing_file_is_refused(publish):
    publish("vaccine.csv", b"text\nsomething else\n")
    with pytest.raises(tdd.InputError, match="checksum"):
        public.download("vaccine.csv")
    with pytest.raises(tdd.InputError, match="could not be downloaded"):
        public.download("market.csv")


def test_a_host_offers_the_files_of_one_folder_only(tmp_path, monkeypatch):
    (folder := tmp_path / "offered").mkdir()
    for path in (folder / "class.txt", folder / ".hidden", tmp_path / "private.txt"):
        path.write_text("a post")
    monkeypatch.setenv("TDD_DATASETS", str(folder))
    assert list(public.hosted()) == ["class.txt"]
    assert public.load_hosted("class.txt").data == b"a post"
    with pytest.raises(tdd.InputError, match="no longer offered"):
        public.load_hosted("../private.txt")
