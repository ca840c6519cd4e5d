"""A message that has been written: it is refused, held back for a second look, or sent."""

from collections.abc import Sequence
from dataclasses import replace

from judge.commands.conversation.session import Session
from judge.commands.screening.press_warnings import Author, price_of_checking, slip
from judge.commands.screening.stray_commands import holds_credential
from judge.game.letters import keys
from judge.game.letters.sides import OPEN, private_side
from judge.game.model.game import Game
from judge.game.model.members import OBSERVER, Member, Message
from judge.game.model.refusal import Refusal
from judge.game.press import delivery, permission
from judge.language.statements.script import PRESS, Closing, resembles_sign_on
from judge.rules.words import series
from judge.views.answers import Refused, Verbatim

LONGEST_PRESS = 30_000
MOST_HELD = 5  # from one mail
# Characters, for all the observers together, and for all the GMs. It is stored in the game.
_MOST_HELD_WITHOUT_A_SEAT = 200_000
MOST_QUEUED = 20  # under one name


def submit(
    session: Session,
    message: Message,
    closing: Closing,
    doubt: str | None = None,
    *,
    proven: bool = True,
) -> None:
    """A `doubt` holds it back in any case. It is `proven` unless it merely answers press."""
    _check(session, [message])
    if doubt := doubt or slip(session.game, message, closing, author_of(session, proven=proven)):
        _hold(session, message, doubt)
    else:
        _send(session, message)


def pay_for(session: Session, message: Message, closing: Closing) -> None:
    """Before anything looks through it, `submit` included."""
    if not message.text.strip():
        raise Refusal("It has no text.")
    if len(message.text) > LONGEST_PRESS:
        raise Refusal(f"Press may be {LONGEST_PRESS:,} characters long at most.")
    session.budget.pay_to_check(price_of_checking(session.game, message, closing))


def release_held(session: Session) -> None:
    """Not after new press in the same mail, whose slips its author has yet to hear of."""
    member = session.member
    if not member.held:
        raise Refusal("No press is held back.")
    if session.obeyed & PRESS:
        raise Refusal("RELEASE PRESS must come before any new press in a mail.")
    messages = [replace(message, written=session.received) for message in member.held]
    _check(session, messages)
    member.held = []
    for message in messages:
        _send(session, message)


def answers_held(session: Session) -> bool:
    """Whether the mail answers the receipt that showed it; or else no letter, in the same phase."""
    if session.member.held_shown is None:
        return False
    at, number = session.member.held_shown
    if session.key:
        return keys.was_written_at(session.world, session.key, at)
    return number == session.game.number


def show_held(session: Session) -> None:
    member, private = session.member, session.receipt.private
    member.held_shown = session.world.now, session.game.number
    reason = (
        "The press below, from an earlier mail, is still held back. To send it, answer this"
        " receipt with the word SEND. DISCARD drops it."
    )
    session.add(Refused(None, reason), private)
    for message in member.held:
        session.add(Verbatim(f"Held back, as {message.byline}", message.text), private)


def discard(session: Session) -> None:
    """Answered in private, whether or not anything was there to drop."""
    game, seat = session.game, session.actor.seat
    session.member.held = []
    session.say("No press is held back now.", session.receipt.private)
    for message in delivery.recall(game, seat) if seat else ():
        on = side_of(game, message.byline)
        session.say(f"This press as {message.byline} is recalled, and will not go out.", on)
        session.add(Verbatim("Recalled", message.text), on)


def side_of(game: Game, byline: str) -> str:
    """The side of the receipt that answers press under a name."""
    return byline if game.conceals(byline) else OPEN


def without_sign_ons(session: Session, text: str) -> str:
    lines = ("[sign-on line]" if resembles_sign_on(line) else line for line in text.split("\n"))
    return session.mask("\n".join(lines))


def fit_to_show(session: Session, text: str) -> str:
    lines, game = without_sign_ons(session, text).split("\n"), session.game
    return "\n".join("[code or password]" if holds_credential(x, game) else x for x in lines)


def _check(session: Session, messages: Sequence[Message]) -> None:
    game, actor = session.game, session.actor
    names = [actor.byline, *(game.commanded_by(actor.seat) if actor.seat else ())]
    queued = list(game.queued)
    for message in messages:
        if message.byline not in names:
            raise Refusal(f"You may not write as {message.byline}.")
        permission.check(game, message, actor.seat)
        if delivery.waits(game, message):
            _check_room_to_wait(message, queued)
            queued.append(message)
    session.world.admit_press(game, messages)


def _check_room_to_wait(message: Message, queued: Sequence[Message]) -> None:
    """Under each name apart: a limit for the game would tell how much others have written."""
    waiting = [each for each in queued if each.byline == message.byline]
    if len(waiting) >= MOST_QUEUED:
        raise Refusal(f"{MOST_QUEUED} messages under that name are waiting to go out already.")
    if sum(len(each.text) for each in (*waiting, message)) > LONGEST_PRESS:
        raise Refusal(
            f"It was not sent, as only {LONGEST_PRESS:,} characters may wait to go out under one"
            " name. Write less, or wait until the earlier press has left."
        )


def author_of(session: Session, *, proven: bool) -> Author:
    return Author(
        seat=session.actor.seat,
        addresses=[*session.member.addresses, session.sender],
        names=[session.sender_name, session.member.name or ""],
        passwords=session.passwords,
        proven=proven,
    )


def _hold(session: Session, message: Message, doubt: str) -> None:
    """It takes the place of what earlier mails left, so that RELEASE PRESS sends no surprise."""
    game, actor, member = session.game, session.actor, session.member
    same_mail = [m for m in member.held if m.written == message.written]
    kept = same_mail if session.obeyed & PRESS else []
    if len(kept) >= MOST_HELD:
        raise Refusal(f"It was not sent: {doubt}. Only {MOST_HELD} messages can be held back.")
    held = [message, *kept, *_held_for_peers(game, member)]
    if sum(len(each.text) for each in held) > _MOST_HELD_WITHOUT_A_SEAT:
        raise Refusal(
            f"It was not sent: {doubt}. Nor can it be held back, as only"
            f" {_MOST_HELD_WITHOUT_A_SEAT:,} characters are held for all the observers, or all the"
            " GMs, of a game. Write it again without that."
        )
    dropped = " Press held back before is dropped." if len(kept) < len(member.held) else ""
    text = fit_to_show(session, message.text)
    member.held = [*kept, replace(message, text=text)]
    member.held_shown = session.world.now, game.number
    on = side_of(game, message.byline) or private_side(game, actor.seat)
    advice = "To send it as shown below, reply SEND (or RELEASE PRESS); or write it again."
    session.add(Refused(None, f"Your press was held back: {doubt}. {advice}{dropped}"), on)
    session.add(Verbatim("Held back", text), on)


def _held_for_peers(game: Game, member: Member) -> list[Message]:
    """For an observer's fellow observers, or a GM's fellow GMs."""
    peers = next((each for each in (game.observers, game.masters) if member in each), [])
    return [message for each in peers if each is not member for message in each.held]


def _send(session: Session, message: Message) -> None:
    game, on = session.game, side_of(session.game, message.byline)
    when = "will go out with the results" if message.postal else "has been sent"
    if due := delivery.send(session.update, message):
        when = f"will go out by {game.when(due)}, at a fixed time"
        when += "; until then DISCARD PRESS recalls it"
    whom = f"to {series(message.to)}" if message.to else "to all"
    public = " Anybody may observe, and so get it too." if OBSERVER in message.to else ""
    session.say(f"Your press {whom} {when}.{public}", on)
    computers = {power for seat in game.seats if seat.computer for power in seat.public}
    if unread := [power for power in message.to if power in computers]:
        session.say(f"The computer plays {series(unread)}, and reads no press.", on)
    session.add(delivery.view(game, message), on)
