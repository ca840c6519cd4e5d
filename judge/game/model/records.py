"""What is kept beside a game and read only on demand. Field names are stored."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from judge.game.model.game import Filed
from judge.game.model.members import Veil
from judge.rules.outcomes import Adjudication
from judge.rules.position import Position
from judge.rules.rulebook import Rulebook
from judge.variants.influence import Ledger
from judge.views.public import Results


@dataclass(frozen=True, slots=True)
class PhaseRecord:
    """A phase as it stood, with what was on file. A rollback appends one with no results."""

    number: int
    at: datetime
    rulebook: Rulebook
    position: Position
    ledger: Ledger
    posted_stakes: dict[str, tuple[int, ...]]
    filed: Filed
    lots: tuple[str, ...] = ()
    raised_mark: int | None = None
    adjudication: Adjudication | None = None  # unmasked; None for an Influence phase
    settled: Ledger | None = None  # the ledger once an Influence phase's bids were counted
    results: Results | None = None  # as published


class NoteKind(StrEnum):
    DIARY = "diary"
    LOG = "log"  # a GM's act
    PRESS = "press"  # a seat's copy of private press


@dataclass(frozen=True, slots=True)
class Note:
    key: str  # unique in its game
    kind: NoteKind
    author: str
    at: datetime
    text: str


@dataclass(frozen=True, slots=True)
class NoteQuery:
    kind: NoteKind
    author: str | None = None
    start: datetime | None = None
    end: datetime | None = None
    latest_first: bool = False

    def finds(self, note: Note) -> bool:
        in_span = (self.start or note.at) <= note.at <= (self.end or note.at)
        return in_span and note.kind is self.kind and self.author in (None, note.author)


@dataclass(frozen=True, slots=True)
class ReplyRoute:
    """Where an answer to one press letter goes."""

    token: str
    game: str
    byline: str | None  # the name it was addressed to; None for a broadcast
    to: tuple[str, ...]  # empty: to all
    veiled: tuple[Veil, ...] = ()  # who stands behind `ANONYMOUS`
    grey: bool = False  # the letter's reader is unnamed in this exchange, and stays so
    sent: datetime | None = None


class Conduct(StrEnum):
    JOINED = "joined"
    ON_TIME = "on_time"
    LATE = "late"
    ABANDONED = "abandoned"
    DISORDER = "disorder"
    RESIGNED = "resigned"
    FINISHED = "finished"
    WITH_COMPUTER = "with_computer"  # marks a game that was joined


WHOLE_GAME = 0  # in place of a phase's number: it counts once, and no rollback undoes it


@dataclass(frozen=True, slots=True)
class Scored:
    address: str
    phase: int
    kind: Conduct


class Finish(StrEnum):
    WON = "won"
    DREW = "drew"
    SURVIVED = "survived"
    ELIMINATED = "eliminated"
    TERMINATED = "terminated"  # the game was ended without a result


@dataclass(frozen=True, slots=True)
class SeatResult:
    seat: str
    address: str | None  # None if the seat was empty, or its player is secret or erased
    centres: int
    outcome: Finish


@dataclass(frozen=True, slots=True)
class LeagueEntry:
    """A game, as far as its league's table needs it."""

    game: str
    status: str
    listed: bool
    centres_known: bool  # its results hold those of all the players' powers
    with_computers: bool
    results: list[SeatResult]


@dataclass(frozen=True, slots=True)
class Person:
    """All that the judge knows of an address, outside its games."""

    address: str
    name: str | None = None
    zone: str | None = None
    text_only: bool = False
