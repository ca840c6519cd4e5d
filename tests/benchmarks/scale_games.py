"""Homes with many live games, for the scale benchmark."""

import tempfile
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cache
from itertools import count, islice
from pathlib import Path

from judge.game import entry
from judge.game.model.game import Game, PhaseClock
from judge.game.model.members import Member
from judge.game.model.ports import Effects
from judge.rules.phase import PhaseKind
from judge.service.home.clock import system_clock
from judge.service.home.folder import open_home
from judge.service.home.hashing import Vault
from judge.store.games import Encoded
from tests.benchmarks.scripted import lines_for
from tests.support.homes import Judge, raw_mail
from tests.support.table import Table

POSITIONS = 40  # more than the judge keeps maps of
SEATS = 7
_LAST_YEAR = 1905
PASSWORD = "opensesame"
_CHEAP_VAULT = Vault(cost=1)


@dataclass(frozen=True)
class Model:
    """A standard game in a movement phase, with every order on file."""

    game: Game
    lines: list[list[str]]  # by seat


def _scripted_phases():
    for seed in count():
        with tempfile.TemporaryDirectory() as folder, Table(Path(folder)) as table:
            table.start()
            while (game := table.game).phase.year <= _LAST_YEAR:
                lines = [lines_for(game, seat, seed) for seat in game.seats]
                for seat, own in zip(game.seats, lines, strict=True):
                    if own:
                        table.player(seat.name, "\n".join(own))
                if game.phase.kind is PhaseKind.MOVEMENT and all(lines):
                    yield Model(table.game, lines)
                table.play()


@cache
def models():
    return list(islice(_scripted_phases(), POSITIONS))


def player(number, seat):
    return f"player{seat}@game{number}.example.org"


def orders_mail(number, seat):
    lines = models()[number % POSITIONS].lines[seat]
    return raw_mail(
        player(number, seat), "\n".join([f"SIGNON g{number} {PASSWORD}", *lines, "SIGNOFF"])
    )


def new_judge(path, games):
    """With every setting at its default."""
    judge = Judge.new(path, now=None)
    judge.configure(passwords=None)
    put_games(path, range(games))
    return judge


def put_games(path, numbers, *, left=timedelta(days=2), vault=_CHEAP_VAULT):
    """Write games, in one transaction, whose deadlines are `left` from now."""
    now = system_clock()
    changes = [_encoded(number, now, now + left, vault) for number in numbers]
    with open_home(path) as home, home.store.transaction():
        for change in changes:
            home.store.games.save(change)


def _encoded(number, now, deadline, vault):
    model = models()[number % POSITIONS].game
    opened = now - timedelta(days=1)
    clock = PhaseClock(opened, deadline, deadline, model.clock.previous, opened, ready_since=opened)
    members = (Member(player(number, n), vault.hash(PASSWORD), f"{n:020}") for n in range(SEATS))
    seats = [replace(seat, member=next(members), waiting=True) for seat in model.seats]
    game = replace(model, name=f"g{number}", phase_clock=clock, seats=seats)
    return Encoded.of(Effects(game=game), entry.wake_at(game))
