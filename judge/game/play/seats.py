"""Players coming and going."""

from datetime import datetime
from typing import NoReturn

from judge.basics.mailboxes import mailbox_of, same_mailbox
from judge.game.letters import briefings
from judge.game.letters.update import GameUpdate
from judge.game.model.game import Game
from judge.game.model.members import Member, Presence, Seat
from judge.game.model.records import Conduct
from judge.game.model.refusal import Refusal
from judge.game.phase import deadlines, filed_orders, time_away
from judge.game.play import admission, lateness, sent_ahead, start
from judge.game.play.conduct import hand_over, score
from judge.game.press import correspondence
from judge.game.seeing import public
from judge.views.audiences import Confidential
from judge.views.public import Notice


def held_by(game: Game, address: str) -> tuple[Seat, Member] | None:
    return next(
        ((s, s.member) for s in game.seats if s.member and address in s.member.addresses), None
    )


def other_spelling(game: Game, address: str, but: Member | None = None) -> str | None:
    """Of the same mailbox, held by a player or by a GM who may not play, without the GM's leave.

    The GM gives leave by inviting both spellings.
    """
    masters = game.masters if game.secrecy.needs_neutral_master else []
    holders = [*(seat.member for seat in game.seats), *masters]
    held = (each for member in holders if member and member is not but for each in member.addresses)
    others = (each for each in held if each != address and same_mailbox(each, address))
    return next((each for each in others if not {each, address} <= {*game.settings.allowed}), None)


def refuse_second_seat(update: GameUpdate, address: str, other: str) -> NoReturn:
    update.confide(
        "Second Seat Asked For",
        f"{address} asked to join, but that is the mailbox of {other}, who is in the game already.",
        f"To allow it, invite both with SET ALLOW PLAYER {other} {address}, and have them ask"
        " again. While anybody is invited nobody else may join, so afterwards take both off the"
        " list, with - before each.",
    )
    raise Refusal(
        "Another spelling of this address is in that game already. A second seat for one mailbox"
        " needs the GM, who has been told."
    )


def master_plays(game: Game) -> bool:
    return any(held_by(game, address) for master in game.masters for address in master.addresses)


def apply_for(update: GameUpdate, seat: Seat, applicant: Member) -> None:
    """The first to ask keeps their turn: an approval must not seat somebody who asked since."""
    game = update.game
    if seat.applicant:
        if public.shows_vacancy(game, seat):
            raise Refusal("A request for that seat is before the GM already.")
        return
    seat.applicant = applicant
    letter = lateness.letters(game, [seat])
    earlier = [s.name for s in game.seats if s.former and same_mailbox(s.former, applicant.address)]
    spelling = other_spelling(game, applicant.address, but=seat.member)
    update.confide(
        f"Approval Needed: {letter}",
        f"{applicant.address} asks to take over {seat.name}.",
        *(f"That address has played {name} in this game." for name in earlier),
        *([f"That is the mailbox of {spelling}, who is in the game already."] if spelling else []),
        f"Reply YES to seat them, or NO; or send SET APPROVE {letter} or SET NOT APPROVE {letter}.",
    )


def replace_player(update: GameUpdate, seat: Seat, member: Member) -> None:
    game = update.game
    shown = any(map(game.alive, seat.public))
    if seat.member:
        update.tell(
            seat.member.address, "Replaced", f"Your seat in '{game.name}' has been taken over."
        )
    _clear(seat, update.now)
    given_time = shown and _earns_time(game, seat, member)
    hand_over(seat, member.address)
    seat.member, seat.heard, seat.wrote = member, True, True
    game.observers = [other for other in game.observers if other.addresses != [member.address]]
    admission.note_seated(update, member.address)
    score(update, seat, Conduct.JOINED)
    if given_time:
        game.clock.extended_for.append(seat.name)
        deadlines.extend(game, update.now)
    come_back(game, seat)
    update.tell_seat(seat, start.start_view(update, seat))
    briefings.brief(update, seat, first=True)
    sent_ahead.show_newcomer(update, seat)
    if any(correspondence.kept(update, seat, None, update.now)):
        text = "Your seat has sent or received private press. Send HISTORY to read it."
        update.tell_seat(seat, Confidential("Earlier Press", (text,)))
    who = member.address if game.secrecy.names_players else "A new player"
    deadline = (
        f"The deadline {'is now' if given_time else 'stays'} {game.when(game.clock.deadline)}."
    )
    event = f"New Player Signon: {lateness.letters(game, [seat])}"
    notice = Notice(event, (f"{who} has taken over {seat.name}.", deadline))
    openly = shown and game.secrecy.announces_seat_changes
    (update.publish if openly else update.tell_masters)(notice)
    if given_time and not openly:
        update.announce(f"Deadline Adjustment to: {game.when(game.clock.deadline)}", deadline)
    if shown and not given_time:
        update.confide(
            "No Time Added",
            f"{member.address} has held the seat of {seat.name} before, or it has changed hands in"
            " this phase already. SET DEADLINE gives time, if you think it fair.",
        )


def _earns_time(game: Game, seat: Seat, newcomer: Member) -> bool:
    """One person may have many addresses, so even strangers get time only once in a phase."""
    known = [*seat.past_mailboxes, *filter(None, [seat.former])]  # release 0.1 kept only the last
    is_back = any(same_mailbox(newcomer.address, address) for address in known)
    return not is_back and seat.name not in game.clock.extended_for


def come_back(game: Game, seat: Seat) -> None:
    """Close an open seat, as its player has been heard from.

    Once abandoned in a phase, a seat is closed only once by a mere word. After that it takes
    complete orders, or signing on every other day would keep all replacements out for ever.
    """
    clock = game.clock
    if seat.open and clock.abandoned and not game.ending and filed_orders.owed(game, seat):
        if seat.name in clock.returned:
            return
        clock.returned.append(seat.name)
    seat.presence, seat.applicant, seat.offered = Presence.ACTIVE, None, False


def vacate(update: GameUpdate, seat: Seat) -> None:
    """Orders already on file stand until a replacement changes them."""
    game = update.game
    if not game.started:
        game.seats.remove(seat)
        return
    _clear(seat, update.now)
    if game.ending and seat.member:
        game.aftermath.departed.append(seat.name)
    seat.former = seat.member.address if seat.member else seat.former
    seat.member, seat.presence = None, start.vacant(game)
    if not game.ending:
        lateness.advertise(update, [seat], f"Resignation: {seat.name}")


def _clear(seat: Seat, now: datetime) -> None:
    if seat.member:
        seat.past_mailboxes = sorted(
            {*seat.past_mailboxes, *map(mailbox_of, seat.member.addresses)}
        )
    time_away.drop_past(seat, now)
    seat.forget_phase()
    sent_ahead.drop_players_own(seat)
    seat.kept = []
    seat.applicant, seat.absences, seat.silent_moves = None, [], 0
