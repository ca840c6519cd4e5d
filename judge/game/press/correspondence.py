"""What outlasts a press letter: its place in a thread, and the seat's own copy."""

from collections.abc import Iterator
from datetime import datetime
from hashlib import sha256

from judge.game.letters.update import GameUpdate
from judge.game.model.game import Game
from judge.game.model.members import Member, Message, Seat
from judge.game.model.records import NoteKind, NoteQuery
from judge.rules.words import series
from judge.views.letter import Audience
from judge.views.public import PastLetter, Press

_MOST_THREADS = 50  # for one member


def thread(game: Game, member: Member, audience: Audience, press: Press) -> tuple[str, ...]:
    """Marks for the first and the latest letter of this reader's conversation, then for this one.

    Only what the letter shows decides the conversation, so grey press belongs to none.
    """
    if press.token is None or press.author is None:
        return ()
    with_whom = sorted({press.author, *press.to})
    if not press.to:
        with_whom = ["all", *(with_whom if game.conceals(press.author) else ())]
    name = ", ".join([audience.circle, audience.name, *with_whom])
    earlier = member.threads.pop(name, ())
    own = sha256(press.token.encode()).hexdigest()[:24]
    member.threads[name] = (*earlier[:1], own)
    # Counted apart, so that private letters cannot end a thread of those that may be forwarded.
    alike = [each for each in member.threads if each.startswith(f"{audience.circle},")]
    if len(alike) > _MOST_THREADS:
        del member.threads[alike[0]]
    return (*earlier, own)


def keep(update: GameUpdate, message: Message, writer: Seat | None) -> None:
    """For whoever holds each seat later, so it names no address. Broadcasts are on record."""
    game = update.game
    for seat in game.seats if message.to else ():
        addressed = not set(game.commanded_by(seat)).isdisjoint(message.to)
        if seat is writer:
            heading = f"Sent{' grey' if message.grey else ''} as {message.byline}"
            heading += f" to {series(message.to)}"
        elif addressed or any(veil.holder == seat.name for veil in message.veiled):
            heading = "Press" if message.shown_to else "Broadcast"
            heading += "" if message.grey else f" from {message.byline}"
            heading += f" to {series(message.shown_to)}" if message.shown_to else ""
        else:
            continue
        update.note(NoteKind.PRESS, seat.name, f"{heading}\n{message.text}")


def kept(
    update: GameUpdate, seat: Seat, start: datetime | None, end: datetime
) -> Iterator[PastLetter]:
    """The private press that a seat has sent and received: from `start` on, or latest first."""
    query = NoteQuery(NoteKind.PRESS, seat.name, start, end, latest_first=start is None)
    return (PastLetter(note.at, *note.text.split("\n", 1)) for note in update.notes(query))
