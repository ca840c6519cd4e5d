"""Orders on file: filing them, what is still owed, and what a coalition agrees on."""

from collections.abc import Sequence
from dataclasses import replace

from judge.game.model.game import Filed, Game
from judge.game.model.members import Seat
from judge.rules.adjustments import adjustments_due
from judge.rules.board import Board, province_of
from judge.rules.legality import why_illegal
from judge.rules.orders import Build, Move, Order, Support, UnitOrder, Waive
from judge.rules.phase import PhaseKind
from judge.rules.position import Unit, UnitKind
from judge.rules.rulebook import AdjacentConvoy, Rulebook
from judge.variants.influence import Ledger
from judge.variants.variant import Variant


def minors_of(game: Game, seat: Seat) -> list[str]:
    return [power for power in game.commanded_by(seat) if power not in seat.powers]


def voices(game: Game, seat: Seat, power: str) -> list[str]:
    """Those of a seat's majors that command a power: one player may be two of its partners."""
    return [major for major in game.commanders(power) if major in seat.powers]


def has_partners(game: Game, seat: Seat, power: str) -> bool:
    """Whether another player, too, has to give this power's orders."""
    return any(major not in seat.powers for major in game.commanders(power))


def on_file(game: Game, seat: Seat, power: str) -> list[Order]:
    """The orders that a seat has given for a power, if all its voices have given them."""
    given = game.filed.orders.get(power, {})
    if power not in game.variant.minors:  # a major has one voice, its own
        return given.get(power, []) if power in seat.powers else []
    return min((given.get(voice, []) for voice in voices(game, seat, power)), key=len, default=[])


def put_on_file(game: Game, seat: Seat, power: str, orders: Sequence[Order]) -> None:
    for voice in voices(game, seat, power):
        game.filed.orders.setdefault(power, {})[voice] = list(orders)


def all_on_file(game: Game, seat: Seat) -> list[str]:
    """In words, every order, choice of unit, bid and renunciation of a seat."""
    filed, powers = game.filed, game.commanded_by(seat)
    return [
        *(str(order) for power in powers for order in by_place(on_file(game, seat, power))),
        *(str(Build(unit)) for unit in filed.choices.values() if unit.power in powers),
        *(
            f"{bid.payer} bids {bid.points} on {bid.minor} for {bid.beneficiary}"
            for bid in filed.pledges
            if bid.payer in powers
        ),
        *(
            f"{power} renounces {minor}"
            for minor, renouncers in sorted(filed.renounced.items())
            for power in renouncers
            if power in powers
        ),
    ]


def clear(game: Game, seat: Seat) -> None:
    """Drop all that a seat has on file. Its partners' orders for a minor stay."""
    filed, powers = game.filed, game.commanded_by(seat)
    for power in powers:
        put_on_file(game, seat, power, [])
    filed.orders = {power: given for power, given in filed.orders.items() if any(given.values())}
    filed.choices = {at: unit for at, unit in filed.choices.items() if unit.power not in powers}
    filed.pledges = [pledge for pledge in filed.pledges if pledge.payer not in powers]
    filed.bidders = [bidder for bidder in filed.bidders if bidder not in powers]
    for by_minor in (filed.renounced, filed.sharing):
        for minor, majors in by_minor.items():
            by_minor[minor] = [major for major in majors if major not in powers]


def shared(game: Game, seat: Seat) -> dict[str, tuple[Order, ...]]:
    """By minor, the orders that a seat lets its partners see."""
    return {
        minor: by_place(on_file(game, seat, minor))
        for minor, sharers in game.filed.sharing.items()
        if set(sharers) & set(seat.powers)
    }


def why_illegal_now(game: Game, order: Order) -> str | None:
    """Judged with its own unit's "A or F" choice, and with either choice of any other unit."""
    board, rulebook, position = game.variant.board, game.rulebook, game.position
    undecided = [unit for units in position.choices.values() for unit in units]
    if isinstance(order, UnitOrder) and not isinstance(order, Build) and order.unit in undecided:
        position = position.with_unit(order.unit)
        undecided = [unit for unit in undecided if unit.province != order.unit.province]
    reason = why_illegal(board, rulebook, position, order)
    others = (why_illegal(board, rulebook, position.with_unit(unit), order) for unit in undecided)
    return reason if reason and all(others) else None


def file_order(game: Game, seat: Seat, order: Order, later: Sequence[Order]) -> list[Order]:
    """File a legal order before the `later` ones, and return those that gave way to it."""
    earlier = on_file(game, seat, order.power)
    before = earlier[: len(earlier) - len(later)]
    orders = [*(other for other in before if not same_subject(order, other)), order, *later]
    if game.phase.kind is PhaseKind.ADJUSTMENT:
        orders = orders[-abs(adjustments(game, order.power)) :]
    put_on_file(game, seat, order.power, orders)
    gone = list(earlier)
    for kept in orders:
        if kept in gone:
            gone.remove(kept)  # one at a time, as waivers are all alike
    return gone


def same_subject(one: Order, other: Order) -> bool:
    return (
        isinstance(one, UnitOrder)
        and isinstance(other, UnitOrder)
        and one.unit.province == other.unit.province
    )


def adjustments(game: Game, power: str) -> int:
    """The builds that a power may make in this phase, or below zero its removals."""
    if game.phase.kind is not PhaseKind.ADJUSTMENT:
        return 0
    return adjustments_due(game.variant.board, game.rulebook, game.position, power)


def units_to_order(game: Game, power: str) -> list[Unit]:
    if game.phase.kind is PhaseKind.MOVEMENT:
        return game.position.units_of(power)
    beaten = (dislodged.unit for dislodged in game.position.dislodged.values())
    return sorted((unit for unit in beaten if unit.power == power), key=lambda unit: unit.place)


def unordered(game: Game, seat: Seat, power: str) -> list[Unit]:
    ordered = _ordered(game, seat, power)
    return [unit for unit in units_to_order(game, power) if unit.province not in ordered]


def _ordered(game: Game, seat: Seat, power: str) -> set[str]:
    return {o.unit.province for o in on_file(game, seat, power) if isinstance(o, UnitOrder)}


def adjustments_left(game: Game, seat: Seat, power: str) -> int:
    due = adjustments(game, power)
    left = max(abs(due) - len(on_file(game, seat, power)), 0)
    return left if due > 0 else -left


def has_choice(game: Game, power: str) -> bool:
    """Whether this phase leaves a power anything to decide."""
    match game.phase.kind:
        case PhaseKind.INFLUENCE:
            bidder = power in game.variant.majors and bool(game.position.centres_of(power))
            return bidder and any(power not in m.barred for m in game.ledger.minors.values())
        case PhaseKind.ADJUSTMENT:
            due = adjustments(game, power)
            return due > 0 or 0 < -due < len(game.position.units_of(power))
        case _:
            return bool(units_to_order(game, power))


def owed(game: Game, seat: Seat) -> list[str]:
    """The powers for which a seat has yet to decide something."""
    return [power for power in game.commanded_by(seat) if owes(game, seat, power)]


def owes(game: Game, seat: Seat, power: str) -> bool:
    if game.phase.kind is PhaseKind.MOVEMENT:  # asked of every seat after every mail
        ordered, units = _ordered(game, seat, power), game.position.units
        return not ordered.issuperset([at for at, unit in units.items() if unit.power == power])
    if game.phase.kind is PhaseKind.RETREAT:
        return bool(unordered(game, seat, power))
    if not has_choice(game, power):
        return False
    if game.phase.kind is PhaseKind.INFLUENCE:
        return power not in game.filed.bidders
    return bool(unordered(game, seat, power) or adjustments_left(game, seat, power))


def carried_out(variant: Variant, rulebook: Rulebook, ledger: Ledger, filed: Filed) -> list[Order]:
    """The orders that count: a major's own, and for a minor those that all its partners gave."""
    orders: list[Order] = []
    for power, given in sorted(filed.orders.items()):
        if minor := ledger.minors.get(power):
            sheets = [given.get(controller, []) for controller in minor.controllers]
            orders += _agreed(variant.board, rulebook, sheets)
        else:
            orders += given.get(power, [])
    return orders


def standing_orders(game: Game) -> list[Order]:
    return carried_out(game.variant, game.rulebook, game.ledger, game.filed)


def overruled(game: Game, seat: Seat) -> list[Order]:
    """A seat's orders for its minors that some partner has not matched."""
    board, rulebook = game.variant.board, game.rulebook
    given = [order for minor in minors_of(game, seat) for order in on_file(game, seat, minor)]
    if not given:
        return []
    agreed = [_meaning(board, rulebook, order) for order in standing_orders(game)]
    return [order for order in given if _meaning(board, rulebook, order) not in agreed]


def _agreed(board: Board, rulebook: Rulebook, sheets: Sequence[Sequence[Order]]) -> list[Order]:
    """In their plainest form, so that no controller's way of writing shows."""
    if not sheets:
        return []
    others = [[_meaning(board, rulebook, order) for order in sheet] for sheet in sheets[1:]]
    agreed = []
    for order in sheets[0]:
        meant = _meaning(board, rulebook, order)
        if all(meant in sheet for sheet in others):
            agreed.append(_plain(board, rulebook, order))
            for sheet in others:
                sheet.remove(meant)  # each waiver is matched only once
    return agreed


def _meaning(board: Board, rulebook: Rulebook, order: Order) -> Order:
    """Equal for two orders that differ only in their writing."""
    order = _plain(board, rulebook, order)
    if not isinstance(order, Support):
        return order
    # Only its province counts: until the set-up is revealed, the unit's type is a guess.
    other = order.supported
    return replace(order, supported=Unit(other.power, UnitKind.ARMY, other.province))


def _plain(board: Board, rulebook: Rulebook, order: Order) -> Order:
    """An order without the details that can make no difference to it."""
    match order:
        case Move(unit=unit, target=target):
            may_walk = unit.kind is UnitKind.ARMY and target in board.army_borders[unit.place]
            matters = may_walk and rulebook.adjacent_convoy is AdjacentConvoy.INTENT
            return Move(unit, target, via_convoy=matters and order.via_convoy)
        case Support(supported=supported, target=str(target)):
            matters = _has_choice_of_coast(board, supported, province_of(target))
            return order if matters else replace(order, target=province_of(target))
        case _:
            return order


def _has_choice_of_coast(board: Board, unit: Unit, province: str) -> bool:
    reach = board.neighbours(unit.place, fleet=unit.kind is UnitKind.FLEET)
    return len(reach.intersection(board.berths(province))) > 1


def by_place(orders: Sequence[Order]) -> tuple[Order, ...]:
    """Sorted, so that the sequence in which they were written never shows."""
    return tuple(
        sorted(orders, key=lambda o: (o.power, "~" if isinstance(o, Waive) else o.unit.place))
    )
