"""One connection to the database, for one thread."""

import os
import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path

from judge.basics.keyed import keyed_digest
from judge.store import checkpoints, database
from judge.store.facts import Fact, Facts, Tallies
from judge.store.games import Games
from judge.store.inbox import Inbox
from judge.store.lookup import Reading, StoredLookup
from judge.store.outbox import Outbox
from judge.store.variants import Variants


class Store:
    def __init__(self, path: Path) -> None:
        self.db = db = database.connect(path)
        self._path, self._file = path, _identity(path)
        self.variants = Variants(db)
        self.lookup = StoredLookup(db, self.variants)
        self.games = Games(db, self.variants)
        self.inbox = Inbox(db)
        self.outbox = Outbox(db, self.variants)
        self.facts = Facts(db)
        self.tallies = Tallies(db)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.check_file()
        with database.transaction(self.db):
            yield
        self.check_file()  # or the caller would take for stored what no later start can find
        checkpoints.keep_log_short(self.db.conn, self._path)

    def check_file(self) -> None:
        """SQLite goes on writing to a file that has lost its name, and says nothing."""
        if (found := _identity(self._path)) != self._file:
            fate = "replaced" if found else "deleted"
            raise database.Damaged(f"The database {self._path} was {fate} while in use.")

    def reading(self) -> Reading:
        return Reading(self.db, self.variants)

    def digest(self, data: bytes) -> bytes:
        """Keyed, because a plain hash of a short mail would let its password be guessed."""
        return keyed_digest(self._key, data)[:16]

    def flush_log(self) -> None:
        """Empty the write-ahead log, in which deleted text lingers."""
        checkpoints.empty_log(self.db.conn, self._path)

    def close(self) -> None:
        self.db.close()

    @cached_property
    def _key(self) -> bytes:
        return bytes.fromhex(self.facts.get(Fact.HASH_KEY) or "")


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = os.stat(path)  # noqa: PTH116 (twice in each transaction)
    except FileNotFoundError:
        return None
    return status.st_dev, status.st_ino


def create_store(path: Path) -> None:
    database.create(path)
    with closing(Store(path)) as store:
        store.facts.set(Fact.HASH_KEY, secrets.token_hex(32))
