"""Creating a game, joining one, and signing on."""

import re
from collections.abc import Iterator, Sequence

from judge.basics.mailboxes import is_among, same_mailbox
from judge.commands.anyone.obsolete import check_supported
from judge.commands.conversation import closed_phases, loose_lines, password_work
from judge.commands.conversation.arguments import Password, Words
from judge.commands.conversation.identity import PASSWORD_FORM, as_meant, hashed
from judge.commands.conversation.registry import COMMANDS, Access, command
from judge.commands.conversation.session import Session
from judge.game.letters.update import new_token
from judge.game.model.actor import Actor
from judge.game.model.game import Game, Status
from judge.game.model.members import MASTER, OBSERVER, Member, Seat
from judge.game.model.ports import Standing
from judge.game.model.recency import FAULT
from judge.game.model.refusal import Refusal
from judge.game.play import admission, seats, start
from judge.game.seeing import public
from judge.views.answers import Refused

MOST_OBSERVERS = 200
# One wording, whatever was wrong: a difference would tell who holds which power.
SIGN_ON_FAILED = (
    "Sign-on failed: wrong password, or not your power. Capitals matter in a password, and a"
    " phone may have added one. If you have forgotten your password, send RECOVER <game> from the"
    " address that the game writes to. To take a seat in a game, send JOIN <game>."
)


@command(
    Access.ANYONE,
    "SIGNON <letter><game> <password>",
    "Act as the power with that letter, or with M as the GM. From your own address you may leave"
    " the letter out. Write ? in its place to join a game, or give an open seat's letter and a new"
    " password to take that seat over.",
    "SIGNON Ealpha albion",
    decisive=True,
)
def sign_on(session: Session, target: str, written: Password, options: Words) -> None:
    session.effects.standing = Standing.FAILED_SIGN_ON
    password = as_meant(written)
    if len(target) == 1 and options:
        raise Refusal("Write the letter and the game as one word, as in Ealpha or ?alpha.")
    if target.startswith("@"):
        raise Refusal("SIGNON @ is not supported. The operator runs this judge by command line.")
    if target.startswith("?"):
        _join(session, _game_to_join(session, target[1:]), password, options)
        return
    readings = [(session.look_up(target[1:]), target[0].upper()), (session.look_up(target), None)]
    games = [(game, letter) for game, letter in readings if game]
    if not games:
        session.find_game(target)
    names = [game.name for game, _ in games]
    for game, letter in games:
        if _sign_on_as_member(session, game, letter, password, names):
            _check_options(session, game, options)
            return
    game, letter = games[0]
    if letter == "O":
        _become_observer(session, game, password)
    else:
        _take_over(session, game, _seat_lettered(game, letter), password)


@command(Access.ANYONE, "SIGNOFF", "End your commands; what follows is not read.")
def sign_off(session: Session) -> None:
    """The receipt tells of anything below it, with all else that was not read."""


@command(
    Access.ANYONE,
    "CREATE ?<game> <password> [variant] [gunboat]",
    "Start a new game, with yourself as its GM.",
    "CREATE ?beta gmword woolworth",
    decisive=True,
)
def create(session: Session, name: str, password: Password, options: Words) -> None:
    name, words = name.removeprefix("?").lower(), [word.lower() for word in options]
    if not session.world.may_create(session.sender):
        raise Refusal("This address may not create games here. The judge's operator can allow it.")
    check_new_name(session, name)
    variants = {*session.world.variant_names()}
    if password.lower() in {*variants, *words, "gunboat"} and variants.isdisjoint(words):
        raise Refusal(f"The password comes before the variant: {COMMANDS['create'].usage}.")
    check_supported(words)
    names = [word for word in words if word != "gunboat"] or ["standard"]
    if len(names) > 1:
        raise Refusal("After the password, CREATE takes one variant, and the option gunboat.")
    variant = session.world.load_variant(names[0])
    master = new_member(session, hashed(session, name, password))
    game = Game(name, variant, variant.rulebook, variant.start, [master])
    game.settings.gunboat = "gunboat" in words
    admit(session, game, master, MASTER)
    session.say(
        f"Game '{name}' ({variant.title}) is created, and you are its GM. It starts when"
        f" {game.seat_count} players have joined, each by sending JOIN {name}."
        f" You sign on to M{name}. SET LIST shows the game to those who are"
        " looking for one, and HELP SET lists the other settings."
    )
    if advice := start.advice(game):
        session.say(advice)


@command(
    Access.ANYONE,
    "OBSERVE <game> <password>",
    "Receive a game's results and broadcasts.",
    "OBSERVE alpha onlooker",
    decisive=True,
)
def observe(session: Session, name: str, password: Password) -> None:
    session.effects.standing = Standing.FAILED_SIGN_ON
    game = session.find_game(name)
    if not _sign_on_as_member(session, game, "O", as_meant(password), [game.name]):
        _become_observer(session, game, password)


def _become_observer(session: Session, game: Game, password: str) -> None:
    sender = session.sender
    if any(sender in observer.addresses for observer in game.observers):
        raise Refusal(SIGN_ON_FAILED)
    has_room = len(game.observers) < MOST_OBSERVERS and not game.practice
    if is_among(sender, game.settings.denied) or not has_room:
        raise Refusal("This game takes no further observers.")
    observer = _newcomer_to(session, game, password)
    admit(session, game, observer, OBSERVER)
    game.observers.append(observer)
    session.say(f"You are now an observer of game '{game.name}'. RESIGN ends that.")


def check_new_name(session: Session, name: str) -> None:
    if not re.fullmatch(r"[a-z0-9]{1,24}", name) or name == "full":
        raise Refusal("A game's name is up to 24 letters and digits (and not 'full').")
    if session.look_up(name) or session.world.lookup.game(name):  # or somebody's practice
        raise Refusal("A game of that name exists already. Choose another.")


def new_member(session: Session, locked: str = "") -> Member:
    """One without a password's hash plays by replying."""
    return Member(session.sender, locked, new_token(session.world), checked=bool(session.authentic))


def _newcomer_to(session: Session, game: Game, password: str | None) -> Member:
    return new_member(session, "" if password is None else hashed(session, game.name, password))


def _sign_on_as_member(
    session: Session, game: Game, letter: str | None, password: str, games_meant: Sequence[str]
) -> bool:
    candidates = [each for each in _candidates(game, letter, session.sender) if each[0].password]
    for member, byline, seat in candidates:
        if password_work.is_right(session, games_meant, password, member.password):
            admit(session, game, member, byline, seat)
            return True
    # A failure must cost the same work whoever holds a secret power, or if nobody does.
    if any(letter == game.variant.powers[p].letter for s in game.seats for p in s.secret):
        password_work.even_out(session, games_meant, has_tried=bool(candidates))
    return False


def _candidates(
    game: Game, letter: str | None, sender: str
) -> Iterator[tuple[Member, str, Seat | None]]:
    """Whom a sign-on may mean. A letter works from any address, except an observer's."""
    for seat in game.seats:
        named = [power for power in seat.powers if game.variant.powers[power].letter == letter]
        if seat.member and (named or (letter is None and sender in seat.member.addresses)):
            yield seat.member, named[0] if named else seat.name, seat
    for master in sorted(game.masters, key=lambda master: not is_among(sender, master.addresses)):
        if letter == "M" or (letter is None and sender in master.addresses):
            yield master, MASTER, None
    for observer in game.observers:
        if letter in ("O", None) and sender in observer.addresses:
            yield observer, OBSERVER, None


def admit(
    session: Session, game: Game, member: Member, byline: str, seat: Seat | None = None
) -> None:
    session.act_as(game, Actor(member, seat, byline))
    member.replies = []
    if member.name is None:  # from now on, no mail outside this game can change it
        member.name = session.world.lookup.person(member.address).name or ""
    if session.key and (session.key.is_to_join or session.key.game != game.name):
        session.key = None
    session.effects.standing, session.effects.signed_on = Standing.SIGNED_ON, member.address
    if any(same_mailbox(session.sender, address) for address in member.addresses):
        member.checked |= bool(session.authentic)
    else:
        session.say("This mail came from another address; the receipt goes to the one on record.")
    if seat and game.started:
        session.part.closed = closed_phases.written_for(session, game)
        if not (session.key or session.part.closed):
            session.receipt.opening = loose_lines.phase_change_warning(session, game)
        seat.wrote = True
        seat.erred &= seat.last_word.is_after(FAULT, session.received)
        if member is seat.member:
            seats.come_back(game, seat)
        seat.heard |= session.received <= game.clock.deadline or game.clock.awaits_master


def role_of(game: Game, member: Member) -> tuple[str, Seat | None]:
    """Whoever gets in without a letter of their choosing never speaks under a hidden name."""
    if seat := next((seat for seat in game.seats if seat.member is member), None):
        return seat.name, seat
    return MASTER if member in game.masters else OBSERVER, None


def _game_to_join(session: Session, name: str) -> Game:
    if name:
        return session.find_game(name)
    games, _ = session.world.lookup.listed(50, forming=True)
    for game in games:
        if len(game.seats) < game.seat_count:
            return session.find_game(game.name)  # only a game read by name can be changed
    raise Refusal("No listed game is forming just now.")


def _join(session: Session, game: Game, password: str, options: Words) -> None:
    sender = session.sender
    if seated := seats.held_by(game, sender):
        if not password_work.is_right(session, [game.name], password, seated[1].password):
            raise Refusal(SIGN_ON_FAILED)
        admit(session, game, seated[1], seated[0].name, seated[0])
        return
    if fault := _option_fault(game, options):
        raise Refusal(f"{fault} {PASSWORD_FORM}")
    if game.status is not Status.FORMING:
        vacant = next((seat for seat in game.seats if public.shows_vacancy(game, seat)), None)
        if vacant is None:
            raise Refusal(
                f"That game has started, and lists no open seat. JOIN {game.name} puts you on its"
                " waiting list, and OBSERVE follows it."
            )
        take_seat(session, game, password, vacant)
    elif len(game.seats) >= game.seat_count:
        raise Refusal(
            f"That game is full. JOIN {game.name} puts you on its waiting list, and OBSERVE"
            " follows it."
        )
    else:
        take_seat(session, game, password, None)


def take_seat(session: Session, game: Game, password: str | None, open_seat: Seat | None) -> None:
    """An open seat of a running game, or a free one of a game that is forming."""
    if game.started:
        _take_over(session, game, open_seat, password)
        return
    sender = session.sender
    admission.check(game, sender, session.world.lookup)
    member = _newcomer_to(session, game, password)
    if other := seats.other_spelling(game, sender):
        seats.refuse_second_seat(session.begin_update(game), sender, other)
    seat = Seat(member)
    admit(session, game, member, seat.name, seat)
    game.seats.append(seat)
    admission.note_seated(session.update, sender)
    ranks = any(each.name == "set_preference" for each in session.script)
    session.say(
        f"You have joined game '{game.name}' as player {len(game.seats)} of {game.seat_count}."
        " A letter will tell you when it starts." + ("" if ranks else _how_to_rank(game))
    )


def _how_to_rank(game: Game) -> str:
    letters = {name: game.variant.powers[name].letter for name in game.variant.majors}
    powers = ", ".join(
        name if name.startswith(f"{letter}-") else f"{letter} {name}"
        for name, letter in letters.items()
    )
    return (
        " Until then you may rank the powers, best first, in a reply or with SET PREFERENCE, by"
        f" name or by letter: {powers}."
    )


def _seat_lettered(game: Game, letter: str | None) -> Seat | None:
    """A vacancy goes by its public power alone."""
    powers = game.variant.powers
    return next((s for s in game.seats if letter in (powers[p].letter for p in s.public)), None)


def _take_over(session: Session, game: Game, seat: Seat | None, password: str | None) -> None:
    sender = session.sender
    if seat is None or not seat.open or game.ending or seats.held_by(game, sender):
        raise Refusal(SIGN_ON_FAILED)
    advertised = any(map(game.alive, seat.public)) or game.secrecy.shows_dead_seats
    try:
        admission.check(game, sender, session.world.lookup)
        member = _newcomer_to(session, game, password)
    except Refusal:
        if advertised:
            raise
        raise Refusal(SIGN_ON_FAILED) from None
    if not (game.secrecy.vets_replacements or seats.other_spelling(game, sender, but=seat.member)):
        admit(session, game, member, seat.name, seat)
        seats.replace_player(session.update, seat, member)
        return
    seats.apply_for(session.begin_update(game), seat, member)
    if not advertised:
        raise Refusal(SIGN_ON_FAILED)
    session.say(
        f"The GM has been asked to seat you as {seat.name}. A letter will tell you if that is"
        " granted; until then nothing else that you send is run."
    )
    session.stopped = True


def _option_fault(game: Game, options: Words) -> str | None:
    known = {game.variant.name, *(["gunboat"] if game.settings.gunboat else [])}
    if {word.lower() for word in options} <= known:
        return None
    return (
        f"The words after the password do not describe this game: it is {' '.join(sorted(known))}."
    )


def _check_options(session: Session, game: Game, options: Words) -> None:
    if fault := _option_fault(game, options):
        session.add(Refused(None, f"{fault} They were not read; orders need lines of their own."))
