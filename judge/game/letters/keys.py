"""Reply keys: one word in a letter that ties its answer to a member, a game and a phase.

A key is worked out and never stored, so it costs a game nothing and outlives a restored backup.
Apart from the game and the phase, which its letter shows anyway, it reads as noise.
"""

import hmac
import re
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from judge.basics.keyed import keyed_digest
from judge.basics.mailboxes import mailbox_of
from judge.game.model.game import Game
from judge.game.model.members import Member
from judge.game.model.ports import World
from judge.rules.phase import YEAR, Phase

_KEY = re.compile(r"key([0-9]{5})([0-9]{2})([a-z2-7]{4})([a-z2-7]{8})([a-z2-7]{14})([a-z0-9]+)")
_AS_WRITTEN = re.compile(rf"(?:reply key: *)?\[?{_KEY.pattern}\]?", re.I | re.A)
_BASE32 = "abcdefghijklmnopqrstuvwxyz234567"
_ERAS = 100
_DAYS_TO_JOIN = 14
_TO_JOIN = "joinjoin"  # in place of the marks


class Use(StrEnum):
    """Only the seal tells these apart."""

    ANY = "any"
    LAST_WORD = "last word"  # of an answer that must not start a loop with a responder
    JOIN = "join"
    JOIN_CHECKED = "join checked"  # the JOIN passed the sender check, so its confirmation must
    OFFER = "offer"  # of a seat that its reader did not ask for, so the answer must say yes


@dataclass(frozen=True, slots=True)
class Key:
    game: str
    moment: int  # the phase, counted from year 0; for a JOIN, the day
    era: int  # the game's rollbacks so far; for a JOIN, the seat, counted from 1
    salt: str
    marks: str = ""  # of its reader, then of the time when its letter was written
    seal: str = ""

    def __str__(self) -> str:
        return self.sealed_with(self.seal)

    def sealed_with(self, seal: str) -> str:
        return f"key{self.moment:05}{self.era:02}{self.salt}{self.marks}{seal}{self.game}"

    @property
    def is_to_join(self) -> bool:
        """Its reader was not in the game, and it names no phase."""
        return self.marks == _TO_JOIN

    @property
    def phase(self) -> Phase | None:
        """None while the game was forming."""
        year, step = divmod(self.moment, len(YEAR))
        return Phase(YEAR[step][0], year, YEAR[step][1]) if self.moment else None


def find(text: str) -> Key | None:
    if found := _AS_WRITTEN.search(text):
        moment, era, salt, marks, seal, game = map(str.lower, found.groups())
        return Key(game, int(moment), int(era), salt, marks, seal)
    return None


def without_keys(text: str) -> str:
    return _AS_WRITTEN.sub("", text)


def issue(world: World, game: Game, member: Member, letter: int, use: Use = Use.ANY) -> str:
    """`letter` tells apart those that are written at one moment."""
    year, step = game.phase.rank
    salt = _digest(world, 4, member.token, world.now.timestamp(), letter)
    moment = year * len(YEAR) + step if game.started else 0
    marks = _reader_mark(world, salt, member) + _time_mark(world, salt, world.now)
    key = Key(game.name, moment, len(game.rollbacks) % _ERAS, salt, marks)
    return key.sealed_with(_seal(world, key, member, use))


def reader_of(world: World, key: Key, game: Game) -> Member | None:
    """Whom it was made for, even if it has been ended since. This proves nothing: see `use_of`."""
    marked = [m for m in game.members() if key.marks.startswith(_reader_mark(world, key.salt, m))]
    return next((m for m in marked if use_of(world, key, m)), next(iter(marked), None))


def use_of(world: World, key: Key, member: Member) -> Use | None:
    """None unless the key is genuine, and the member's password and addresses are as they were."""
    uses = (Use.ANY, Use.LAST_WORD)
    return next(
        (u for u in uses if hmac.compare_digest(key.seal, _seal(world, key, member, u))), None
    )


def was_written_at(world: World, key: Key, moment: datetime) -> bool:
    return key.marks.endswith(_time_mark(world, key.salt, moment))


def is_current(key: Key, game: Game) -> bool:
    """Whether its phase is open, and on the position that its letter showed."""
    if key.phase is None:
        return game.number <= 1
    since = (len(game.rollbacks) - key.era) % _ERAS
    undone = game.rollbacks[-since:] if since else []
    return key.phase == game.phase and all(number >= game.number for number in undone)


def issue_to_join(world: World, game: Game, address: str, seat: int, use: Use) -> str:
    """For somebody who is not in the game yet. `seat` counts from 1; 0 is whichever is free."""
    salt = _digest(world, 4, address, world.now.timestamp())
    key = Key(game.name, _day(world.now), seat, salt, _TO_JOIN)
    return key.sealed_with(_seal_to_join(world, key, address, use))


def use_to_join(world: World, key: Key, address: str) -> Use | None:
    uses = (Use.JOIN, Use.JOIN_CHECKED, Use.OFFER)
    seals = {use: _seal_to_join(world, key, address, use) for use in uses}
    return next((use for use, seal in seals.items() if hmac.compare_digest(key.seal, seal)), None)


def is_too_old_to_join(key: Key, received: datetime) -> bool:
    return _day(received) - key.moment > _DAYS_TO_JOIN


def _day(moment: datetime) -> int:
    return (moment.date() - date(1970, 1, 1)).days


def _reader_mark(world: World, salt: str, member: Member) -> str:
    return _digest(world, 4, "reader", salt, member.token)


def _time_mark(world: World, salt: str, moment: datetime) -> str:
    return _digest(world, 4, "time", salt, int(moment.timestamp()))


def _seal(world: World, key: Key, member: Member, use: Use) -> str:
    held_by = (member.token, member.password, member.renewals, *member.addresses)
    return _digest(world, 14, key.sealed_with(""), use, *held_by)


def _seal_to_join(world: World, key: Key, address: str, use: Use) -> str:
    return _digest(world, 14, key.sealed_with(""), use, mailbox_of(address))


def _digest(world: World, length: int, *facts: object) -> str:
    digest = keyed_digest(world.secret, "\n".join(map(str, facts)).encode())
    bits = int.from_bytes(digest[:10])
    return "".join([_BASE32[bits >> shift & 31] for shift in range(75, 75 - 5 * length, -5)])
