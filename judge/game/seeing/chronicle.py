"""A game's past, as one asker may see it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from judge.game.model.game import Game
from judge.game.model.members import Seat
from judge.game.model.ports import Lookup
from judge.game.model.records import PhaseRecord
from judge.game.phase import filed_orders
from judge.game.seeing import ending, public
from judge.game.seeing.master import overview
from judge.rules.position import Position
from judge.views.answers import Chronicle, PublishedPress
from judge.views.public import Results, Summary


def played(game: Game, lookup: Lookup, *, latest_first: bool = False) -> Iterator[PhaseRecord]:
    """The phases that led to the present; those undone by a rollback are passed over."""
    numbers = range(1, game.number)
    for number in reversed(numbers) if latest_first else numbers:
        if record := lookup.played(game.name, number):
            yield record


def chronicle(
    game: Game,
    lookup: Lookup,
    *,
    seat: Seat | None = None,
    master: bool = False,
    press: Iterable[PublishedPress] | None = None,
) -> Chronicle:
    """With all the public press, unless a part of it is given."""
    records = list(played(game, lookup))
    holdings = game.commanded_by(seat) if seat else []
    own = [order for power in holdings if seat for order in filed_orders.on_file(game, seat, power)]
    return Chronicle(
        listing=public.listing(game, lookup),
        start=records[0].position if records else game.position,
        phases=tuple(record.results for record in records if record.results),
        press=tuple(lookup.public_press(game.name) if press is None else press),
        holdings=tuple(holdings),
        orders=filed_orders.by_place(own),
        overview=overview(game) if master else None,
    )


def summary(game: Game, lookup: Lookup) -> Summary:
    results = (record.results for record in played(game, lookup))
    years = (_year_end(each) for each in results if each)
    listing = public.listing(game, lookup)
    return Summary(listing, tuple(year for year in years if year), ending.scores(game))


def _year_end(results: Results) -> Position | None:
    if not (results.adjudication and results.adjudication.centres_counted):
        return None
    return replace(results.position, phase=results.phase)
