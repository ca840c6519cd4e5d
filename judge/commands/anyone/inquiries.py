"""Questions about the board: maps, reasons, legal orders and exports."""

import re

from judge.commands.conversation.arguments import NamedGame
from judge.commands.conversation.registry import IN_PLAY, STARTED, Access, command
from judge.commands.conversation.session import Session
from judge.game.letters.sides import OPEN
from judge.game.model.game import Game
from judge.game.model.refusal import Refusal
from judge.game.phase import filed_orders
from judge.game.seeing import public
from judge.game.seeing.chronicle import chronicle, played
from judge.game.seeing.excerpts import excerpt
from judge.language.names.lookup import find_place
from judge.language.names.phases import read_phase
from judge.language.text.errors import Unreadable
from judge.rules.board import province_of
from judge.rules.legality import legal_orders
from judge.rules.orders import Move, Order, UnitOrder
from judge.rules.outcomes import Adjudication
from judge.rules.phase import Phase
from judge.views.answers import BoardNow, Options, PadFile, Ruling

_UNIT_KIND = re.compile(r"^(a|f|army|fleet) ", re.I)
_MOST_PRESS_EXPORTED = 3_000_000  # characters. Two files hold it, and providers must carry both.


@command(Access.ANYONE, "MAP [game]", "Draw the board; in a reply, with your orders.", "MAP")
def map_(session: Session, game: NamedGame) -> None:
    orders: list[Order] = []
    on = OPEN
    if session.signed_on and game is session.game:
        if session.is_master:
            orders = filed_orders.standing_orders(game)
        elif seat := session.actor.seat:
            powers, on = game.commanded_by(seat), session.receipt.private
            orders = [each for power in powers for each in filed_orders.on_file(game, seat, power)]
    session.enclose(BoardNow(game.position, filed_orders.by_place(orders)), game, on)


@command(
    Access.MEMBER,
    "PAD",
    "Attach the order pad: a page on which to order or bid by tapping the map.",
    stages=IN_PLAY,
)
def pad(session: Session) -> None:
    session.enclose(PadFile(), session.game, session.receipt.private)


@command(
    Access.ANYONE,
    "EXPORT [game]",
    "Attach the whole game as JSON, as far as you may see it.",
    "EXPORT alpha",
)
def export(session: Session, game: NamedGame) -> None:
    session.check_room_to_enclose()
    lookup = session.world.lookup
    published = lookup.public_press(game.name)
    press, is_cut = excerpt(published, lambda each: each.press.text, _MOST_PRESS_EXPORTED)
    if session.signed_on and game is session.game:
        seat = session.actor.seat
        view = chronicle(game, lookup, seat=seat, master=session.is_master, press=press)
        session.enclose(view, game, session.receipt.private)
    else:
        session.enclose(chronicle(game, lookup, press=press), game)
    if is_cut:
        session.say(
            f"The public press is too much for one mail, so the export has only its first"
            f" {len(press):,} pieces. HISTORY shows the rest, by date."
        )


@command(
    Access.MEMBER,
    "WHY <province> [phase]",
    "Explain what happened in a province, in that phase or when it last saw action.",
    "WHY Burgundy S1901M",
    stages=STARTED,
    discreet=True,
)
def why(session: Session, text: str) -> None:
    game = session.game
    province, phase = _province_and_phase(text.rstrip("?"), game)
    for record in played(game, session.world.lookup, latest_first=True):
        ruling = record.results.adjudication if record.results else None
        if ruling and (ruling.before.phase == phase if phase else _touches(ruling, province)):
            session.enclose(Ruling(province, ruling), game, session.receipt.private)
            return
    if phase:
        raise Refusal(f"No orders have been adjudicated in {game.code(phase)}.")
    raise Refusal(f"No order has yet touched {game.variant.board.name_of(province)}.")


@command(
    Access.MEMBER,
    "OPTIONS <province>",
    "List the legal orders of the unit in a province.",
    "OPTIONS London",
    stages=IN_PLAY,
    discreet=True,
)
def options(session: Session, text: str) -> None:
    game, board = session.game, session.game.variant.board
    province, position = _province(text, game), public.position_for_orders(game)
    positions = [position.with_unit(unit) for unit in position.choices.get(province, ())]
    legal = (legal_orders(board, game.rulebook, each, province) for each in positions or [position])
    found = tuple(dict.fromkeys(order for each in legal for order in each))
    session.budget.steps += len(found)  # thousands, for a fleet in wide waters
    if not found:
        raise Refusal(f"Nothing can be ordered in {board.name_of(province)} in this phase.")
    session.enclose(Options(province, position.phase, found), game, session.receipt.private)


def _province_and_phase(text: str, game: Game) -> tuple[str, Phase | None]:
    words = text.split()[:8]
    for cut in range(1, len(words)):
        try:
            phase = read_phase(" ".join(words[cut:]).removeprefix("in "), game.variant)
        except Unreadable:
            continue
        return _province(" ".join(words[:cut]), game), phase
    return _province(text, game), None


def _province(text: str, game: Game) -> str:
    return province_of(find_place(_UNIT_KIND.sub("", text), game.variant))


def _touches(ruling: Adjudication, province: str) -> bool:
    return any(
        order.unit.province == province
        or (isinstance(order, Move) and province_of(order.target) == province)
        for outcome in ruling.outcomes
        if isinstance(order := outcome.order, UnitOrder)
    )
