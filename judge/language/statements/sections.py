"""A mail that signs on to several games, cut into a section for each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from judge.language.statements.commands import Call
from judge.language.statements.prices import MOST_STEPS
from judge.language.statements.prose import IsGame
from judge.language.statements.script import SIGN_ONS, best_script, is_sign_off, read_script
from judge.language.text.tidy import tidy

MOST_GAMES = 20
MOST_BYTES = 400_000  # the mail's size times its games, as it is stored and read once for each

_MAY_SIGN_ON = re.compile(r"sign ?on|hello|log ?in|create|observe|watch|reset", re.I)


@dataclass(frozen=True, slots=True)
class Section:
    """By lines, so that it stays the same whatever games are created before it is run."""

    version: int  # of the mail's body
    start: int
    end: int
    among: int = 1  # how many sections the mail has
    number: int = 1  # its place among them


def sections_of(
    versions: Sequence[Sequence[str]], is_game: IsGame, size: int
) -> dict[str, Section]:
    """By game, in the mail's order; none unless there are several.

    A game gets one section only: a second sign-on to it is more likely old mail, or a guess at
    a password.
    """
    most = min(MOST_GAMES, MOST_BYTES // max(size, 1))
    if most < 2:
        return {}
    if not any(sum(bool(_MAY_SIGN_ON.match(tidy(x))) for x in lines) > 1 for lines in versions):
        return {}
    is_game = cache(is_game)
    version, _ = best_script(versions, is_game)
    lines = versions[version]
    starts: dict[str, int] = {}
    for at, call in _sign_ons(lines, is_game):
        starts.setdefault(game_of(call, lambda name: name in starts or is_game(name)), at)
        if len(starts) == most:
            break
    if len(starts) < 2:
        return {}
    cuts = [0, *[*starts.values()][1:], len(lines)]
    return {
        game: Section(version, cuts[n], cuts[n + 1], len(starts), n + 1)
        for n, game in enumerate(starts)
    }


def _sign_ons(lines: Sequence[str], is_game: IsGame) -> Iterator[tuple[int, Call]]:
    """With their lines' numbers. Those inside press are text; those below a SIGNOFF count."""
    ends = [at for at, line in enumerate(lines) if is_sign_off(line)]
    steps = MOST_STEPS
    for start, end in zip([0, *(at + 1 for at in ends)], [*ends, len(lines)], strict=True):
        for each in read_script(lines[start:end], is_game, steps):
            if each.is_past_limit:
                return
            steps -= each.steps
            if each.call and each.name in {*SIGN_ONS, "reset"}:
                yield start + each.at, each.call


def game_of(call: Call, is_game: IsGame) -> str:
    name = str(call.arguments[0]).lower()
    has_letter = name.startswith("?") or (call.name == "sign_on" and is_game(name[1:]))
    return name[1:] if has_letter else name
