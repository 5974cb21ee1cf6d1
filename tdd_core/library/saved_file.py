"""A data set with its results as one file, which another copy of the app can open.

The file is a zip of the items' folders and a list of them. It holds no model and no upload.
"""

import io
import json
import zipfile
import zlib
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import msgspec

from tdd_core.corpus.corpus import MAX_POST_CHARACTERS
from tdd_core.corpus.reading.archives import SAVED_LIST, ZIP
from tdd_core.corpus.reading.limits import MAX_FILES, Budget, check_shape
from tdd_core.errors import InputError
from tdd_core.library.entries import MAX_NAME, entries
from tdd_core.library.family import Family
from tdd_core.results import RESULTS
from tdd_core.sentiment.scorers import PRETRAINED, TRAINED, VADER
from tdd_core.store import lineage, records
from tdd_core.store.datasets import DATASETS, DataSet
from tdd_core.store.workspace import Shelf, give_name, given_name, new_id
from tdd_core.study import STUDIES, Study

SUFFIX = ".tdd"

_SHELVES: dict[str, Shelf[Any]] = {shelf.name: shelf for shelf in (DATASETS, RESULTS, STUDIES)}
_UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    LookupError,
    ValueError,
    msgspec.MsgspecError,
)
_DAMAGED = "This saved file is damaged. Save it again from the Library page that it came from."


@dataclass(frozen=True)
class Item:
    id: str
    shelves: list[Literal["datasets", "results", "studies"]]
    sources: list[str]
    name: str = ""


@dataclass(frozen=True)
class Contents:
    """The first item is the data set."""

    items: list[Item]
    format: int = records.FORMAT

    def files(self) -> dict[str, Path]:
        return {
            f"{shelf}/{item.id}/{file.name}": file
            for item in self.items
            for shelf in item.shelves
            for file in _SHELVES[shelf].folder(item.id).iterdir()
            if file.suffix in (".json", ".parquet")
        }

    @property
    def bytes(self) -> int:
        return sum(file.stat().st_size for file in self.files().values())


def contents(dataset: str, visitor: str, family: Family) -> Contents:
    """The data set, and what this visitor has made from it and from no other data."""
    within = family.descendants([dataset])
    mixed = family.descendants(
        item for item in within - {dataset} if family.datasets_behind(item) - within
    )
    own = {dataset: given_name(DATASETS.folder(dataset))}
    for entry in reversed(entries(visitor, family)):
        if entry.shelf in _SHELVES and entry.id in within - mixed:
            own[entry.id] = entry.name
    parts = {
        result
        for item in own
        if item in STUDIES
        for section in STUDIES.load(item).sections
        for result in section.results.values()
        if result in RESULTS and result not in own
    }

    def listed(item: str) -> Item:
        # In 0.1.0, generated posts share their id with a result, which holds the real posts too.
        shelves: Any = [name for name in _SHELVES if family.is_on(name, item)]
        shelves = ["datasets"] if item == dataset else shelves
        return Item(item, shelves, sorted(family.parents[item] & {*own, *parts}), own.get(item, ""))

    return Contents([listed(item) for item in (*own, *parts)])


def pack(chosen: Contents) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(SAVED_LIST, json.dumps(asdict(chosen)))
        for name, file in chosen.files().items():
            archive.write(file, name, zipfile.ZIP_DEFLATED if file.suffix == ".json" else None)
    return stream.getvalue()


def is_saved_file(name: str, data: bytes) -> bool:
    return name.lower().endswith(SUFFIX) or (
        data.startswith(ZIP) and SAVED_LIST.encode() in data[:100]
    )


def unpack(data: bytes, dataset_id: str) -> None:
    """Store a file's items under new ids, so that it can neither replace nor revive anything."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            Budget().check(sum(member.file_size for member in archive.infolist()))
            listed = msgspec.json.decode(archive.read(SAVED_LIST), type=Contents)
            if listed.format > records.FORMAT:
                raise InputError("This file was saved by a newer TDD Studio. Upgrade to open it.")
            if len(listed.items) > MAX_FILES or "datasets" not in listed.items[0].shelves:
                raise InputError(_DAMAGED)
            opened = {
                (shelf, item.id): _read(archive, shelf, item.id)
                for item in listed.items
                for shelf in item.shelves
            }
    except InputError:
        raise
    except _UNREADABLE as error:
        raise InputError(_DAMAGED) from error
    ids = {item.id: new_id() for item in listed.items} | {listed.items[0].id: dataset_id}
    origins: dict[str, str] = {}
    for item in reversed(listed.items):  # the data set last: it appears when all is there
        item_id = ids[item.id]
        for source in [ids[one] for one in item.sources if one in ids] or [dataset_id]:
            lineage.note(item_id, source)
        for shelf in item.shelves:
            _SHELVES[shelf].save(_adopted(opened[shelf, item.id], ids, origins), item_id)
            if item.name:
                give_name(_SHELVES[shelf].folder(item_id), item.name[:MAX_NAME])
        lineage.hand_over(item_id)


def _read(archive: zipfile.ZipFile, shelf: str, item: str) -> object:
    with TemporaryDirectory() as folder:
        for member in archive.namelist():
            within, _, name = member.rpartition("/")
            if within == f"{shelf}/{item}" and records.is_own_file(name):
                Path(folder, name).write_bytes(archive.read(member))
        try:
            record = records.read(Path(folder), _SHELVES[shelf].kind)
        except InputError as error:
            raise InputError(_DAMAGED) from error
    if isinstance(record, DataSet):
        _check(record)
    return record


def _check(dataset: DataSet) -> None:
    for posts in (dataset.raw.posts, dataset.corpus.posts):
        check_shape(*posts.shape)
        texts = posts["text"]
        if texts.dtype != "str" or not texts.str.len().le(MAX_POST_CHARACTERS).all():
            raise InputError(_DAMAGED)
    sizes = {dataset.size, len(dataset.corpus), len(dataset.rows)}
    if len(sizes) > 1 or (dataset.scores is not None and len(dataset.scores) != dataset.size):
        raise InputError(_DAMAGED)


def _adopted(record: object, ids: dict[str, str], origins: dict[str, str]) -> object:
    """With no id, model or path that the file's maker chose."""
    if isinstance(record, DataSet):
        is_known = record.scorer == VADER or record.scorer in PRETRAINED
        return replace(
            record,
            origin=origins.setdefault(record.origin, new_id()),
            reading=None,
            scorer=record.scorer if is_known else TRAINED + new_id(),
        )
    if isinstance(record, Study):
        sections = [
            replace(part, results={k: ids[v] for k, v in part.results.items() if v in ids})
            for part in record.sections
        ]
        return replace(record, sections=sections)
    return record
