"""The most that one incoming mail may hold. Each limit is far above real use."""

from dataclasses import dataclass

MAIL_BYTES = 35_000_000
HEADER_BYTES = 250_000
PARTS = 1_000
NESTING = 20
HTML_NESTING = 1_000
# These three count all copies of the body together, with the old mail that they quote.
HTML_TAGS = 25_000
TEXT_BYTES = 3_000_000
LINES_WITH_QUOTES = 15_000
# These count only what the sender wrote: the first two, in all copies together.
LINES = 5_000
CHARACTERS = 200_000
LINE_LENGTH = 20_000

# Past these, something is left out and the mail is still read.
ATTACHMENT_BYTES = 256_000  # all together
OLD_MAIL_SORTED = 60_000  # characters, among which headings and footers are told from prose
HEADER_LENGTH = 8_000
HISTORY_LENGTH = 500_000
SUBJECT_LENGTH = 300

# Put on top of the headers of a mail whose body was too large to fetch.
OVERSIZE_HEADER = "X-Judge-Oversize"


class PastLimit(Exception):
    """A mail that will not be read. The text is a sentence for its sender."""

    def __init__(self, limit: int, what: str) -> None:
        super().__init__(f"Your mail was not read: it has more than {limit:,} {what}.")


def enforce(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise PastLimit(limit, what)


@dataclass(slots=True)
class Tally:
    """What has been read of one mail so far."""

    size: int = 0
    tags: int = 0
    lines: int = 0
    typed_lines: int = 0
    typed_characters: int = 0

    def add_typed(self, line: str) -> None:
        self.typed_lines += 1
        self.typed_characters += len(line)
        enforce(self.typed_lines, LINES, "lines")
        enforce(self.typed_characters, CHARACTERS, "characters, old mail apart")

    def add(self, *, size: int = 0, tags: int = 0, lines: int = 0) -> None:
        self.size, self.tags, self.lines = self.size + size, self.tags + tags, self.lines + lines
        enforce(self.tags, HTML_TAGS, "HTML tags")
        enforce(self.size, TEXT_BYTES, "bytes of text")
        enforce(self.lines, LINES_WITH_QUOTES, "lines, old mail included")
