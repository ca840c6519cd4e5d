"""The boards that games are played on, each stored once under the digest of its definition."""

import hashlib
import json
from functools import lru_cache

from sqlite_utils import Database

from judge.store.codec import numbered, read_document
from judge.store.database import scalar
from judge.variants.definition import rebuild_variant
from judge.variants.variant import Variant

DEFINITION = "VariantDefinition"  # what an upgrade step calls a stored variant
_CACHED = 32


class Variants:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.load = lru_cache(maxsize=_CACHED)(self._load)
        self._committed: set[str] = set()  # those known to be, since none is ever deleted

    def save(self, variant: Variant) -> str:
        digest, definition = _stored_form(variant)
        if digest in self._committed:
            return digest
        if not scalar(self._db, "SELECT 1 FROM variants WHERE digest = ?", digest):
            self._db.execute("INSERT INTO variants VALUES (?, ?)", [digest, definition])
        return digest

    def digests(self) -> list[str]:
        """Oldest first. None is ever deleted."""
        return [
            digest for (digest,) in self._db.execute("SELECT digest FROM variants ORDER BY rowid")
        ]

    def _load(self, digest: str) -> Variant:
        definition = scalar(self._db, "SELECT definition FROM variants WHERE digest = ?", digest)
        if definition and not self._db.conn.in_transaction:
            self._committed.add(digest)
        return _built(definition)


@lru_cache(maxsize=_CACHED)
def _built(definition: str) -> Variant:
    """One object for all threads, so that they share what is cached about a board."""
    return rebuild_variant(read_document(definition, DEFINITION))


@lru_cache(maxsize=_CACHED)
def _stored_form(variant: Variant) -> tuple[str, str]:
    definition = json.dumps(numbered(dict(variant.definition)))
    return hashlib.sha256(definition.encode()).hexdigest()[:32], definition
