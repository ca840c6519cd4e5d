"""One game, being changed by a mail or by the passing of time."""

import string
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import chain

from judge.game.letters import audience, keys
from judge.game.letters.audience import (
    PressCopy,
    Recipients,
)
from judge.game.letters.pads import pad_for
from judge.game.model.actor import Actor
from judge.game.model.game import Game
from judge.game.model.members import Member, Seat
from judge.game.model.ports import Effects, Post, World
from judge.game.model.records import Note, NoteKind, NoteQuery
from judge.views.answers import Receipt
from judge.views.audiences import Confidential, ForMasters, ForSeat, Public, body_of
from judge.views.letter import Audience, Body, Circle, Heading, Letter
from judge.views.public import Notice, Press

TOKEN_LENGTH = 20


@dataclass(frozen=True, slots=True)
class GameUpdate:
    game: Game
    world: World
    effects: Effects

    @property
    def now(self) -> datetime:
        return self.world.now

    def publish(
        self, view: Public, *, without: Collection[Member | None] = (), opens_phase: bool = False
    ) -> None:
        """With `opens_phase`, the phase's clock starts only when this letter has left."""
        self._send(audience.of_public(self.game, view, without), body_of(view), opens=opens_phase)

    def tell_seat(self, seat: Seat, view: ForSeat, *, stale_at: datetime | None = None) -> None:
        to = audience.of_seat(self.game, seat, view)
        self._send(to, body_of(view), seat=seat, stale_at=stale_at)

    def tell_masters(self, view: ForMasters) -> None:
        self._send(audience.of_masters(self.game), body_of(view))

    def announce(self, event: str, *paragraphs: str) -> None:
        self.publish(Notice(event, paragraphs))

    def confide(self, event: str, *paragraphs: str) -> None:
        """Tell the GMs, and nobody else."""
        self.tell_masters(Confidential(event, paragraphs))

    def answer(self, actor: Actor, on: str, receipt: Receipt) -> None:
        """One side of a receipt. Unless it names an event, it answers a mail."""
        recipients = audience.of_receipt(self.game, actor, on)
        self._send(recipients, receipt, seat=actor.seat, answers_mail=receipt.event is None)

    def have_last_word(self, member: Member, receipt: Receipt) -> None:
        """Answer a mail that did nothing. If the answer to this is as empty, it gets none."""
        to = Recipients(Audience(Circle.PERSON, member.address), (member,))
        self._send(to, receipt, answers_mail=True, use=keys.Use.LAST_WORD)

    def send_press(self, copy: PressCopy, press: Press) -> None:
        self._send(copy.to, press)

    def tell_observers(self, observers: tuple[Member, ...], news: Receipt) -> None:
        self._send(Recipients(Audience(Circle.OBSERVERS), observers), news)

    def tell(self, address: str, event: str, *paragraphs: str, key: str | None = None) -> None:
        """To one address, which need not be in the game."""
        self._write_to(address, Notice(event, paragraphs), answers_mail=False, key=key)

    def tell_member(self, member: Member, event: str, *paragraphs: str) -> None:
        """To one member, who can answer it by Reply."""
        to = Recipients(Audience(Circle.PERSON, member.address), (member,))
        self._send(to, Notice(event, paragraphs))

    def tell_volunteers(self, keyed: Mapping[str, str], news: Receipt) -> None:
        """To addresses outside the game, each with its key. They may stop such letters."""
        letter = Letter(Audience(Circle.PERSON), self._heading(), news, self.now)
        readers = tuple(
            audience.reader(address, self.world.lookup, leave="NO STANDBY", key=key)
            for address, key in keyed.items()
        )
        self.effects.posts.append(Post(letter, self.game.variant, readers))

    def answer_outsider(self, address: str, receipt: Receipt, key: str | None = None) -> None:
        """To somebody who asked about this game without signing on to it."""
        self._write_to(address, receipt, answers_mail=True, key=key)

    def note(self, kind: NoteKind, author: str, text: str) -> None:
        self.effects.notes.append(Note(new_token(self.world), kind, author, self.now, text))

    def notes(self, query: NoteQuery) -> Iterator[Note]:
        """As they will stand once this work is stored."""
        stored = self.world.lookup.each_note(self.game.name, query)
        new = list(filter(query.finds, self.effects.notes))
        dropped = set(self.effects.dropped_notes)
        every = chain(reversed(new), stored) if query.latest_first else chain(stored, new)
        return (note for note in every if note.key not in dropped)

    def drop_notes(self, kind: NoteKind) -> None:
        effects, stored = self.effects, self.world.lookup.note_keys(self.game.name, kind)
        new = (note.key for note in effects.notes if note.kind is kind)
        effects.dropped_notes = list(dict.fromkeys([*effects.dropped_notes, *stored, *new]))

    def _send(
        self,
        to: Recipients,
        body: Body,
        *,
        seat: Seat | None = None,
        answers_mail: bool = False,
        opens: bool = False,
        stale_at: datetime | None = None,
        use: keys.Use = keys.Use.ANY,
    ) -> None:
        def key_for(member: Member) -> str | None:
            """A reply to press is press, and goes by its token."""
            if isinstance(body, Press) or not member.token:
                return None
            return keys.issue(self.world, self.game, member, len(self.effects.posts), use)

        if to.members or to.on_record:
            pad = pad_for(self.game, body, seat, hidden=to.audience.circle is Circle.HIDDEN)
            post = Post(
                Letter(to.audience, self._heading(), body, self.now, pad),
                self.game.variant,
                audience.readers_of(self.game, to.members, self.world.lookup, key_for),
                answers_mail=answers_mail,
                on_record=to.on_record,
                opens_phase=opens,
                stale_at=stale_at,
                spare=self.game.practice is not None,
            )
            self.effects.posts.append(post)

    def _write_to(
        self, address: str, body: Body, *, answers_mail: bool, key: str | None = None
    ) -> None:
        letter = Letter(Audience(Circle.PERSON, address), self._heading(), body, self.now)
        readers = (audience.reader(address, self.world.lookup, key=key),)
        self.effects.posts.append(Post(letter, self.game.variant, readers, answers_mail))

    def _heading(self) -> Heading:
        game = self.game
        return Heading(
            game=game.name,
            gunboat=game.settings.gunboat,
            status=game.status.value,
            phase=game.phase if game.started else None,
            number=game.number,
            deadline=game.deadline,
            zone=game.settings.zone,
            revision=game.revision,
        )


def new_token(world: World) -> str:
    return "".join(world.random.choices(string.ascii_lowercase + string.digits, k=TOKEN_LENGTH))
