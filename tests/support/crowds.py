"""A game with more people, waiting press or league games than a test has time to mail in."""

from contextlib import contextmanager
from dataclasses import replace

from judge.commands.account.addresses import MOST_ADDRESSES
from judge.commands.anyone.joining import MOST_OBSERVERS
from judge.commands.anyone.leagues import MOST_GAMES_IN_A_LEAGUE
from judge.commands.master.seating import MOST_MASTERS
from judge.commands.screening.press_checks import LONGEST_PRESS
from judge.game.model.members import MASTER, Message
from tests.support.gm import all_send
from tests.support.records import prose
from tests.support.situations import alter


@contextmanager
def edited(table):
    game = table.game
    yield game
    alter(table, lambda _: game)


def gather(table, observers=MOST_OBSERVERS, masters=MOST_MASTERS, addresses=MOST_ADDRESSES):
    """The observers watch all press, unless the game is hidden. All have the GM's password."""
    with edited(table) as game:
        gm = game.masters[0]

        def like_the_gm(name, **own):
            return replace(gm, address=f"{name}@example.org", token=name, threads={}, **own)

        game.masters += [like_the_gm(f"gm{n}") for n in range(1, masters)]
        game.observers = [like_the_gm(f"olive{n}", all_press=True) for n in range(observers)]
        game.settings.watch_all_press = game.secrecy.names_controllers
        for member in game.members():
            member.copies = [f"copy{n}.{member.address}" for n in range(1, addresses)]


def fill_queue(table, pieces, to=()):
    """Under every name, so many pieces that wait for the results, as long as they may be."""
    with edited(table) as game:
        texts = [f"{n:02} {prose(LONGEST_PRESS // pieces - 3)}" for n in range(pieces)]
        game.queued = [
            Message(name, "ann@example.org", to, to, False, text, table.now, postal=True)
            for name in (*game.variant.powers, MASTER)
            for text in texts
        ]


def copy_game(table, copies, prefix="game"):
    """Their names, each as a row of parameters."""
    names = [[f"{prefix}{n}"] for n in range(copies)]
    with (connection := table.home.store.db.conn):
        connection.execute("BEGIN")
        connection.executemany(
            "INSERT INTO games (name, state, version, status, listed, unpublished, variant)"
            " SELECT ?1, replace(state, '\"alpha\"', json_quote(?1)), version, status, listed,"
            " unpublished, variant FROM games WHERE name = 'alpha'",
            names,
        )
    return names


def fill_league(table, games=MOST_GAMES_IN_A_LEAGUE):
    """League `club`: this game drawn, and copies of it that each have players of their own."""
    table.gm("SET LIST LEAGUE club")
    all_send(table, "SET DRAW")
    names = copy_game(table, games - 1)
    with (connection := table.home.store.db.conn):
        connection.execute("BEGIN")
        for sql in (
            "INSERT INTO results SELECT ?1, seat, ?1 || address, centres, outcome FROM results"
            " WHERE game = 'alpha'",
            "INSERT INTO league_games VALUES (?, 'club', 1, 0)",
        ):
            connection.executemany(sql, names)
