"""Finds the lines by which mail programs introduce old mail."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from judge.mail.reading import phrases

# No program writes a longer line around old mail; the patterns never see more than this.
LONGEST_CUE = 400
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_LABEL = re.compile(r"\*{0,2}([^\W\d][^:*<>@]{0,24}?) ?\*{0,2}:(?!//)")
_ADDRESS = re.compile(r"\w@[\w-]++\.\w")
_CLOCK = re.compile(r"\b\d\d?[:h.]\d\d(?!\d)|\d:\d\d")
# Thai programs count the years from 543 BC.
_DATE = re.compile(r"(?<!\d)(?:20\d|25[67])\d(?!\d)|\b\d\d?[/.-]\d\d?[/.-]\d\d\b")
_BRACKETED_ADDRESS = re.compile(r"[<(\[] ?[^\s<>@]++@[\w.-]++ ?[<>)\]]")
_FOREIGN_DIGIT = re.compile(r"(?![0-9])\d")
_STAMP_FIRST = re.compile(r"20\d\d-\d\d-\d\d,? \d\d?:\d\d (?:GMT|UTC)[+-][\d:]+ \w")
_NAME_AND_STAMP = re.compile(r"(?:[A-Z][a-z]+ ?){1,3}, \d\d?[./]\d\d?[./]20\d\d,? \d\d?:\d\d:")
_NAME_WROTE = re.compile(r"\d[^,]{0,12}, (?:[A-Z]\w+ ){1,3}wrote\W*$")
_NAME = r"[A-Z][\w.'-]*+(?: [A-Z][\w.'-]*+){0,3}"
_DAY = r"(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|(?:Yester|To)day)"
_MONTH = re.compile(r"(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}")
_WHEN = (
    rf"(?:(?:{_DAY}|Mon|Tue|Wed|Thu|Fri|Sat|Sun|{_MONTH.pattern}"
    r"|\d[\d:./-]*+(?:st|nd|rd|th)?|at|[AaPp][Mm]|UTC|GMT)[ ,.]*+){1,9}"
)
_WHO = rf"(?:{_NAME} )?[<(]?[^\s<>@]++@[\w.-]++[>)]?"
# A line that says who and when, and nothing else. A name alone needs the hour: see `_is_byline`.
_BYLINE = re.compile(
    rf"\W*+(?:(?:Message|Mail|E-?mail) from )?(?:{_WHO}|{_NAME})(?:,| \|| on)? {_WHEN}\W*"
    rf"|On {_WHEN}(?:{_WHO}|{_NAME})(?: said)?:?|(?:In reply to|Replying to|Quoting) {_WHO}:"
)
_TITLED_RULE = re.compile(r"[-_=—]{2,}+ ?[^\W\d][^-_=—]{2,50}+[-_=—]{2}")
_FROM_WITHOUT_COLON = re.compile(r"(?:From|Von|De|Od) ")
_LABEL_WITHOUT_COLON = re.compile(rf"{phrases.EARLIER_LABEL.pattern} \S", re.I)
RULE = re.compile(r"[-_=—]{5,}")
_WRAP_COLUMN = 68
_LONGEST_BYLINE = 120


def is_quoted(line: str) -> bool:
    return line.startswith(">")


class Cues:
    """The lines that are not blank, normalised. Methods give the index where old mail starts."""

    def __init__(self, lines: Sequence[str]) -> None:
        # Blank lines are set aside, as some programs put one after every line.
        self.places = [place for place, line in enumerate(lines) if line.strip()]
        self.cues = [normal(lines[place]) for place in self.places]

    def is_quote(self, index: int) -> bool:
        return index < len(self.cues) and is_quoted(self.cues[index])

    def has_marker(self, index: int, marker: str) -> bool:
        """Whether the marker starts on this line; it may be wrapped on to the next."""
        found = " ".join(self.cues[index : index + 2]).find(marker)
        return bool(marker) and 0 <= found < len(self.cues[index])

    def attribution_start(self, index: int) -> int | None:
        """Where the "On Monday, Ann wrote:" that ends on this line begins, if it is one."""
        before_quote = self.is_quote(index + 1)
        cue = self.cues[index]
        if not (cue.endswith(":") or before_quote or _may_end_attribution(cue)):
            return None
        first = self._unwrapped_start(index)
        whole = " ".join(self.cues[first : index + 1])
        address, date, clock = _signs_in(whole)
        if not whole.endswith(":"):
            found = _is_attribution_without_colon(whole) and not self._runs_on(first, index)
        elif phrases.WROTE_AT_END.search(whole, max(len(whole) - 30, 0)):
            found = before_quote or address or date or clock or not _is_prose(whole)
        elif before_quote:
            found = address or date or bool(phrases.WROTE_INSIDE.search(whole))
        elif not (address or date):
            found = _is_attribution_without_colon(whole[:-1].rstrip())
        else:
            signs = (address, date, clock, bool(phrases.WROTE_INSIDE.search(whole)))
            found = (
                sum(signs) >= 3
                or (address and (date or signs[3] or whole.endswith(">:")))
                or (date and signs[3] and not _is_prose(whole, 5))
                or (date and clock and _opens_with_date(whole) and not _is_prose(whole))
                or bool(_NAME_AND_STAMP.fullmatch(whole))
                or _is_attribution_without_colon(whole[:-1].rstrip())
            )
        return first if found else None

    def other_stop(self, index: int) -> int | None:
        cue = self.cues[index]
        if phrases.DIVIDER.search(in_lower_case(cue)) or self._opens_unlabelled_heading(index):
            return index
        if _is_byline(cue) and not (self.is_quote(index + 1) or self._runs_on(index, index)):
            return index
        if not self._opens_header_block(index):
            return None
        while index and phrases.EARLIER_LABEL.fullmatch(_label(self.cues[index - 1])):
            index -= 1
        return index

    def heading_end(self, index: int) -> int:
        """The index below the divider or header block that starts here."""
        end = index + 1
        while end < min(len(self.cues), index + 8):
            cue = self.cues[end]
            adjoins = self.places[end] - self.places[end - 1] == 1
            named = _label(cue)
            known = phrases.FROM_LABEL.fullmatch(named) or phrases.EARLIER_LABEL.fullmatch(named)
            if not (known or (adjoins and (named or _ADDRESS.search(cue)))):
                break
            end += 1
        return end

    def writer(self, first: int, end: int) -> str:
        """What an attribution or a heading says of who wrote the old mail, up to their address."""
        lines = self.cues[first:end]
        named = [cue for cue in lines if phrases.FROM_LABEL.fullmatch(_label(cue))]
        text = named[0] if named else " ".join(lines)
        address = re.search(r"@[\w.-]++", text)
        return text[: address.end()] if address else text

    def introduction_start(self, index: int) -> int:
        """Above the marker, lines in an unknown language may still name the sender."""
        first = index
        while first and index - first < 6 and _label(self.cues[first - 1]):
            first -= 1
        for place in range(first, index):
            if _ADDRESS.search(self.cues[place]) and _label(self.cues[place]):
                return place
        above = self.cues[index - 1] if index else ""
        return index - 1 if _ADDRESS.search(above) and _DATE.search(above) else index

    def _runs_on(self, first: int, index: int) -> bool:
        """Whether the attribution that starts at `first` has its colon on a later line."""
        return any(
            self.cues[later].endswith(":") and self._unwrapped_start(later) == first
            for later in range(index + 1, min(index + 3, len(self.cues)))
        )

    def _unwrapped_start(self, index: int) -> int:
        """A long attribution is wrapped, leaving its date a line or two above its end."""
        for first in range(index, max(index - 3, -1), -1):
            cue = self.cues[first]
            if is_quoted(cue) or self.places[index] - self.places[first] > index - first:
                break
            dated = _has_date(cue)
            if first == index:
                if dated:
                    break
                continue
            is_full = len(cue) + len(self.cues[first + 1].partition(" ")[0]) >= _WRAP_COLUMN
            opens = phrases.DATE_OPENER.match(cue) or cue.endswith("<")
            has_sender = _ADDRESS.search(cue) and _CLOCK.search(cue + " " + self.cues[index])
            if dated and (opens or has_sender):
                return first
            if not is_full:
                break
            if dated and _CLOCK.search(cue) and not cue.partition(" ")[0].isupper():
                return first
        return index

    def _opens_unlabelled_heading(self, index: int) -> bool:
        """Layouts that can be known without knowing their language."""
        cue, following = self.cues[index], self.cues[index + 1 : index + 4]
        if not any("@" in line or ":" in line for line in (cue, *following)):
            return False  # each has an address or a label
        if _TITLED_RULE.match(cue):
            labelled = [line for line in following if _label(line)]
            if _ADDRESS.search(cue) or (len(labelled) > 1 and _ADDRESS.search(" ".join(labelled))):
                return True
        if _ADDRESS.search(cue) and _is_stamped(cue) and len(re.findall(r"\D: ", cue)) >= 3:
            return True
        if _FROM_WITHOUT_COLON.match(cue) and _ADDRESS.search(cue):  # eM Client
            return sum(bool(_LABEL_WITHOUT_COLON.match(line)) for line in following) > 1
        labels = {_label(line).lower() for line in (cue, *following[:1])}
        if labels in ({"subject", "to"}, {"subject", "date"}, {"subject", "sent"}):
            heading = f"{cue} {following[0]}"
            return bool(_ADDRESS.search(heading)) or _is_stamped(heading)
        if _is_stamp(cue) and following and _label(following[0]).lower() in ("to", "de", "from"):
            return True
        # Lotus Notes and Postbox: the writer on one line, and the time on the next.
        if not following or not _is_stamp(following[0]) or cue.partition(" ")[0].isupper():
            return False
        return bool(_BRACKETED_ADDRESS.search(cue)) and cue.endswith(">") and not _label(cue)

    def _opens_header_block(self, index: int) -> bool:
        if not (label := _label(self.cues[index])):
            return False
        block = [self.cues[index]]
        for cue in self.cues[index + 1 : index + 6]:
            if _label(cue):
                block.append(cue)
            elif _ADDRESS.search(cue) and not is_quoted(cue):
                block[-1] += cue
            else:
                break
        has_address = bool(_ADDRESS.search(block[0]))
        if not phrases.FROM_LABEL.fullmatch(label):
            if len(block) < 3 or has_address:
                return len(block) >= 3 and any(map(_DATE.search, block[1:4]))
            is_ruled_off = index > 0 and bool(RULE.fullmatch(self.cues[index - 1]))
            addressed = len(block) > 3 and any(map(_ADDRESS.search, block[1:3]))
            return (is_ruled_off or addressed) and any(map(_is_stamped, block[1:3]))
        above = self.cues[max(index - 2, 0) : index]
        earlier = sum(bool(phrases.EARLIER_LABEL.fullmatch(_label(cue))) for cue in above)
        run_together = has_address and bool(_DATE.search(block[0]) and _CLOCK.search(block[0]))
        is_ruled_off = index > 0 and bool(RULE.fullmatch(self.cues[index - 1]))
        return run_together or len(block) + earlier + (has_address or is_ruled_off) >= 3


def normal(line: str) -> str:
    line = line.strip()
    if len(line) > LONGEST_CUE:
        line = f"{line[: LONGEST_CUE // 2]} {line[-LONGEST_CUE // 2 :]}"
    line = unicodedata.normalize("NFKC", _INVISIBLE.sub("", line))
    if not line.isascii():
        line = _FOREIGN_DIGIT.sub(lambda digit: str(int(digit[0])), line)
    return " ".join(line.split())[: LONGEST_CUE + 1]


def in_lower_case(line: str) -> str:
    """Of the same length, which a dotted capital I would change."""
    return line.replace("\u0130", "I").lower()


def _says_wrote(text: str) -> bool:
    return bool(phrases.WROTE_LOOSELY.search(in_lower_case(text)))


@lru_cache(maxsize=8)  # a line is asked about for itself, and for those around it
def _has_date(cue: str) -> bool:
    return bool(_DATE.search(cue))


@lru_cache(maxsize=8)
def _label(cue: str) -> str:
    found = _LABEL.match(cue)
    return found[1] if found else ""


def _signs_in(text: str) -> tuple[bool, bool, bool]:
    """Whether it has an address, a date and a time."""
    return "@" in text and bool(_ADDRESS.search(text)), _has_date(text), bool(_CLOCK.search(text))


def _may_end_attribution(cue: str) -> bool:
    return "@" in cue or _has_date(cue) or _says_wrote(cue[-30:])


def _is_attribution_without_colon(text: str) -> bool:
    address, date, clock = _signs_in(text)
    if re.match(r"[A-Z]{3,} [A-Z]{2,}\b", text):
        return False
    if not (address or date):
        # "Yesterday at 09:12, Ann wrote", or "On Sun 3 Jan, Ann wrote..."
        is_dated = clock or bool(phrases.DATE_OPENER.match(text) and re.search(r"\d", text))
        return is_dated and bool(_NAME_WROTE.search(text)) and not _is_prose(text)
    if _says_wrote(text):
        if re.search(r"\b(?:I|we|s?he|they|as \w+) \w+\W*$", text[-40:]):
            return False
        return (date and (address or clock or _opens_with_date(text))) or (
            bool(_BRACKETED_ADDRESS.search(text)) and not _is_prose(text)
        )
    if text.endswith((".", "!", "?")) and not text.lower().endswith("m."):
        return False
    if date and phrases.WROTE.search(text):
        is_stamp = _opens_with_date(text) or text[-1].isdigit()
        return address or (clock and is_stamp and not _is_prose(text, 5))
    signed = date and bool(_BRACKETED_ADDRESS.search(text))
    return (signed and (clock or text[0].isdigit())) or bool(_STAMP_FIRST.match(text))


def _is_byline(cue: str) -> bool:
    """Press may be headed "London, 3 March 1901", and a command may end in a date."""
    if len(cue) > _LONGEST_BYLINE or re.match(r"[A-Z]{3,}\b|(?i:set |history )", cue):
        return False
    if "@" not in cue and ":" not in cue and " from" not in cue:
        return False
    has_hour = re.search(r"\d:\d\d", cue) and (_DATE.search(cue) or cue.endswith(":"))
    is_dated = _DATE.search(cue) or _MONTH.search(cue) or cue.endswith(":")
    is_told = is_dated and (_ADDRESS.search(cue) or cue.startswith(("Message from", "Mail from")))
    if not (has_hour or (is_told and not re.search(r"\b19\d\d\b", cue))):
        return False
    return bool(_BYLINE.fullmatch(cue))


def _opens_with_date(text: str) -> bool:
    return bool(phrases.DATE_OPENER.match(text)) or text[0].isdigit()


def _is_stamped(cue: str) -> bool:
    return _has_date(cue) and bool(_CLOCK.search(cue))


def _is_stamp(cue: str) -> bool:
    """A date and a time, and little else."""
    words = cue.split()
    return _is_stamped(cue) and len(words) <= 8 and not words[0].isupper() and not _label(cue)


def _is_prose(line: str, small_words: int = 4) -> bool:
    """As in "This is what she wrote:", where a program would put only a name."""
    words = line.split()
    is_personal = words[0] in ("I", "He", "She", "We", "They", "My", "Orders")
    return is_personal or sum(map(str.islower, words)) >= small_words
