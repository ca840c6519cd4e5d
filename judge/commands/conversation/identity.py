"""Addresses, codes and passwords as written, and whose account a command concerns."""

import re
from hmac import compare_digest

from judge.commands.conversation.password_work import new_hash
from judge.commands.conversation.session import Session
from judge.game.model.members import Member
from judge.game.model.refusal import Refusal

BAD_CODE = "That code is wrong or has lapsed, or this is not the address that it was sent to."
PASSWORD_FORM = (
    "A password is up to 64 letters, digits and punctuation marks, with no space, comma or accent."
)

_ADDRESS = re.compile(
    r"(?=.{,254}$)[a-z0-9_+'=][a-z0-9_%+'=-]*(\.[a-z0-9_%+'=-]+)*"
    r"@[a-z0-9][a-z0-9-]{0,62}(\.[a-z0-9-]{1,63})*"
)


def read_address(text: str) -> str:
    address = text.lower().partition("<mailto:")[0].strip("<>;.")
    if not _ADDRESS.fullmatch(address):
        raise Refusal("That is not a mail address; write it as name@example.org.")
    return address


def own_member(session: Session) -> Member:
    if session.actor.acting_master:
        raise Refusal("Only the player can do that. A GM can EJECT, and seat another.")
    return session.member


def same_code(written: str, code: str) -> bool:
    return compare_digest(written.lower().encode(), code.encode())


def hashed(session: Session, game: str, written: str) -> str:
    password = as_meant(written)
    if password.startswith("<"):
        raise Refusal("Put a password of your own in that place, without the angle brackets.")
    if not (re.fullmatch(r"[!-~]{1,64}", password) and re.search(r"[A-Za-z0-9]", password)):
        raise Refusal(f"{PASSWORD_FORM} It needs a letter or a digit.")
    return new_hash(session, game, password)


def as_meant(password: str) -> str:
    """A phone ends every line with a full stop."""
    return password.rstrip(".")
