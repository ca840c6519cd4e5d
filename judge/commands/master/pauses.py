"""Stopping the clock, and starting it again."""

from judge.commands.conversation.registry import Access, command
from judge.commands.conversation.session import Session
from judge.game.model.game import Status
from judge.game.model.records import NoteKind
from judge.game.model.refusal import Refusal
from judge.game.play import duties


@command(
    Access.MODERATOR,
    "PAUSE",
    "Stop the clock. Orders are refused; press goes on.",
    stages=frozenset({Status.PLAYING}),
)
def pause(session: Session) -> None:
    duties.pause(session.update)
    session.say("The game is paused.")


@command(
    Access.MEMBER,
    "RESUME",
    "Restart a paused game. The GM can also reopen one that ended without a victory.",
)
def resume(session: Session) -> None:
    if not session.game.pause and not session.game.ending:
        raise Refusal("The game is not paused.")
    _check_may_resume(session)
    if session.game.ending:
        session.budget.pay_for_undoing()
    duties.resume(session.update)
    author = session.address if session.is_master else session.actor.byline
    session.update.note(NoteKind.LOG, author, "RESUME")
    session.say("The game goes on.")


def _check_may_resume(session: Session) -> None:
    game = session.game
    if game.revealed or (game.ending and game.ending.by_victory):
        raise Refusal("A game that was won, or whose secrets were revealed, cannot be resumed.")
    if game.ending and not session.is_master:
        raise Refusal("Only the GM may reopen a game that is over.")
    by_judge = game.pause is not None and game.pause.by_judge
    players_may = game.settings.players_resume and not (
        by_judge or game.secrecy.needs_neutral_master
    )
    if not session.is_master and not (session.actor.seat and players_may):
        raise Refusal("Only the GM may RESUME this game.")
