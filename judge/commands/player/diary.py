"""Notes that a player keeps until the game ends."""

from judge.commands.conversation.registry import IN_PLAY, STARTED, Access, command
from judge.commands.conversation.session import Session
from judge.commands.screening.press_checks import LONGEST_PRESS, without_sign_ons
from judge.game.model.records import Note, NoteKind, NoteQuery
from judge.game.model.refusal import Refusal
from judge.language.statements.script import Closing, is_quoted
from judge.views.answers import Verbatim

_MOST_ENTRIES, _MOST_CHARACTERS = 500, 500_000  # all the diaries go out in one letter


@command(
    Access.PLAYER,
    "DIARY",
    "Keep the lines that follow, up to ENDPRESS, as a diary entry. The GM sees it at once, and"
    " everybody when the game ends; in a hidden game, only if that is revealed.",
    "DIARY\nFrance is too friendly.\nENDPRESS",
    stages=IN_PLAY,
    discreet=True,
)
def diary(session: Session) -> None:
    written = session.block.text
    if session.block.closing is Closing.NONE:  # it runs into the letter that Reply quoted
        written = "\n".join(line for line in written.split("\n") if not is_quoted(line)).strip("\n")
    text = without_sign_ons(session, written)
    if not text.strip() or len(text) > LONGEST_PRESS:
        raise Refusal(f"An entry needs text, of {LONGEST_PRESS:,} characters at most.")
    entries = _entries(session)
    size = len(text) + sum(len(entry.text) for entry in entries)
    if len(entries) >= _MOST_ENTRIES or size > _MOST_CHARACTERS:
        raise Refusal(
            f"A diary holds {_MOST_ENTRIES} entries and {_MOST_CHARACTERS:,} characters at most."
            " DIARY DELETE makes room."
        )
    session.update.note(NoteKind.DIARY, session.seat.name, text)
    session.update.confide(f"Diary of {session.seat.name}", text)
    private = session.receipt.private
    session.add(Verbatim(f"Diary entry {len(entries) + 1}", text), private)
    if session.block.closing is not Closing.END_MARK:
        session.say(
            "It had no ENDPRESS: every line to the end is in it, and none is an order.", private
        )


@command(Access.PLAYER, "DIARY LIST", "List your entries.", stages=STARTED, discreet=True)
def diary_list(session: Session) -> None:
    lines = [
        f"{number}. {session.game.when(entry.at)}: {entry.text.strip().splitlines()[0][:40]}"
        for number, entry in enumerate(_entries(session), 1)
    ]
    session.enclose(
        Verbatim("Your diary", "\n".join(lines) or "No entries."), on=session.receipt.private
    )


@command(
    Access.PLAYER,
    "DIARY READ <number>",
    "Show an entry.",
    "DIARY READ 1",
    stages=STARTED,
    discreet=True,
)
def diary_read(session: Session, number: int) -> None:
    entry = Verbatim(f"Diary entry {number}", _entry(session, number).text)
    session.enclose(entry, on=session.receipt.private)


@command(
    Access.PLAYER,
    "DIARY DELETE <number>",
    "Delete an entry.",
    "DIARY DELETE 1",
    stages=IN_PLAY,
    discreet=True,
)
def diary_delete(session: Session, number: int) -> None:
    entry, effects = _entry(session, number), session.effects
    if entry in effects.notes:
        effects.notes.remove(entry)
    else:
        effects.dropped_notes.append(entry.key)
    session.say(f"Entry {number} is deleted; later ones move up.", session.receipt.private)


def _entries(session: Session) -> list[Note]:
    return list(session.update.notes(NoteQuery(NoteKind.DIARY, session.seat.name)))


def _entry(session: Session, number: int) -> Note:
    entries = _entries(session)
    if not 1 <= number <= len(entries):
        raise Refusal(f"Your diary has {len(entries)} entries. DIARY LIST shows them.")
    return entries[number - 1]
