"""Facebook Messenger and Instagram conversations, in JSON and HTML."""

from tdd_core.corpus.reading.markup import TextParser
from tdd_core.corpus.reading.records import Record
from tdd_core.corpus.reading.table import Table
from tdd_core.errors import InputError

# The CSS classes of the layouts from before 2018, from 2018 and from 2022.
FIELDS = {
    **dict.fromkeys(["user", "_2lek", "_a6-h"], "sender"),
    **dict.fromkeys(["meta", "_2lem", "_a6-o"], "date"),
    **dict.fromkeys(["_2let", "_a6-p"], "text"),
}


def mended(message: Record) -> Record:
    """Messenger's JSON spells each byte of UTF-8 as a character: é is \\u00c3\\u00a9."""
    if "sender_name" not in message or "timestamp_ms" not in message:
        return message
    return {"content": ""} | {name: _from_bytes(value) for name, value in message.items()}


def _from_bytes(value: object) -> object:
    try:
        return value.encode("latin-1").decode() if isinstance(value, str) else value
    except UnicodeError:  # already right
        return value


def read_messenger_html(data: bytes) -> Table:
    parser = _MessageParser()
    parser.parse(data.decode())
    messages = [
        {field: "".join(pieces).strip() for field, pieces in message.items()}
        for message in parser.messages
        if "date" in message
    ]
    if not messages:
        raise InputError(
            "The file is a web page, not a Messenger conversation. "
            "Download the data itself, or save the posts as CSV or plain text."
        )
    return Table().fill_records({"text": ""} | message for message in messages)


class _MessageParser(TextParser):
    """Sends the text inside each field's element to that field of the latest message."""

    def __init__(self) -> None:
        super().__init__()
        self.messages: list[dict[str, list[str]]] = []
        self.field_tag = ""
        self.depth = 0  # open elements named `field_tag`
        self.in_reactions = False
        self.old_layout = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = (dict(attrs).get("class") or "").split()
        self.old_layout |= "message_header" in classes
        if self.depth:
            self.depth += tag == self.field_tag
            self.in_reactions |= tag == "ul"
            if tag == "div" and self.pieces and self.pieces[-1] != "\n":
                self.pieces.append("\n")
        elif field := self._field(tag, classes):
            # The sender leads, but is left out where the same person writes again.
            if field == "sender" or (not self.old_layout and "date" in self._latest):
                self.messages.append({} if field == "sender" else self._same_sender())
            self.pieces = self._latest.setdefault(field, [])
            self.field_tag, self.depth = tag, 1
        if self.depth and not self.in_reactions:
            super().handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        if self.depth and tag == self.field_tag:
            self.depth -= 1
        if tag == "ul" or not self.depth:
            self.in_reactions = False

    def handle_data(self, data: str) -> None:
        if self.depth and not self.in_reactions:
            super().handle_data(data)

    @property
    def _latest(self) -> dict[str, list[str]]:
        return self.messages[-1] if self.messages else {}

    def _same_sender(self) -> dict[str, list[str]]:
        return {"sender": self._latest.get("sender", [])}

    def _field(self, tag: str, classes: list[str]) -> str | None:
        if self.old_layout and tag == "p":
            return "text"
        if tag == "span" and not self.old_layout:
            return None
        return next((FIELDS[name] for name in classes if name in FIELDS), None)
