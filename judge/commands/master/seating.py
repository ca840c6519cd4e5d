"""The GM's say in who plays."""

from operator import eq
from typing import Annotated

from judge.basics.mailboxes import same_mailbox
from judge.commands.conversation.arguments import (
    Address,
    Names,
    Words,
    read_by,
)
from judge.commands.conversation.identity import read_address
from judge.commands.conversation.name_lists import read_names
from judge.commands.conversation.registry import IN_PLAY, UNFINISHED, Access, command
from judge.commands.conversation.session import Session
from judge.commands.settings.switches import changed
from judge.game.model.game import Game
from judge.game.model.members import Seat
from judge.game.model.refusal import Refusal
from judge.game.phase import filed_orders
from judge.game.play import admission, seats
from judge.game.seeing import public
from judge.rules.words import series

MOST_LISTED = 500
MOST_MASTERS = 10


def _ratio(written: str) -> str:
    if float(written) > 1:
        raise Refusal("A ratio is from 0 to 1.")
    return written


Ratio = Annotated[str, read_by(_ratio)]  # as written, so that the answer repeats it exactly


@command(
    Access.MASTER,
    "EJECT <power|address>",
    "Remove a player, an observer or another GM; or open a seat of the computer's.",
    "EJECT France",
)
def eject(session: Session, whom: str) -> None:
    game = session.game
    if "@" not in whom and (seat := seat_named(game, whom)).computer and not game.ending:
        seat.computer = False
        seats.vacate(session.update, seat)
        session.say(f"The computer has left the seat of {seat.name}, which a person may take.")
        return
    if "@" not in whom:
        address = _eject_player(session, seat_named(game, whom))
    elif seated := seats.held_by(game, address := read_address(whom)):
        _eject_player(session, seated[0])
    else:
        _eject_onlooker(session, address)
    session.update.tell(address, "Ejected", f"The GM has removed you from game '{game.name}'.")
    session.say(f"{address} is out of the game. SET DENY PLAYER keeps an address from returning.")


@command(
    Access.MASTER,
    "PROMOTE <address>",
    "Make an observer a second GM.",
    "PROMOTE olive@example.org",
)
def promote(session: Session, address: Address) -> None:
    game = session.game
    observer = next((each for each in game.observers if address in each.addresses), None)
    if observer is None:
        raise Refusal("Only an observer can be promoted. They first send OBSERVE.")
    if game.secrecy.needs_neutral_master and any(
        seats.held_by(game, each) for each in observer.addresses
    ):
        raise Refusal(admission.MASTER_MAY_NOT_PLAY)
    if any(address in master.addresses for master in game.masters):
        raise Refusal("That address is a GM's already.")
    if len(game.masters) >= MOST_MASTERS:
        raise Refusal(f"A game has {MOST_MASTERS} GMs at most.")
    game.observers.remove(observer)
    game.masters.append(observer)
    session.say(f"{address} is now a GM too.")
    session.update.announce("New Master", f"{address} is now a GM of game '{game.name}'.")


@command(
    Access.MASTER,
    "SET [NOT ]APPROVE <letters>",
    "Seat, or turn away, whoever has asked to take over a power.",
    "SET APPROVE F",
    stages=IN_PLAY,
)
def set_approve(session: Session, no: bool, names: Names) -> None:
    game = session.game
    named = [seat_named(game, name) for name in names]
    if idle := [seat.name for seat in named if seat.applicant is None]:
        raise Refusal(f"Nobody has asked to take over {series(idle)}.")
    if not no:
        _check_applicants(session, named)
    for seat in named:
        applicant, seat.applicant = seat.applicant, None
        if applicant is None:
            continue  # named twice
        if no:
            session.say(f"{applicant.address} is not seated as {seat.name}.")
            if public.shows_vacancy(game, seat):
                session.update.tell(applicant.address, "Not Seated", "The GM has not seated you.")
        else:
            seats.replace_player(session.update, seat, applicant)
            session.say(f"{applicant.address} now plays {seat.name}.")


@command(
    Access.MODERATOR,
    "SET ALLOW PLAYER [-]<address>",
    "Let an address join; once any is allowed, nobody else may. It sends no letter, as INVITE"
    " does. A minus sign before the address takes it off the list.",
    "SET ALLOW PLAYER ann@example.org",
    stages=UNFINISHED,
)
def set_allowed(session: Session, written: Words) -> None:
    settings = session.game.settings
    settings.allowed = _edited(settings.allowed, written)
    session.say(f"Invited: {', '.join(settings.allowed) or 'nobody, so anyone may join'}.")
    session.changes.append("The list of invited addresses has changed.")


@command(
    Access.MODERATOR,
    "SET DENY PLAYER [-]<address>",
    "Keep an address out of the game. A minus sign before the address lifts the ban.",
    "SET DENY PLAYER troll@example.org",
    stages=UNFINISHED,
)
def set_denied(session: Session, written: Words) -> None:
    settings = session.game.settings
    settings.denied = _edited(settings.denied, written)
    session.say(f"Kept out: {', '.join(settings.denied) or 'nobody'}.")
    session.changes.append("The list of addresses kept out has changed.")


@command(
    Access.MODERATOR,
    "SET DEDICATION <number>",
    "The least dedication (points for punctual play) that a new player must have.",
    "SET DEDICATION -10",
    stages=UNFINISHED,
)
def set_least_dedication(session: Session, number: int) -> None:
    session.game.settings.least_dedication = number
    changed(session, f"New players need a dedication of {number}.")


@command(
    Access.MODERATOR,
    "SET ONTIMERAT <0 to 1>",
    "The least share of phases on time that a new player must have.",
    "SET ONTIMERAT 0.9",
    stages=UNFINISHED,
)
def set_least_on_time(session: Session, ratio: Ratio) -> None:
    session.game.settings.least_on_time = float(ratio)
    changed(session, f"New players need an on-time ratio of {ratio}.")


@command(
    Access.MODERATOR,
    "SET RESRAT <0 to 1>",
    "The greatest share of games resigned that a new player may have.",
    "SET RESRAT 0.2",
    stages=UNFINISHED,
)
def set_most_resigned(session: Session, ratio: Ratio) -> None:
    session.game.settings.most_resigned = float(ratio)
    changed(session, f"New players need a resignation ratio of at most {ratio}.")


def seat_named(game: Game, name: str) -> Seat:
    names = read_names([name], game.variant)
    seat = game.seat_of(names[0]) if len(names) == 1 else None
    if seat is None:
        raise Refusal("Name one major power that has been dealt to a seat.")
    return seat


def _check_applicants(session: Session, named: list[Seat]) -> None:
    """Much can have changed since they asked."""
    addresses = [seat.applicant.address for seat in dict.fromkeys(named) if seat.applicant]
    for address in addresses:
        if seats.held_by(session.game, address) or addresses.count(address) > 1:
            raise Refusal(f"{address} cannot hold two seats.")
        admission.check(session.game, address, session.world.lookup)


def _eject_player(session: Session, seat: Seat) -> str:
    if seat.member is None:
        raise Refusal(f"The seat of {seat.name} is empty already.")
    address, game = seat.member.address, session.game
    had_plans = any(not ahead.by_master for ahead in seat.ahead)
    seats.vacate(session.update, seat)
    if game.started and not game.ending:
        if seat.name in game.clock.extended_for:  # the GM's own act is no stalling
            game.clock.extended_for.remove(seat.name)
        _say_what_stands(session, seat, had_plans=had_plans)
    # No vacancy was announced for these.
    if not game.started or (game.secrecy.shows_dead_seats and not game.survives(seat)):
        session.update.announce("Player Removed", "The GM has removed a player.")
    return address


def _say_what_stands(session: Session, seat: Seat, *, had_plans: bool) -> None:
    game = session.game
    if standing := filed_orders.all_on_file(game, seat):
        session.say(
            f"These orders of {seat.name} stand until they are changed: {'; '.join(standing)}."
            f" To drop them, send BECOME {seat.name} and then CLEAR ORDERS."
        )
    else:
        session.say(f"{seat.name} has no orders on file.")
    if had_plans:
        session.say("The lines that the player sent ahead for later phases are dropped.")


def _eject_onlooker(session: Session, address: str) -> None:
    game = session.game
    for members in (game.observers, game.masters):
        if member := next((each for each in members if address in each.addresses), None):
            if member is session.member:
                raise Refusal("You cannot eject yourself. PROMOTE a successor, who can.")
            members.remove(member)
            if members is game.masters:
                session.update.announce("Master Removed", f"{address} is no longer a GM.")
            else:
                session.update.announce("Observer Removed", "The GM has removed an observer.")
            return
    raise Refusal("That address is not in this game.")


def _edited(addresses: list[str], written: Words) -> list[str]:
    for word in written:
        address = read_address(word.removeprefix("-"))
        # Both spellings of a mailbox may be listed, as that is how it is allowed two seats.
        is_same = same_mailbox if word.startswith("-") and address not in addresses else eq
        addresses = [other for other in addresses if not is_same(other, address)]
        addresses += [] if word.startswith("-") else [address]
    if len(addresses) > MOST_LISTED:
        raise Refusal(f"The list holds {MOST_LISTED} addresses at most.")
    return addresses
