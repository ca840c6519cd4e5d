"""What is remembered of incoming mail: what was seen, what waits, and who is blocked."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlite_utils import Database

from judge.basics.mailboxes import is_among
from judge.store.database import moment, scalar, seconds

# Before a name: the mail is for that game, or for the one named without its first letter.
_EITHER = "?"
_FOR_EITHER = "game BETWEEN '?' AND '@' AND ?1 IN (substr(game, 2), substr(game, 3))"


def parked_for(games: Sequence[str]) -> str:
    """`SIGNON Ealpha` may mean `alpha` or `ealpha`, and only its password will show which."""
    return games[0] if len(games) == 1 else _EITHER + max(games, key=len)


@dataclass(frozen=True, slots=True)
class RawMail:
    data: bytes = field(repr=False)
    received: datetime
    spam: bool = False
    parked_as: int | None = None
    section: tuple[int, ...] = ()  # which of its lines are meant, if not all


@dataclass(frozen=True, slots=True)
class Parked:
    id: int
    received: datetime
    sender: str | None
    due: datetime | None  # None: set aside until the operator acts
    reason: str


class Inbox:
    def __init__(self, db: Database) -> None:
        self._db = db

    def has_seen(self, digest: bytes) -> bool:
        return bool(scalar(self._db, "SELECT 1 FROM seen WHERE digest = ?", digest))

    def mark_seen(self, digest: bytes) -> bool:
        """Says whether it is new."""
        return self._db.execute("INSERT OR IGNORE INTO seen VALUES (?)", [digest]).rowcount > 0

    def cursors(self) -> dict[str, tuple[int, int]]:
        """By folder, its UIDVALIDITY and the last UID read."""
        rows = self._db.execute("SELECT folder, uidvalidity, last_uid FROM cursors")
        return {folder: (uidvalidity, last_uid) for folder, uidvalidity, last_uid in rows}

    def move_cursors(self, cursors: Mapping[str, tuple[int, int]]) -> None:
        for folder, cursor in cursors.items():
            self._db.execute("REPLACE INTO cursors VALUES (?, ?, ?)", [folder, *cursor])

    def park(
        self, mail: RawMail, sender: str | None, game: str | None, due: datetime | None, reason: str
    ) -> int:
        """Keep a mail until `due`, or without one until the operator acts. Gives its number."""
        if mail.parked_as:
            sql = "UPDATE parked SET game = ?, due = ?, reason = ? WHERE id = ?"
            self._db.execute(sql, [game, seconds(due), reason, mail.parked_as])
            return mail.parked_as
        section = " ".join(map(str, mail.section)) or None
        cursor = self._db.execute(
            "INSERT INTO parked (received, spam, sender, game, due, reason, raw, section)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [
                seconds(mail.received),
                mail.spam,
                sender,
                game,
                seconds(due),
                reason,
                mail.data,
                section,
            ],
        )
        return cursor.lastrowid or 0

    def is_parked(self, number: int) -> bool:
        return bool(scalar(self._db, "SELECT 1 FROM parked WHERE id = ?", number))

    def fetch(self, number: int) -> RawMail | None:
        sql = "SELECT raw, received, spam, section FROM parked WHERE id = ?"
        row = self._db.execute(sql, [number]).fetchone()
        if row is None:
            return None
        section = tuple(map(int, (row[3] or "").split()))
        return RawMail(row[0], moment(row[1]), bool(row[2]), number, section)

    def remove(self, number: int) -> bool:
        return self._db.execute("DELETE FROM parked WHERE id = ?", [number]).rowcount > 0

    def due(self, now: datetime, limit: int = -1) -> list[int]:
        sql = "SELECT id FROM parked INDEXED BY parked_due WHERE due <= ? ORDER BY id LIMIT ?"
        return [number for (number,) in self._db.execute(sql, [seconds(now), limit])]

    def waiting_for(self, game: str, before: int | None = None) -> list[int]:
        """A game's waiting mail in order of arrival; with `before`, what precedes that one."""
        waiting = (
            "SELECT id FROM parked INDEXED BY parked_by_game"
            " WHERE due IS NOT NULL AND (?2 IS NULL OR id < ?2)"
        )
        sql = f"{waiting} AND game = ?1 UNION {waiting} AND {_FOR_EITHER} ORDER BY id"
        return [number for (number,) in self._db.execute(sql, [game, before])]

    def overdue_game(self, games: Iterable[str], now: datetime, before: int | None) -> str | None:
        """One of these games for which an earlier mail waits only for its turn."""
        sql = (
            "SELECT game FROM parked INDEXED BY parked_by_game"
            " WHERE game = ?1 AND due <= ?2 AND (?3 IS NULL OR id < ?3) LIMIT 1"
        )
        return next((g for g in games if scalar(self._db, sql, g, seconds(now), before)), None)

    def held_up_until(self, game: str, sender: str, before: int | None) -> datetime | None:
        """When the sender's earlier mail for this game is due, if any still waits."""
        due = scalar(
            self._db,
            "SELECT due FROM parked WHERE game = ?1 AND sender = ?2 AND due IS NOT NULL"
            " AND (?3 IS NULL OR id < ?3) ORDER BY id DESC LIMIT 1",
            game,
            sender,
            before,
        )
        return None if due is None else moment(due)

    def wake(self, game: str) -> None:
        self._db.execute("UPDATE parked SET due = 0 WHERE game = ? AND due IS NOT NULL", [game])

    def parked(self) -> list[Parked]:
        rows = self._db.execute("SELECT id, received, sender, due, reason FROM parked ORDER BY id")
        return [
            Parked(number, moment(received), sender, None if due is None else moment(due), reason)
            for number, received, sender, due, reason in rows
        ]

    def is_blocked(self, address: str) -> bool:
        domain, blocked = address[address.rfind("@") :], self.blocked()
        return bool(blocked) and (is_among(address, blocked) or is_among(domain, blocked))

    def blocked(self) -> list[str]:
        return [address for (address,) in self._db.execute("SELECT address FROM blocked")]

    def block(self, address: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO blocked VALUES (?)", [address])

    def unblock(self, address: str) -> bool:
        return self._db.execute("DELETE FROM blocked WHERE address = ?", [address]).rowcount > 0
