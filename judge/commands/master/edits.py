"""The GM's corrections to units, centres and stakes."""

from typing import Annotated

from judge.commands.conversation.arguments import (
    Power,
    within,
)
from judge.commands.conversation.registry import IN_PLAY, Access, command
from judge.commands.conversation.session import Session
from judge.game.model.refusal import Refusal
from judge.game.play import corrections
from judge.language.names.lookup import find_place, find_power, read_units
from judge.rules.board import province_of
from judge.rules.position import Unit
from judge.variants.checks import standing_fault

_NOBODY = ("none", "nobody")
_MOST_IN_A_PHASE = 1_000


@command(
    Access.MASTER,
    "CORRECT UNIT <power|NONE> <unit|province>",
    "Put a unit in a province, in place of any that is there; NONE clears the province.",
    "CORRECT UNIT England F Wal",
    stages=IN_PLAY,
)
def correct_unit(session: Session, owner: str, written: str) -> None:
    _check_room(session)
    game, board = session.game, session.game.variant.board
    if owner.lower() in _NOBODY:
        province = province_of(find_place(written, game.variant))
        if province not in game.position.units:
            raise Refusal(f"{board.name_of(province)} is empty.")
        session.say(corrections.remove_unit(session.update, province))
        return
    (kind, place), *more = read_units(written, game.variant)
    if fault := "Give one unit to a line." if more else standing_fault(board, kind, place):
        raise Refusal(fault)
    unit = Unit(find_power(owner, game.variant), kind, place)
    session.say(corrections.place_unit(session.update, unit))


@command(
    Access.MASTER,
    "CORRECT CENTER <power|NONE> <province>",
    "Give a supply centre to a power, or to nobody.",
    "CORRECT CENTER England Belgium",
    stages=IN_PLAY,
)
def correct_centre(session: Session, owner: str, written: str) -> None:
    _check_room(session)
    game = session.game
    province = game.variant.board.provinces[province_of(find_place(written, game.variant))]
    if not province.centre:
        raise Refusal(f"{province.name} is not a supply centre.")
    power = None if owner.lower() in _NOBODY else find_power(owner, game.variant)
    session.say(corrections.give_centre(session.update, province.code, power))


@command(
    Access.MASTER,
    "CORRECT STAKE <minor> <power> <points>",
    "Set a power's stake in a minor. After the bidding, control follows at once.",
    "CORRECT STAKE Iberia England 5",
    stages=IN_PLAY,
)
def correct_stake(
    session: Session, minor: Power, power: Power, points: Annotated[int, within(0, 999)]
) -> None:
    _check_room(session)
    game = session.game
    if minor not in game.ledger.minors or power not in game.variant.majors or not game.alive(power):
        raise Refusal("Name a living minor, and then a living major power.")
    if power in game.ledger.minors[minor].barred:
        raise Refusal(f"{power} is barred from {minor}. Only ROLLBACK undoes a betrayal.")
    session.say(corrections.set_stake(session.update, minor, power, points))


def _check_room(session: Session) -> None:
    if len(session.game.filed.corrections) >= _MOST_IN_A_PHASE:
        raise Refusal(f"One phase may have {_MOST_IN_A_PHASE:,} corrections at most.")
