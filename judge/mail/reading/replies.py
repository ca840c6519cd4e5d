"""Tells what the sender wrote from old mail, signatures and taglines."""

import re
from collections.abc import Sequence
from itertools import groupby

from judge.mail import limits
from judge.mail.reading import phrases
from judge.mail.reading.cues import LONGEST_CUE, RULE, Cues, in_lower_case, is_quoted, normal

SIGNATURE_DIVIDER = "--"

_RUN_ON_ATTRIBUTION = re.compile(
    r"On (?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? (?:\d|[A-Z][a-z]+ \d)|[A-Z][a-z]{2} \d|\d)"
)
_OPEN_ADDRESS = re.compile(r"<[^\s<>@]++@[\w.-]++ ?$")
_CLOSES_ADDRESS = re.compile(r">[^<>]{0,40}?[:\uff1a]\s*$")
# GroupWise: ">>> Ann <ann@example.org> 3/1/2027 9:12 >>>", with no marks on what follows.
_BETWEEN_ARROWS = re.compile(r">>> ?([^>].{5,200}\d.{0,10}?) ?>>>\s*$")


def own_words(
    lines: Sequence[str], marker: str, tally: limits.Tally
) -> tuple[tuple[str, ...], list[str]]:
    """The lines down to the signature or unmarked old mail, and those from there on.

    Quoted lines start with `>`. Raises `PastLimit`.
    """
    lines = _mended(lines)
    text = Cues(lines)
    marker = normal(marker)
    cut_off: list[str] = []
    for index, cue in enumerate(text.cues):
        if is_quoted(cue):
            continue
        line, first = lines[text.places[index]], text.attribution_start(index)
        if first is not None and text.is_quote(index + 1):
            for place in text.places[first : index + 1]:
                lines[place] = _quoted_attribution(lines[place])
            first = None
        elif first is None and text.has_marker(index, marker):
            first = text.introduction_start(index)
        elif first is None:
            first = index if cue == SIGNATURE_DIVIDER else text.other_stop(index)
        if first is not None:
            place = text.places[first]
            lines, cut_off = _cut(lines, place), lines[place:]
            break
        tally.add_typed(line)
    return _tidy([piece for line in lines for piece in line.split("\n")]), cut_off


def without_taglines(lines: Sequence[str]) -> tuple[str, ...]:
    """Drop "Sent from my phone" and its like from the end, with the blank lines around it."""
    end = len(lines)
    for place in reversed(range(len(lines))):
        if is_tagline(normal(lines[place])):
            end = place
        elif lines[place].strip():
            return tuple(lines if end == len(lines) else lines[: place + 1])
    return tuple(lines[:end])


def _mended(lines: Sequence[str]) -> list[str]:
    """With `>` first in a line that is quoted, and in no other."""
    mended: list[str] = []
    for line in map(_with_mark_first, lines):
        if mended and _CLOSES_ADDRESS.match(line) and _OPEN_ADDRESS.search(mended[-1][-300:]):
            mended[-1] = mended[-1].rstrip() + line
        elif heading := _BETWEEN_ARROWS.match(line):
            mended.append(f"{heading[1]} wrote:")
        else:
            mended.append(line)
    return mended


def _with_mark_first(line: str) -> str:
    bare = line.lstrip(" \t\xa0\ufeff\u200e\u200f")
    return bare[: limits.LINE_LENGTH] if is_quoted(bare) else line


def _run_on_text(line: str) -> str:
    """What the sender typed, where a program added its own words without a line break."""
    line = line if len(line) <= LONGEST_CUE else ""
    found = phrases.DIVIDER.search(in_lower_case(line)) or _RUN_ON_ATTRIBUTION.search(line)
    return line[: found.start()].rstrip(" -") if found else ""


def _quoted_attribution(line: str) -> str:
    typed = _run_on_text(line)
    return f"{typed}\n> {line[len(typed) :].strip()}" if typed else f"> {line.strip()}"


def _cut(lines: list[str], place: int) -> list[str]:
    kept = [*lines[:place], _run_on_text(lines[place])]
    while kept and (not kept[-1].strip() or RULE.fullmatch(kept[-1].strip())):
        kept.pop()
    return kept


def _tidy(lines: list[str]) -> tuple[str, ...]:
    kept: list[str] = []
    for quoted, run in groupby(lines, is_quoted):
        block = list(run)
        kept += block if quoted else without_taglines(block)
    while kept and not kept[-1].strip():
        kept.pop()
    return tuple(kept)


def is_tagline(cue: str) -> bool:
    cue = re.sub(r"[<(]https?:\S+|[][]", "", cue).strip(" *_-\u200f")
    return (
        len(cue) <= 100
        and bool(phrases.TAGLINE_OPENING.match(cue) or phrases.TAGLINE_ENDING.search(cue))
        and bool(phrases.TAGLINE_PRODUCT.search(cue))
    )
