"""One mail, one transaction: the record that it came, its effects and the letters it causes."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from functools import lru_cache, partial
from itertools import takewhile

from judge.game.model.ports import Effects, Mail, Post, SharedWork, Standing, World
from judge.language.statements.sections import Section, sections_of
from judge.mail.incoming import Incoming, read_mail
from judge.reports.text import MARKER
from judge.service.commit.posting import Cause
from judge.service.commit.recovery import risk_of_replay
from judge.service.commit.transactions import Conflict, Transactions, until_no_conflict
from judge.service.commit.undelivered import handle_bounce
from judge.service.home.faults import describe, is_outage
from judge.service.home.hashing import RationedVault
from judge.service.incoming.allowances import Allowances
from judge.service.incoming.quoted_letters import unread_of
from judge.service.incoming.rate_limits import MustWait, RateLimits
from judge.service.incoming.robot_mail import part_to_run
from judge.store.facts import Fact
from judge.store.inbox import RawMail, parked_for
from judge.store.lookup import Reading
from judge.views.answers import Receipt, Said

log = logging.getLogger(__name__)

_HAND_OVER_WAIT = timedelta(minutes=1)
_MAILS_IN_SECTIONS = 256
_UNAUTHENTIC = (
    "Warning: the judge's mail server could not confirm that this mail came from the address it "
    "names. If you did not send it, change your password."
)
_NOT_HANDLED = (
    "The judge failed on a mail from your address, through a fault of its own, and did nothing "
    "that it asked. The mail is kept for the operator. If it held orders, send them again, in "
    "a mail with nothing else in it."
)


class Outcome(StrEnum):
    HANDLED = "handled"
    DUPLICATE = "passed over as a duplicate"
    IGNORED = "ignored"
    SPAM = "left in the spam folder"
    WAITING = "waiting"
    SET_ASIDE = "set aside"


@dataclass(frozen=True, slots=True)
class _Ticket:
    mail: RawMail
    digest: bytes
    forced: bool  # its game is due, so no rate limit may delay it further


class _AlreadyTaken(Exception):
    """The mail has been dealt with, perhaps a moment ago by another process."""


class Intake:
    """An outage (`is_outage`) means that the mail was not taken, and must be offered again.

    With `gives_way`, mail that needs a password hashed waits while any game is due. That is for a
    caller who runs what is due next, and then calls `resume` again.
    """

    def __init__(self, transactions: Transactions, *, gives_way: bool = False) -> None:
        self.gives_way = gives_way
        self._transactions = transactions
        self._store = transactions.store
        self._inbox = transactions.store.inbox
        self.taken = 0
        # By a mail's digest. After a restart, the sections that still wait have a budget anew.
        self._shared_work = lru_cache(_MAILS_IN_SECTIONS)(lambda _: SharedWork())

    def receive(self, mail: RawMail) -> Outcome:
        self.resume()
        outcome = self._take(mail, None, forced=False)
        self.taken += 1
        return outcome

    def resume(self) -> bool:
        """Handle the waiting mail whose time has come, and say whether any was handled."""
        if not self._inbox.due(self._transactions.clock(), 1) or self._must_give_way():
            return False
        due = self._inbox.due(self._transactions.clock())
        in_turn = takewhile(lambda _: not self._must_give_way(), due)
        return Outcome.HANDLED in [self.retry(number, forced=False) for number in in_turn]

    def resume_one(self) -> bool:
        """Whatever is due: games that cannot be run must not hold mail up for ever."""
        due = self._inbox.due(self._transactions.clock(), 1)
        gives_way, self.gives_way = self.gives_way, False
        try:
            return bool([self.retry(number, forced=False) for number in due])
        finally:
            self.gives_way = gives_way

    def _must_give_way(self) -> bool:
        store = self._store
        if not (self.gives_way and store.games.due(self._transactions.clock(), 1)):
            return False
        return not (store.facts.get(Fact.CLOCK_DOUBTED) or store.facts.get(Fact.RECOVERING))

    def _give_way(self, now: datetime) -> None:
        if self._must_give_way():
            raise MustWait(now, "games that are due go first")

    def retry(self, number: int, *, forced: bool = True, read: Incoming | None = None) -> Outcome:
        """Handle a mail that waits or was set aside, as of the time it was received."""
        mail = self._inbox.fetch(number)
        outcome = self._take(mail, read, forced=forced) if mail else Outcome.DUPLICATE
        if outcome in (Outcome.HANDLED, Outcome.SPAM):
            self._store.flush_log()  # the raw mail held a password
        return outcome

    def stamped(self, data: bytes) -> datetime:
        """When the last mail server says it took the mail; if it does not say, now."""
        try:
            received = self._read(data.replace(b"\r\n", b"\n").partition(b"\n\n")[0]).received
        except Exception:
            # The same fault will have the mail set aside.
            received = None
        return received or self._transactions.clock()

    def _read(self, data: bytes) -> Incoming:
        config = self._transactions.config
        return read_mail(
            data, own_address=config.address, marker=MARKER, trusted_server=config.trusted_server
        )

    def _take(self, mail: RawMail, read: Incoming | None, *, forced: bool) -> Outcome:
        try:
            return self._handle_or_set_aside(mail, read, forced=forced)
        except _AlreadyTaken:
            log.info("mail %s", Outcome.DUPLICATE)
            return Outcome.DUPLICATE

    def _handle_or_set_aside(
        self, mail: RawMail, incoming: Incoming | None, *, forced: bool
    ) -> Outcome:
        try:
            incoming = incoming or self._read(mail.data)
            ticket = self._ticket(mail, incoming, forced=forced)
            return until_no_conflict(partial(self._attempt, ticket, incoming))
        except Exception as error:
            if isinstance(error, _AlreadyTaken) or is_outage(error):
                raise
            ticket = self._ticket(mail, incoming, forced=forced)
            return self._set_aside(ticket, incoming, describe(error))

    def _ticket(self, mail: RawMail, incoming: Incoming | None, *, forced: bool) -> _Ticket:
        """Without a Message-ID, the same words sent again are a new mail."""
        identity = incoming.identity if incoming else mail.data
        if not (incoming and incoming.has_id):
            identity += str(mail.received.timestamp()).encode()
        return _Ticket(mail, self._store.digest(identity), forced)

    def _attempt(self, ticket: _Ticket, incoming: Incoming) -> Outcome:
        self._check_new(ticket)
        runnable = part_to_run(incoming)
        incoming = runnable or incoming
        if incoming.bounce and incoming.bounce.failed:
            handle_bounce(self._transactions, incoming.bounce, forged=incoming.forged)
        if not runnable or not incoming.sender:
            return self._ignore(ticket, incoming.robot or "it has no single usable sender")
        if self._inbox.is_blocked(incoming.sender):
            return self._ignore(ticket, "its sender is blocked")
        if not ticket.mail.section and (sections := self._sections(incoming, ticket.mail)):
            return self._take_in_sections(ticket, incoming, sections)
        reading = self._store.reading()
        try:
            return self._run(ticket, incoming, incoming.sender, reading)
        except MustWait as wait:
            with self._store.transaction():
                if not reading.is_current(None):
                    raise Conflict from None
                self._claim(ticket)
                mail = ticket.mail
                game = reading.last_game or next(reversed(reading.asked_for), None)
                number = self._inbox.park(mail, incoming.sender, game, wait.until, str(wait))
            outcome = Outcome.WAITING if wait.until else Outcome.SET_ASIDE
            log.info("mail %d %s: %s", number, outcome, wait)
            return outcome

    def _sections(self, incoming: Incoming, mail: RawMail) -> dict[str, Section]:
        return sections_of(incoming.texts, self._store.lookup.has_game, len(mail.data))

    def _take_in_sections(
        self, ticket: _Ticket, incoming: Incoming, sections: Mapping[str, Section]
    ) -> Outcome:
        """Each becomes a waiting mail for its game, all in one transaction.

        From then on a section is run, delayed or set aside by itself, and a crash loses none.
        """
        whole, reason = ticket.mail, "it is part of a mail to several games"
        with self._store.transaction():
            self._claim(ticket)
            self._unpark(ticket)
            numbers = [
                self._inbox.park(
                    replace(whole, parked_as=None, section=astuple(section)),
                    incoming.sender,
                    game,
                    self._transactions.clock(),
                    reason,
                )
                for game, section in sections.items()
            ]
        outcomes = {self.retry(number, forced=ticket.forced, read=incoming) for number in numbers}
        return next(
            (o for o in (Outcome.SET_ASIDE, Outcome.WAITING) if o in outcomes), Outcome.HANDLED
        )

    def _run(self, ticket: _Ticket, incoming: Incoming, sender: str, reading: Reading) -> Outcome:
        transactions, now = self._transactions, self._transactions.clock()
        limits = RateLimits(transactions.home, sender, now)
        give_way = partial(self._give_way, now)
        vault = RationedVault(transactions.vault, limits.admit_hashing, give_way)
        if ticket.forced:
            vault = RationedVault(transactions.vault, lambda: None)
        allowances = Allowances(transactions.home, sender, now)
        hashed_for: list[Sequence[str]] = []
        world = replace(
            transactions.world(reading, now, vault),
            admit_press=allowances.admit_press,
            admit_practice=allowances.admit_practice,
            hashing_for=hashed_for.append,
        )
        try:
            effects = self._effects(incoming, sender, ticket, world)
        except MustWait:
            # It holds back the game that it signs on to, whichever others it has looked at.
            reading.last_game = parked_for(hashed_for[-1])
            raise
        if not ticket.forced and self.gives_way:
            self._wait_for_turn(ticket, reading, effects)
        signed_on = effects.standing is Standing.SIGNED_ON
        if effects.standing is Standing.TURNED_AWAY:
            limits = RateLimits(transactions.home, effects.signed_on or sender, now)
        elif ticket.mail.spam and not signed_on:
            return self._leave_as_spam(ticket, limits, effects)
        if effects.game:
            reading.last_game = effects.game.name
            recovering = self._store.facts.get(Fact.RECOVERING)
            if recovering and (risk := risk_of_replay(effects.game, world, ticket.mail)):
                raise MustWait(None, risk)
        if reading.last_game and (signed_on or effects.game):
            self._keep_order(ticket, sender, reading.last_game, effects, now)
        if not ticket.forced:
            limits.admit(effects)
        once = self._store.digest(effects.answer_once.encode()) if effects.answer_once else None
        if once and self._inbox.has_seen(once):
            effects, once = replace(effects, posts=[]), None
        if incoming.robot and not signed_on:
            effects = limits.unanswered(effects)
        effects = _as_answered(effects, limits, forged=incoming.forged)
        effects = allowances.with_notices_limited(limits.within_limit(effects))
        if effects.game and effects.game.practice and not signed_on:
            # A practice game of which its player cannot be told is not begun.
            begun = any(post.readers for post in effects.posts)
            effects = effects if begun else Effects(standing=effects.standing)
        cause = Cause(sender, incoming.message_id, occasion=allowances.occasion(effects))
        change = transactions.prepare(effects, reading, now, cause)
        with transactions.committing(change):
            self._claim(ticket)
            self._unpark(ticket)
            limits.charge(effects)
            allowances.charge()
            if once and not self._inbox.has_seen(once):
                self._inbox.mark_seen(once)
        _log_handled(sender, reading, effects)
        return Outcome.HANDLED

    def _effects(self, incoming: Incoming, sender: str, ticket: _Ticket, world: World) -> Effects:
        from judge.commands import entry  # large, and a tick without mail has no use for it

        if incoming.refusal and not incoming.blank:
            return entry.refuse_mail(sender, incoming.refusal, world)
        # An answer to press reaches its correspondents even if it quotes nothing.
        tokens = self._store.outbox.reply_tokens(incoming.in_reply_to, sender)
        if len(tokens) > 1 and any(token in incoming.history for token in tokens):
            tokens = []  # of a digest, those pieces count that are still quoted
        history, raw = "\n".join([*tokens, incoming.history]), ticket.mail
        mail = Mail(
            sender,
            raw.received,
            incoming.subject,
            incoming.texts,
            history,
            incoming.sender_name,
            thread=tuple(map(self._store.outbox.own_id, incoming.thread_ids)),
            is_forward=incoming.is_forward,
            spam=raw.spam,
            forged=incoming.forged,
            authentic=incoming.authentic,
            refusal=incoming.refusal,
            section=Section(*raw.section) if raw.section else None,
            shared=self._shared_work(ticket.digest) if raw.section else SharedWork(),
            unread=unread_of(incoming, sender, self._store.outbox),
        )
        return entry.handle_mail(mail, world)

    def _wait_for_turn(self, ticket: _Ticket, reading: Reading, effects: Effects) -> None:
        """A mail that gave way may create the game, or set the password, that this one names."""
        now = self._transactions.clock()
        games = [effects.game.name] if effects.game else reading.asked_for
        if game := self._inbox.overdue_game(games, now, ticket.mail.parked_as):
            reading.last_game = game
            raise MustWait(now, "earlier mail for its game waits")

    def _keep_order(
        self, ticket: _Ticket, sender: str, game: str, effects: Effects, now: datetime
    ) -> None:
        """A mail must not overtake the results that it answers, nor mail that came before it."""
        mail = ticket.mail
        if self._store.outbox.may_have_left(game, mail.received):
            raise MustWait(now + _HAND_OVER_WAIT, "its game's results are just being sent")
        if effects.records and (earlier := self._inbox.waiting_for(game, mail.parked_as)):
            for number in earlier:
                self.retry(number)
            raise Conflict
        if until := self._inbox.held_up_until(game, sender, mail.parked_as):
            raise MustWait(until, "an earlier mail from its sender waits")

    def _ignore(self, ticket: _Ticket, reason: str) -> Outcome:
        with self._store.transaction():
            self._claim(ticket)
            self._unpark(ticket)
        log.info("mail ignored: %s", reason)
        return Outcome.IGNORED

    def _leave_as_spam(self, ticket: _Ticket, limits: RateLimits, effects: Effects) -> Outcome:
        """It is not marked as seen, so that moving it to the inbox has it answered."""
        with self._store.transaction():
            self._unpark(ticket)
            limits.charge(limits.unanswered(effects))
        log.info("mail %s", Outcome.SPAM)
        return Outcome.SPAM

    def _set_aside(self, ticket: _Ticket, incoming: Incoming | None, fault: str) -> Outcome:
        transactions = self._transactions
        sender = incoming.sender if incoming and not incoming.robot else None
        with self._store.transaction():
            self._claim(ticket)
            number = self._inbox.park(ticket.mail, sender, None, None, fault)
            transactions.alert(
                "Mail Set Aside",
                f"The judge failed on mail {number} ({fault}) and has set it aside.",
                "`judge aside` lists all such mail, and can show it or try it again.",
                about=fault,
            )
            if sender and not ticket.mail.spam:
                self._apologise(sender)
        log.error("mail %d set aside: %s", number, fault)
        return Outcome.SET_ASIDE

    def _apologise(self, sender: str) -> None:
        limits = RateLimits(self._transactions.home, sender, self._transactions.clock())
        if limits.is_member and limits.take_answer(Standing.KNOWN):
            self._transactions.notify(sender, "Mail Not Handled", _NOT_HANDLED)

    def _check_new(self, ticket: _Ticket) -> None:
        number = ticket.mail.parked_as
        if not self._inbox.is_parked(number) if number else self._inbox.has_seen(ticket.digest):
            raise _AlreadyTaken

    def _claim(self, ticket: _Ticket) -> None:
        is_new, number = self._inbox.mark_seen(ticket.digest), ticket.mail.parked_as
        if not (self._inbox.is_parked(number) if number else is_new):
            raise _AlreadyTaken

    def _unpark(self, ticket: _Ticket) -> None:
        if ticket.mail.parked_as:
            self._inbox.remove(ticket.mail.parked_as)


def _as_answered(effects: Effects, limits: RateLimits, *, forged: bool) -> Effects:
    """Past a limit the sender gets no answer; nor does a stranger whose address seems forged."""
    if effects.standing is Standing.TURNED_AWAY:
        forged = False  # its answer says so, and goes to the address on record
    known = effects.standing is Standing.SIGNED_ON or limits.is_member
    if (forged and not known) or not limits.may_be_answered(effects.standing):
        return limits.unanswered(effects)
    return replace(effects, posts=list(map(_with_warning, effects.posts))) if forged else effects


def _with_warning(post: Post) -> Post:
    receipt = post.letter.body
    if not (post.answers_mail and isinstance(receipt, Receipt)):
        return post
    warned = replace(receipt, answers=(Said(_UNAUTHENTIC), *receipt.answers))
    return replace(post, letter=replace(post.letter, body=warned))


def _log_handled(sender: str, reading: Reading, effects: Effects) -> None:
    # In a hidden game, who wrote when could be matched with what a hidden power did.
    hidden = reading.saw_hidden_game or (effects.game and not effects.game.secrecy.logs_senders)
    origin = "" if hidden else f" from {sender}"
    game = f" for {reading.last_game}" if reading.last_game else ""
    log.info("mail%s%s handled (%s)", origin, game, effects.standing.replace("_", " "))
