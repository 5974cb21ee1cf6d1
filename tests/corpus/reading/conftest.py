import io
import json
import zipfile

import pytest

from tdd_core.corpus.reading import Upload, read


def as_bytes(content):
    if isinstance(content, dict | list):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


@pytest.fixture(scope="session")
def read_file():
    """Read bytes, text, or a value to be saved as JSON, under a file name."""
    return lambda name, content, **options: read(Upload(name, as_bytes(content)), **options)


@pytest.fixture(scope="session")
def zipped():
    def pack(files):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(zipfile.ZipInfo(name), as_bytes(content), zipfile.ZIP_DEFLATED)
        return data.getvalue()

    return pack
