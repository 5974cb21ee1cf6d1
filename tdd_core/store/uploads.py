"""Uploaded files, kept as they came so that they can be read again with other columns."""

from collections.abc import Sequence
from dataclasses import dataclass

from tdd_core.corpus.reading import Upload
from tdd_core.store import records
from tdd_core.store.workspace import Shelf, new_id


@dataclass(frozen=True)
class Files:
    """On disk each file goes by its number, because a name from outside is no safe path."""

    names: tuple[str, ...]
    bytes: int


UPLOADS = Shelf("uploads", Files)


def save_uploads(uploads: Sequence[Upload]) -> str:
    upload_id = new_id()
    files = Files(tuple(upload.name for upload in uploads), sum(len(u.data) for u in uploads))
    with records.new_folder(UPLOADS.folder(upload_id)) as draft:
        records.write(draft, files)
        for number, upload in enumerate(uploads):
            (draft / f"{number}.upload").write_bytes(upload.data)
    return upload_id


def load_uploads(upload_id: str) -> list[Upload]:
    folder, names = UPLOADS.folder(upload_id), UPLOADS.load(upload_id).names
    return [Upload(name, (folder / f"{n}.upload").read_bytes()) for n, name in enumerate(names)]
