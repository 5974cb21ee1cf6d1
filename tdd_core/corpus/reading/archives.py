"""zip, tar, gz and bz2. Nothing is written to disk, and only the files to be read are unpacked."""

import bz2
import gzip
import io
import re
import tarfile
import zipfile
from pathlib import PurePosixPath
from typing import IO

from tdd_core.corpus.reading import x_archive
from tdd_core.corpus.reading.limits import Budget, LimitError, check_files
from tdd_core.corpus.reading.messages import listed, one_line, opening, quoted
from tdd_core.corpus.reading.sources import Upload
from tdd_core.errors import InputError
from tdd_core.text.wording import plural

MAX_DEPTH = 3
SAVED_LIST = "tdd-studio.json"  # marks a file that the Library page has saved
ZIP = (b"PK\x03\x04", b"PK\x05\x06")
BZIP2 = re.compile(rb"BZh\d(?:1AY&SY|\x17rE8P)")
DATA_FILE = re.compile(
    r"(?!readme|licen[cs]e).*\.(csv|tsv|tab|txt|json|jsonl|ndjson|xlsx|parquet|car|gz|bz2|zip|tar)"
    r"|messages?(_\d+)?\.html?"
)
SYSTEM_FILE = re.compile(r"(^|/)(__MACOSX/|\.[^/.]|~\$)")
META_INBOX = re.compile(
    r"(^|/)(messages/(inbox|archived_threads|e2ee_cutover)/|html/messages\.htm)"
)


def unpack(file: Upload, budget: Budget, notes: list[str], depth: int = 0) -> list[Upload]:
    """The data files inside `file`, or the file itself if it is no archive."""
    with opening("archive"):
        members = _members(file, budget, notes)
    if members is None:
        if depth == 0:
            budget.spend(len(file.data))
        return [file]
    if depth == MAX_DEPTH:
        raise LimitError("Archives are packed too deep inside each other. Unpack the file first.")
    files: list[Upload] = []
    for member in members:
        try:
            files += unpack(member, budget, notes, depth + 1)
        except InputError as error:
            if isinstance(error, LimitError) or len(members) == 1:
                raise
            notes.append(f"Left out {one_line(member.name, 120)}: {error}")
        check_files(len(files))
    if not files:
        raise InputError(notes[-1])
    return files


def _members(file: Upload, budget: Budget, notes: list[str]) -> list[Upload] | None:
    stream = io.BytesIO(file.data)

    def take(name: str, content: io.BufferedIOBase | IO[bytes]) -> Upload:
        data = content.read(budget.left + 1)
        budget.spend(len(data))
        return Upload(name, data)

    inner_name = re.sub(r"(?i)\.(gz|gzip|tgz|bz2)$", "", file.name)
    if file.data.startswith(b"\x1f\x8b"):
        return [take(inner_name, gzip.GzipFile(fileobj=stream))]
    if BZIP2.match(file.data):
        return [take(inner_name, bz2.BZ2File(stream))]
    if file.data[257:263] in (b"ustar\0", b"ustar ") and b"\0" in file.data[:100]:
        with tarfile.open(fileobj=stream, mode="r:") as tar:
            spans = {
                entry.name: slice(entry.offset_data, entry.offset_data + entry.size)
                for entry in tar
                if entry.isfile()
            }
        names = _choose(file.name, list(spans), notes)
        return [Upload(name, file.data[spans[name]]) for name in names]
    if file.data.startswith(ZIP):
        with zipfile.ZipFile(stream) as archive:
            sizes = {i.filename: i.file_size for i in archive.infolist() if not i.is_dir()}
            if "[Content_Types].xml" in sizes or "mimetype" in sizes:
                return None  # an office document
            names = _choose(file.name, list(sizes), notes)
            budget.check(sum(sizes[name] for name in names))
            return [take(name, archive.open(name)) for name in names]
    return None


def _choose(archive: str, paths: list[str], notes: list[str]) -> list[str]:
    """The files to read. From an account's archive, that is the public posts alone."""
    names = {
        path: PurePosixPath(path.replace("\\", "/")).name.lower()
        for path in paths
        if not SYSTEM_FILE.search(path)
    }
    if SAVED_LIST in names.values():
        raise InputError(
            "This holds a data set that TDD Studio saved with its results. Upload the .tdd file "
            "by itself, on the Data page."
        )
    if any(map(x_archive.TELLTALE.fullmatch, names.values())):
        chosen = [path for path, name in names.items() if x_archive.POSTS.fullmatch(name)]
        notes.append(f"{quoted(archive)} is an X archive, so only its tweets were read.")
    elif "outbox.json" in names.values():
        chosen = [path for path, name in names.items() if name == "outbox.json"]
        notes.append(f"{quoted(archive)} is a Mastodon archive, so only public posts were read.")
    elif any(META_INBOX.search(path.replace("\\", "/")) for path in names):
        raise InputError(
            "This is a whole Facebook or Instagram archive, and its private messages are not "
            "read. Unpack it and choose the message files of the conversations that you want."
        )
    else:
        chosen = [path for path, name in names.items() if DATA_FILE.fullmatch(name)]
        if others := sorted(names.keys() - set(chosen)):
            notes.append(
                f"Left out {plural(len(others), 'other file')} in {quoted(archive)}: "
                f"{listed(others, 3)}."
            )
    if not chosen:
        raise InputError(
            "The archive holds no posts. It should hold tweets.js, or CSV, Excel, JSON, "
            "Parquet or text files."
        )
    check_files(len(chosen))
    return chosen
