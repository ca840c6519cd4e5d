"""Which of a seat's orders and bids give way to those of a mail that was received later."""

from datetime import datetime

from judge.game.model.game import Game
from judge.game.model.members import Seat
from judge.game.model.recency import CLEAR, LastWord
from judge.game.phase import filed_orders
from judge.rules.orders import Build, Order, UnitOrder, Waive
from judge.rules.phase import PhaseKind
from judge.variants.influence import Pledge


def last_word(game: Game, seat: Seat) -> LastWord:
    """In the current phase."""
    return game.filed.last_words.setdefault(seat.name, LastWord())


def is_settled(game: Game, seat: Seat, subject: str, received: datetime) -> bool:
    word = last_word(game, seat)
    return word.is_after(subject, received) or word.is_after(CLEAR, received)


def claim(game: Game, seat: Seat, subject: str, received: datetime) -> bool:
    word = last_word(game, seat)
    return not word.is_after(CLEAR, received) and word.claim(subject, received)


def stake(pledge: Pledge) -> str:
    return f"bid of {pledge.payer} on {pledge.minor} for {pledge.beneficiary}"


def claim_order(game: Game, seat: Seat, order: Order, received: datetime) -> bool:
    """Give an order its unit, and in winter a place, unless a later mail has taken them."""
    word, room = last_word(game, seat), abs(filed_orders.adjustments(game, order.power))
    if room and len(later_adjustments(game, seat, order.power, received)) >= room:
        return False
    if not isinstance(order, UnitOrder):
        return not word.is_after(CLEAR, received) and _claim_waiver(word, order, room, received)
    unit = order.unit
    choice = f"choice in {unit.province}"
    if isinstance(order, Build) and game.phase.kind is PhaseKind.MOVEMENT:
        ordered_since = is_settled(game, seat, _subject(order), received)
        return not ordered_since and word.claim(choice, received)
    if word.is_after(choice, received) and game.filed.choices.get(unit.province) != unit:
        return False
    return claim(game, seat, _subject(order), received)


def later_adjustments(game: Game, seat: Seat, power: str, received: datetime) -> list[Order]:
    """The builds, removals and waivers on file that came in later mails. They are filed last."""
    if not (room := abs(filed_orders.adjustments(game, power))):
        return []
    word, given = last_word(game, seat), filed_orders.on_file(game, seat, power)
    waivers = sum(word.is_after(subject, received) for subject in _waivers(power, room))
    later: list[Order] = []
    for order in reversed(given):
        if isinstance(order, UnitOrder):
            if not word.is_after(_subject(order), received):
                break
        elif (waivers := waivers - 1) < 0:
            break
        later.insert(0, order)
    return later


def _claim_waiver(word: LastWord, waiver: Waive, room: int, received: datetime) -> bool:
    """Waivers are all alike, so the times of the latest are kept, as many as there are builds."""
    subjects = _waivers(waiver.power, room)
    times = [word.received[subject] for subject in subjects if subject in word.received]
    word.received.update(zip(subjects, sorted([*times, received], reverse=True), strict=False))
    return True


def _waivers(power: str, room: int) -> list[str]:
    return [f"waiver {number} of {power}" for number in range(room)]


def _subject(order: UnitOrder) -> str:
    return f"unit of {order.power} in {order.unit.province}"
