"""A receipt being written. It is sent as one letter, which is private if any side of it is."""

from collections import defaultdict
from collections.abc import Sequence

from judge.game.letters.sides import OPEN, private_side, side
from judge.game.letters.update import GameUpdate
from judge.game.model.actor import Actor
from judge.game.model.game import Status
from judge.game.phase import filed_orders
from judge.game.seeing import private
from judge.views.answers import Answer, Receipt, Refused, Said, SentAhead
from judge.views.public import Press

_MOST_REFUSALS = 100


def says_only_that_press_was_taken(receipts: Sequence[Receipt]) -> bool:
    """Each piece has one sentence and its echo; anything more is something to be read."""
    answers = [each for receipt in receipts for each in receipt.answers]
    kinds = [type(each) for each in answers]
    remarkable = any(receipt.error_flag or receipt.opening for receipt in receipts)
    return bool(kinds) and not remarkable and kinds == [Said, Press] * (len(kinds) // 2)


class ReceiptDraft:
    def __init__(self, update: GameUpdate, actor: Actor) -> None:
        self.update, self.actor = update, actor
        self.seat = actor.seat  # whose orders on file it shows
        self.opening: str | None = None
        self.by_password = True
        self.answers: dict[str, list[Answer]] = defaultdict(list)  # by side
        self.flagged: set[str] = set()  # the sides that raise the Error Flag
        self._in_order: list[Answer] = []
        self._refusals = 0
        self._filed = False  # an order or a bid was entered

    @property
    def private(self) -> str:
        return private_side(self.update.game, self.seat)

    def add(self, answer: Answer, on: str = OPEN) -> None:
        if isinstance(answer, Refused):
            self._refusals += 1
            if self._refusals == _MOST_REFUSALS + 1:
                self.add(Said("More lines were refused than can be listed here."), on)
            if self._refusals > _MOST_REFUSALS:
                return
        self.add_in_any_case(answer, on)

    def add_in_any_case(self, answer: Answer, on: str = OPEN) -> None:
        self.answers[on].append(answer)
        self._in_order.append(answer)

    def condense(self, answers: Sequence[Answer], summary: Answer) -> None:
        """Tell of these answers, which are on the seat's private side, in one at the end."""
        for held in (self.answers[self.private], self._in_order):
            held[:] = [*(each for each in held if each not in answers), summary]

    def touch(self, on: str) -> None:
        """Something was filed on this side, which is sent even with nothing else to say."""
        self._filed = True
        self.answers.setdefault(on, [])

    def send(self, *, event: str | None = None) -> None:
        self.update.effects.ordered |= self._filed or bool(self.flagged)
        if not self._is_private(event):
            if event is None or self.answers:
                self.update.answer(self.actor, OPEN, self._receipt([OPEN], self._in_order, event))
            return
        sides = [OPEN, self.private, *(side(self.update.game, p) for p in self._powers_in_play())]
        receipt = self._receipt([*sides, *self.answers], self._in_order, event)
        self.update.answer(self.actor, self.private or max(self.answers), receipt)

    def _is_private(self, event: str | None) -> bool:
        """By what was written and never by what the seat holds, or an open receipt would prove
        that nothing hidden was owed."""
        concerns_orders = event or self._filed or self.flagged or not self.answers
        has_lines_ahead = self.seat and self.seat.ahead
        return any(self.answers) or bool(self.private and (concerns_orders or has_lines_ahead))

    def views(self) -> dict[str, Receipt]:
        """By side, once all has been said, for a caller that sends no letter."""
        self._complete()
        receipts = {on: self._receipt([on], self.answers[on], None) for on in sorted(self.answers)}
        return {
            on: receipt
            for on, receipt in receipts.items()
            if on == OPEN or receipt.answers or receipt.sheets or receipt.ahead
        }

    def _complete(self) -> None:
        """A bare sign-on is told all that is on file; a mail with orders, all that is owed."""
        game, seat, bare = self.update.game, self.seat, not self.answers
        sides = [OPEN] if seat or bare else []
        if seat:
            ordering = self._filed or bool(self.flagged)
            sides += [
                side(game, power)
                for power in self._powers_in_play()
                if bare or (ordering and filed_orders.owes(game, seat, power))
            ]
            sides += [self.private] if seat.ahead else []
        for name in sides:
            self.answers.setdefault(name, [])

    def _powers_in_play(self) -> list[str]:
        game = self.update.game
        in_play = game.status in (Status.PLAYING, Status.PAUSED)
        return game.commanded_by(self.seat) if self.seat and in_play else []

    def _receipt(
        self, sides: Sequence[str], answers: Sequence[Answer], event: str | None
    ) -> Receipt:
        game, seat = self.update.game, self.seat
        powers = [power for power in self._powers_in_play() if side(game, power) in sides]
        sheets = (private.sheet(game, seat, power) for power in powers if seat)
        ahead = sorted(seat.ahead, key=lambda each: each.phase.rank) if seat else []
        return Receipt(
            answers=tuple(answers),
            reader=sides[0] or self.actor.name,
            sheets=tuple(sheet for sheet in sheets if sheet),
            ahead=tuple(
                SentAhead(each.phase, tuple(map(str, each.lines)))
                for each in ahead
                if self.private in sides
            ),
            opening=self.opening,
            error_flag=not self.flagged.isdisjoint(sides),
            event=event,
            by_password=self.by_password,
        )
