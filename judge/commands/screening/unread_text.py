"""Tells a sender when the part of their mail that was not read holds something for the judge.

None of that text is quoted: it may be another's, or hold a password.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import dropwhile

from judge.basics.unread import Unread, Why, left_by
from judge.commands.conversation.session import Session
from judge.game.model.game import Game
from judge.game.model.ports import Mail
from judge.game.phase import filed_orders
from judge.language.orders.likeness import Play, play_in
from judge.language.orders.reading import read_orders
from judge.language.statements.commands import read_calls
from judge.language.statements.prices import MOST_STEPS
from judge.language.statements.script import (
    PRESS,
    SIGN_ONS,
    Closing,
    Statement,
    is_end_mark,
    is_quoted,
    resembles_sign_on,
)
from judge.language.text.tidy import tidy
from judge.rules.orders import Order
from judge.rules.words import series
from judge.views.answers import Refused


class Found(StrEnum):
    SIGN_ON = "a sign-on"
    ORDERS = "orders"
    COMMAND = "a command"
    ANSWER = "more of your message"
    UNKNOWN = "more text than the judge can look through"


_WHERE_AND_REMEDY = {
    Why.SIGNATURE: (
        "Text below a line of two dashes (--) was not read, since such a line opens a signature",
        "send it again without that line",
    ),
    Why.OLD_MAIL: (
        "Text below a line that opens old mail, such as 'Ann wrote:' or 'From:', was not read",
        "send it again above that line. Inside press, put > before each line that you paste",
    ),
    Why.QUOTED: (
        "Quoted text was not read",
        "send it again above the quote, with no > before it",
    ),
    Why.STRUCK_OUT: (
        "Struck-out text was not read",
        "send it again without the strokes. To take an order back, give that unit another",
    ),
    Why.OTHER_COPY: (
        "Your mail has a plain and an HTML copy that differ, and one was not read",
        "send it again as plain text",
    ),
    Why.ATTACHED: ("An attachment was not read", "type it in the body of a mail"),
    Why.SUBJECT: ("The subject was not read", "type it in the body of a mail"),
    Why.SIGNED_OFF: (
        "Text below SIGNOFF, or below the ENDPRESS of a reply, was not read",
        "send it again above that line",
    ),
}
_DOCUMENT = (
    "An attached file was not read or passed on. If it holds orders or press, type them in the"
    " body of a mail."
)
_NOT_BY_PRESS = " A reply to press gives no orders: put them in a reply to a receipt or to results."
_SUBJECT_PREFIX = re.compile(r"^(?:\w{2,6}: *)+")
_COPIES = (Why.OTHER_COPY, Why.ATTACHED)
_OLD = (Why.QUOTED, Why.OLD_MAIL)
# For a mail that costs nothing else: lines that are looked at, and characters that are parsed.
_MOST_LINES, _MOST_TEXT = 1_500, 12_000
_COST_OF_A_LINE = 25  # as if it were that much longer
_LONGEST_LINE = 400
_LONGEST_SLIP = 7  # words, in a line that is nearly an order
_LONGEST_SIGNATURE = 12  # lines
_AFTERTHOUGHT = re.compile(r"(?i)^\W*p\.? ?s\b|\b(?:instead|correction|actually|change)\b")
_OPENING_OF_AN_ORDER = re.compile(
    r"(?:\b[AF]|(?i:\b(?:army|fleet))) [\w./]{3,}(?: \w+)? ?(?:-|→|(?:to|[HSC]|holds|supports)\b)"
)
_OUR_SPELLING = re.compile(r"\b(?:Army|Fleet|A or F) [A-Z]|^[A-Z][\w ]* bids \d")
_ROW_OF_FIGURES = re.compile(r"\d\W+\d")
_PLACEHOLDER = re.compile(r"[<\[*]\w|\*\*\*")
_TYPED_COMMAND = re.compile(r"[A-Z]{3,}\b|(?i:set \w|press to \w|(?:broadcast|diary|resign)$)")
_ANSWERS_INLINE = re.compile(r"\b(?:in-?line|in (?:red|blue|bold|caps)|below)\W*$", re.I)
_INITIALS = re.compile(r" *\[[^\W\d][\w .]{0,20}\]:? ?\w")
_OF_A_SIGNATURE = re.compile(r"@|//|www\.|\d{3}|\||\b(?:Ltd|Inc|LLC|GmbH|Ph\.?D|Jr|Dr)\b|^[\"“]")


@dataclass(frozen=True, slots=True)
class Finding:
    why: Why
    found: tuple[Found, ...]
    is_new: bool = False  # it can hardly be left over from an older mail

    @property
    def is_for_the_judge(self) -> bool:
        return Found.SIGN_ON in self.found or Found.ORDERS in self.found

    @property
    def text(self) -> str:
        if self.why is Why.DOCUMENT:
            return _DOCUMENT
        where, remedy = _WHERE_AND_REMEDY[self.why]
        what = series([each.value for each in self.found])
        if self.why is Why.SIGNED_OFF and Found.SIGN_ON in self.found:
            remedy = "send it again in a mail of its own"
        return f"{where}. It seems to hold {what}. If that was meant to count, {remedy}."


def set_apart(session: Session, mail: Mail, version: int, statements: Sequence[Statement]) -> None:
    """Note which version of the body is read. Without statements, it is a reply to press."""
    lines = mail.texts[version] if mail.texts else ()
    if statements:
        last = statements[-1]
        below = last.block.lines if last.name == "sign_off" and last.block else ()
    else:
        below = tuple(dropwhile(lambda line: not is_end_mark(line), lines))[1:]
    session.version, session.statements = lines, statements
    session.unread = [
        Unread(Why.SIGNED_OFF, tuple(x for x in below if x.strip() and not is_quoted(x))),
        Unread(Why.SUBJECT, (_SUBJECT_PREFIX.sub("", mail.subject),)),
        *left_by(mail.unread, version, len(mail.texts)),
    ]


def tell_of_reply(session: Session, press: Sequence[str], on: str) -> None:
    """In the receipt for an answer to press. It depends on no secret, since that can be forged."""
    for finding in findings(session, session.game, idle=not "".join(press).strip(), press=press):
        session.say(finding.text + (_NOT_BY_PRESS if finding.is_for_the_judge else ""), on)


def tell(session: Session) -> None:
    """In a receipt. What is on file draws no note, so in a hidden game the notes are private."""
    filing = session.part.filing
    idle = not session.part.has_ordered and session.obeyed <= {"sign_on", "sign_off"}
    for finding in findings(session, session.game, idle=idle):
        if filing and Found.ORDERS in finding.found and (finding.is_new or idle):
            filing.refuse(Refused(None, finding.text), None)
        else:
            session.say(finding.text, session.receipt.private)


def findings(
    session: Session, game: Game | None, *, idle: bool, press: Sequence[str] | None = None
) -> list[Finding]:
    """`idle`: nothing was read that the judge could act on. `press`: the text of such a reply."""
    written = [p for p in session.unread if p.why is Why.DOCUMENT or any(map(str.strip, p.lines))]
    if not written:
        return []
    search = _Search(session, game, idle, press)
    found: dict[Why, set[Found]] = {}
    new: set[Why] = set()
    for passage in sorted(written, key=lambda each: (each.why in _OLD, each.in_our_letter)):
        if (kinds := set(search.kinds_in(passage))) or passage.why is Why.DOCUMENT:
            found.setdefault(passage.why, set()).update(kinds)
            is_meant = passage.why is Why.SIGNATURE and search.goes_on_ordering(passage)
            if is_meant or passage.why is Why.SIGNED_OFF or _closes_the_mail(passage):
                new.add(passage.why)
    return [
        Finding(why, tuple(each for each in Found if each in kinds), why in new)
        for why, kinds in found.items()
    ]


def cuts_text_short(session: Session) -> str | None:
    """For press that runs to the end of what was read: why there seems to be more of it."""
    for passage in session.unread:
        if passage.why is Why.SIGNATURE and _closes_the_mail(passage):
            return "the rest of it stands below a line of two dashes (--), where reading stops"
        is_pasted = not passage.in_our_letter and not any(map(resembles_sign_on, passage.lines))
        if passage.why is Why.OLD_MAIL and (
            _closes_the_mail(passage) or (is_pasted and any(map(_is_sentence, passage.prose)))
        ):
            return (
                "reading stopped at a line that opens old mail, such as 'Ann wrote:', so the rest"
                " of it is missing. Put > before each line that you paste"
            )
    return None


def _closes_the_mail(passage: Unread) -> bool:
    """It holds an ENDPRESS or SIGNOFF for something that was opened above it."""
    for line in passage.lines:
        if len(line) < 20 and is_end_mark(line):
            return passage.why is not Why.QUOTED
        if re.match(r"(?i)\s*(?:sign ?on|press to|broadcast|postal press|diary)\b", line):
            break
    return False


class _Search:
    def __init__(
        self, session: Session, game: Game | None, idle: bool, press: Sequence[str] | None
    ) -> None:
        self._session, self._game, self._idle, self._press = session, game, idle, press
        unspent = max(session.budget.left / MOST_STEPS, 0.1)
        self._lines_left, self._text_left = int(_MOST_LINES * unspent), int(_MOST_TEXT * unspent)
        blocks = (each.block for each in session.statements if each.name != "sign_off")
        texts = [x for b in blocks if b and b.closing is not Closing.NONE for x in b.lines]
        self._passed_on = {_words(line) for line in texts if is_quoted(line) and press is None}
        self._commands = {_words(each.line) for each in session.statements if each.call}
        self._lines_read = set(session.version)
        self._writes_press = press is not None or bool(session.obeyed & PRESS)
        self._signs_on = any(each.name in SIGN_ONS for each in session.statements)

    @cached_property
    def _read(self) -> str:
        return " ".join(map(_words, self._session.version))

    def kinds_in(self, passage: Unread) -> Iterator[Found]:
        # Without the letter to compare it with, only what the judge never writes stands out.
        unsure = passage.in_our_letter and not passage.compared and not _closes_the_mail(passage)
        # The copy that was read is among the passages, and the others mostly say the same.
        read = self._lines_read if passage.why in _COPIES else ()
        if not (different := [x for x in dict.fromkeys(passage.lines) if x not in read]):
            return
        looked_at = different[: self._lines_left + 1]
        self._lines_left = max(self._lines_left - len(looked_at), -1)
        if self._lines_left < 0 and not passage.in_our_letter:
            yield Found.UNKNOWN
        # Orders are short, so they come before the long lines that may use up the allowance.
        lines = sorted((x for x in looked_at if not self._was_read(x, passage)), key=len)
        seen: set[Found] = set()
        for line in lines:
            if resembles_sign_on(line[:_LONGEST_LINE]):
                is_spent = passage.why in (*_OLD, Why.SUBJECT) and (
                    self._signs_on or not (self._idle or passage.in_our_letter)
                )
                if not is_spent and not _PLACEHOLDER.search(line):
                    yield Found.SIGN_ON
            elif unsure and (not self._idle or _OUR_SPELLING.search(line)):
                continue
            elif (cost := min(len(line), _LONGEST_LINE) + _COST_OF_A_LINE) > self._text_left:
                yield from () if passage.in_our_letter else (Found.UNKNOWN,)
                break
            else:
                self._text_left -= cost
                if kind := self._kind_of(line[:_LONGEST_LINE], passage, seen):
                    seen.add(kind)
                    yield kind
        if self._writes_press and self._holds_answer(passage, set(lines)):
            yield Found.ANSWER

    def goes_on_ordering(self, signature: Unread) -> bool:
        """Below a name an order may be a motto, unless it is one that the seat still owes."""
        lines = [line[:_LONGEST_LINE] for line in signature.lines if _words(line)]
        if self._game is None:
            return False
        for place, line in enumerate(lines[:_LONGEST_SIGNATURE]):
            play = play_in(order := _without_preamble(line), self._game.variant)
            if play and (place == 0 or Play.BID in play or _AFTERTHOUGHT.search(line)):
                return True
            if Play.ORDER in play and self._is_owed(order):
                return True
        return len(lines) > _LONGEST_SIGNATURE

    def _was_read(self, line: str, passage: Unread) -> bool:
        words = _words(line)
        if passage.why in _COPIES and words in self._read:
            return True
        if passage.why is Why.QUOTED and words in self._passed_on:
            return True
        return words in self._commands and passage.why is not Why.SIGNED_OFF

    def _kind_of(self, line: str, passage: Unread, seen: set[Found]) -> Found | None:
        if _is_command(line, passage):
            return Found.COMMAND
        if self._game is None or Found.ORDERS in seen:
            return None
        if passage.in_our_letter and _ROW_OF_FIGURES.search(line):
            return None  # from a table that only the letter's HTML has; it would read as a bid
        is_typed = passage.exactly or not (passage.in_our_letter or passage.why is Why.SUBJECT)
        line = _without_preamble(line) if is_typed else line
        play = play_in(line, self._game.variant)
        is_slip = is_typed and (
            Play.NEAR_MISS in play and len(line.split()) <= _LONGEST_SLIP and _opens_as_order(line)
        )
        if not (play & Play.UNMISTAKABLE or is_slip):
            return None
        return Found.ORDERS if passage.why is Why.STRUCK_OUT or not self._is_filed(line) else None

    def _is_filed(self, line: str) -> bool:
        meant, filed = self._meant_and_filed(line)
        return bool(meant) and all(order in filed for order in meant)

    def _is_owed(self, line: str) -> bool:
        meant, filed = self._meant_and_filed(line)
        own = (order for order in meant if order)
        return any(not any(filed_orders.same_subject(o, each) for each in filed) for o in own)

    def _meant_and_filed(self, line: str) -> tuple[list[Order | None], list[Order]]:
        session = self._session
        seat = session.receipt.seat if session.signed_on else None
        if seat is None or not session.game.started:
            return [], []
        game = session.game
        powers = game.commanded_by(seat)
        filed = [order for power in powers for order in filed_orders.on_file(game, seat, power)]
        readings = read_orders(line, game.variant, game.rulebook, game.position, powers)
        return [r.order if r.power in powers else None for r in readings], filed

    def _holds_answer(self, passage: Unread, unread: set[str]) -> bool:
        prose = passage.prose if passage.why in (*_OLD, Why.SIGNATURE) else passage.lines
        if passage.why in (Why.SUBJECT, Why.STRUCK_OUT):
            return False
        prose = tuple(line for line in prose if line in unread)
        if self._press is None:
            # Press that has its ENDPRESS is whole, and only the last can lack one.
            is_own = passage.why in (Why.SIGNATURE, Why.QUOTED) and not passage.in_our_letter
            return self._ends_open() and (bool(passage.inserted) or (is_own and _says_more(prose)))
        written = [line for line in self._press if line.strip()]
        if passage.exactly:
            return bool(passage.inserted or (prose and not written)) or _says_more(prose)
        if passage.why is Why.QUOTED or passage.in_our_letter:
            points_below = len(written) < 4 and any(map(_ANSWERS_INLINE.search, written))
            return bool(prose) and (not written or points_below or any(map(_INITIALS.match, prose)))
        return _says_more(prose) or bool(prose and not written)

    def _ends_open(self) -> bool:
        last = self._session.statements[-1]
        return last.name in PRESS and last.block is not None and last.block.closing is Closing.NONE


def _is_command(line: str, passage: Unread) -> bool:
    line = tidy(line)
    if not _TYPED_COMMAND.match(line) or is_end_mark(line) or _PLACEHOLDER.search(line):
        return False
    if passage.why is Why.SUBJECT and not line.upper().startswith("SET "):
        return False  # "PRESS TO France" and "HELP" are titles too
    if passage.in_our_letter and not passage.compared:
        return False
    return bool(read_calls(line))


def _without_preamble(line: str) -> str:
    """As in "Oh, and A Lvp - Yor"."""
    found = _OPENING_OF_AN_ORDER.search(line)
    return line[found.start() :] if found and not _opens_as_order(line) else line


def _opens_as_order(line: str) -> bool:
    return bool(re.match(r"(?i)\W*(?:[af]|army|fleet|build|remove|disband|bid) \w", line))


def _says_more(lines: Sequence[str]) -> bool:
    return any(map(_is_sentence, lines))


def _is_sentence(line: str) -> bool:
    """As against a name, a title or a motto in a signature."""
    line = line.strip()[:_LONGEST_LINE]
    if re.match(r"P\.? ?S\b", line) or _INITIALS.match(line):
        return True
    small_words = sum(word[0].islower() for word in line.split())
    is_closed = line.endswith((".", "!", "?", "。")) and (small_words > 0 or " " not in line)
    return (small_words >= 4 or is_closed) and not _OF_A_SIGNATURE.search(line)


def _words(line: str) -> str:
    return " ".join(re.findall(r"\w+", line.lower()))
