"""Changing a password, and replacing a forgotten one."""

from datetime import timedelta

from judge.basics.mailboxes import is_among
from judge.commands.anyone.joining import admit, role_of
from judge.commands.conversation.arguments import NamedGame, Password
from judge.commands.conversation.identity import BAD_CODE, hashed, own_member, same_code
from judge.commands.conversation.registry import Access, command
from judge.commands.conversation.session import Session
from judge.game.letters.update import GameUpdate, new_token
from judge.game.model.members import Member
from judge.game.model.refusal import Refusal
from judge.language.statements.script import signs_on

_RECOVERY_TIME = timedelta(days=1)


@command(
    Access.MEMBER,
    "SET PASSWORD <new password>",
    "Change your password for this game.",
    "SET PASSWORD camelot",
)
def set_password(session: Session, password: Password) -> None:
    member = own_member(session)
    member.password, member.recovery = hashed(session, session.game.name, password), None
    member.renewals += 1
    session.say("Your password has been changed.")
    # Whoever knew the old password may have asked for it.
    if member.moving and "set_address" not in session.obeyed:
        member.moving = None
        session.say("The change of address that was awaiting confirmation is cancelled.")


@command(
    Access.ANYONE,
    "RECOVER <game>",
    "Have a code sent to your address on record, for a first password or a new one.",
    "RECOVER alpha",
)
def recover(session: Session, game: NamedGame) -> None:
    session.count_enclosure()
    for member in game.members():
        if is_among(session.sender, member.addresses):
            send_recovery_code(session.begin_update(game), member, _RECOVERY_TIME)
    session.say("If this address is on record in that game, a code has been sent to it.")


@command(
    Access.ANYONE,
    "RESET <game> <code> <new password>",
    "Choose a new password, with the code that RECOVER sent. It signs on for the rest of the mail.",
    "RESET alpha k3x9w0q7m2b5z8c1v4n6 camelot",
)
def reset(session: Session, game: NamedGame, code: str, password: Password) -> None:
    for member in game.members():
        expected, until = member.recovery or ("", session.received)
        fresh = session.received < until and is_among(session.sender, member.addresses)
        if fresh and same_code(code, expected):
            new = hashed(session, game.name, password)
            session.begin_update(game)
            member.password, member.recovery, member.moving = new, None, None
            member.renewals += 1
            if not (session.signed_on or signs_on(session.script)):
                admit(session, game, member, *role_of(game, member))
            session.say(f"Your password for game '{game.name}' has been changed.")
            return
    raise Refusal(BAD_CODE)


def send_recovery_code(update: GameUpdate, member: Member, valid_for: timedelta) -> None:
    """A code still valid is sent again, so that a stranger's RECOVER cannot spoil it."""
    if member.recovery is None or member.recovery[1] < update.now:
        member.recovery = new_token(update.world), update.now + valid_for
    code, until = member.recovery
    game = update.game
    role = "a GM" if member in game.masters else "an observer"
    role = "a player" if any(seat.member is member for seat in game.seats) else role
    update.tell(
        member.address,
        "Password",
        f"To choose a password as {role} of game '{game.name}', send this line from this address"
        f" before {game.when(until)}, with the password in its place:",
        f"RESET {game.name} {code} <new password>",
        "Anything below that line is read as signed on.",
    )
