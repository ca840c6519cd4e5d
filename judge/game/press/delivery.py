"""Sending press: at once, at the next fixed time, or with the results."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from textwrap import indent

from judge.game.letters import audience
from judge.game.letters.audience import PressCopy
from judge.game.letters.update import GameUpdate
from judge.game.model.game import Game
from judge.game.model.members import (
    ANONYMOUS,
    MASTER,
    OBSERVER,
    PLAYER,
    Member,
    Message,
    Seat,
    Veil,
)
from judge.game.model.records import ReplyRoute
from judge.game.press import correspondence
from judge.game.press.tokens import reply_token
from judge.rules.words import series
from judge.views.answers import Receipt
from judge.views.letter import Circle
from judge.views.public import Press

_RELEASE_HOURS = 6
_LAST_RELEASE = timedelta(hours=1)  # before the deadline
_MOST_COPIES_FOR_OBSERVERS = 1_000  # of the press that leaves together


def send(update: GameUpdate, message: Message) -> datetime | None:
    """Returns the fixed time that it waits for, if it waits for one."""
    if not waits(update.game, message):
        _deliver(update, [message])
        return None
    # A mail that was handled late must not go out the moment that it is handled.
    message = replace(message, written=max(message.written, update.now))
    update.game.queued.append(message)
    return None if message.postal else _due(update.game, message)


def waits(game: Game, message: Message) -> bool:
    """Postal press does, and whatever could give its author away by the hour of writing."""
    if message.postal:
        return True
    if message.to == (MASTER,) or message.byline not in game.variant.powers or game.revealed:
        return False
    return game.secrecy.times_all_press or game.conceals(message.byline)


def recall(game: Game, seat: Seat) -> list[Message]:
    """Take back a seat's press that waits for a fixed time, or under a hidden name for results."""
    recalled = [
        message
        for message in game.queued
        if _seat_behind(game, message) is seat
        and (not message.postal or game.conceals(message.byline))
    ]
    game.queued = [message for message in game.queued if message not in recalled]
    return recalled


def _seat_behind(game: Game, message: Message) -> Seat | None:
    """Partners share a minor's name, so there the address tells whose it is."""
    if message.byline not in game.variant.minors:
        return game.seat_of(message.byline)
    return next((s for s in game.seats if s.member and message.address in s.member.addresses), None)


def release_time(game: Game) -> datetime | None:
    return min((_due(game, m) for m in game.queued if not m.postal), default=None)


def release(update: GameUpdate, *, with_results: bool = False) -> None:
    """Send what is due, in an order that ignores who wrote it and when."""
    game = update.game
    going = [
        m for m in game.queued if with_results or (not m.postal and _due(game, m) <= update.now)
    ]
    game.queued = [message for message in game.queued if message not in going]
    _deliver(update, sorted(going, key=lambda m: (m.text, m.shown_to, m.to, m.grey, m.byline)))


def view(game: Game, message: Message) -> Press:
    nameless = not game.secrecy.names_players and message.byline != MASTER
    hidden = message.byline in game.variant.minors or game.conceals(message.byline)
    return Press(
        author=None if message.grey else message.byline,
        author_address=None if message.grey or nameless or hidden else message.address,
        to=message.shown_to,
        text=message.text,
    )


def _due(game: Game, message: Message) -> datetime:
    """The first fixed time after a message was written."""
    today = message.written.astimezone(game.zone).date()
    times = [
        datetime.combine(day, time(hour), game.zone).astimezone(UTC)
        for day in (today, today + timedelta(days=1), today + timedelta(days=2))
        for hour in range(0, 24, game.settings.release_hours or _RELEASE_HOURS)
    ]
    times.append(game.clock.deadline - _LAST_RELEASE)
    return min(at for at in times if at > message.written)


def _deliver(update: GameUpdate, messages: Sequence[Message]) -> None:
    game = update.game
    copies = [copy for message in messages for copy in _copies(update, message)]
    observed = sum(_is_for_observers(copy) for copy, _ in copies)
    is_too_many = observed * game.observing_addresses > _MOST_COPIES_FOR_OBSERVERS
    gathered: dict[tuple[Member, ...], list[Press]] = defaultdict(list)
    for copy, press in copies:
        if is_too_many and _is_for_observers(copy):
            # Indented, so that no piece can pass for the start of another.
            gathered[copy.to.members].append(replace(press, text=indent(press.text, "    ")))
            update.send_press(replace(copy, to=replace(copy.to, members=())), press)  # on record
        else:
            update.send_press(copy, press)
    for observers, pieces in gathered.items():
        update.tell_observers(observers, Receipt(tuple(pieces), event="Press"))
    for message in messages:
        correspondence.keep(update, message, _seat_behind(game, message))


def _is_for_observers(copy: PressCopy) -> bool:
    return copy.to.audience.circle is Circle.OBSERVERS


def _copies(update: GameUpdate, message: Message) -> Iterator[tuple[PressCopy, Press]]:
    game, plain = update.game, view(update.game, message)
    for copy in audience.of_press(game, message):
        if _comes_back(game, message, copy):
            continue
        press = replace(
            plain,
            unmasked=_unmasked(message) if copy.unmasked else None,
            to_unnamed=copy.veil is not None,
        )
        if member := copy.answered_by:
            press = _answerable(update, message, press, copy, member)
            marks = correspondence.thread(game, member, copy.to.audience, press)
            press = replace(press, thread=marks)
        yield copy, press


def _comes_back(game: Game, message: Message, copy: PressCopy) -> bool:
    """To its author, who would take press from their own minor for a partner's answer."""
    is_to_own_minor = message.byline in game.variant.minors and message.byline in message.to
    reader = copy.answered_by if copy.to.audience.name == message.byline else None
    return is_to_own_minor and reader is not None and message.address in reader.addresses


def _answerable(
    update: GameUpdate, message: Message, press: Press, copy: PressCopy, member: Member
) -> Press:
    """Let Reply reach the correspondents that the letter shows, and nobody else."""
    game, addressee = update.game, copy.to.audience.name or MASTER
    to: tuple[str, ...] = ()
    veiled: tuple[Veil, ...] = ()
    if press.to:
        if press.author in (OBSERVER, PLAYER):
            return press
        veiled = tuple(veil for veil in message.veiled if veil != copy.veil)
        veiled += (_veil(game, message),) if message.grey else ()
        # Partners write to each other under their minor's name. And to a reader who is veiled,
        # their own name is one more addressee, or its absence would show.
        stays = copy.veil or (press.author == addressee and addressee in game.variant.minors)
        named = (n for n in (press.author, *press.to) if n and (stays or n != addressee))
        to = tuple(dict.fromkeys(name for name in named if name != ANONYMOUS))
        to += (ANONYMOUS,) if veiled else ()
        if not to:
            return press
    token = reply_token(update.world, member)
    byline = None if addressee == PLAYER else addressee
    veiled, grey = tuple(dict.fromkeys(veiled)), copy.veil is not None
    update.effects.routes.append(ReplyRoute(token, game.name, byline, to, veiled, grey, update.now))
    return replace(press, token=token)


def _veil(game: Game, message: Message) -> Veil:
    if seat := _seat_behind(game, message):
        return Veil(message.byline, seat.name)
    among = game.masters if message.byline == MASTER else game.observers
    tokens = (member.token for member in among if message.address in member.addresses)
    return Veil(message.byline, next(tokens, "gone"))


def _unmasked(message: Message) -> str:
    behind = " and ".join(veil.byline for veil in message.veiled)
    names = [f"{name} ({behind})" if name == ANONYMOUS else name for name in message.to]
    to = f" to {series(names)}" if names else ""
    return f"from {message.address} as {message.byline}{to}"
