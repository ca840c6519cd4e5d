"""The work that one mail may cause, counted in steps.

Steps are counted, not timed, so a mail fares the same on any machine and when it is replayed. No
price depends on a secret or on a cache, since the place where a mail stops would give that away.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, TypeVar, cast

from judge.game.model.game import Game
from judge.game.model.ports import Effects, Lookup, Mail, SharedWork, Work, World
from judge.game.model.records import LeagueEntry, Note, NoteKind, NoteQuery, PhaseRecord
from judge.game.model.refusal import Refusal
from judge.language.statements.prices import MOST_STEPS, price_of_lines
from judge.language.statements.script import Statement, is_quoted
from judge.views.answers import PublishedPress
from judge.views.letter import Circle
from judge.views.public import PastLetter

_Item = TypeVar("_Item")

MOST_COMMANDS = 200
FREE_HASHES = 2

PICTURE, PHASE_READ, GAME_READ, RESULT_READ, HASH = 1_500, 30, 10, 7, 2_500
CHARACTERS_TO_A_STEP = 50  # of text that is only looked through
MOST_FOR_SIZE = 5_500  # so that the orders at the top of any mail are read

_STORED_CHARACTERS_TO_A_STEP = 200
_MOST_FOR_STORED_TEXT = 3_500  # for one command, so that others' press cannot stop a mail
_MOST_OVERDRAFT = 1_500
_PICTURED = frozenset({"map", "pad", "why", "what_if"})
_WITH_OBSERVERS = frozenset({Circle.PUBLIC, Circle.ONLOOKERS, Circle.OBSERVERS})
_TOO_MUCH = (
    f"One mail may cause {MOST_STEPS:,} steps of work at most: that is about 350 orders, 2,500"
    " words or 4 maps, for all its games together."
)


@dataclass(slots=True)
class Budget:
    """Of a mail, or of one section of a mail to several games."""

    steps: int = 0  # spent, apart from the size and on hashes
    commands: int = 0
    passwords: int = 0  # that it has signed on with or set
    _steps_for_stored_text: int = 0  # by the present command
    _games_read: Counter[str] = field(default_factory=Counter)
    _steps_refused: int = 0  # among `steps`, but never worked
    _others_overdraft: int = 0
    _posts_paid_for: int = 0
    _hashes: int = 0
    _steps_for_hashes: int = 0
    _share: int = MOST_STEPS
    # What the mail's size, and its other sections, have left.
    _steps_at_start: int = MOST_STEPS
    _free_hashes: int = FREE_HASHES

    @property
    def left(self) -> int:
        return min(self._share, self._steps_at_start - self._steps_for_hashes) - self.steps

    def pay_for_size(self, mail: Mail) -> None:
        """Every copy of the body has been looked through by now, and old mail too."""
        typed = (line for text in mail.texts for line in text if line and not is_quoted(line))
        old = sum(len(passage.lines) for passage in mail.unread) // 5
        looks = 2 if mail.section else 1  # it was looked through again, to be cut up
        size = min(_price_of_looking(typed) * looks + old, MOST_FOR_SIZE)
        self._share = self._steps_at_start = MOST_STEPS - size
        if mail.section:
            self._share //= mail.section.among
            others = mail.shared.apart_from(mail.section.number)
            self._steps_at_start -= others.steps
            self._free_hashes -= others.hashes
            self._others_overdraft = others.overdraft

    def report(self, shared: SharedWork, section: int) -> None:
        steps = min(self.steps, self._share) + self._steps_for_hashes
        overdraft = max(self.steps - self._steps_refused - self._share, 0)
        shared.note(section, Work(steps, self._hashes, overdraft))

    def check_credit(self) -> None:
        """Each section keeps its share for its orders, but they cannot all overdraw it."""
        if self._others_overdraft >= _MOST_OVERDRAFT:
            raise Refusal(f"{_TOO_MUCH} Ask for this in another mail.")

    def refusal_of(self, statement: Statement) -> str | None:
        """Pay for a statement, or say why it cannot be run."""
        self.commands += statement.call is not None
        if self.commands > MOST_COMMANDS:
            return f"One mail may hold {MOST_COMMANDS} commands at most."
        if statement.name == "sign_off":
            return None
        price = _price(statement)
        self.steps += price
        self._steps_for_stored_text = 0
        if self.left >= 0:
            return None
        self._steps_refused += price
        return f"{_TOO_MUCH} Send the rest in another mail."

    def pay_to_check(self, steps: int) -> None:
        """For a text that may not go out unchecked. If it is refused, the mail goes on."""
        if steps > self.left:
            raise Refusal(
                f"It is too long to be checked, and was not sent. {_TOO_MUCH} Send it in a mail of"
                " its own or in parts. Text that a command opens and ENDPRESS closes costs least."
            )
        self.steps += steps

    def pay_for_undoing(self) -> None:
        """Of a game's start or end, which can then be made and announced all over again."""
        self.steps += PICTURE

    def pay_for_game(self, name: str) -> None:
        """Its size is a secret, and may be great; so it is the reading again that costs."""
        self._games_read[name] += 1
        self.steps += GAME_READ * max(1, self._games_read[name] - 2)

    def pay_for_letters(self, effects: Effects) -> None:
        """By how many observe, and not by who gets a copy: that would tell which of them play."""
        new, self._posts_paid_for = effects.posts[self._posts_paid_for :], len(effects.posts)
        if new and effects.game:
            letters = sum(post.letter.audience.circle in _WITH_OBSERVERS for post in new)
            self.steps += letters * effects.game.observing_addresses

    def pay_for_stored(self, text: str) -> None:
        price = 2 + len(text) // _STORED_CHARACTERS_TO_A_STEP
        price = min(price, _MOST_FOR_STORED_TEXT - self._steps_for_stored_text)
        self._steps_for_stored_text += price
        self.steps += price

    def pay_for_hash(self) -> bool:
        """False if there is too little left. The whole mail pays, and not a section's share."""
        if self._hashes >= self._free_hashes:
            if self._steps_at_start - self._steps_for_hashes - self.steps < HASH:
                return False
            self._steps_for_hashes += HASH
        self._hashes += 1
        return True

    def waive_first_hash(self) -> None:
        if self._hashes == 1:
            self._hashes = self._steps_for_hashes = 0

    def metered(self, world: World) -> World:
        """What a command reads is paid for afterwards, so one EXPORT works in a game of any age."""
        return replace(world, lookup=cast(Lookup, _MeteredLookup(world.lookup, self)))


def _price(statement: Statement) -> int:
    price = statement.steps + PICTURE * (statement.name in _PICTURED)
    if statement.name == "what_if" and statement.block:
        tried = (line for line in statement.block.lines if not is_quoted(line))
        price += price_of_lines([statement.line, *tried])
    return price


def _price_of_looking(texts: Iterable[str]) -> int:
    return sum(1 + len(text) // CHARACTERS_TO_A_STEP for text in texts)


@dataclass(frozen=True, slots=True)
class _MeteredLookup:
    lookup: Lookup
    budget: Budget

    def __getattr__(self, name: str) -> Any:
        return getattr(self.lookup, name)

    def game(self, name: str) -> Game | None:
        game = self.lookup.game(name)
        if game:
            self.budget.pay_for_game(game.name)
        return game

    def listed(self, limit: int, *, forming: bool = False) -> tuple[list[Game], int]:
        games, total = self.lookup.listed(limit, forming=forming)
        for game in games:
            self.budget.pay_for_game(game.name)
        return games, total

    def played(self, game: str, number: int) -> PhaseRecord | None:
        self.budget.steps += PHASE_READ
        return self.lookup.played(game, number)

    def league(self, name: str) -> list[LeagueEntry]:
        entries = self.lookup.league(name)
        self.budget.steps += RESULT_READ * len(entries)
        return entries

    def history(self, game: str, start: datetime, end: datetime) -> Iterator[PastLetter]:
        return self._paid_for(self.lookup.history(game, start, end), lambda each: each.text)

    def public_press(self, game: str) -> Iterator[PublishedPress]:
        return self._paid_for(self.lookup.public_press(game), lambda each: each.press.text)

    def each_note(self, game: str, query: NoteQuery) -> Iterator[Note]:
        notes = self.lookup.each_note(game, query)
        # A diary's size is capped, and every diary command reads it: only its entries count.
        return self._paid_for(notes, lambda each: "" if each.kind is NoteKind.DIARY else each.text)

    def _paid_for(self, items: Iterator[_Item], text_of: Callable[[_Item], str]) -> Iterator[_Item]:
        for item in items:
            self.budget.pay_for_stored(text_of(item))
            yield item
