"""Reads games and what is kept beside them."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from math import inf
from typing import Any

from sqlite_utils import Database

from judge.basics.mailboxes import same_mailbox
from judge.game.model.game import Game
from judge.game.model.prospects import Interest, Prospect
from judge.game.model.records import (
    Conduct,
    LeagueEntry,
    Note,
    NoteKind,
    NoteQuery,
    Person,
    PhaseRecord,
    ReplyRoute,
    SeatResult,
)
from judge.store.codec import decode, decode_game, decode_outline, storable, unpack
from judge.store.conduct import conduct_of, results_in
from judge.store.database import moment, scalar
from judge.store.leagues import games_naming, league_of, public_leagues
from judge.store.prospects import interests_of, prospects
from judge.store.variants import Variants
from judge.variants.variant import Variant
from judge.views.answers import PublishedPress
from judge.views.public import PastLetter, Press

# Release 0.1 put on record whatever observers got, even press that left a player out.
_PUBLIC = "SELECT * FROM history WHERE coalesce(json_array_length(press, '$.to'), 0) = 0"
_PRACTICE = "SELECT name FROM games WHERE practice AND status != 'finished'"

_NoteIndex = list[tuple[int, float, str]]  # id, time and key, oldest first


class StoredLookup:
    def __init__(self, db: Database, variants: Variants) -> None:
        self._db = db
        self._variants = variants

    def game(self, name: str) -> Game | None:
        return self._versioned(name)[0]

    def has_game(self, name: str) -> bool:
        return bool(scalar(self._db, "SELECT 1 FROM games WHERE name = ?", storable(name)))

    def game_names(self, listed_only: bool = False) -> list[str]:
        """Finished games too, oldest first."""
        sql = "SELECT name FROM games WHERE listed OR NOT ? ORDER BY id"
        return [name for (name,) in self._db.execute(sql, [listed_only])]

    def listed(self, limit: int, *, forming: bool = False) -> tuple[list[Game], int]:
        source = "FROM games WHERE listed AND status != 'finished'"
        if forming:
            source += " AND status = 'forming'"
        rows = self._db.execute(f"SELECT state, variant {source} ORDER BY id LIMIT ?", [limit])
        games = [decode_outline(state, self._variants.load(variant)) for state, variant in rows]
        return games, scalar(self._db, f"SELECT count(*) {source}")

    def games_of(self, address: str) -> list[str]:
        sql = f"SELECT game FROM members WHERE address = ? AND game NOT IN ({_PRACTICE}) ORDER BY 1"
        return [name for (name,) in self._db.execute(sql, [storable(address)])]

    def spellings_of(self, address: str) -> list[str]:
        # All spellings begin alike, which lets the index narrow the search.
        sql = "SELECT DISTINCT address FROM members WHERE address >= ?1 AND address < ?1 || '~'"
        rows = self._db.execute(sql, [storable(address[:1])])
        return [each for (each,) in rows if same_mailbox(each, address)]

    def practising(self) -> Mapping[str, str]:
        sql = f"SELECT address, game FROM members WHERE game IN ({_PRACTICE})"
        return dict(self._db.execute(sql))

    def played(self, game: str, number: int) -> PhaseRecord | None:
        sql = "SELECT record FROM phases WHERE game = ? AND number = ? AND played ORDER BY id DESC"
        packed = scalar(self._db, f"{sql} LIMIT 1", game, number)
        return decode(unpack(packed), PhaseRecord) if packed else None

    def all_played(self, game: str) -> Iterator[tuple[PhaseRecord, Variant]]:
        """Every phase ever run, those rolled back included, with the board it was run on."""
        sql = "SELECT record, variant FROM phases WHERE game = ? AND played ORDER BY id"
        for packed, variant in self._db.execute(sql, [game]).fetchall():
            yield decode(unpack(packed), PhaseRecord), self._variants.load(variant)

    def notes(self, game: str, kind: NoteKind) -> list[Note]:
        return list(self.each_note(game, NoteQuery(kind)))

    def note_keys(self, game: str, kind: NoteKind) -> list[str]:
        return [key for _, _, key in self._note_index(game, kind, None)]

    def each_note(self, game: str, query: NoteQuery) -> Iterator[Note]:
        start = query.start.timestamp() if query.start else -inf
        end = query.end.timestamp() if query.end else inf
        index = self._note_index(game, query.kind, query.author)
        ordered = reversed(index) if query.latest_first else index
        ids = (number for number, at, _ in ordered if start <= at <= end)
        rows = self._one_by_one("key, author, at, text FROM notes", ids)
        return (Note(key, query.kind, author, moment(at), text) for key, author, at, text in rows)

    def history(self, game: str, start: datetime, end: datetime) -> Iterator[PastLetter]:
        ids = self._history_ids("at BETWEEN ? AND ?", game, start.timestamp(), end.timestamp())
        rows = self._one_by_one(f"at, subject, text FROM ({_PUBLIC})", ids)
        return (PastLetter(moment(at), subject, text) for at, subject, text in rows)

    def public_press(self, game: str) -> Iterator[PublishedPress]:
        ids = self._history_ids("typeof(press) != 'null'", game)
        rows = self._one_by_one(f"number, at, press FROM ({_PUBLIC})", ids)
        return (PublishedPress(n, moment(at), decode(press, Press)) for n, at, press in rows)

    def route(self, token: str) -> ReplyRoute | None:
        found = scalar(self._db, "SELECT route FROM routes WHERE token = ?", storable(token))
        return decode(found, ReplyRoute) if found else None

    def person(self, address: str) -> Person:
        found = scalar(self._db, "SELECT person FROM people WHERE address = ?", storable(address))
        return decode(found, Person) if found else Person(address)

    def prospects(self, kind: Interest, subject: str | None = None) -> list[Prospect]:
        return prospects(self._db, kind, subject)

    def interests_of(self, address: str) -> list[Prospect]:
        return interests_of(self._db, address)

    def conduct(self, address: str) -> Mapping[Conduct, int]:
        return conduct_of(self._db, storable(address))

    def league(self, name: str) -> list[LeagueEntry]:
        return league_of(self._db, storable(name))

    def league_games_of(self, address: str) -> list[str]:
        return games_naming(self._db, storable(address))

    def league_names(self) -> list[str]:
        return public_leagues(self._db)

    def results(self, game: str) -> list[SeatResult]:
        return results_in(self._db, storable(game))

    def _note_index(self, game: str, kind: NoteKind, author: str | None) -> _NoteIndex:
        # The inner query makes SQLite visit the rows in order, which is twice as fast.
        sql = (
            "SELECT id, at, key FROM notes WHERE id IN (SELECT id FROM notes WHERE game = ?)"
            " AND kind = ? AND author = coalesce(?, author) ORDER BY id"
        )
        return list(self._db.execute(sql, [game, kind, author]))

    def _history_ids(self, condition: str, game: str, *values: float) -> list[int]:
        sql = f"SELECT id FROM history WHERE game = ? AND {condition} ORDER BY at, id"
        return [number for (number,) in self._db.execute(sql, [game, *values])]

    def _one_by_one(self, wanted: str, ids: Iterable[int]) -> Iterator[Any]:
        """So that a caller who stops early has not read the rest, and leaves no cursor open."""
        for number in ids:
            yield from self._db.execute(f"SELECT {wanted} WHERE id = ?", [number]).fetchall()

    def _versioned(self, name: str) -> tuple[Game | None, int | None]:
        sql = "SELECT state, variant, version FROM games WHERE name = ?"
        row = self._db.execute(sql, [storable(name)]).fetchone()
        return (decode_game(row[0], self._variants.load(row[1])), row[2]) if row else (None, None)


class Reading(StoredLookup):
    """An archive that remembers which games were read, to tell later whether any has changed."""

    def __init__(self, db: Database, variants: Variants) -> None:
        super().__init__(db, variants)
        self._versions: dict[str, int | None] = {}
        self.last_game: str | None = None
        self.saw_hidden_game = False
        self._practising: Mapping[str, str] | None = None
        self._listed: dict[tuple[int, bool], tuple[list[Game], int]] = {}
        self._note_indexes: dict[tuple[str, NoteKind, str | None], _NoteIndex] = {}

    def listed(self, limit: int, *, forming: bool = False) -> tuple[list[Game], int]:
        if (key := (limit, forming)) not in self._listed:
            self._listed[key] = super().listed(limit, forming=forming)
        return self._listed[key]

    def _note_index(self, game: str, kind: NoteKind, author: str | None) -> _NoteIndex:
        """Finding them takes a pass over all the game's notes, which change only with the game."""
        if (key := (game, kind, author)) not in self._note_indexes:
            self._note_indexes[key] = super()._note_index(*key)
        return self._note_indexes[key]

    def practising(self) -> Mapping[str, str]:
        self._practising = super().practising()
        return self._practising

    def game(self, name: str) -> Game | None:
        game, version = self._versioned(name)
        self._versions.setdefault(storable(name).lower(), version)
        if game:
            self.last_game = game.name
            self.saw_hidden_game |= not game.secrecy.logs_senders
        return game

    @property
    def asked_for(self) -> list[str]:
        """The names under which a game was looked for, whether or not there is one."""
        return list(self._versions)

    def is_current(self, changed: Game | None) -> bool:
        """A changed game that was never read is new, so its name must still be free."""
        if self._practising is not None and self._practising != super().practising():
            return False
        expected = {changed.name.lower(): None, **self._versions} if changed else self._versions
        return all(
            scalar(self._db, "SELECT version FROM games WHERE name = ?", name) == version
            for name, version in expected.items()
        )
