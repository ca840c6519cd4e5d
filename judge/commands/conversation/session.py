"""One mail being read: who has signed on, and what they are told."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from judge.basics.mailboxes import is_among
from judge.basics.unread import Unread
from judge.commands.conversation.budget import Budget
from judge.game.letters.audience import reader
from judge.game.letters.keys import Key
from judge.game.letters.receipt import ReceiptDraft
from judge.game.letters.sides import OPEN
from judge.game.letters.update import GameUpdate
from judge.game.model.actor import Actor
from judge.game.model.game import Game
from judge.game.model.members import Line, Member, Seat
from judge.game.model.ports import Effects, Post, SharedWork, World
from judge.game.model.recency import PASSED_OVER
from judge.game.model.refusal import Refusal
from judge.game.play.filing import Filing
from judge.language.orders.headings import Heading
from judge.language.statements.script import Block, Statement, may_hold_password
from judge.language.statements.sections import Section
from judge.rules.phase import Phase
from judge.variants.variant import Variant
from judge.views.answers import Answer, Receipt, Refused, Said
from judge.views.letter import Audience, Circle, Letter

NO_SUCH_GAME = "There is no game of that name on this judge. LIST shows the public ones."

_MOST_ENCLOSURES = 12
_LONGEST_QUOTE = 200


@dataclass(slots=True)
class Part:
    """The part of a mail that one actor wrote: from the sign-on, or from a GM's BECOME."""

    receipt: ReceiptDraft
    filing: Filing | None  # None without a seat
    # Lines that are no commands, by the phase that PHASE named; None: no PHASE came before.
    lines: dict[Phase | None, list[Line]] = field(default_factory=dict)
    phase: Phase | None = None
    closed: Phase | None = None  # the lines now being read were written for it
    late: dict[Phase, list[Line]] = field(default_factory=dict)  # such lines, by that phase
    phase_unknown: bool = False  # after a PHASE line that failed
    heading: Heading | None = None  # says whose orders and bids the lines now being read are
    lead_in: str | None = None  # such as `Builds:`, above the lines now being read
    game_named: str | None = None  # by a heading above the lines now being read
    has_ordered: bool = False
    has_conditions: bool = False  # among the lines for the current phase
    open_ifs: int = 0
    just_below_if: bool = False


@dataclass(slots=True)
class Session:
    sender: str
    received: datetime
    world: World
    effects: Effects = field(default_factory=Effects)
    statement: Statement = field(default_factory=lambda: Statement(""))
    script: Sequence[Statement] = ()  # all of the mail
    sender_name: str = ""
    subject: str = ""
    version: Sequence[str] = ()  # of the body: the one that is read
    statements: Sequence[Statement] = ()  # all that it holds
    unread: Sequence[Unread] = ()  # the rest of the mail
    key: Key | None = None  # of the letter that the mail answers
    authentic: bool | None = None  # the mail passed the sender check
    forged: bool = False
    by_reply: bool = False  # signed on by that key, and not by a password
    section: Section | None = None  # other games' sections of the mail are run apart
    welcomed: bool = False  # a welcome letter has told the sender what to do next
    untied: str | None = None  # why a mail that answers a letter is tied to no seat
    signed_on: Part | None = None
    passwords: set[str] = field(default_factory=set)  # never to be quoted
    answers: list[Answer] = field(default_factory=list)  # until somebody signs on
    changes: list[str] = field(default_factory=list)  # settings, announced together
    obeyed: set[str] = field(default_factory=set)  # the commands carried out so far
    closing: list[Callable[[], None]] = field(default_factory=list)  # once all has been filed
    budget: Budget = field(default_factory=Budget)
    shared: SharedWork = field(default_factory=SharedWork)
    enclosures: int = 0
    stopped: bool = False

    @property
    def part(self) -> Part:
        assert self.signed_on
        return self.signed_on

    @property
    def receipt(self) -> ReceiptDraft:
        return self.part.receipt

    @property
    def actor(self) -> Actor:
        return self.receipt.actor

    @property
    def member(self) -> Member:
        """Whose address and password count: the player's, or for an empty seat the GM's."""
        member = self.actor.member or self.actor.acting_master
        assert member
        return member

    @property
    def update(self) -> GameUpdate:
        return self.part.receipt.update

    @property
    def game(self) -> Game:
        return self.part.receipt.update.game

    @property
    def seat(self) -> Seat:
        assert self.actor.seat
        return self.actor.seat

    @property
    def block(self) -> Block:
        assert self.statement.block
        return self.statement.block

    @property
    def is_master(self) -> bool:
        return self.signed_on is not None and self.actor.is_master

    @property
    def address(self) -> str:
        """Where answers go: once signed on, the address on record."""
        return self.effects.signed_on or self.sender

    def find_game(self, name: str | None) -> Game:
        """The named game, or else the one signed on to."""
        if name is None and not self.signed_on:
            raise Refusal("Name the game, or send this in reply to one of its letters.")
        game = self.game if name is None else self.look_up(name)
        if game is None:
            raise Refusal(NO_SUCH_GAME)
        return game

    def look_up(self, name: str) -> Game | None:
        loaded, name = self.effects.game, name.lower()
        game = loaded if loaded and loaded.name == name else self.world.lookup.game(name)
        if game and game.practice:  # for anybody but its player it does not exist
            return game if is_among(self.sender, [m.address for m in game.members()]) else None
        return game

    def begin_update(self, game: Game) -> GameUpdate:
        """Begin to change a game. A mail, or a section of one, changes one at most."""
        if self.effects.game not in (None, game):
            raise Refusal("That concerns another game. Send it in a mail of its own.")
        self.effects.game = game
        return GameUpdate(game, self.world, self.effects)

    def act_as(self, game: Game, actor: Actor) -> None:
        """What follows in the mail is this actor's, and has a receipt of its own."""
        receipt = ReceiptDraft(self.begin_update(game), actor)
        receipt.by_password = bool(self.passwords) and not self.by_reply
        self.signed_on = Part(receipt, Filing(receipt) if actor.seat else None)

    def add(self, answer: Answer, on: str = OPEN) -> None:
        if self.signed_on:
            self.signed_on.receipt.add(answer, on)
        else:
            self.answers.append(answer)

    def say(self, text: str, on: str = OPEN) -> None:
        self.add(Said(text), on)

    def has_last_word(self, subject: str) -> bool:
        """Whether this command may settle a subject for the seat. If not, the receipt says why."""
        if self.seat.last_word.claim(subject, self.received):
            return True
        self.pass_over()
        return False

    def pass_over(self) -> None:
        self.say(f"'{self.mask(self.statement.line)}' {PASSED_OVER}", self.receipt.private)

    def enclose(self, answer: Answer, game: Game | None = None, on: str = OPEN) -> None:
        """Add a long answer. One about another game takes a letter with that game's heading."""
        self.count_enclosure()
        if game is None or (self.signed_on and game is self.game):
            self.add(answer, on)
        else:
            update = GameUpdate(game, self.world, self.effects)
            update.answer_outsider(self.address, Receipt((answer,)))

    def enclose_for(self, variant: Variant, *answers: Answer) -> None:
        self.count_enclosure()
        self.write_back(Receipt(answers), variant)

    def write_back(
        self,
        receipt: Receipt,
        variant: Variant | None = None,
        *,
        to: str | None = None,
        private: bool = False,
    ) -> None:
        address = to or self.address
        audience = Audience(Circle.HIDDEN) if private else Audience(Circle.PERSON, address)
        letter = Letter(audience, None, receipt, self.world.now)
        readers = (reader(address, self.world.lookup),)
        self.effects.posts.append(Post(letter, variant, readers, answers_mail=True))

    def refused(self, line: str, reason: str) -> Refused:
        """Only somebody signed on has their words quoted, and never a password."""
        masked = self.mask(line)
        quote = masked[:_LONGEST_QUOTE] if self.signed_on and not may_hold_password(line) else None
        # A reason repeats words of the line. Masking its own words would give a password away.
        return Refused(quote, reason if masked == line else self.mask(reason))

    def mask(self, text: str) -> str:
        for password in sorted(self.passwords, key=len, reverse=True):
            # A short one is masked only as a word, or it would riddle the text.
            before, after = (r"(?<!\w)", r"(?!\w)") if len(password) < 6 else ("", "")
            text = re.sub(before + re.escape(password) + after, "[password]", text, flags=re.I)
        return text

    def count_enclosure(self) -> None:
        self.check_room_to_enclose()
        self.enclosures += 1

    def check_room_to_enclose(self) -> None:
        """To be asked beforehand, where an answer is dear to make."""
        if self.enclosures >= _MOST_ENCLOSURES:
            raise Refusal(f"One mail may ask for {_MOST_ENCLOSURES} lists, maps and files at most.")
        self.budget.check_credit()
