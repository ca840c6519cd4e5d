"""All that passes between the games and the service that runs them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from random import Random
from typing import NamedTuple, Protocol

from judge.basics.unread import Unread
from judge.game.model.game import Game
from judge.game.model.members import Message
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
    Scored,
)
from judge.language.statements.sections import Section
from judge.variants.variant import Variant
from judge.views.answers import PublishedPress
from judge.views.letter import Letter, Reader
from judge.views.public import PastLetter


class Lookup(Protocol):
    """The store, read-only. Each call but `listed` gives fresh objects."""

    def game(self, name: str) -> Game | None: ...

    def listed(self, limit: int, *, forming: bool = False) -> tuple[list[Game], int]:
        """The oldest unfinished listed games (only forming ones if asked), and how many exist.

        They are only to be looked at: they may be shared, and lack observers and waiting press.
        """

    def games_of(self, address: str) -> list[str]:
        """The unfinished games in which an address is a member, other than practice."""

    def practising(self) -> Mapping[str, str]:
        """The unfinished practice games, by their player's address."""

    def spellings_of(self, address: str) -> list[str]:
        """The addresses of that mailbox which are members of unfinished games."""

    def played(self, game: str, number: int) -> PhaseRecord | None:
        """The latest record of that number that has results."""

    def note_keys(self, game: str, kind: NoteKind) -> list[str]: ...

    def each_note(self, game: str, query: NoteQuery) -> Iterator[Note]:
        """Each is read only when it is asked for, as with `history` and `public_press`."""

    def history(self, game: str, start: datetime, end: datetime) -> Iterator[PastLetter]:
        """The letters posted `on_record` in that span, oldest first."""

    def public_press(self, game: str) -> Iterator[PublishedPress]:
        """The press among all the letters posted `on_record`, oldest first."""

    def route(self, token: str) -> ReplyRoute | None: ...

    def person(self, address: str) -> Person:
        """A blank one if the address is unknown."""

    def prospects(self, kind: Interest, subject: str | None = None) -> list[Prospect]:
        """In the order in which they came."""

    def interests_of(self, address: str) -> list[Prospect]:
        """Under any spelling of that mailbox."""

    def conduct(self, address: str) -> Mapping[Conduct, int]: ...

    def league(self, name: str) -> list[LeagueEntry]:
        """Its games, oldest first, the unlisted among them."""

    def league_games_of(self, address: str) -> list[str]:
        """The games by which an address stands in some league's table."""

    def league_names(self) -> list[str]:
        """Of those that have a listed game."""


class Passwords(Protocol):
    def hash(self, password: str) -> str: ...

    def matches(self, password: str, hashed: str) -> bool: ...

    def knows(self, hashed: str) -> bool:
        """Whether a password can be tried against it without hashing."""

    def even_out(self) -> None:
        """After a failed guess, take as long as one hash, whether or not the guess needed it."""


@dataclass(frozen=True, slots=True)
class World:
    """What the games are given instead of a clock, a disk and a source of chance."""

    now: datetime
    random: Random
    lookup: Lookup
    passwords: Passwords
    load_variant: Callable[[str], Variant]
    variant_names: Callable[[], Sequence[str]]
    may_create: Callable[[str], bool]
    version: str
    # Counts press against its author's limit, or raises Refusal.
    admit_press: Callable[[Game, Sequence[Message]], None] = field(
        default=lambda *_: None, kw_only=True
    )
    # Given how many practice games are under way, raises Refusal if there is no room for another.
    admit_practice: Callable[[int], None] = field(default=lambda _: None, kw_only=True)
    # Told which games the next hashes may be for: if the mail must wait, so must they.
    hashing_for: Callable[[Sequence[str]], None] = field(default=lambda _: None, kw_only=True)
    secret: bytes = field(default=b"", repr=False)  # this judge's own, which seals reply keys


class Work(NamedTuple):
    steps: int = 0
    hashes: int = 0
    overdraft: int = 0  # steps beyond a section's share, for what is paid afterwards


@dataclass(slots=True)
class SharedWork:
    """What the sections of one mail have used of its budget. They are run one by one."""

    hashed: list[str] = field(default_factory=list, repr=False)  # its new passwords
    _used: dict[int, Work] = field(default_factory=dict)

    def note(self, section: int, work: Work) -> None:
        """A section that had to wait is run again, and then finds some of its work done."""
        self._used[section] = Work(*map(max, work, self._used.get(section, work)))

    def apart_from(self, section: int) -> Work:
        others = [used for number, used in self._used.items() if number != section]
        return Work(*map(sum, zip(*others, strict=True)))


@dataclass(frozen=True, slots=True)
class Mail:
    sender: str
    received: datetime
    subject: str
    texts: Sequence[Sequence[str]]  # versions of the body as lines, to be tried in turn
    history: str = ""  # the letter that it answers, if known; then all its text, quotes included
    sender_name: str = ""
    thread: Sequence[str] = ()  # the ids of what it answers, nearest first
    is_forward: bool = False
    spam: bool = False
    forged: bool = False
    authentic: bool | None = None  # it passed the sender check; None if the judge has none
    refusal: str | None = None  # why it has no text
    unread: Sequence[Unread] = ()  # what was left out of `texts`
    section: Section | None = None  # the lines to run, of a mail to several games
    shared: SharedWork = field(default_factory=SharedWork)


@dataclass(frozen=True, slots=True)
class Post:
    """A letter with its recipients."""

    letter: Letter
    variant: Variant | None
    readers: tuple[Reader, ...]
    answers_mail: bool = False  # threaded to the mail, for the reader who sent it
    on_record: bool = False  # observers get it, so HISTORY keeps it
    opens_phase: bool = False  # the game is to be told when it has left: `results_left`
    stale_at: datetime | None = None  # not worth sending after this
    not_before: datetime | None = None
    spare: bool = False  # sent only with quota that nobody else can need


class Standing(StrEnum):
    """How a mail's sender stands, which decides the limits on answering it."""

    STRANGER = "stranger"
    FAILED_SIGN_ON = "failed"
    KNOWN = "known"  # not signed on, but a member of some game
    TURNED_AWAY = "turned_away"  # a reply that did not count; the address on record is told
    SIGNED_ON = "signed_on"


@dataclass(slots=True)
class Effects:
    """What one mail or one tick changes. It is stored whole or not at all."""

    game: Game | None = None  # to be saved; at most one game changes
    posts: list[Post] = field(default_factory=list)
    records: list[PhaseRecord] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    dropped_notes: list[str] = field(default_factory=list)
    routes: list[ReplyRoute] = field(default_factory=list)
    people: list[Person] = field(default_factory=list)
    prospects: list[Prospect] = field(default_factory=list)
    dropped_prospects: list[Prospect] = field(default_factory=list)  # these go first
    withdrawn_from: int | None = None  # stored conduct goes, from the phase of this number on
    conduct: list[Scored] = field(default_factory=list)
    ordered: bool = False  # its receipts answer orders or bids
    standing: Standing = Standing.STRANGER
    signed_on: str | None = None  # the address on record of whoever signed on
    answer_once: str | None = None  # of all the mails that give this, only the first is answered
