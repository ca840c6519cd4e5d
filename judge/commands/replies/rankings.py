"""Before the deal, a reply that names powers ranks them. Its receipt shows the list as read."""

import re
from collections.abc import Sequence
from contextlib import suppress

from judge.commands.replies.content import without_prose
from judge.language.names.preferences import read_ranking, with_own_names
from judge.language.statements.commands import Call
from judge.language.statements.script import Statement
from judge.language.text.errors import Unreadable
from judge.variants.variant import Variant

_BEFORE_A_LIST = re.compile(
    r"(?:(?:yes|ok|okay|confirm|confirmed|thanks|please|my|i'd|i|would|like|want|prefer|play|to|is"
    r"|are|as|prefs?|preferences?|ranking|list|choices?|powers)\b[ ,.:!-]*)*",
    re.I,
)
_WITHIN_A_LIST = re.compile(r"\b(?:and|then|or|please|thanks)\b|[.!]|\d[.)]", re.I)
_WISHES = re.compile(
    r"\b(?:like|love|prefer\w*|want|choices?|give me|please|first|second|third|otherwise|failing"
    r"|followed by)\b",
    re.I,
)
# With these, the order in which powers are named may not be the order in which they are wanted.
_TURNS_AROUND = re.compile(
    r"\b(?:not|never|but|except|least|last|worst|avoid|hate|than|after|instead|unless|if)\b|n't\b"
    r"|\b(?:second|third)\b.*\bfirst\b|\bthird\b.*\bsecond\b|\?",
    re.I | re.S,
)


def with_ranking(statements: Sequence[Statement], variant: Variant) -> list[Statement]:
    lines = [with_own_names(each.line, variant) for each in statements if not each.call]
    worded = [line for line in lines if _named_in(line, variant) and not _powers_in(line, variant)]
    if _TURNS_AROUND.search("\n".join(worded)):
        return list(statements)
    wished = {line: " ".join(_named_in(line, variant)) for line in worded if _WISHES.search(line)}
    text = " ".join(filter(None, (wished.get(line) or _powers_in(line, variant) for line in lines)))
    if not text or any(each.name == "set_preference" for each in statements):
        return list(statements)
    ranking = Statement(f"SET PREFERENCE {text}", Call("set_preference", (text,)))
    return [ranking, *without_prose(statements)]


def is_unclear(statements: Sequence[Statement], variant: Variant) -> bool:
    """After `with_ranking`: whether powers are named, and yet no list was read."""
    if any(each.name == "set_preference" for each in statements):
        return False
    lines = (with_own_names(each.line, variant) for each in statements if not each.call)
    return any(_named_in(line, variant) for line in lines)


def _named_in(line: str, variant: Variant) -> list[str]:
    names = {name.lower(): name for name in variant.majors}
    words = re.findall(r"[\w-]+", line.lower())
    return [*dict.fromkeys(names[word] for word in words if word in names)]


def _powers_in(line: str, variant: Variant) -> str | None:
    """Letters count only in capitals: "Great" and "Fair" are words, and "Gert" a signature."""
    opening = _BEFORE_A_LIST.match(line)
    text = _WITHIN_A_LIST.sub(" ", line[opening.end() if opening else 0 :]).strip(" ,")
    names = {name.lower() for name in variant.majors}
    words = re.findall(r"[\w-]+", text)
    if words and all(word.lower() in names for word in words):
        return text
    with suppress(Unreadable):
        ranking = read_ranking(text, variant, strict=False)
        if ranking and ((text.isupper() and len(ranking) > 1) or len(ranking) == len(names)):
            return text
    return None
