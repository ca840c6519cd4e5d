"""Carrying out a mail, statement by statement."""

from collections import deque
from collections.abc import Sequence

from judge.commands.anyone import welcome
from judge.commands.conversation import by_reply, in_practice, loose_lines, pleasantries, scope
from judge.commands.conversation.registry import Access, Command, command_meant, nearest_usage
from judge.commands.conversation.session import Part, Session
from judge.commands.screening import unread_text
from judge.commands.table import COMMANDS
from judge.game.letters.sides import OPEN
from judge.game.model.game import Status
from judge.game.model.ports import Standing
from judge.game.model.records import NoteKind
from judge.game.model.refusal import Refusal
from judge.game.phase import deadlines
from judge.game.play import start, waiting_list
from judge.language.names.lookup import powers_meant
from judge.language.orders.likeness import any_play
from judge.language.statements.commands import Call, read_calls
from judge.language.statements.script import PRESS, SIGN_ONS, Statement, resembles_sign_on
from judge.language.statements.sections import MOST_BYTES, MOST_GAMES, game_of
from judge.language.text.errors import Unreadable
from judge.variants.errors import VariantError
from judge.views.answers import Receipt, Refused, Said
from judge.views.public import Notice

_REST_NOT_RUN = "The rest of your mail was not run."
_SECTION_NOT_RUN = "The lines below it, up to the next game's sign-on, were not run."
_STAGES = {
    Status.FORMING: "before the game has started",
    Status.PLAYING: "while the game is being played",
    Status.PAUSED: "while the game is paused",
    Status.FINISHED: "once the game is over",
}


class Dispatcher:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._part: Part | None = session.signed_on  # a reply is signed on from its first line
        self._skipped: list[str] = []  # text that came before any sign-on
        self._logged = ""
        self._lacked_seat = False  # a command was refused for want of a sign-on
        self._unread: deque[Statement] = deque()

    def run(self, statements: Sequence[Statement]) -> None:
        session = self._session
        for statement in statements:
            if statement.call and (command := COMMANDS[statement.call.name]).password is not None:
                session.passwords.add(str(statement.call.arguments[command.password]).rstrip("."))
        session.passwords.discard("")
        if session.effects.standing is Standing.KNOWN:
            statements = _with_profile_below_sign_on(statements)
        session.script = statements
        self._unread.extend(statements)
        while self._unread:
            statement = self._unread.popleft()
            session.statement = statement
            if past_limit := session.budget.refusal_of(statement):
                self._stop(past_limit)
            else:
                self._take(statement)
                session.budget.pay_for_letters(session.effects)
            if session.stopped:
                break
        self._finish()

    def _take(self, statement: Statement) -> None:
        session, line = self._session, statement.line
        sign_on = statement.name in SIGN_ONS or (not statement.call and resembles_sign_on(line))
        if session.signed_on and sign_on and statement.call:
            self._stop(
                f"One mail may sign on to a game only once, and to {MOST_GAMES} games at most."
                f" Its size times its games may come to {MOST_BYTES:,} bytes."
            )
        elif statement.call and not _becomes_nobody(session, statement.call):
            self._obey(command_meant(session, statement.call.name), statement.call)
        elif session.signed_on and not sign_on:
            scope.note_line(session, line)
            loose_lines.take(session, line)
        elif sign_on:
            if not session.signed_on:
                session.effects.standing = Standing.FAILED_SIGN_ON
            usage = nearest_usage(line) or COMMANDS["sign_on"].usage
            self._stop(f"A line meant to sign on could not be read. Its form is: {usage}")
        else:
            self._skipped.append(line)

    def _obey(self, command: Command, call: Call) -> None:
        session, by_master = self._session, False
        if session.signed_on:
            by_master = session.is_master or session.actor.acting_master is not None
            loose_lines.enter_so_far(session)
        elif command.access is not Access.ANYONE:
            self._lacked_seat = True
            if session.welcomed:
                return
        try:
            scope.check(session, command.name, self._unread)
            _check_access(session, command)
            command.run(session, call)
        except (Refusal, Unreadable, VariantError) as refusal:
            _refuse(session, command, call, refusal)
            if command.name == "phase" and session.signed_on:
                session.part.phase_unknown = True
            if command.decisive:
                self._stop(None)
        else:
            session.obeyed.add(command.name)
            if command.access in (Access.MASTER, Access.MODERATOR):
                self._log(session.address if by_master else session.actor.byline)
        if session.signed_on is not self._part:
            self._begin_part()

    def _log(self, author: str) -> None:
        """Once for a line, however many settings share it."""
        session, line = self._session, self._session.statement.line
        if line is not self._logged:
            session.update.note(NoteKind.LOG, author, session.mask(line))
            self._logged = line

    def _begin_part(self) -> None:
        session = self._session
        if self._part:
            self._close_part()
        elif any_play(self._skipped, session.game.variant):
            reason = "Orders above the SIGNON line were not read. Send them again, below it."
            session.add(Refused(None, reason))
            session.receipt.flagged.add(OPEN)
        self._part = session.signed_on

    def _close_part(self, *, is_last: bool = False) -> None:
        """Each actor has a receipt of its own: what a GM saw must not reach whom they become."""
        session, current = self._session, self._session.signed_on
        session.signed_on = self._part
        loose_lines.enter_rest(session)
        if is_last:
            unread_text.tell(session)
        pleasantries.gather(session)
        in_practice.close(session)
        session.receipt.send()
        session.signed_on = current

    def _stop(self, reason: str | None) -> None:
        session = self._session
        if reason and session.signed_on:
            session.receipt.add_in_any_case(Refused(None, reason))
            session.receipt.flagged.add(OPEN)
        elif reason:
            session.add(Refused(None, reason))
        more_follow = session.section and session.section.number < session.section.among
        session.say(_SECTION_NOT_RUN if more_follow else _REST_NOT_RUN)
        session.stopped = True

    def _finish(self) -> None:
        session = self._session
        if session.signed_on:
            self._close_part(is_last=True)
            _announce_changes(session)
        elif not (session.stopped or session.welcomed):
            found = unread_text.findings(session, None, idle=not session.obeyed)
            notes = [Said(each.text) for each in found]
            if self._skipped or self._lacked_seat or not _has_answered(session):
                welcome.explain(session, self._skipped, notes)
            else:
                session.answers += notes
        for step in session.closing:
            step()
        if session.answers:
            session.write_back(Receipt(tuple(session.answers)))
        if game := session.effects.game:
            waiting_list.fill_free_seats(session.begin_update(game))
            start.note_fullness(game, session.received)
            deadlines.note_readiness(game, session.received)


def _with_profile_below_sign_on(statements: Sequence[Statement]) -> Sequence[Statement]:
    """Classic mails register first, and a member's registration needs the password."""
    at = next((i for i, each in enumerate(statements) if each.name in SIGN_ONS), 0)
    above = sorted(statements[: at + 1], key=lambda each: each.name in ("register", "also"))
    return [*above, *statements[at + 1 :]]


def _becomes_nobody(session: Session, call: Call) -> bool:
    """A player's "Become friends" must not end the mail, as a failed BECOME does."""
    actor = session.actor if session.signed_on else None
    if call.name != "become" or actor is None or actor.seat is None or actor.acting_master:
        return False
    name = str(call.arguments[0])
    return (
        len(name) > 1 and name.lower() != "master" and not powers_meant(name, session.game.variant)
    )


def _refuse(session: Session, command: Command, call: Call, refusal: Exception) -> None:
    statement, reason = session.statement, str(refusal)
    misplaced = isinstance(refusal, scope.Misplaced)
    if statement.block and statement.block.text:
        reason += " The text below it was neither used nor read as orders."
    line = command.topic if command.password is not None else statement.line
    if not session.signed_on:
        named = "" if command.access is Access.ANYONE else f"{command.topic}: "
        if command.name in {*SIGN_ONS, "reset"}:
            named = _which_sign_on(session, call)
        session.add(session.refused(line, named + reason))
        return
    # Whatever the sender wrote after the keyword might name a hidden power.
    receipt = session.receipt
    has_more = any(call.arguments) or len(read_calls(statement.line)) > 1
    on = receipt.private if command.discreet or misplaced or has_more else OPEN
    session.add(session.refused(line, reason), on)
    if misplaced or command.name in {*PRESS, "phase", "statement"}:
        receipt.flagged.add(on)
    if misplaced and not command.discreet and command.name != "phase":
        receipt.flagged.add(OPEN)  # the subject of a private letter shows no flag


def _which_sign_on(session: Session, call: Call) -> str:
    """A word that names no game is not repeated: it may be a password out of its place."""
    if not (section := session.section):
        return ""
    game = session.look_up(game_of(call, lambda name: session.look_up(name) is not None))
    which = f"Game {section.number} of {section.among} in your mail"
    return f"{which}, '{game.name}': " if game else f"{which}: "


def _has_answered(session: Session) -> bool:
    return bool(session.answers or session.effects.posts or session.closing)


def _how_to_get_in(command: Command) -> str:
    usage = COMMANDS["sign_on"].usage
    if by_reply.needs_password(command, is_master=False):
        return f"Sign on first, with {usage}."
    return (
        "Send it in reply to a letter of the game that it is for. Sign on first only if you would"
        f" rather write a new mail: {usage}."
    )


def _check_access(session: Session, command: Command) -> None:
    if command.access is Access.ANYONE:
        return
    if not session.signed_on:
        raise Refusal(_how_to_get_in(command))
    actor, game = session.actor, session.game
    in_practice.check(session, command)
    acting = actor.acting_master is not None
    if command.access is Access.PLAYER and actor.seat is None:
        hint = " Send BECOME <power> first." if session.is_master and game.started else ""
        raise Refusal(f"{command.topic} is for players.{hint}")
    moderates = session.is_master or (actor.seat is not None and not game.settings.moderated)
    masters = session.is_master or (acting and command.name == "become")
    if (command.access is Access.MODERATOR and not moderates) or (
        command.access is Access.MASTER and not masters
    ):
        hint = " After BECOME you act as that power; BECOME MASTER ends that." if acting else ""
        raise Refusal(f"Only the GM may use {command.topic}.{hint}")
    if session.by_reply:
        by_reply.check(session, command)
    if game.status not in command.stages:
        raise Refusal(f"{command.topic} cannot be used {_STAGES[game.status]}.")


def _announce_changes(session: Session) -> None:
    if session.changes:
        game, actor = session.game, session.actor
        by = f" by {session.address}" if game.secrecy.names_setting_changers else ""
        notice = Notice("Parameter Change", (f"Settings were changed{by}:", *session.changes))
        session.update.publish(notice, without=[actor.acting_master or actor.member])
