"""Every use of a password hash: the mail's budget pays for it, and it names its game."""

from collections.abc import Iterable, Sequence

from judge.commands.conversation.budget import FREE_HASHES, HASH
from judge.commands.conversation.session import Session
from judge.game.model.refusal import Refusal
from judge.language.statements.prices import MOST_STEPS

_MOST_FOR_A_GAME = 2
_TOO_MANY = (
    f"One mail may try or set {FREE_HASHES + MOST_STEPS // HASH} passwords at most, and a long one"
    f" {FREE_HASHES}, apart from one right password for each game. Send this again in a mail of its"
    " own, and as a GM from your own address."
)


def new_hash(session: Session, game: str, password: str) -> str:
    """One that the mail has set already, in any of its games, is not hashed again."""
    passwords, budget = session.world.passwords, session.budget
    if budget.passwords >= _MOST_FOR_A_GAME:
        raise Refusal(
            f"One mail may use {_MOST_FOR_A_GAME} passwords at most, counting the one that signs"
            " on. This one was not set."
        )
    made = filter(passwords.knows, session.shared.hashed)
    hashed = next((each for each in made if passwords.matches(password, each)), None)
    if hashed is None:
        _pay(session, [game])
        hashed = passwords.hash(password)
        session.shared.hashed.append(hashed)
    budget.passwords += 1
    return hashed


def is_right(session: Session, games: Sequence[str], password: str, hashed: str) -> bool:
    """`games`: those that the sign-on may mean."""
    _pay(session, games)
    session.budget.passwords = max(session.budget.passwords, 1)
    matches = session.world.passwords.matches(password, hashed)
    if matches and session.section:
        # A mail may sign on to many games, and a right password is hashed only once.
        session.budget.waive_first_hash()
    return matches


def even_out(session: Session, games: Sequence[str], *, has_tried: bool) -> None:
    """After a failed sign-on: take the steps and the time of one try, whether or not it had one."""
    if not has_tried:
        _pay(session, games)
    session.world.passwords.even_out()


def own_password_among(session: Session, words: Iterable[str]) -> str | None:
    """The likeliest come first: until the judge has met the password, only a few can be tried."""
    passwords, hashed = session.world.passwords, session.member.password
    session.world.hashing_for([session.game.name])
    for word in words:
        if not (passwords.knows(hashed) or session.budget.pay_for_hash()):
            break
        if passwords.matches(word, hashed):
            return word
    return None


def _pay(session: Session, games: Sequence[str]) -> None:
    if not session.budget.pay_for_hash():
        raise Refusal(_TOO_MANY)
    session.world.hashing_for(games)
