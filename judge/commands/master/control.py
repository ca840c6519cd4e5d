"""The GM's hand on the course of a game."""

from judge.commands.conversation.arguments import NamedPhase
from judge.commands.conversation.name_lists import read_names
from judge.commands.conversation.registry import (
    BEFORE_START,
    IN_PLAY,
    STARTED,
    UNFINISHED,
    Access,
    command,
)
from judge.commands.conversation.session import Session
from judge.commands.master.seating import seat_named
from judge.game.model.actor import Actor
from judge.game.model.game import Ending, Status
from judge.game.model.members import MASTER
from judge.game.model.prospects import Interest
from judge.game.model.records import NoteKind, NoteQuery, PhaseRecord
from judge.game.model.refusal import Refusal
from judge.game.phase.cut_off import missed_phase
from judge.game.play import endings, processing, rollback, start
from judge.game.seeing import public
from judge.game.seeing.chronicle import played
from judge.game.seeing.excerpts import excerpt
from judge.game.seeing.master import overview as overview_of
from judge.language.names.phases import read_phase
from judge.rules.phase import PhaseKind
from judge.rules.words import series
from judge.variants import influence
from judge.views.answers import Trial


@command(
    Access.MASTER,
    "BECOME <power>",
    "Act as a power for the rest of the mail. Its player gets the receipt too.",
    "BECOME England\nF Lon - Nth",
    decisive=True,
)
def become(session: Session, name: str) -> None:
    game, update = session.game, session.update
    master = session.actor.acting_master or session.member
    if name.lower() in ("master", "m"):
        if not session.is_master:
            session.act_as(game, Actor(master, None, MASTER))
        session.say("You are the GM.")
        return
    seat, power = seat_named(game, name), read_names([name], game.variant)[0]
    seat.heard = True
    session.act_as(game, Actor(seat.member, seat, power, acting_master=master))
    session.receipt.opening = "The GM has acted for this seat."
    if game.secrecy.names_the_late:
        update.announce("Master Acts", f"The GM has acted for {seat.name}.")


@command(
    Access.MASTER,
    "PROCESS [phase]",
    "Run the phase now, with the orders on file. If a phase is named, only if it is that one.",
    "PROCESS",
    stages=frozenset({Status.PLAYING}),
)
def process(session: Session, named: NamedPhase | None) -> None:
    game = session.game
    phase = game.code(game.phase)
    if named and named != game.phase:
        raise Refusal(f"The game is at {phase}, so nothing was run.")
    if not named:
        _check_phase_known(session, f"PROCESS {phase}")
    processing.run(session.update, forced=True)
    session.say(f"{phase} has been run.")


@command(
    Access.MASTER,
    "PREDICT",
    "Show, to you alone, how the phase would come out now.",
    stages=IN_PLAY,
)
def predict(session: Session) -> None:
    game = session.game
    if game.phase.kind is PhaseKind.INFLUENCE:
        ledger = influence.settle(game.ledger, game.filed.pledges, game.filed.renounced)
        session.enclose(Trial(None, public.named_standings(ledger)), game)
    else:
        session.enclose(Trial(processing.adjudication_of(game)), game)


@command(
    Access.MASTER,
    "OVERVIEW",
    "Show all that is hidden: who holds what, preference lists, lots drawn, orders, stakes, votes"
    " and the GM's log.",
)
def overview(session: Session) -> None:
    session.check_room_to_enclose()
    game = session.game
    latest = session.update.notes(NoteQuery(NoteKind.LOG, latest_first=True))
    log, is_cut = excerpt(latest, lambda note: note.text)
    session.enclose(overview_of(game, log[::-1]), game)
    if is_cut:
        session.say(f"The log is too long to show whole. These are its last {len(log):,} lines.")
    for kind, title in ((Interest.WAITING, "Waiting for a seat"), (Interest.INVITED, "Invited")):
        if people := session.world.lookup.prospects(kind, game.name):
            session.say(f"{title}: {series(each.address for each in people)}.")


@command(
    Access.MASTER,
    "ROLLBACK [number|phase]",
    "Go back to a phase (by default the last), with its position, stakes and orders.",
    "ROLLBACK S1901M",
    stages=STARTED,
)
def rollback_(session: Session, named: str | None) -> None:
    game = session.game
    if game.revealed:
        raise Refusal("The secrets of this game have been revealed; it cannot be played on.")
    if _has_run_a_phase(session):
        raise Refusal("A phase was run by this mail. Send ROLLBACK in a mail of its own.")
    record = _record_named(session, named)
    if not named:
        _check_phase_known(session, f"ROLLBACK {game.code(record.position.phase)}")
    if game.ending:
        session.budget.pay_for_undoing()
    rollback.roll_back(session.update, record)
    paused = " It stays paused until you send RESUME." if game.pause else ""
    session.say(f"The game is back at {game.code(game.phase)}.{paused}")


@command(
    Access.MASTER,
    "FORCE BEGIN",
    "Start now. Empty seats are opened to replacements, and missing preference lists are drawn by"
    " lot.",
    stages=BEFORE_START,
)
def force_begin(session: Session) -> None:
    if obstacle := start.obstacle(session.game):
        raise Refusal(obstacle)
    session.game.pause = None
    start.begin(session.update)
    session.say("The game has started.")


@command(
    Access.MASTER,
    "UNSTART",
    "In the first phase: take the powers back, and wait for FORCE BEGIN.",
    stages=IN_PLAY,
)
def unstart(session: Session) -> None:
    if session.game.number > 1:
        raise Refusal("Only a game in its first phase can be unstarted. ROLLBACK 1 goes there.")
    session.budget.pay_for_undoing()
    rollback.unstart(session.update)
    session.say("The game is forming again, and starts on FORCE BEGIN.")


@command(Access.MODERATOR, "TERMINATE", "End the game without a winner.", stages=UNFINISHED)
def terminate(session: Session) -> None:
    text = f"Game '{session.game.name}' has been terminated."
    endings.end(session.update, Ending((), text, by_victory=False))
    session.say(text)


def _has_run_a_phase(session: Session) -> bool:
    return any(record.results for record in session.effects.records)


def _check_phase_known(session: Session, explicit: str) -> None:
    """A bare command that crossed with the results would act on a phase it was not meant for."""
    game = session.game
    own_doing = "rollback" in session.obeyed and not _has_run_a_phase(session)
    if not own_doing and not game.ending and (missed := missed_phase(game, session.received)):
        raise Refusal(
            f"The game went from {game.code(missed)} to {game.code(game.phase)} before you could"
            f" have seen it, so nothing was done. If you mean it, send {explicit}."
        )


def _record_named(session: Session, named: str | None) -> PhaseRecord:
    game = session.game
    number = int(named) if named and named.isdecimal() and len(named) < 6 else None
    phase = read_phase(named, game.variant) if named and number is None else None
    for record in played(game, session.world.lookup, latest_first=True):
        if named is None or number == record.number or phase == record.position.phase:
            return record
    raise Refusal(f"No such phase has been played. The game is in phase {game.number}.")
