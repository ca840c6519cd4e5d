"""A game as it stands. Field names are part of the stored format."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from judge.game.model.aftermath import Aftermath
from judge.game.model.members import Member, Message, Seat
from judge.game.model.recency import LastWord
from judge.game.model.schedule import Schedule
from judge.game.model.secrecy import Secrecy, secrecy_of
from judge.game.model.settings import Settings
from judge.rules.orders import Order
from judge.rules.phase import Phase, PhaseKind
from judge.rules.position import Position, Unit
from judge.rules.rulebook import Rulebook
from judge.variants.influence import Ledger, Pledge
from judge.variants.variant import Variant
from judge.views.dates import classic_date


class Status(StrEnum):
    FORMING = "forming"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"


@dataclass(slots=True)
class Filed:
    """All that is on file for one phase."""

    # By power, then by the major that gave them: coalition partners each order a minor.
    orders: dict[str, dict[str, list[Order]]] = field(default_factory=dict)
    choices: dict[str, Unit] = field(default_factory=dict)  # "A or F", made by BUILD
    pledges: list[Pledge] = field(default_factory=list)
    bidders: list[str] = field(default_factory=list)
    renounced: dict[str, list[str]] = field(default_factory=dict)  # by minor
    sharing: dict[str, list[str]] = field(default_factory=dict)  # by minor
    # By seat. It is kept here so that a rollback restores it with the orders.
    last_words: dict[str, LastWord] = field(default_factory=dict, compare=False)
    corrections: list[str] = field(default_factory=list, compare=False)  # the GM's, as announced


@dataclass(slots=True)
class PhaseClock:
    """The clock of the current phase."""

    opened: datetime
    deadline: datetime
    grace: datetime
    previous: Phase | None  # the phase whose results opened this one
    announced: datetime | None = None  # when those results left the outbox
    not_before: datetime | None = None
    ready_since: datetime | None = None
    remind_at: datetime | None = None
    own_reminders: dict[str, list[datetime]] = field(default_factory=dict)  # by seat
    chased: datetime | None = None  # the last late notice
    abandoned: bool = False  # the late have lost their hold on their seats
    awaits_master: bool = False
    thought: list[str] = field(default_factory=list)  # the computer's seats that had their turn
    # Seats that have had what is given once only, lest a player stall the game by repeating it.
    extended_for: list[str] = field(default_factory=list)  # time for a newcomer
    returned: list[str] = field(default_factory=list)  # an abandoned seat back, without orders


@dataclass(frozen=True, slots=True)
class Pause:
    since: datetime
    reminded: datetime
    by_judge: bool  # after a fault or a restore: only the GM may resume


@dataclass(frozen=True, slots=True)
class Ending:
    winners: tuple[str, ...]
    text: str
    by_victory: bool
    at: datetime | None = None  # when it was announced; release 0.1 kept no time


@dataclass(slots=True)
class Practice:
    """What makes a game one person's practice against the computer, with no GM and no deadline."""

    idle_since: datetime
    answered: bool = False  # until then, the mail that asked for it may have been forged
    taught: list[str] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Game:
    name: str
    variant: Variant
    rulebook: Rulebook
    position: Position
    masters: list[Member]
    settings: Settings = field(default_factory=Settings)
    seats: list[Seat] = field(default_factory=list)
    observers: list[Member] = field(default_factory=list)
    ledger: Ledger = field(default_factory=Ledger)
    # The stakes as last given out, without names: this year's bids are not among them.
    posted_stakes: dict[str, tuple[int, ...]] = field(default_factory=dict)
    filed: Filed = field(default_factory=Filed)
    number: int = 0  # of the current phase, from 1
    phase_clock: PhaseClock | None = None  # None while forming
    raised_mark: int | None = None  # the centres that win, once the leaders have tied
    revision: int = 0  # counts the deadlines set
    rollbacks: list[int] = field(default_factory=list)  # the number that each went back to
    full_since: datetime | None = None
    lists_chased: bool = False
    lots: list[str] = field(default_factory=list)
    queued: list[Message] = field(default_factory=list)
    pause: Pause | None = None
    ending: Ending | None = None
    computer_seed: int | None = None  # never shown: the computer's orders follow from it
    computer_played: bool = False  # as far as all may know
    practice: Practice | None = None
    aftermath: Aftermath = field(default_factory=Aftermath)

    @property
    def started(self) -> bool:
        return self.phase_clock is not None

    @property
    def status(self) -> Status:
        if self.ending:
            return Status.FINISHED
        if self.phase_clock is None:
            return Status.FORMING
        return Status.PAUSED if self.pause else Status.PLAYING

    @property
    def phase(self) -> Phase:
        return self.position.phase

    @property
    def clock(self) -> PhaseClock:
        assert self.phase_clock, "a game that is still forming has no clock"
        return self.phase_clock

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.settings.zone)

    @property
    def schedule(self) -> Schedule:
        return {
            PhaseKind.INFLUENCE: self.settings.influence or self.settings.moves,
            PhaseKind.MOVEMENT: self.settings.moves,
            PhaseKind.RETREAT: self.settings.retreats,
            PhaseKind.ADJUSTMENT: self.settings.adjustments,
        }[self.phase.kind]

    @property
    def seat_count(self) -> int:
        return self.settings.players or self.variant.seats

    @property
    def victory(self) -> int:
        return self.raised_mark or self.settings.centres or self.variant.victory

    @property
    def secrecy(self) -> Secrecy:
        return secrecy_of(self.variant, self.settings)

    @property
    def revealed(self) -> bool:
        """Whether the game is over, and its secrets have been published."""
        return self.ending is not None and self.secrecy.reveals_at_end

    @property
    def nmr(self) -> bool:
        """Whether a phase may run with orders missing."""
        return self.secrecy.runs_by_clock if self.settings.nmr is None else self.settings.nmr

    @property
    def with_computers(self) -> bool:
        """The public mark of such a game. A stand-in whom nobody was told of leaves none."""
        return self.computer_played or any(seat.computer for seat in self.seats)

    @property
    def observing_addresses(self) -> int:
        return sum(len(observer.addresses) for observer in self.observers)

    @property
    def learner(self) -> Seat:
        """The one person's seat in a practice game."""
        return next(seat for seat in self.seats if not seat.computer)

    @property
    def deadline(self) -> datetime | None:
        """None unless the game is being played against the clock."""
        return self.clock.deadline if self.status is Status.PLAYING and not self.practice else None

    def computer_plays(self, seat: Seat) -> bool:
        """As its own seat or as a stand-in. The second is as secret as the vacancy."""
        return seat.computer or (seat.open and self.settings.stand_in)

    def conceals(self, power: str) -> bool:
        """Whether nothing may show who commands a power."""
        if power in self.variant.minors:
            return not self.secrecy.names_controllers
        return power in [hidden for seat in self.seats for hidden in seat.secret]

    def alive(self, power: str) -> bool:
        position = self.position
        return (
            power in position.owners.values()
            or any(unit.power == power for unit in position.units.values())
            or any(beaten.unit.power == power for beaten in position.dislodged.values())
        )

    def survives(self, seat: Seat) -> bool:
        return any(map(self.alive, seat.powers))

    def seat_of(self, major: str) -> Seat | None:
        return next((seat for seat in self.seats if major in seat.powers), None)

    def commanders(self, power: str) -> tuple[str, ...]:
        """The majors whose word moves a power: itself, or a minor's controllers."""
        if power not in self.variant.minors:
            return (power,)
        minor = self.ledger.minors.get(power)
        return minor.controllers if minor else ()

    def commanded_by(self, seat: Seat) -> list[str]:
        if not self.ledger.minors:
            return seat.powers
        minors = {minor for power in seat.powers for minor in self.ledger.controlled_by(power)}
        return [*seat.powers, *sorted(minors)]

    def code(self, phase: Phase) -> str:
        return self.variant.code(phase)

    def when(self, moment: datetime) -> str:
        return classic_date(moment.astimezone(self.zone))

    def members(self) -> Iterator[Member]:
        yield from self.masters
        yield from (seat.member for seat in self.seats if seat.member)
        yield from self.observers
