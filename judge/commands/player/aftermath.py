"""Once the game is over: a last statement, and the vote to unveil a hidden game."""

from dataclasses import replace
from datetime import timedelta

from judge.commands.conversation.registry import OVER, Access, command
from judge.commands.conversation.session import Session
from judge.commands.screening.press_checks import LONGEST_PRESS, author_of, fit_to_show
from judge.commands.screening.press_warnings import price_of_checking, slip
from judge.game.letters import keys
from judge.game.model.aftermath import ClosingStatement
from judge.game.model.members import MASTER, Message
from judge.game.model.refusal import Refusal
from judge.game.play import endings, statements
from judge.language.statements.script import Closing, is_quoted
from judge.views.answers import Refused, Verbatim

_TIME_TO_THINK = timedelta(days=1)


@command(
    Access.MEMBER,
    "STATEMENT",
    "Once the game is over: your last word on it, in the lines up to ENDPRESS. All statements go"
    " out together, and into the archive. Until then a new one replaces yours.",
    "STATEMENT\nI should never have left Belgium.\nENDPRESS",
    stages=OVER,
    discreet=True,
)
def statement(session: Session) -> None:
    game, actor, private = session.game, session.actor, session.receipt.private
    _check_author(session)
    text = _own_words(session)
    if not text.strip() or len(text) > LONGEST_PRESS:
        raise Refusal(f"A statement needs text, of {LONGEST_PRESS:,} characters at most.")
    if fault := _slip(session, about_powers=False):
        reason = f"Your statement was not taken: {fault}. Mend that, and send it again."
        session.add(Refused(None, reason), private)
        session.add(Verbatim("Not taken", fit_to_show(session, text)), private)
        session.receipt.flagged.add(private)
        return
    if actor.seat and not session.has_last_word("statement"):
        return
    telling = _slip(session, about_powers=True)
    not_before = session.world.now + (_TIME_TO_THINK if telling else timedelta())
    game.aftermath.statements[actor.name] = ClosingStatement(text, not_before)
    due = statements.release_time(game)
    if due and due <= session.world.now:
        statements.release(session.update)
    if game.aftermath.statements[actor.name].published:
        session.say("Your statement has gone out.", private)
    else:
        latest = game.when(max(game.aftermath.statements_due or not_before, not_before))
        session.say(
            f"Your statement goes out with the others, by {latest}, or sooner if every player has"
            " written. Until then a new STATEMENT replaces it.",
            private,
        )
    if telling:
        session.say(
            f"The game's secrets are still kept, and {telling}. You may tell that, but in case"
            " you did not mean to, it waits for a day at least.",
            private,
        )
    session.add(Verbatim(f"Statement from {actor.name}", text), private)


@command(Access.MEMBER, "SET [NO ]REVEAL", "", name="set_reveal", stages=OVER, once_over=True)
def vote_to_reveal(session: Session, no: bool) -> None:
    game, actor = session.game, session.actor
    if game.revealed or not game.secrecy.is_hidden or not game.started:
        raise Refusal("This game has no secrets left to reveal.")
    if actor.seat is None or actor.acting_master:
        raise Refusal("The game is over, so only its players can reveal it, each with SET REVEAL.")
    if session.by_reply and session.key and not keys.is_current(session.key, game):
        raise Refusal("You answered a letter from before the end. Send it in reply to this one.")
    if not session.has_last_word("reveal"):
        return
    consenting = {*game.aftermath.for_revealing} - {actor.name}
    game.aftermath.for_revealing = sorted(consenting if no else {*consenting, actor.name})
    if no:
        session.say("You do not agree to reveal the game, so its secrets are kept.")
        return
    session.say(
        "You agree to reveal the game: who held what, and the diaries. That happens once every"
        " player has agreed. Until then nobody is told who has, and SET NO REVEAL takes it back."
    )
    endings.reveal_if_agreed(session.update)


def _check_author(session: Session) -> None:
    game, actor = session.game, session.actor
    if not game.started:
        raise Refusal("This game never started, so it takes no statements.")
    if actor.acting_master:
        raise Refusal("Players write their own statements. For yours, send BECOME MASTER first.")
    if not (actor.seat or actor.is_master):
        raise Refusal("Statements are for the players and the GM. BROADCAST reaches everybody.")
    earlier = game.aftermath.statements.get(actor.name)
    if earlier and earlier.published:
        raise Refusal("Your statement has gone out already. BROADCAST reaches everybody.")


def _own_words(session: Session) -> str:
    """The letter that a reply quotes may be a private one."""
    block = session.block
    if block.closing is Closing.END_MARK and not session.key:
        return block.text
    return replace(block, lines=tuple(x for x in block.lines if not is_quoted(x))).text


def _slip(session: Session, *, about_powers: bool) -> str | None:
    """As for a broadcast. When it goes out shows, so what its author holds must play no part."""
    game, actor = session.game, session.actor
    # Press to the GM is the kind that is not screened for secrets.
    to = (MASTER,) if game.revealed or actor.is_master else ()
    text = _own_words(session)
    message = Message(actor.name, session.address, to, to, False, text, session.received)
    author = author_of(session, proven=False)
    if not about_powers:  # this check comes first, and pays for both
        session.budget.pay_to_check(price_of_checking(game, message, session.block.closing))
        author = replace(author, seat=None)
    return slip(game, message, session.block.closing, author)
