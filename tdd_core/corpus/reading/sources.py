"""Paths and uploads, as named bytes."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from tdd_core.corpus.reading.limits import MAX_UPLOAD_BYTES, MEGABYTE, LimitError, check_files
from tdd_core.corpus.reading.messages import naming, quoted
from tdd_core.errors import InputError


@dataclass(frozen=True)
class Upload:
    """A file held in memory. The name's ending helps to tell its format."""

    name: str
    data: bytes = field(repr=False)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


Source = str | os.PathLike[str] | Upload


def as_sources(source: Source | Sequence[Source]) -> list[Source]:
    sources = list(source) if isinstance(source, list | tuple) else [source]
    if not sources:
        raise InputError("No file was given. Choose at least one.")
    check_files(len(sources))
    files = [one for one in sources if isinstance(one, str | os.PathLike | Upload)]
    if len(files) < len(sources):
        raise InputError("Only files can be read. Pass a path, an Upload or a list of them.")
    return files


def load(source: Source) -> Upload:
    upload = source if isinstance(source, Upload) else _from_disk(Path(source))
    with naming(upload.name):
        if len(upload.data) > MAX_UPLOAD_BYTES:
            raise LimitError(
                f"The file is larger than the limit of {MAX_UPLOAD_BYTES // MEGABYTE} MB. "
                "Zip it, split it, or take the pictures and videos out of it."
            )
    return upload


def _from_disk(path: Path) -> Upload:
    try:
        with open(os.path.expanduser(path), "rb") as file:
            return Upload(path.name, file.read(MAX_UPLOAD_BYTES + 1))
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "not a valid path"
        raise InputError(
            f"{quoted(path.name or path)} cannot be opened ({reason}). Give the path of a file."
        ) from error
