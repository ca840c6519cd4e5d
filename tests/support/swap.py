"""Plays one game twice, with two seats' secrets exchanged, and compares what others saw."""

import logging
import re
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import unified_diff
from email import message_from_bytes
from functools import cached_property
from hashlib import sha256
from itertools import zip_longest
from random import Random

from judge.commands import entry
from judge.game.model.ports import Mail
from judge.service.admin.publishing import publish
from judge.service.commit.transactions import Transactions
from judge.views.letter import Circle
from tests.support import probes
from tests.support.swap_script import ONLOOKER, STRANGER, Cast, Script
from tests.support.table import GM, Letters, Sent, Table, address, password

_TOKEN = re.compile(r"[a-z0-9]{20,}")


@dataclass(frozen=True)
class Swap:
    variant: str
    seed: int
    settings: str = ""
    moves: int = 3  # movement phases to play
    with_html: bool = False  # with HTML and maps, and the archive published
    asked_every: int = 6  # a probe is tried at one in so many of the game's moments
    commands: tuple | None = None  # to probe with; by default, all that there are


@dataclass
class Run:
    seen: dict  # by channel, all that may not differ
    letters: Letters
    holdings: list  # at each moment, what each address commands


def play_both(swap, folder):
    plans = {}
    return [_play(swap, folder / str(swapped), plans, swapped) for swapped in (False, True)]


def leaks(first, second):
    """By channel, the first thing that tells the two games apart."""
    found = {}
    for channel in sorted({*first.seen, *second.seen}):
        pairs = zip_longest(first.seen[channel], second.seen[channel], fillvalue="")
        if differing := next((pair for pair in pairs if pair[0] != pair[1]), None):
            one, other = (text.replace(", ", ",\n").splitlines() for text in differing)
            found[channel] = "\n".join([*one[:3], *unified_diff(one, other, lineterm="")])
    return found


def _play(swap, folder, plans, swapped):
    with Table(folder / "home", seed=swap.seed, with_html=swap.with_html) as table:
        cast = Cast(swap.variant, swap.seed, swapped)
        watch = _Watch(swap, table, cast)
        with _logging_to(watch):
            for moment in Script(table, cast, plans).play(swap.settings, swap.moves):
                watch.probe(moment)
            if swap.with_html:
                watch.read_archive(folder / "site")
        return Run(watch.seen, table.letters, watch.holdings)


class _Watch(logging.Handler):
    def __init__(self, swap, table, cast):
        super().__init__()
        self.swap, self.table, self.cast = swap, table, cast
        self.seen, self.holdings = defaultdict(list), []
        table.send = self._send

    def emit(self, record):
        self.seen["log"].append(f"{self.table.now} {record.getMessage()}")

    def _send(self, message, recipient):
        self.table.letters.append(letter := _Letter(recipient, message.as_bytes()))
        if channel := self._channel(recipient, private=letter.private):
            content = _content(letter.message)
            self.seen[channel].append(f"{recipient} at {self.table.now}\n{content}")

    def _channel(self, recipient, *, private):
        """The GM knows all. Of the two who swap, only what they could forward is compared."""
        if recipient not in self.cast.involved:
            return None if recipient == GM else "mail"
        return None if private or self.cast.gunboat else f"forwarded by {recipient}"

    def probe(self, moment):
        game, every = self.table.game, self.swap.asked_every
        seated = [seat for seat in game.seats if seat.member]
        self.holdings.append({seat.member.address: game.commanded_by(seat) for seat in seated})
        for turn, (person, letter, access) in enumerate(self._askers(game), len(self.holdings)):
            sign_on = [f"SIGNON {letter}alpha {password(person)}"] if letter else []
            # With their own password, one who swaps would rightly get in by another letter.
            guess = "albion" if address(person) in self.cast.involved else password(person)
            addresses, commands = self.cast.addresses, self.swap.commands
            mails = probes.probes(game, addresses, access, sign_on, guess, commands)
            for number, lines in enumerate(mails, turn):
                tries_a_door = moment == "vacancy" and person == STRANGER and len(lines) == 1
                if number % every == 0 or tries_a_door:
                    self._ask(game, address(person), lines)

    def _askers(self, game):
        yield STRANGER, None, probes.OUTSIDER
        yield ONLOOKER, "O", probes.OBSERVER
        for name in [self.cast.bystander] + ([] if self.cast.gunboat else [self.cast.first]):
            yield name, game.variant.powers[name].letter, probes.PLAYER

    def _ask(self, game, sender, lines):
        """Nothing is stored, so RESIGN is as safe to try as LIST. Letters follow from views."""
        now, home = self.table.now, self.table.home
        transactions = Transactions(home, lambda: now, random=Random(0))
        locks = _Locks(transactions.vault, game)
        world = transactions.world(home.store.reading(), now, locks)
        effects = entry.handle_mail(Mail(sender, now, "Question", [lines]), world)
        involved = sender in self.cast.involved
        posts = [
            (post.letter, readers, post.answers_mail, post.on_record)
            for post in effects.posts
            if (readers := self._readers(post, only=sender if involved else None))
        ]
        answer = f"{sender} at {now}\n{lines[:3]}\n{effects.standing} {sorted(locks.tried)} {posts}"
        self.seen["forwarded answers" if involved else "answers"].append(_TOKEN.sub("#", answer))

    def _readers(self, post, only):
        private = post.letter.audience.circle is Circle.HIDDEN
        return [
            reader
            for reader in post.readers
            if self._channel(reader.address, private=private) and only in (None, reader.address)
        ]

    def read_archive(self, folder):
        publish(self.table.home, folder)
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            digest = sha256(path.read_bytes()).hexdigest()
            self.seen["archive"].append(f"{path.relative_to(folder)} {digest}")


class _Letter(Sent):
    """Read by the older parser, which is several times as quick."""

    @cached_property
    def message(self):
        return message_from_bytes(self.raw)

    @cached_property
    def text(self):
        plain = next(part for part in self.message.walk() if not part.is_multipart())
        return plain.get_payload(decode=True).decode()


class _Locks:
    """Notes whose passwords a wrong guess was tried against: the time that takes can be felt."""

    def __init__(self, vault, game):
        self._vault, self.hash, self.knows = vault, vault.hash, vault.knows
        self._seats = {seat.member.password: seat.name for seat in game.seats if seat.member}
        self.tried = []

    def matches(self, guess, hashed):
        matched = self._vault.matches(guess, hashed)
        if not matched:
            self.tried.append(self._seats.get(hashed, ""))
        return matched

    def even_out(self):
        """The last guess, or the lack of one, now takes the time of one hash."""
        self.tried[-1:] = ["anybody"]


def _content(message):
    pieces = []
    for part in message.walk():
        pieces += [_TOKEN.sub("#", f"{name}: {value}") for name, value in part.items()]
        if body := part.get_payload(decode=True):
            is_picture = part.get_content_maintype() == "image"
            pieces.append(
                sha256(body).hexdigest() if is_picture else _TOKEN.sub("#", body.decode())
            )
    return "\n".join(pieces)


@contextmanager
def _logging_to(handler):
    log = logging.getLogger("judge")
    level = log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.setLevel(level)
        log.removeHandler(handler)
