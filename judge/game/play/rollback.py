"""Taking a game back: to an earlier phase, or to before the deal."""

from judge.game.letters.gathering.reruns import ROLLBACK
from judge.game.letters.update import GameUpdate
from judge.game.model.game import Filed
from judge.game.model.members import Seat
from judge.game.model.records import NoteKind, PhaseRecord
from judge.game.phase import deadlines
from judge.game.play import conduct, endings, processing
from judge.game.press import delivery
from judge.game.seeing import public
from judge.variants.influence import Ledger
from judge.views.answers import Said
from judge.views.audiences import Bulletin

_PRIVATE_LETTERS = (
    "Any private letter that opened this phase holds again, and later ones do not. Reply MAP to"
    " see in private all that you command now, with what is on file."
)


def roll_back(update: GameUpdate, record: PhaseRecord) -> None:
    """Position, stakes and orders come back. Seats, passwords, settings and press stay."""
    game, undone = update.game, update.game.phase
    warnings = [*map(Said, endings.reopen(update))]
    if game.variant.minors or not game.secrecy.names_holders:
        warnings.append(Said(_PRIVATE_LETTERS))
    conduct.take_back(update, record.number)
    game.number, game.position, game.filed = record.number, record.position, record.filed
    game.ledger, game.posted_stakes = record.ledger, record.posted_stakes
    game.raised_mark = record.raised_mark
    game.rollbacks.append(record.number)
    deadlines.start_clock(game, update.now, previous=undone, afresh=True)
    deadlines.wait_for_all(game)  # every order is in, and the phase would run again at once
    update.effects.records.append(processing.snapshot(update))
    phase = game.code(game.phase)
    news = Said(
        f"The GM has rolled the game back to {phase}. The orders given then stand again; those"
        f" given for later phases, up to {game.code(undone)}, must be sent anew."
    )
    listing = public.listing(game, update.world.lookup)
    update.publish(Bulletin(f"{ROLLBACK} {phase}", (news, *warnings, listing)), opens_phase=True)


def unstart(update: GameUpdate) -> None:
    """Nothing that was filed under a power may pass to whoever is dealt it next."""
    game = update.game
    delivery.release(update, with_results=True)
    conduct.take_back_start(update)
    for kind in (NoteKind.DIARY, NoteKind.PRESS):
        update.drop_notes(kind)
    for member in game.members():
        member.held, member.resigning = [], None
    computers = [Seat(None, computer=True) for seat in game.seats if seat.computer]
    game.computer_played = False
    game.seats = [
        Seat(seat.member, ranking=seat.ranking, absences=seat.absences, last_word=seat.last_word)
        for seat in game.seats
        if seat.member
    ] + computers
    game.phase_clock = game.pause = game.full_since = None
    game.number, game.position, game.filed = 0, game.variant.start, Filed()
    game.ledger, game.posted_stakes, game.lots = Ledger(), {}, []
    game.rollbacks.append(0)
    game.settings.manual_start = True
    update.announce("Game Unstarted", "The GM has taken the powers back, to be dealt anew.")
