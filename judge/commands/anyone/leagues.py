"""Leagues: a founder's games, and the table that they make."""

import re
from collections.abc import Sequence

from judge.basics.mailboxes import is_among
from judge.commands.conversation.registry import Access, command
from judge.commands.conversation.session import Session
from judge.game.model.records import LeagueEntry
from judge.game.model.refusal import Refusal
from judge.game.seeing import leagues
from judge.rules.words import series

_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,23}")
_MOST_LEAGUES_NAMED = 50
MOST_GAMES_IN_A_LEAGUE = 500


@command(
    Access.MASTER,
    "SET LEAGUE <name>",
    "Count this game in a league. Whoever first uses a name founds that league, and only the"
    " founder adds games to it.",
    "SET LEAGUE winter-cup",
)
def set_league(session: Session, written: str) -> None:
    game, name = session.game, _league_named(written)
    entries, is_in = session.world.lookup.league(name), game.settings.league == name
    is_new = not entries and not is_in
    if not (is_new or _founded(session, name, entries)):
        raise Refusal(f"Only the founder of league '{name}' adds games to it. Choose another name.")
    if len(entries) >= MOST_GAMES_IN_A_LEAGUE and not is_in:
        raise Refusal(f"A league holds {MOST_GAMES_IN_A_LEAGUE} games at most. Found another.")
    _check_may_leave(session)
    _move(session, name, f"This game counts in league '{name}'. STANDINGS {name} shows its table.")
    if is_new:
        session.say("The league is new, and you are its founder.")
    if not game.settings.listed:
        remedy = "" if game.ending else " SET LIST changes that."
        session.say(f"The game is unlisted, so the public table leaves it out.{remedy}")


@command(Access.MASTER, "SET NO LEAGUE", "Take this game out of its league.")
def set_no_league(session: Session) -> None:
    if not (name := session.game.settings.league):
        raise Refusal("This game is in no league.")
    _check_may_leave(session)
    _move(session, None, f"This game no longer counts in league '{name}'.")


@command(
    Access.ANYONE,
    "STANDINGS [league]",
    "Show a league's table, by draw size and by sum of squares; without a name, that of your game,"
    " or the list of leagues. Signed on, you also see the unlisted games that you had a part in.",
    "STANDINGS",
)
def standings(session: Session, written: str | None) -> None:
    lookup = session.world.lookup
    own = session.game.settings.league if session.signed_on else None
    name = _league_named(written) if written else own
    if name is None:
        session.say(_known_leagues(session))
        return
    session.check_room_to_enclose()
    entries = lookup.league(name)
    sees_all = session.signed_on and session.is_master and _founded(session, name, entries)
    shown = [each for each in entries if sees_all or _may_see(session, each)]
    if not shown and name == own:
        raise Refusal("The game joins its league once this mail is done. Ask in a new one.")
    if not shown:
        raise Refusal(f"No listed game is in a league of that name. {_known_leagues(session)}")
    session.enclose(leagues.table(name, shown, lookup, addresses=True))


def _league_named(written: str) -> str:
    name = written.lower().rstrip(".")
    if not _NAME.fullmatch(name):
        raise Refusal("A league's name is one word, of up to 24 letters, digits and hyphens.")
    return name


def _known_leagues(session: Session) -> str:
    names = session.world.lookup.league_names()[:_MOST_LEAGUES_NAMED]
    if not names:
        return "No league has a listed game yet. A GM founds one with SET LEAGUE <name>."
    return f"STANDINGS takes the name of a league: {series(names, 'or')}."


def _founded(session: Session, name: str, entries: Sequence[LeagueEntry]) -> bool:
    """The founder is known by their place in the league's games, and so can change address."""
    names = [session.game.name, *(entry.game for entry in entries)]
    return any(
        master.founder and is_among(session.member.address, master.addresses)
        for game in map(session.look_up, names)
        if game and game.settings.league == name
        for master in game.masters
    )


def _check_may_leave(session: Session) -> None:
    """Or a second GM could strike out a result."""
    game = session.game
    name, founder_is_here = game.settings.league, any(each.founder for each in game.masters)
    if name and founder_is_here and not _founded(session, name, session.world.lookup.league(name)):
        raise Refusal(f"Only the founder of league '{name}' takes a game out of it.")


def _move(session: Session, name: str | None, news: str) -> None:
    session.game.settings.league = name
    for master in session.game.masters:
        master.founder = name is not None and master is session.member
    session.say(news)
    session.changes.append(news)


def _may_see(session: Session, entry: LeagueEntry) -> bool:
    if entry.listed or not session.signed_on:
        return entry.listed
    players = filter(None, (result.address for result in entry.results))
    return entry.game == session.game.name or is_among(session.address, players)
