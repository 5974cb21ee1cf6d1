"""WhatsApp's "Export chat" text, from Android and iPhone."""

import re
from collections.abc import Iterator

from tdd_core.corpus.reading.table import Row, Table

MARKS = "\u200e\u200f"  # invisible direction marks
STAMP = (
    r"\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}\.?,?\s\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
)
# Android: `25/03/21, 11:25 - Ann: hello`. iPhone: `[25/03/21, 11:25:07] Ann: hello`.
MESSAGE = re.compile(rf"[{MARKS}]?(?:\[({STAMP})\]|({STAMP})\s[-–])\s(.*)")
# A colon within quotation marks is in a notice, such as a group's new name.
SENDER = re.compile(r'((?:[^:"“]|"[^:"]*"|“[^:”]*”){1,80}):\s?(.*)', re.DOTALL)
DOTTED_CLOCK = re.compile(r"(?<=\s)\d\d?\.\d\d(?:\.\d\d)?(?=\s|$)")
PLACEHOLDER = re.compile(
    r"<(?:Media omitted|Medien ausgeschlossen|Multimedia omitido|Médias omis|Mídia oculta)>"
    r"|This message was deleted\.?|You deleted this message\.?|\S+ \(file attached\)"
)
EDITED = re.compile(rf" [{MARKS}]?<This message was edited>$")


def is_chat(lines: list[bytes]) -> bool:
    first = next((line for line in lines if line.strip()), b"")
    return bool(MESSAGE.match(first.decode())) and any(
        (match := MESSAGE.match(line.decode())) and SENDER.match(match[3]) for line in lines[:200]
    )


def read_chat(lines: list[bytes]) -> Table:
    table = Table()
    return table.fill_rows(["date", "sender", "text"], _rows(lines, table))


def _rows(lines: list[bytes], table: Table) -> Iterator[Row]:
    for stamp, body in _entries(lines):
        message = SENDER.fullmatch(body.rstrip())
        if not message:
            table.skipped["with a notice from WhatsApp"] += 1
        # On an iPhone, a direction mark opens whatever the sender did not type.
        elif message[2].startswith(MARKS[0]) or PLACEHOLDER.fullmatch(message[2]):
            table.skipped["with an attachment, a deleted message or a notice"] += 1
        else:
            time = DOTTED_CLOCK.sub(lambda clock: clock[0].replace(".", ":"), stamp)
            yield [time, message[1].strip(MARKS + "\u202a\u202c"), EDITED.sub("", message[2])]


def _entries(lines: list[bytes]) -> Iterator[tuple[str, str]]:
    """A line that starts with no time continues the message before it."""
    stamp, body = "", list[str]()
    for line in (line.decode().rstrip("\r\n") for line in lines):
        if match := MESSAGE.match(line):
            if stamp:
                yield stamp, "\n".join(body)
            stamp, body = match[1] or match[2], [match[3]]
        else:
            body.append(line)
    yield stamp, "\n".join(body)
