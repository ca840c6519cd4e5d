"""A GM's plain yes or no, in reply to the letter that asks whether to seat somebody."""

import re
from collections.abc import Sequence

from judge.commands.replies.content import without_prose
from judge.language.statements.commands import Call
from judge.language.statements.script import Statement

_ASKS = re.compile(r"Approval Needed: (\w)\s*$")
_ANSWER = re.compile(
    r"(?:(?P<no>no|not approved?|reject(?:ed)?)|yes|ok|approved?)(?: (?P<seat>\w))?[.!]?", re.I
)


def with_approval(subject: str, statements: Sequence[Statement]) -> Sequence[Statement]:
    """Only a first line that says nothing else counts: "Yes, but who is that?" seats nobody."""
    asked = _ASKS.search(subject)
    answer = _ANSWER.fullmatch(statements[0].line) if asked and statements else None
    if not (asked and answer) or any(each.name == "set_approve" for each in statements):
        return statements
    seat = answer["seat"] or asked[1]
    line = f"SET {'NOT ' if answer['no'] else ''}APPROVE {seat}"
    call = Call("set_approve", (answer["no"], seat))
    return [Statement(line, call), *without_prose(statements)]
