"""Asking for a practice game."""

from judge.basics.mailboxes import same_mailbox
from judge.commands.anyone.joining import new_member
from judge.commands.conversation.registry import Access, command
from judge.commands.conversation.session import Session
from judge.game.letters.sides import OPEN
from judge.game.letters.update import GameUpdate
from judge.game.model.actor import Actor
from judge.game.model.game import Game
from judge.game.model.refusal import Refusal
from judge.game.play import practice, start
from judge.language.names.lookup import find_power
from judge.language.statements.script import signs_on
from judge.language.text.errors import Unreadable
from judge.rules.words import series
from judge.variants.variant import Variant
from judge.views.answers import Receipt, Refused

_IDLE_WORDS = {"game", "please", "as"}
_LONGEST_NAME = 24


@command(
    Access.ANYONE,
    "PRACTICE [variant] [power]",
    "Start a private game against the computer, with no deadlines. Its letters teach the game.",
    "PRACTICE standard France",
    name="practice",
)
def ask_for_practice(session: Session, first: str | None, second: str | None) -> None:
    """The sender may be forged, so this is no sign-on: the answer counts as one to a stranger."""
    world = session.world
    if session.effects.game or signs_on(session.script):
        raise Refusal("PRACTICE starts a game of its own. Send it in a new mail, with no sign-on.")
    under_way = world.lookup.practising()
    own = (name for address, name in under_way.items() if same_mailbox(address, session.sender))
    if game := next(map(session.look_up, own), None):
        _point_to(session, game)
    else:
        world.admit_practice(len(under_way))
        words = (word.strip(".!") for word in (first, second) if word)
        variant, power = _asked(session, [w for w in words if w and w.lower() not in _IDLE_WORDS])
        game = practice.new_game(world, variant, new_member(session), power)
        if obstacle := start.obstacle(game):
            raise Refusal(obstacle)
        practice.begin(session.begin_update(game))
    session.stopped = True


def _point_to(session: Session, game: Game) -> None:
    seat = game.learner
    text = (
        f"You have a practice game already, '{game.name}', as {seat.name}, and there is one for"
        " each address. Reply with your orders to go on with it, or MAP to see the board. For a new"
        " one, reply RESIGN first."
    )
    update = GameUpdate(game, session.world, session.effects)
    update.answer(Actor(seat.member, seat, seat.name), OPEN, Receipt((Refused(None, text),)))


def _asked(session: Session, words: list[str]) -> tuple[Variant, str | None]:
    """In either order."""
    known = session.world.variant_names()
    name = next((word for word in words if word.lower() in known), None)
    variant = session.world.load_variant(name.lower() if name else "standard")
    if name:
        words.remove(name)
    if not words:
        return variant, None
    try:
        power = find_power(words[0], variant)
    except Unreadable:
        power = None
    powers = f"In {variant.title} you can play {series(variant.majors, 'or')}."
    if power in variant.majors and len(words) == 1:
        return variant, power
    if power in variant.minors:
        raise Refusal(f"{power} is a minor power, which has no player. {powers}")
    unknown = words[-1] if power else words[0]
    called = f"called '{unknown}'" if _is_a_name(unknown) else "of that name"
    if name:
        raise Refusal(f"There is no power {called}. {powers}")
    kind = "variant" if power else "variant or power"
    raise Refusal(f"There is no {kind} {called}. The variants are {series(known)}. {powers}")


def _is_a_name(word: str) -> bool:
    """Nothing else is repeated to an address that may be forged."""
    return word.isalnum() and len(word) <= _LONGEST_NAME
