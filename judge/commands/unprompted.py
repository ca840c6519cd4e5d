"""The command in a mail whose body has none: in its subject, or in a newcomer's own words."""

import re

from judge.commands.anyone import welcome
from judge.commands.conversation.session import Session
from judge.commands.replies import content
from judge.game.model.ports import Mail
from judge.game.play import seats
from judge.language.statements import wishes
from judge.language.statements.commands import Call
from judge.language.statements.prose import IsGame
from judge.language.statements.script import Statement, read_script, resembles_sign_on, signs_on
from judge.language.statements.subjects import game_in_subject

_ANSWERED = re.compile(r"^(?:(?:re|aw|sv) ?: ?)+", re.I)


def with_subject(
    session: Session, mail: Mail, statements: list[Statement], is_game: IsGame
) -> list[Statement]:
    """The subject as the mail's first line, if it is a command and the body has none."""
    subject = _ANSWERED.sub("", mail.subject)
    if mail.is_forward or any(map(_is_for_the_judge, statements)):
        return statements
    if not read_script([subject], is_game):
        return statements
    whole = read_script([subject, *next(iter(mail.texts), ())], is_game, session.budget.left)
    if not content.is_command(whole[0]):
        return statements
    if signs_on(whole):
        return whole
    # Above orders, "Clear orders" or "Phase one" is a title.
    game = session.look_up(session.key.game) if session.key else None
    if game and content.holds_play(statements, game.variant):
        return statements
    return content.without_prose(whole) if game or whole[0].name == "join" else whole


def with_wish_to_join(
    session: Session, statements: list[Statement], is_game: IsGame
) -> list[Statement]:
    """Asking for a seat in other words costs nothing if mistaken: it must still be confirmed."""
    if any(map(_is_for_the_judge, statements)) or game_in_subject(session.subject):
        return statements
    lines = [each.line for each in statements]
    versions = (lines, [session.subject, *lines], [session.subject])
    name = next(filter(None, (wishes.game_asked_for(each, is_game) for each in versions)), None)
    game = session.look_up(name) if name else None
    if game is None:
        return _wish_of_stranger(session, " ".join([f"{session.subject}.", *lines])) or statements
    if seats.held_by(game, session.sender):
        return statements
    if any(session.sender in master.addresses for master in game.masters):
        return statements
    return [Statement(f"JOIN {game.name}", Call("join", (game.name,)))]


def _wish_of_stranger(session: Session, text: str) -> list[Statement]:
    """Not of a member, who may be sending orders and must be told that they were not filed."""
    world = session.world
    if world.lookup.spellings_of(session.sender):
        return []
    variants = wishes.variants_in(text, world.variant_names())
    if wishes.asks_to_practise(text):
        return [Statement("PRACTICE", Call("practice", (next(iter(variants), None), None)))]
    game = welcome.open_game_of(world.lookup, variants) if variants else None
    if game and wishes.asks_to_join(text):
        return [Statement(f"JOIN {game.name}", Call("join", (game.name,)))]
    return []


def _is_for_the_judge(statement: Statement) -> bool:
    return content.is_command(statement) or resembles_sign_on(statement.line)
