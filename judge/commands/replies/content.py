"""What a reply says: orders and commands, or nothing for the judge."""

import re
from collections.abc import Sequence

from judge.commands.conversation.registry import COMMANDS, Access, nearest_usage
from judge.game.model.game import Game
from judge.game.model.members import MASTER, OBSERVER
from judge.language.orders.likeness import Play, play_in
from judge.language.statements.script import Statement
from judge.variants.variant import Variant

# These take any words after their keyword, so that "Help desk: 555 0100" has their shape.
_OPEN_ENDED = {"help", "why", "options", "phase", "bad_press", "old_command", "old_setting"}
_LONGEST_SLIP = 8  # words, in a line that is nearly an order
_UNFILLED_DRAFT = re.compile(r"(?:\w+: )?(?:build|remove|bid) \?+", re.I)


def means_something(statements: Sequence[Statement], variant: Variant) -> bool:
    """Whether it holds an order or a command, as a vacation responder's text does not."""
    return any(map(is_command, statements)) or holds_play(statements, variant)


def only_inquires(statements: Sequence[Statement], variant: Variant) -> bool:
    """Whether it holds commands, all of which need no seat."""
    asked = [COMMANDS[each.call.name] for each in statements if each.call and is_command(each)]
    open_to_all = all(command.access is Access.ANYONE for command in asked)
    return bool(asked) and open_to_all and not holds_play(statements, variant)


def holds_play(statements: Sequence[Statement], variant: Variant) -> bool:
    return any(_is_play(each.line, variant) for each in statements if not each.call)


def advice(statements: Sequence[Statement], game: Game, byline: str) -> str:
    if game.ending and game.started and byline != OBSERVER:
        step = "The game is over. For your last word on it, begin with STATEMENT on its own line."
    elif byline == MASTER:
        step = "A GM's reply can hold SET APPROVE, SET DEADLINE, PROCESS, RESUME or OVERVIEW."
    elif byline == OBSERVER:
        step = "To take an open seat, reply JOIN."
    elif game.practice:
        step = "Write orders one to a line, above the quoted letter, or HINT to be shown some."
    elif not game.started:
        step = "Until the game starts, a reply can rank the powers: name them, best first."
    else:
        step = (
            "Write orders or bids one to a line, above the quoted letter. To write to another"
            " player, begin with PRESS TO and the power's name; PRESS TO M reaches the GM."
        )
    near = (nearest_usage(each.line) for each in statements if len(each.line.split()) <= 5)
    usage = next(filter(None, near), None)
    hint = f" One line is nearly a command, whose form is: {usage}." if usage else ""
    return (
        "Your reply held no order and no command, so nothing was done, and nobody has read it."
        f"{hint} {step} HELP lists the commands, and HELP rules explains the game."
    )


def without_prose(statements: Sequence[Statement]) -> list[Statement]:
    return [each for each in statements if each.call or each.is_past_limit]


def is_command(statement: Statement) -> bool:
    """What was not read may hold one, and its sender must be told of the limit."""
    if statement.is_past_limit:
        return True
    words = statement.line.split()
    if statement.name in _OPEN_ENDED:
        return words[0].isupper() or len(words) <= 2
    return statement.name not in (None, "sign_off")


def _is_play(line: str, variant: Variant) -> bool:
    if _UNFILLED_DRAFT.match(line):
        return True
    play = play_in(line, variant)
    return bool(play & Play.UNMISTAKABLE or (play and len(line.split()) <= _LONGEST_SLIP))
