"""What reading a mail's lines costs, in steps of about a ten-thousandth of a second."""

import re
from collections.abc import Iterable

MOST_STEPS = 7_000  # for one mail
COMMAND = 15

_LINE, _CLAUSE = 5, 3
# Every way of reading a line is tried before it is given up, however short it is.
_LEAST_FOR_A_NEW_LINE = 15
_WORD_OR_SIGN = re.compile(r"\w{1,12}|\S")


class Meter:
    """What is worked out from a line is remembered, so one that comes again costs less."""

    def __init__(self) -> None:
        self._seen: set[str] = set()

    def price_of(self, line: str) -> int:
        """As orders, bids, a condition or prose."""
        price = _LINE + (words := words_in(line)) + _CLAUSE * (line.count(",") + line.count(";"))
        if line in self._seen:
            return price
        self._seen.add(line)
        return max(price + words, _LEAST_FOR_A_NEW_LINE)


def price_of_lines(lines: Iterable[str]) -> int:
    return sum(map(Meter().price_of, filter(str.strip, lines)))


def words_in(line: str) -> int:
    return len(_WORD_OR_SIGN.findall(line))
