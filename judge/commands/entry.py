"""The way in for a mail."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache

from judge.commands import unprompted
from judge.commands.conversation.budget import Budget
from judge.commands.conversation.session import Session
from judge.commands.dispatch import Dispatcher
from judge.commands.player.press import answer_by_reply
from judge.commands.replies import answering, digests, ties
from judge.commands.screening import unread_text
from judge.game.model.ports import Effects, Mail, Standing, World
from judge.game.press.tokens import REPLY_TOKEN
from judge.language.statements.prose import IsGame
from judge.language.statements.script import (
    Statement,
    best_script,
    read_script,
    resembles_sign_on,
    signs_on,
)
from judge.language.statements.sections import Section
from judge.views.answers import Receipt, Refused


def handle_mail(mail: Mail, world: World) -> Effects:
    """A mail never sets off a deadline: `advance` does, once the mailbox has been read."""
    session = _session(mail.sender, mail.received, world)
    session.key = None if mail.is_forward else ties.key_in(mail)
    mail = ties.without_keys(mail)
    session.sender_name, session.subject = mail.sender_name, mail.subject
    session.authentic, session.forged = mail.authentic, mail.forged
    session.shared = mail.shared
    session.budget.pay_for_size(mail)
    is_game = cache(lambda name: session.look_up(name) is not None)
    if section := mail.section:
        try:
            _run_section(session, mail, section, is_game)
        finally:
            session.budget.report(mail.shared, section.number)
        return session.effects
    version, statements = best_script(mail.texts, is_game, session.budget.left)
    if not REPLY_TOKEN.search(f"{mail.subject}\n{mail.history}") or session.key:
        statements = unprompted.with_subject(session, mail, statements, is_game)
    unread_text.set_apart(session, mail, version, statements)
    if not _answers_a_letter(session, mail, statements):
        statements = unprompted.with_wish_to_join(session, statements, is_game)
        session.untied = session.untied or ties.why_untied(mail, statements)
        if mail.refusal and not statements and not session.untied:
            session.write_back(Receipt((Refused(None, mail.refusal),)))
        else:
            Dispatcher(session).run(statements)
    return session.effects


def refuse_mail(sender: str, reason: str, world: World) -> Effects:
    session = _session(sender, world.now, world)
    session.write_back(Receipt((Refused(None, reason),)))
    return session.effects


def _run_section(session: Session, mail: Mail, section: Section, is_game: IsGame) -> None:
    """What was not read of the mail as a whole is told once, in the last receipt."""
    lines = mail.texts[section.version]
    statements = read_script(lines[section.start : section.end], is_game, session.budget.left)
    if section.end < len(lines):
        mail = replace(mail, unread=())
    session.section = section
    unread_text.set_apart(session, mail, section.version, statements)
    Dispatcher(session).run(statements)


def _session(sender: str, received: datetime, world: World) -> Session:
    standing = Standing.KNOWN if world.lookup.games_of(sender) else Standing.STRANGER
    effects, budget = Effects(standing=standing), Budget()
    return Session(sender, received, budget.metered(world), effects, budget=budget)


def _resets(session: Session, statements: Sequence[Statement]) -> bool:
    """RESET signs on too, but not in an answer to press, where no command is carried out."""
    return bool(session.key) and any(each.name == "reset" for each in statements)


def _answers_a_letter(session: Session, mail: Mail, statements: Sequence[Statement]) -> bool:
    """Whether the mail has been dealt with as a reply. One that signs on is read as that."""
    if mail.is_forward or signs_on(statements) or _resets(session, statements):
        return False
    if any(not each.call and resembles_sign_on(each.line) for each in statements):
        return False
    if session.key:
        return answering.answer_letter(session, mail, session.key, statements)
    if (chosen := digests.with_chosen_piece(session, mail)) is None:
        return True
    mail = chosen
    return answering.stops_answer_to_press(session, mail) or (
        not mail.refusal and answer_by_reply(session, mail, statements)
    )
