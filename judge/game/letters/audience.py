"""Who receives a letter. No other module chooses among a game's members."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from judge.basics.mailboxes import mailbox_of
from judge.game.letters.sides import side
from judge.game.model.actor import Actor
from judge.game.model.game import Game
from judge.game.model.members import MASTER, OBSERVER, Member, Message, Seat, Veil
from judge.game.model.ports import Lookup
from judge.views.audiences import Confidential, ForSeat, PowerNotice, Public, SharedOrders
from judge.views.holdings import InfluenceReport, PowerReport, Reminder
from judge.views.letter import Audience, Circle, Reader
from judge.views.public import Notice, Start

_MASTERS, _OBSERVERS = Audience(Circle.MASTERS), Audience(Circle.OBSERVERS)


@dataclass(frozen=True, slots=True)
class Recipients:
    audience: Audience
    members: tuple[Member, ...]
    on_record: bool = False  # observers get it, so HISTORY keeps it


@dataclass(frozen=True, slots=True)
class PressCopy:
    to: Recipients
    answered_by: Member | None = None  # whose Reply button may answer it
    unmasked: bool = False  # it shows a GM who really wrote to whom
    veil: Veil | None = None  # under which its reader gets it


def of_public(game: Game, view: Public, without: Collection[Member | None] = ()) -> Recipients:
    if isinstance(view, Start):  # each player has one of their own
        circle, members = Circle.ONLOOKERS, [*game.masters, *game.observers]
    else:
        circle, members = Circle.PUBLIC, list(game.members())
    kept = tuple(member for member in members if member not in without)
    return Recipients(Audience(circle), kept, on_record=True)


def of_masters(game: Game) -> Recipients:
    return Recipients(_MASTERS, tuple(game.masters))


def of_seat(game: Game, seat: Seat, view: ForSeat) -> Recipients:
    circle = Circle.HIDDEN if _is_private(game, view) else Circle.SEAT
    return Recipients(Audience(circle, seat.name), _present([seat.member]))


def of_receipt(game: Game, actor: Actor, on: str) -> Recipients:
    """The actor and any GM acting for them. What an empty seat does by itself, its GMs hear."""
    members = _present([actor.member, actor.acting_master]) or tuple(game.masters)
    return Recipients(Audience(Circle.HIDDEN, on) if on else Audience(Circle.SEAT), members)


def of_press(game: Game, message: Message) -> Iterator[PressCopy]:
    served: set[str] = set()  # whoever has several open roles gets one copy
    for member, audience in _addressed_players(game, message):
        if audience.circle is not Circle.HIDDEN:
            if member.address in served:
                continue
            served.add(member.address)
        yield PressCopy(Recipients(audience, (member,)), answered_by=member)
    yield from _veiled_copies(game, message, served)
    yield from _masters_copies(game, message, served)
    yield from _observers_copies(game, message, served)


def is_seated(game: Game, observer: Member) -> bool:
    """Whether an observer's letters reach a player, under whatever spelling of the mailbox."""
    return _reaches(observer, _players_mailboxes(game))


def readers_of(
    game: Game, members: Iterable[Member], lookup: Lookup, key_for: Callable[[Member], str | None]
) -> tuple[Reader, ...]:
    """One for each address; somebody who both plays and masters reads as the player."""
    powers = {seat.member: tuple(seat.public) for seat in game.seats}
    readers: dict[str, Reader] = {}
    for member in sorted(members, key=lambda member: member not in powers):
        leave = f"UNSUBSCRIBE {game.name} {member.token}" if member in game.observers else None
        key = key_for(member)
        password_only = game.settings.password_only or member.password_only
        for address in member.addresses:
            if address not in readers:
                own = reader(address, lookup, powers.get(member, ()), leave, key)
                readers[address] = replace(own, password_only=True) if password_only else own
    return tuple(readers.values())


def reader(
    address: str,
    lookup: Lookup,
    powers: tuple[str, ...] = (),
    leave: str | None = None,
    key: str | None = None,
) -> Reader:
    known = lookup.person(address)
    return Reader(address, known.zone, known.text_only, powers, leave, key)


def _is_private(game: Game, view: ForSeat) -> bool:
    match view:
        case Start() | Notice():
            return False
        case Confidential() | PowerReport() | InfluenceReport():
            return True
        case PowerNotice() | SharedOrders():
            return bool(side(game, view.power))
        case Reminder():
            # One that could be forwarded would show that nothing hidden was owed.
            return not game.secrecy.names_controllers


def _players_mailboxes(game: Game) -> set[str]:
    return {mailbox_of(a) for seat in game.seats if seat.member for a in seat.member.addresses}


def _reaches(member: Member, mailboxes: set[str]) -> bool:
    return not mailboxes.isdisjoint(map(mailbox_of, member.addresses))


def _present(members: Iterable[Member | None]) -> tuple[Member, ...]:
    return tuple(member for member in members if member)


def _addressed_players(game: Game, message: Message) -> Iterator[tuple[Member, Audience]]:
    seated = [(seat.member, seat) for seat in game.seats if seat.member]
    if not message.to:
        yield from ((member, Audience(Circle.SEAT, seat.name)) for member, seat in seated)
    for power in message.to:
        audience = Audience(Circle.HIDDEN if game.conceals(power) else Circle.SEAT, power)
        yield from ((each, audience) for each, seat in seated if power in game.commanded_by(seat))


def _veiled_copies(game: Game, message: Message, served: set[str]) -> Iterator[PressCopy]:
    """Marked Private, since to have this letter is to have written the grey one."""
    seats = {seat.member: seat.name for seat in game.seats}
    for veil in message.veiled:
        for member in game.members():
            is_holder = seats.get(member, member.token) == veil.holder
            if is_holder and member.address not in {*served, message.address}:
                to = Recipients(Audience(Circle.HIDDEN, veil.byline), (member,))
                yield PressCopy(to, None if member in game.observers else member, veil=veil)


def _masters_copies(game: Game, message: Message, served: set[str]) -> Iterator[PressCopy]:
    if message.to and MASTER not in message.to:
        if game.settings.all_press and message.byline != MASTER:
            yield PressCopy(of_masters(game), unmasked=True)
        return
    disguised = message.grey or message.shown_to != message.to
    for master in game.masters:
        if (message.to or master.broadcasts) and (disguised or master.address not in served):
            yield PressCopy(Recipients(_MASTERS, (master,)), master, unmasked=disguised)


def _observers_copies(game: Game, message: Message, served: set[str]) -> Iterator[PressCopy]:
    """They share one letter, so no Reply button answers it. Only a broadcast goes on record."""
    if not message.to or OBSERVER in message.to:
        # Anybody can observe in a player's name. A copy that failed to come would tell who plays.
        willing = (each for each in game.observers if message.to or each.broadcasts)
        players = _players_mailboxes(game) if message.to else set()
        members = tuple(
            each
            for each in willing
            if not all(a in served or mailbox_of(a) in players for a in each.addresses)
        )
        yield PressCopy(Recipients(_OBSERVERS, members, on_record=not message.to))
    elif game.settings.watch_all_press and MASTER not in (message.byline, *message.to):
        players = _players_mailboxes(game)
        members = tuple(
            each for each in game.observers if each.all_press and not _reaches(each, players)
        )
        yield PressCopy(Recipients(_OBSERVERS, members))
