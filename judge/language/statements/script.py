"""A mail's lines to statements: commands, the text that belongs to them, and everything else."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property, lru_cache

from judge.language.statements.commands import Call, read_calls
from judge.language.statements.prices import COMMAND, MOST_STEPS, Meter, words_in
from judge.language.statements.prose import IsGame, is_sentence
from judge.language.text.tidy import tidy

SIGN_ONS = frozenset({"sign_on", "create", "observe"})
PRESS = frozenset({"press", "broadcast", "postal_press", "bad_press"})

_WITH_TEXT = PRESS | {"diary", "set_long_comment"}
_LONGEST_UNREAD = 200
_ALSO_HEADINGS = frozenset({"join", "practice", "standby", "statement"})
_SIGN_OFF = re.compile(r"sign ?-?off[.!]?", re.I)
_END_OF_TEXT = re.compile(r"end ?(press|broadcast|diary|comment)[.!]?", re.I)
# Only a statement ends so. Press may well say it, and go on.
_END_OF_STATEMENT = re.compile(rf"{_END_OF_TEXT.pattern}|end ?statement[.!]?", re.I)
_OPENS_PRESS = re.compile(r"(postal )?(press|broadcast)\b", re.I)
_OPENS_OTHER_TEXT = re.compile(r"diary( record)?$|statement:?$|set .*comment ?begin", re.I)
_WORDS_FOR_PRESS = ("message", "msg", "letter", "mail", "send", "tell", "to")
_PREFERENCES = re.compile(r"(set pref(?:erences?)?)\b ?:? ?", re.I)
_NUMBERED = re.compile(r"[(#]?([0-9]{1,2})(?:st|nd|rd|th)?[\s.):=-]*+([^\W\d][\w\s,.=/\[\]]*)")
_JOINS_WITHOUT_PASSWORD = re.compile(r"sign ?on \?([a-z0-9]*)\.?", re.I)
_NEEDLESS_COLON = re.compile(r"^(sign ?on|phase|join|statement(?= ?:$)) ?: ?", re.I)


class Closing(Enum):
    END_MARK = auto()
    SIGN_OFF = auto()
    NONE = auto()


@dataclass(frozen=True, slots=True)
class Block:
    """Text that belongs to a command, exactly as it was written."""

    lines: tuple[str, ...]
    closing: Closing

    @property
    def text(self) -> str:
        return "\n".join(line.rstrip() for line in self.lines).strip("\n")


@dataclass(frozen=True, slots=True)
class Statement:
    line: str
    call: Call | None = None  # None: an order, a bid or prose
    block: Block | None = None
    at: int = field(default=0, compare=False)  # a command's line, counted from 0
    steps: int = field(default=0, compare=False)  # what reading it has cost

    @property
    def is_past_limit(self) -> bool:
        """It stands for itself and all below it, which were not read. No mail can pay for it."""
        return self.steps > MOST_STEPS

    @property
    def name(self) -> str | None:
        return self.call.name if self.call else None


def read_script(
    lines: Sequence[str], is_game: IsGame = lambda name: True, steps: int = MOST_STEPS
) -> list[Statement]:
    """All but quoted lines, while the steps last. What follows SIGNOFF is that command's block."""
    script: list[Statement] = []
    for statement in _Reader(lines, is_game).statements():
        steps -= statement.steps
        if steps < 0:
            return [*script, Statement(statement.line[:_LONGEST_UNREAD], steps=MOST_STEPS + 1)]
        script.append(statement)
    return script


def best_script(
    versions: Sequence[Sequence[str]], is_game: IsGame, steps: int = MOST_STEPS
) -> tuple[int, list[Statement]]:
    """Which of a body's versions first signs on, or else first has any command; and its script."""
    scripts = []
    for lines in versions:
        scripts.append(read_script(lines, is_game, steps))
        if signs_on(scripts[-1]):
            return len(scripts) - 1, scripts[-1]
    return max(enumerate(scripts), key=lambda each: any(s.call for s in each[1]), default=(0, []))


def signs_on(statements: Sequence[Statement]) -> bool:
    return any(statement.name in SIGN_ONS for statement in statements)


def is_quoted(line: str) -> bool:
    return line.lstrip().startswith(">")


def is_sign_off(line: str) -> bool:
    return bool(_SIGN_OFF.fullmatch(tidy(line)))


def is_end_mark(line: str) -> bool:
    return bool(_END_OF_TEXT.fullmatch(tidy(line)) or _SIGN_OFF.fullmatch(tidy(line)))


@lru_cache(maxsize=16)  # each step of reading a mail asks again
def resembles_sign_on(line: str) -> bool:
    """Whether a line, however mistyped or quoted, was meant to sign on."""
    words = tidy(line.lstrip("> \t")).lower().split()
    return len(words) > 1 and (
        words[0].startswith("signon")
        or (len(words) in (3, 4) and _nearly(words[0], "signon"))
        or (len(words) <= 6 and words[:2] == ["sign", "on"])
        or (words[0] in ("create", "login") and words[1].startswith("?"))
    )


def may_hold_password(line: str) -> bool:
    """Whether a line is unfit to be quoted back."""
    words = re.findall(r"[a-z]+", line.lower())
    return (
        resembles_sign_on(line)
        or (len(words) > 1 and words[0] in ("create", "observe", "login", "reset"))
        or (len(line.split()) in (3, 4) and words[:1] in (["hello"], ["watch"]))
        or words[:2] in (["set", "p"], ["set", "pass"], ["log", "in"], ["sign", "in"])
        or not {"pw", "pwd", "setpw", "signon"}.isdisjoint(words)
        or any(
            word.startswith(("setpass", "passw")) or _nearly(word, "password")
            for word in words
            if len(word) > 4
        )
    )


def _nearly(word: str, keyword: str) -> bool:
    # One slip leaves the length nearly right, and one of the ends.
    if abs(len(word) - len(keyword)) > 1 or (word[0] != keyword[0] and word[-1] != keyword[-1]):
        return False
    from rapidfuzz.distance import OSA  # slow to import

    return OSA.distance(word, keyword, score_cutoff=1) <= 1


class _Reader:
    def __init__(self, lines: Sequence[str], is_game: IsGame) -> None:
        self._lines, self._is_game = lines, is_game
        tidied = ["" if is_quoted(line) else tidy(line) for line in lines]
        end = next((i for i, line in enumerate(tidied) if _SIGN_OFF.fullmatch(line)), len(lines))
        self._tidied = tidied[:end]
        self._end_mark_follows = _end_mark_follows(self._tidied)
        self._at = 0
        self._signed_on = False

    def statements(self) -> Iterator[Statement]:
        meter = Meter()
        while self._at < len(self._tidied):
            line = _NEEDLESS_COLON.sub(r"\1 ", self._tidied[self._at])
            at, self._at = self._at, self._at + 1
            line = self._with_numbered_list(line)
            calls = self._calls(line) if line else []
            if line and not calls:
                yield Statement(line, steps=meter.price_of(line))
            for call in calls:
                self._signed_on |= call.name in SIGN_ONS
                steps = COMMAND + (words_in(line) if call is calls[0] else 0)
                yield Statement(line, call, self._block(call.name), at, steps)
        if below := tuple(self._lines[len(self._tidied) + 1 :]):
            yield Statement("SIGNOFF", Call("sign_off"), Block(below, Closing.NONE))

    def _with_numbered_list(self, line: str) -> str:
        """A list of preferences may go on below its command, with a number on each line."""
        if not (opening := _PREFERENCES.match(line)):
            return line
        items = [line[opening.end() :]]
        for at in range(self._at, len(self._tidied)):
            if item := _NUMBERED.fullmatch(self._lines[at].strip()):
                items.append(f"{item[1]}. {tidy(item[2])}")
                self._at = at + 1
            elif self._lines[at].strip():
                break
        return " ".join([opening[1], *filter(None, items)])

    def _calls(self, line: str) -> list[Call]:
        if calls := read_calls(line):
            if is_sentence(line, calls[0], self._is_game) or self._is_heading(line, calls[0]):
                return []
            return calls
        if unlocked := _JOINS_WITHOUT_PASSWORD.fullmatch(line):
            return [Call("join", (unlocked[1],))]
        if line.startswith("PHASE") or line.lower() == "phase":
            return [Call("phase", (line[len("phase") :],))]  # so that what follows is held back
        return [Call("bad_press")] if self._was_meant_to_open_press(line) else []

    @cached_property
    def _first_sign_on(self) -> int | None:
        return next((at for at, line in enumerate(self._tidied) if resembles_sign_on(line)), None)

    @cached_property
    def _statement_is_closed(self) -> list[bool]:
        """Even past a sign-on: one pasted into a statement is a slip, and must not be obeyed."""
        return _end_mark_follows(["" if resembles_sign_on(x) else x for x in self._tidied])

    def _is_heading(self, line: str, call: Call) -> bool:
        """A mail that signs on may have "Practice" or "Statement:" above its orders."""
        if call.name not in _ALSO_HEADINGS or line.split()[0].isupper():
            return False
        if self._first_sign_on is None:
            return False
        if call.name == "statement":
            return not self._statement_is_closed[self._at]
        return self._at <= self._first_sign_on

    def _was_meant_to_open_press(self, line: str) -> bool:
        """What follows such a line must not be read as orders; after "Press on, men!" it must."""
        closed = self._end_mark_follows[self._at]
        if keyword := _OPENS_PRESS.match(line):
            return closed or keyword[0].isupper() or len(line.split()) <= 2
        first = line.split()[0].lower().rstrip(":")
        misspelt = any(_nearly(first, word) for word in ("press", "broadcast", "postal"))
        addressed = misspelt and line.lower().split()[1:2] == ["to"] and len(line.split()) <= 3
        return addressed or (closed and (misspelt or first in _WORDS_FOR_PRESS))

    def _block(self, name: str) -> Block | None:
        if name in _WITH_TEXT:
            return self._up_to(_END_OF_TEXT.fullmatch)
        if name == "statement":
            return self._up_to(_END_OF_STATEMENT.fullmatch)
        if name == "what_if":
            return self._up_to(lambda line: False, is_trial=True)
        if name == "register":
            return self._up_to(lambda line: line.lower() == "end", is_form=True)
        return None

    def _up_to(
        self, is_mark: Callable[[str], object], *, is_form: bool = False, is_trial: bool = False
    ) -> Block:
        start, end = self._at, len(self._tidied)
        closing = Closing.SIGN_OFF if end < len(self._lines) else Closing.NONE
        for at in range(start, end):
            line = self._tidied[at]
            if is_mark(line):
                end, closing = at, Closing.END_MARK
                break
            # Text whose end mark was forgotten must not swallow the sign-on, nor a form the orders.
            if self._signed_on and not is_trial:
                is_over = is_form and bool(line) and ":" not in line
            else:
                is_over = resembles_sign_on(line)
            if is_over:
                end, closing = at, Closing.NONE
                break
        self._at = end + (closing is Closing.END_MARK)
        return Block(tuple(self._lines[start:end]), closing)


def _end_mark_follows(lines: Sequence[str]) -> list[bool]:
    """For each line: whether from there on an end mark comes before any text is opened."""
    follows = [False] * (len(lines) + 1)
    for at, line in reversed(list(enumerate(lines))):
        is_end = bool(_END_OF_STATEMENT.fullmatch(line))
        follows[at] = is_end or (follows[at + 1] and not _opens_text(line))
    return follows


def _opens_text(line: str) -> bool:
    return bool(
        _OPENS_PRESS.match(line) or _OPENS_OTHER_TEXT.match(line) or resembles_sign_on(line)
    )
