"""Chooses the parts of a mail that may hold what its sender typed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, pairwise

from judge.basics.unread import Unread, Why
from judge.mail import limits, mime
from judge.mail.limits import Tally
from judge.mail.mime import Part
from judge.mail.reading.charsets import decode, decode_words
from judge.mail.reading.cues import is_quoted
from judge.mail.reading.leftovers import leftovers
from judge.mail.reading.markup import Page, read_html
from judge.mail.reading.plain import (
    split_lines,
    unflow,
    without_link_echoes,
    without_pgp_armour,
    without_struck_text,
)
from judge.mail.reading.replies import own_words

_PLAIN, _HTML = "text/plain", "text/html"
_EMBEDDED_PICTURE = re.compile(rb"(?<=;base64,)[A-Za-z0-9+/=\r\n]++(?=[\"')])")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_DOCUMENT = re.compile(r"(?i)\.(?:docx?|rtf|od[ts]|pdf|xlsx?|csv|pages|numbers|md|msg)$")
# Word's arrows where their font has been lost, as in a plain copy.
_LOST_ARROW = re.compile("[\uf0e0\uf0e8\uf0f0]")
_SHORTEST_WRAP = 66
_MOST_FILES = 20


@dataclass(frozen=True)
class Body:
    """One reading of a mail: all of its text, the sender's own share, and the rest."""

    whole: str
    own: tuple[str, ...]
    unread: tuple[Unread, ...]
    says_more: bool  # than a plain copy of it could
    is_attached: bool


def bodies(mail: Part, marker: str, own_address: str, tally: Tally) -> list[Body]:
    """The readings that are not blank, best first. Raises `PastLimit` if the best is too much."""
    plain, html = _inline_parts(mail, _PLAIN), _inline_parts(mail, _HTML)
    found: list[Body] = []
    for parts in filter(None, (plain, html if html != plain else [], _lone_text_attachment(mail))):
        try:
            body = _read(parts, marker, own_address, tally)
        except limits.PastLimit:
            # A spare reading that is past a limit must not cost the sender the good one.
            if found:
                continue
            raise
        if found and parts is html and _is_truer(body, found[0]):
            found.clear()
        if body.whole.strip() or body.unread:
            found.append(body)
    return found


def attachments(mail: Part, marker: str, own_address: str, tally: Tally) -> Iterator[Unread]:
    """What is attached and might hold orders, apart from the one text file that is a reading."""
    reading = _lone_text_attachment(mail)
    files = [part for part in mail.walk() if not part.children and part not in reading]
    room = limits.ATTACHMENT_BYTES
    for part in files[:_MOST_FILES]:
        size = part.end - part.body_start
        if part.media_type == "message/rfc822" and size <= room:
            room -= size
            yield from _enclosed(part, marker, own_address, tally)
        elif _is_text_file(part) and size <= room:
            room -= size
            text = decode(part.content(), part.parameters().get("charset", ""))
            yield Unread(Why.ATTACHED, tuple(text.splitlines()[: limits.LINES]))
        elif _is_text_file(part) or _DOCUMENT.search(_filename(part)):
            yield Unread(Why.DOCUMENT)


def _enclosed(part: Part, marker: str, own_address: str, tally: Tally) -> Iterator[Unread]:
    with suppress(limits.PastLimit):
        inner = mime.divide(mime.read_headers(part.content()))
        body = _read(_inline_parts(inner, _PLAIN), marker, own_address, tally)
        yield Unread(Why.ATTACHED, tuple(line for line in body.own if not is_quoted(line)))


def _inline_parts(part: Part, wanted: str) -> list[Part]:
    if not part.children:
        return [part] if _is_text(part) and not _is_attached(part) else []
    choices = [_inline_parts(child, wanted) for child in part.children]
    if part.media_type != "multipart/alternative":
        return [leaf for choice in choices for leaf in choice]
    fitting = [choice for choice in choices if any(leaf.media_type == wanted for leaf in choice)]
    return next(filter(None, fitting + choices), [])


def _is_text(part: Part) -> bool:
    # A multipart whose boundary never comes is text with a wrong label.
    return part.media_type in (_PLAIN, _HTML) or (
        part.media_type.startswith("multipart/")
        and not re.search(rb"(?i)\ncontent-type:", part.body)
    )


def _is_attached(part: Part) -> bool:
    """Some programs call a text file inline, but its name gives it away."""
    return part.get("content-disposition").lower().startswith("attachment") or bool(_filename(part))


def _filename(part: Part) -> str:
    if "name" not in f"{part.get('content-disposition')} {part.get('content-type')}".lower():
        return ""
    for header, key in (("content-disposition", "filename"), ("content-type", "name")):
        pieces = [v for k, v in part.parameters(header).items() if k.partition("*")[0] == key]
        if pieces:
            return decode_words("".join(pieces))
    return ""


def _is_text_file(part: Part) -> bool:
    return (
        _is_attached(part)
        and not part.media_type.startswith(("multipart/", "message/"))
        and (part.media_type == _PLAIN or _filename(part).lower().endswith(".txt"))
    )


def _lone_text_attachment(mail: Part) -> list[Part]:
    files = list(filter(_is_text_file, mail.walk()))
    is_small = sum(part.end - part.body_start for part in files) <= limits.ATTACHMENT_BYTES
    return files if len(files) == 1 and is_small else []


def _read(parts: list[Part], marker: str, own_address: str, tally: Tally) -> Body:
    pages: list[Page] = []
    lines: list[str] = []
    for part in parts:
        content = part.content()
        if part.media_type == _HTML:
            content = _EMBEDDED_PICTURE.sub(b"", content)
            tally.add(tags=content.count(b"<"))
        tally.add(size=len(content))
        pages.append(_page(part, content))
        lines += pages[-1].lines
        tally.add(lines=len(pages[-1].lines))
    lines, struck = without_struck_text(lines)
    struck += [line for page in pages for line in page.struck]
    own, cut_off = own_words([_LOST_ARROW.sub("→", line) for line in lines], marker, tally)
    own = tuple(map(without_link_echoes, own))
    typed = [line for line in own if line.strip() and not is_quoted(line)]
    limits.enforce(max(map(len, typed), default=0), limits.LINE_LENGTH, "characters in one line")
    unread = leftovers(own, cut_off, marker, own_address)
    unread += [Unread(Why.STRUCK_OUT, tuple(struck))] if struck else []
    says_more = any(page.says_more for page in pages)
    return Body("\n".join(lines), own, tuple(unread), says_more, any(map(_is_attached, parts)))


def _page(part: Part, content: bytes) -> Page:
    parameters = {key: value.lower() for key, value in part.parameters().items()}
    label = parameters.get("charset", "")
    if part.media_type == _HTML and not label:
        declared = re.search(rb"(?i)charset=[\"']?([\w-]{1,40})", content[:2_000])
        label = declared[1].decode() if declared else ""
    text = decode(content, label)
    if _is_binary(text):
        return Page([], [], says_more=False)
    if part.media_type == _HTML:
        return read_html(re.sub("[\u2028\u2029]", "<br>", text))
    lines = split_lines(text)
    if parameters.get("format") == "flowed":
        lines = unflow(lines, delete_space=parameters.get("delsp") == "yes")
    return Page(without_pgp_armour(lines), [], says_more=False)


def _is_binary(text: str) -> bool:
    sample = text[:4_000].rstrip("\0")
    return len(_CONTROL.findall(sample)) > max(2, len(sample) // 25)


def _is_truer(html: Body, plain: Body) -> bool:
    return (
        html.says_more or _marks_old_mail(html, plain) or _breaks_were_damaged(plain.own, html.own)
    )


def _marks_old_mail(html: Body, plain: Body) -> bool:
    """Whether the plain copy goes on, unmarked, into what the HTML shows to be old mail."""
    typed, plain_typed = (_letters(_typed_lines(body.own)) for body in (html, plain))
    old = _letters(line for passage in html.unread for line in passage.lines)
    surplus = plain_typed.removeprefix(typed)
    return bool(surplus) and plain_typed.startswith(typed) and surplus[-20:] in old


def _letters(lines: Iterable[str]) -> str:
    return re.sub(r"[\W_]", "", "".join(lines))


def _breaks_were_damaged(plain: tuple[str, ...], html: tuple[str, ...]) -> bool:
    """Whether the plain copy is the HTML with lines run together, or wrapped by a program."""
    plain_lines, page_lines = _typed_lines(plain), _typed_lines(html)
    plain_letters = [re.sub(r"[\W_]", "", line) for line in plain_lines]
    html_letters = [re.sub(r"[\W_]", "", line) for line in page_lines]
    if "".join(plain_letters) != "".join(html_letters):
        plain_words = {word for line in plain_lines for word in line.split()}
        plain_words -= {word for line in page_lines for word in line.split()}
        return any(a.split()[-1] + b.split()[0] in plain_words for a, b in pairwise(page_lines))
    plain_ends = list(accumulate(map(len, plain_letters)))
    html_ends = set(accumulate(map(len, html_letters)))
    if html_ends.difference(plain_ends):
        return True
    added_breaks = [
        len(line) + len(following.split()[0])
        for end, (line, following) in zip(plain_ends, pairwise(plain_lines), strict=False)
        if end not in html_ends
    ]
    return min(added_breaks, default=0) >= _SHORTEST_WRAP


def _typed_lines(lines: tuple[str, ...]) -> list[str]:
    return [line for line in lines if not is_quoted(line) and re.search(r"[^\W_]", line)]
