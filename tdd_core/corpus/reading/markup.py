"""HTML as the text that its reader sees."""

from html.parser import HTMLParser


class TextParser(HTMLParser):
    """Collects text, with a line break for <br> and an empty line between paragraphs."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("br", "li"):
            self.pieces.append("\n")
        elif tag == "p":
            self.pieces.append("\n\n")

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)

    def parse(self, markup: str) -> None:
        self.feed(markup.replace("<![", "&lt;!["))  # HTMLParser fails on unknown marked sections
        self.close()


def plain_text(markup: str) -> str:
    parser = TextParser()
    parser.parse(markup)
    return "".join(parser.pieces).strip()
