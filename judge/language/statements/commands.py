"""One line to the commands that it spells."""

import re
from dataclasses import dataclass
from functools import cache

import lark
from lark import Lark, Token, Tree, UnexpectedInput
from lark.lexer import PatternRE, PatternStr, TerminalDef

from judge.basics.precompiled import recalled
from judge.language.text.grammars import lalr_parser

# Nearly every classic mail has this line, which is spared the parser. A test holds the two alike.
_USUAL_SIGN_ON = re.compile(r"signon ([!-+\--~]+) ([!-+\--~]+)", re.IGNORECASE | re.ASCII)
# A mail may be read several times over. Short commands are not kept, as they may hold a password.
_PARSED: dict[str, tuple["Call", ...]] = {}
_MOST_PARSED, _LONGEST_FORGOTTEN = 500, 120


@dataclass(frozen=True, slots=True)
class PressOption:
    name: str
    names: tuple[str, ...] = ()
    all_but: bool = False


Argument = str | PressOption | None


@dataclass(frozen=True, slots=True)
class Call:
    """A handler's name, with its arguments as written."""

    name: str
    arguments: tuple[Argument, ...] = ()


def read_calls(tidy_line: str) -> list[Call]:
    """Several, where settings share a line; none, if the line is no command."""
    if sign_on := _USUAL_SIGN_ON.fullmatch(tidy_line):
        return [Call("sign_on", (*sign_on.groups(), None))]
    return _by_grammar(tidy_line)


def _by_grammar(tidy_line: str) -> list[Call]:
    if not _opening().match(tidy_line.lstrip(" ,")):  # a parse that fails is dear
        return []
    if (calls := _PARSED.get(tidy_line)) is None:
        calls = _parsed(tidy_line)
        if len(_PARSED) >= _MOST_PARSED:
            _PARSED.clear()
        if not calls or len(tidy_line) > _LONGEST_FORGOTTEN:
            _PARSED[tidy_line] = calls
    return list(calls)


def _parsed(tidy_line: str) -> tuple[Call, ...]:
    try:
        tree = _parser().parse(tidy_line)
    except UnexpectedInput:
        return ()
    return tuple(
        Call(str(rule.data), tuple(map(_argument, rule.children)))
        for rule in tree.children
        if isinstance(rule, Tree)
    )


def command_names() -> set[str]:
    rules = ("command", "setting", "short_setting")
    return {str(rule.alias) for rule in _parser().rules if rule.origin.name in rules}


def _argument(node: Tree[Token] | Token | None) -> Argument:
    if not isinstance(node, Tree):
        return None if node is None else str(node)
    words = tuple(map(str, node.scan_values(lambda value: isinstance(value, Token))))
    if node.data in ("past", "when", "words", "addresses", "options", "timetable"):
        return " ".join(words)
    everyone = any(part.data in ("all_but", "everyone") for part in node.iter_subtrees())
    return PressOption(str(node.data), words, everyone)


def _as_whole_words(terminal: TerminalDef) -> None:
    """The classic judge matched by prefix, so that "Withdrawing to Paris" resigned."""
    if isinstance(terminal.pattern, PatternStr) and terminal.pattern.value[0].isalpha():
        words = " ?".join(map(re.escape, terminal.pattern.value.split()))
        terminal.pattern = PatternRE(words + r"(?![^\s,])", flags=frozenset("i"))
        terminal.priority = 2


@cache
def _opening() -> re.Pattern[str]:
    """Whatever a command can begin with. A mail of orders alone never loads the parser."""

    def from_the_grammar() -> str:
        parser = _parser()
        starts = parser.parse_interactive("").choices()  # type: ignore[no-untyped-call]
        return "|".join(t.pattern.to_regexp() for t in parser.terminals if t.name in starts)

    return re.compile(recalled(("openings", lark.__version__), from_the_grammar))


@cache
def _parser() -> Lark:
    return lalr_parser("commands", edit_terminals=_as_whole_words)
