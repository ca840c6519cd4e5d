"""Games played with no mail and no database: typed orders go in, and views come out.

For tests of the rules of play. What a letter says, and how a mail is read, is tested at a `Table`.
"""

from collections import Counter
from copy import deepcopy
from dataclasses import replace
from datetime import timedelta
from functools import cache
from random import Random

from judge.game import entry
from judge.game.letters.update import GameUpdate
from judge.game.model.actor import Actor
from judge.game.model.game import Game
from judge.game.model.members import Member, Seat
from judge.game.model.ports import Effects, World
from judge.game.model.records import Person
from judge.game.model.settings import Settings
from judge.game.play import corrections, processing, start
from judge.game.play.filing import Submission
from judge.language.orders.bids import Bid, read_bids
from judge.language.orders.reading import read_orders
from judge.rules.phase import PhaseKind
from judge.rules.position import Unit, UnitKind
from judge.service.admin.gm_view import gm_view
from judge.variants.catalogue import load_variant, variant_names
from judge.views.answers import Refused
from tests.support.table import GM, MONDAY, PAIRS, address

shipped = cache(load_variant)


def unit(text):
    """From `England F stp/nc`."""
    power, kind, place = text.split()
    return Unit(power, UnitKind(kind), place)


def refusals(receipts):
    """The refusals on every side of a receipt."""
    answers = (answer for receipt in receipts.values() for answer in receipt.answers)
    return [answer for answer in answers if isinstance(answer, Refused)]


class Posts(list):
    def of(self, kind):
        return Posts(post for post in self if isinstance(post.letter.body, kind))

    def about(self, event):
        return Posts(post for post in self if getattr(post.letter.body, "event", None) == event)

    def to(self, who):
        """By address, or by the public power whose player it is."""
        wanted = who if "@" in who else address(who)
        return Posts(post for post in self if wanted in Posts([post]).readers)

    @property
    def views(self):
        return [post.letter.body for post in self]

    @property
    def readers(self):
        return {reader.address for post in self for reader in post.readers}


class Memory:
    """The part of a `Lookup` that play asks for; the rest serves only the commands."""

    def __init__(self):
        self._records, self._notes, self._conduct = [], [], []

    def keep(self, effects):
        if effects.withdrawn_from is not None:
            self._conduct = [each for each in self._conduct if each.phase < effects.withdrawn_from]
        self._conduct += effects.conduct
        self._records += [replace(each, filed=deepcopy(each.filed)) for each in effects.records]
        notes = (*self._notes, *effects.notes)
        self._notes = [note for note in notes if note.key not in effects.dropped_notes]

    def played(self, game, number):
        found = [each for each in self._records if each.number == number and each.results]
        return replace(found[-1], filed=deepcopy(found[-1].filed)) if found else None

    def note_keys(self, game, kind):
        return [note.key for note in self._notes if note.kind is kind]

    def each_note(self, game, query):
        return filter(query.finds, self._notes[:: -1 if query.latest_first else 1])

    def person(self, address):
        return Person(address)

    def prospects(self, kind, subject=None):
        return []

    def conduct(self, address):
        return Counter(each.kind for each in self._conduct if each.address == address)


class InMemory:
    """The game `alpha`, just started, with `england@example.org` as England, and so on.

    `variant` is a name or a Variant. `holdings` gives each seat's powers, the public one first.
    """

    def __init__(self, variant="standard", holdings=None, **settings):
        variant = shipped(variant) if isinstance(variant, str) else variant
        holdings = holdings or (PAIRS if variant.secret_powers else [(p,) for p in variant.majors])
        self.now, self.posts, self.lookup = MONDAY, Posts(), Memory()
        self._random = Random(1)
        self.game = Game(
            "alpha",
            variant,
            variant.rulebook,
            variant.start,
            masters=[_member(GM)],
            settings=Settings(players=len(holdings), **settings),
            seats=[_seat(hand, variant) for hand in holdings],
        )
        self.apply(start.begin)
        assert {tuple(seat.powers) for seat in self.game.seats} == set(map(tuple, holdings))

    def submit(self, power, *given, phase=None, received=None, wait=None, by_master=False):
        """Typed orders and bids from whoever holds a major. Returns the receipt, by side."""
        seat, update = self.game.seat_of(power), self._update()
        actor = Actor(seat.member, seat, power, self.game.masters[0] if by_master else None)
        bids = tuple(each for each in given if isinstance(each, Bid))
        orders = tuple(each for each in given if not isinstance(each, Bid))
        submission = Submission(phase, received or self.now, orders, bids, wait)
        receipts = entry.submit(update, actor, submission)
        self._keep(update.effects)
        return receipts

    def write(self, power, text, **how):
        """`submit`, with the orders or bids as text, all of which must be readable."""
        read = self._bids if self.game.phase.kind is PhaseKind.INFLUENCE else self._orders
        return self.submit(
            power, *(x for line in text.splitlines() for x in read(power, line)), **how
        )

    def play(self, **texts):
        """`play(England="F lon - nth")`: file those, none refused, and run the phase."""
        for power, text in texts.items():
            assert refusals(self.write(power, text)) == []
        return self.apply(processing.run, forced=True)

    def play_to(self, phase):
        """Run phases without further orders. Returns the posts of the last."""
        for _ in range(12):
            posts = self.play()
            if self.shown["phase"] == phase:
                return posts
        raise AssertionError(f"{phase} never came")

    def wait(self, *, until=None, **span):
        """Let time pass, and do what is due."""
        self.now = until or self.now + timedelta(**span)
        return self._keep(entry.advance(self.game, self._world(), self.now))

    def apply(self, step, *arguments, **keywords):
        """Take any step of judge.game.play, and return its posts."""
        update = self._update()
        step(update, *arguments, **keywords)
        return self._keep(update.effects)

    def arrange(self, *units, **centres):
        """`arrange("England A gas", "none spa", England="bel hol", none="par")`."""
        for text in units:
            if text.startswith("none "):
                self.apply(corrections.remove_unit, text.removeprefix("none "))
            else:
                self.apply(corrections.place_unit, unit(text))
        for owner, provinces in centres.items():
            for province in provinces.split():
                self.apply(corrections.give_centre, province, None if owner == "none" else owner)

    def hand_over(self, **centres):
        """Give centres away, and clear them, so that Fall leaves them with their new owners."""
        given, occupied = " ".join(centres.values()).split(), self.game.position.units
        self.arrange(*(f"none {centre}" for centre in given if centre in occupied), **centres)

    def wipe_out(self, power):
        position = self.game.position
        cleared = (f"none {each.province}" for each in position.units_of(power))
        self.arrange(*cleared, none=" ".join(position.centres_of(power)))

    @property
    def shown(self):
        """What `judge show alpha --json` prints."""
        return gm_view(self.game)

    def _orders(self, power, line):
        game = self.game
        powers = sorted(game.commanded_by(game.seat_of(power)), key=lambda each: each != power)
        for reading in read_orders(line, game.variant, game.rulebook, game.position, powers):
            assert reading.order and not reading.problem, reading
            yield reading.order

    def _bids(self, power, line):
        for reading in read_bids(line, self.game.variant):
            assert reading.bid, reading
            yield reading.bid

    def _world(self):
        return World(
            now=self.now,
            random=self._random,
            lookup=self.lookup,
            passwords=None,  # nobody signs on
            load_variant=shipped,
            variant_names=variant_names,
            may_create=lambda sender: sender == GM,
            version="test",
        )

    def _update(self):
        return GameUpdate(self.game, self._world(), Effects(game=self.game))

    def _keep(self, effects):
        """Every letter leaves at once, so results start the next phase's clock."""
        self.lookup.keep(effects)
        posts = Posts(effects.posts)
        self.posts += posts
        if any(post.opens_phase for post in effects.posts):
            posts += self._keep(entry.results_left(self.game, self.game.number, self._world()))
        return posts


def _member(address):
    return Member(address, password="", token="")


def _seat(hand, variant):
    others = tuple(power for power in variant.majors if power not in hand)
    return Seat(_member(address(hand[0])), ranking=(*((power,) for power in hand), others))
