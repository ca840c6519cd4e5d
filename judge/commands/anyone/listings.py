"""What anybody may ask about games and players."""

from collections.abc import Iterable, Iterator
from datetime import time, timedelta

from judge.commands.anyone import welcome
from judge.commands.conversation.arguments import Address, NamedGame
from judge.commands.conversation.registry import Access, command
from judge.commands.conversation.session import Session
from judge.game.model import reliability
from judge.game.model.members import MASTER, OBSERVER
from judge.game.model.ports import Standing
from judge.game.model.records import Conduct
from judge.game.model.refusal import Refusal
from judge.game.press import correspondence
from judge.game.seeing import public
from judge.game.seeing.chronicle import summary as summary_of
from judge.game.seeing.excerpts import excerpt
from judge.language.dates.reading import read_date
from judge.views.answers import Verbatim
from judge.views.public import GameIndex, History, PastLetter

MOST_GAMES_LISTED = 200
_HISTORY_LINES = 1000
_MOST_HISTORY_LINES = 20_000


@command(
    Access.ANYONE,
    "LIST [game|FULL]",
    "Show a game's settings, players and position. Alone in a new mail, show the listed games.",
    "LIST alpha",
)
def list_(session: Session, name: str | None) -> None:
    session.check_room_to_enclose()
    full = (name or "").lower() == "full"
    if full or (name is None and not session.signed_on):
        games, total = session.world.lookup.listed(MOST_GAMES_LISTED)
        session.enclose(GameIndex(tuple(map(public.index_line, games)), full, total - len(games)))
        if session.effects.standing is Standing.STRANGER and not any(map(public.seats_open, games)):
            welcome.show_open_games(session)
    else:
        game = session.find_game(name)
        session.enclose(public.listing(game, session.world.lookup), game)


@command(Access.ANYONE, "SUMMARY [game]", "Show a game's centres, year by year.", "SUMMARY alpha")
def summary(session: Session, game: NamedGame) -> None:
    session.check_room_to_enclose()
    session.enclose(summary_of(game, session.world.lookup), game)


@command(
    Access.ANYONE,
    "HISTORY [game] [FROM <date>] [TO <date>] [LINES <n>]",
    "Show a game's results and public press: by default the last week's, up to 1000 lines. A"
    " player also gets the seat's private press, by default the latest.",
    "HISTORY alpha FROM 1 January LINES 300",
)
def history(
    session: Session, game: NamedGame, since: str | None, until: str | None, most: int | None
) -> None:
    session.check_room_to_enclose()
    now = session.world.now
    end = read_date(until, now=now, zone=game.zone, clock=time(23, 59), past=True) if until else now
    start = end - timedelta(days=7)
    if since:
        start = read_date(since, now=now, zone=game.zone, clock=time(0), past=True)
    if start > end:
        raise Refusal("FROM is later than TO." if until else "FROM is still to come.")
    room = lines_asked = min(_HISTORY_LINES if most is None else most, _MOST_HISTORY_LINES)
    if room < 1:
        raise Refusal(f"LINES takes a number from 1 to {_MOST_HISTORY_LINES:,}.")
    letters, is_cut = _with_room(session.world.lookup.history(game.name, start, end), room)
    kept: list[PastLetter] = []
    for letter in letters:
        lines = letter.text.split("\n")
        kept.append(PastLetter(letter.at, letter.subject, "\n".join(lines[:room])))
        room -= len(lines)
    public_letters = History(game.name, tuple(kept), cut=is_cut or room < 0)
    # Not to a GM who has become the seat: ALL PRESS decides what the GM reads.
    actor = session.actor if session.signed_on and game is session.game else None
    if actor and actor.seat and not actor.acting_master:
        # Private even without press, or the answer would prove that the seat has had none.
        session.enclose(public_letters, game, session.receipt.private)
        press = correspondence.kept(session.update, actor.seat, start if since else None, end)
        _add_own_press(session, press, lines_asked, oldest_first=bool(since))
    else:
        session.enclose(public_letters, game)


def _with_room(letters: Iterable[PastLetter], lines: int) -> tuple[list[PastLetter], bool]:
    """The first, up to the one that fills the last line; and whether any are left."""
    unread = iter(letters)

    def while_lines_last(left: int) -> Iterator[PastLetter]:
        while left > 0 and (letter := next(unread, None)):
            left -= letter.text.count("\n") + 1
            yield letter

    shown, is_cut = excerpt(while_lines_last(lines), lambda letter: letter.text)
    return shown, is_cut or any(unread)


def _add_own_press(
    session: Session, press: Iterable[PastLetter], room: int, *, oldest_first: bool
) -> None:
    """Whole letters, from the end that was asked for."""
    shown, is_cut = _with_room(press, room)
    if shown:
        game, on = session.game, session.receipt.private
        session.say("The private press of your seat follows. Do not forward it.", on)
        letters = tuple(shown if oldest_first else shown[::-1])
        session.add(History(game.name, letters, cut=is_cut), on)


@command(
    Access.ANYONE,
    "WHOGAME [game] [FULL]",
    "Show who plays a game, with registered names; FULL adds the observers.",
    "WHOGAME alpha",
)
def who_game(session: Session, game: NamedGame, full: bool) -> None:
    lookup = session.world.lookup
    masters_it = session.is_master and game is session.game
    if not game.secrecy.names_players and not masters_it:
        raise Refusal("In a gunboat game only the GM may ask who plays.")
    people = [(p.name, p.address) for p in public.players(game, lookup)]
    if masters_it:
        people = [(MASTER, master.address) for master in game.masters]
        people += [(seat.name, seat.member.address if seat.member else None) for seat in game.seats]
    people += [(seat.name, "(computer)") for seat in game.seats if seat.computer]
    people += [(OBSERVER, observer.address) for observer in game.observers if full]
    lines = [
        f"{role + ':':<13}{address} {lookup.person(address).name or ''}".rstrip()
        for role, address in people
        if address
    ]
    session.enclose(Verbatim(f"Who is in game '{game.name}'", "\n".join(lines)), game)


@command(Access.ANYONE, "GET DEDICATION", "Show your reliability record.")
def dedication(session: Session) -> None:
    player_info(session, session.address)


@command(
    Access.ANYONE,
    "INFO PLAYER <address>",
    "Show a player's reliability record. Of a hidden game it holds only what was public.",
    "INFO PLAYER ann@example.org",
)
def player_info(session: Session, address: Address) -> None:
    record = session.world.lookup.conduct(address)
    figures = {
        "Dedication": reliability.dedication(record),
        "On-time ratio": f"{reliability.on_time_ratio(record):.2f}",
        "Resignation ratio": f"{reliability.resignation_ratio(record):.2f}",
        "Games started": record.get(Conduct.JOINED, 0),
        "Games finished": record.get(Conduct.FINISHED, 0),
        "Games resigned": record.get(Conduct.RESIGNED, 0),
        "With the computer": record.get(Conduct.WITH_COMPUTER, 0),
        "Phases on time": record.get(Conduct.ON_TIME, 0),
        "Phases late": record.get(Conduct.LATE, 0),
    }
    lines = (f"{label + ':':<19}{figure}" for label, figure in figures.items())
    session.enclose(Verbatim(f"Record of {address}", "\n".join(lines)))


@command(Access.ANYONE, "VERSION", "Show which release of the judge this is.")
def version(session: Session) -> None:
    session.say(f"This is diplomacy-judge {session.world.version}.")
