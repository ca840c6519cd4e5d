"""Writing press, by command or by the Reply button."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, takewhile, zip_longest

from judge.commands.conversation.name_lists import read_names
from judge.commands.conversation.password_work import own_password_among
from judge.commands.conversation.registry import Access, command
from judge.commands.conversation.session import Session
from judge.commands.screening import press_checks, unread_text
from judge.commands.screening.reply_warnings import reply_slip
from judge.game.model.actor import Actor
from judge.game.model.game import Game
from judge.game.model.members import MASTER, OBSERVER, Member, Message, Seat
from judge.game.model.ports import Mail, Standing
from judge.game.model.records import ReplyRoute
from judge.game.model.refusal import Refusal
from judge.game.model.settings import Colour, Faking, ObserverPress
from judge.game.press.responders import seems_automatic
from judge.game.press.tokens import REPLY_TOKEN, was_sent_to
from judge.language.names.lookup import find_power
from judge.language.statements.commands import PressOption
from judge.language.statements.prices import price_of_lines
from judge.language.statements.script import (
    Closing,
    Statement,
    is_end_mark,
    is_quoted,
    may_hold_password,
    resembles_sign_on,
    signs_on,
)
from judge.views.answers import Refused

Options = Mapping[str, PressOption]  # by name

_MOST_WORDS_TRIED = 3  # as passwords, of each kind
_HARDLY_A_PASSWORD = re.compile(r"(?i)(?:[sfw]\d{2,4}[a-z]?|\d+(?:st|nd|rd|th|[ap]m))$")
_AUTOMATIC = "your replies to press look like an automatic responder's"
_PRIVATE_SUBJECT = re.compile(r"\w:\w+ - .*\bPrivate\b")
_PRIVATE_TEXT = re.compile(
    r"Private receipt|receipt is private|private (?:report on|bidding sheet|standing of)"
    r"|Your secret power is|You control \S+ this year"
)
_USAGE = "PRESS TO <powers> [GREY] [AS <power>] [FAKE ...]"


@command(
    Access.MEMBER,
    _USAGE,
    "Send the lines that follow, up to ENDPRESS. Powers go by name or letter, M is the GM;"
    " TO ALL BUT leaves some out.",
    "PRESS TO France\nShall we leave the Channel empty?\nENDPRESS",
    discreet=True,
)
def press(session: Session, *options: PressOption) -> None:
    if not any(option.name == "to" for option in options):
        raise Refusal("Say who is to get it, as in PRESS TO France; or use BROADCAST.")
    _write(session, options)


@command(
    Access.MEMBER,
    "BROADCAST [GREY] [AS <power>]",
    "Send the lines that follow, up to ENDPRESS, to everybody.",
    "BROADCAST\nEngland wishes all a peaceful spring.\nENDPRESS",
    discreet=True,
)
def broadcast(session: Session, *options: PressOption) -> None:
    _write(session, options)


@command(
    Access.MEMBER,
    "POSTAL PRESS [GREY] [AS <power>]",
    "A broadcast that goes out with the next results.",
    "POSTAL PRESS\nLONDON: The fleet has sailed.\nENDPRESS",
    discreet=True,
)
def postal_press(session: Session, *options: PressOption) -> None:
    if any(option.names and option.name != "byline" for option in options):
        raise Refusal("Postal press goes to everybody.")
    _write(session, options, postal=True)


@command(Access.MEMBER, "PRESS", "", discreet=True)
def bad_press(session: Session) -> None:
    raise Refusal(f"The form is {_USAGE}.")


@command(Access.MEMBER, "RELEASE PRESS", "Send the press that was held back.", discreet=True)
def release_press(session: Session) -> None:
    press_checks.release_held(session)


@command(
    Access.MEMBER,
    "DISCARD PRESS",
    "Drop the press that was held back, and recall what still waits for its fixed time.",
)
def discard_press(session: Session) -> None:
    press_checks.discard(session)


def answer_by_reply(session: Session, mail: Mail, statements: Sequence[Statement]) -> bool:
    """Send a mail that answers press, and does not sign on, to the same correspondents."""
    token = REPLY_TOKEN.search(mail.history)
    route = session.world.lookup.route(token[0]) if token else None
    if route is None or signs_on(statements) or any(resembles_sign_on(s.line) for s in statements):
        return False
    game = session.look_up(route.game)
    replier = _replier(game, route, session.sender) if game else None
    if game is None or replier is None:
        return False
    member, name, seat = replier
    byline = route.byline or name
    session.act_as(game, Actor(member, seat, name))
    receipt = session.receipt
    receipt.seat = None  # a token is good for press alone, so its receipt shows no orders
    session.effects.standing, session.effects.signed_on = Standing.SIGNED_ON, member.address
    version = _own_version(mail.texts)
    unread_text.set_apart(session, mail, version, ())
    body, on = session.version, press_checks.side_of(game, byline)
    try:
        _answer(session, body, byline, route)
    except Refusal as refusal:
        receipt.add(Refused(None, f"Your reply was not sent. {refusal}"), on)
    unread_text.tell_of_reply(session, _own_lines(body), on)
    receipt.send()
    return True


def _replier(game: Game, route: ReplyRoute, sender: str) -> tuple[Member, str, Seat | None] | None:
    """The token is worth something only from the address of whoever it was sent to."""
    roles = [
        *((seat.member, seat.name, seat) for seat in game.seats if seat.member),
        *((master, MASTER, None) for master in game.masters),
    ]
    return next(
        (r for r in roles if sender in r[0].addresses and was_sent_to(route.token, r[0])), None
    )


def _answer(session: Session, body: Sequence[str], byline: str, route: ReplyRoute) -> None:
    game, lines, to = session.game, _own_lines(body), route.to
    # Private press that can be answered was unfaked, and so is the answer. It is signed, if it may
    # be, unless its author has been unnamed so far.
    usual = {
        "white": Colour.WHITE in game.settings.colours and not route.grey,
        "grey": route.grey,
        "no_fake": game.settings.faking is not Faking.ALWAYS,
    }
    given = {name: PressOption(name) for name, allowed in usual.items() if to and allowed}
    message = _message(session, byline, to, given, "\n".join(lines).strip())
    message = replace(message, veiled=route.veiled)
    press_checks.pay_for(session, message, Closing.END_MARK)
    session.budget.pay_to_check(price_of_lines(x for x in body if not is_quoted(x)))
    _notice_password(session, lines)
    is_automatic = seems_automatic(session.member, message, route)
    if session.actor.seat and not is_automatic:
        session.actor.seat.wrote = True
    doubt = _AUTOMATIC if is_automatic else reply_slip(game, message, body)
    press_checks.submit(session, message, Closing.END_MARK, doubt, proven=False)


def _own_version(versions: Sequence[Sequence[str]]) -> int:
    return next((at for at, body in enumerate(versions) if "".join(_own_lines(body)).strip()), 0)


def _own_lines(body: Sequence[str]) -> list[str]:
    return [x for x in takewhile(lambda x: not is_end_mark(x), body) if not is_quoted(x)]


def _notice_password(session: Session, lines: Sequence[str]) -> None:
    """No sign-on tells the password here, so the likeliest words are tried against its hash."""
    name = session.game.name
    if session.member.password and (word := own_password_among(session, _likeliest(lines, name))):
        session.passwords.add(word)


def _likeliest(lines: Sequence[str], game: str) -> list[str]:
    near = [x for x in lines if may_hold_password(x) or game in x.lower()]
    words = [word for line in near for word in reversed(re.findall(r"[A-Za-z0-9]+", line))]
    mixed = re.findall(r"\b(?=[a-z]*[0-9])(?=[0-9]*[a-z])[a-z0-9]+\b", "\n".join(lines), re.I)
    chunks = (chunk.rstrip(".") for line in near for chunk in reversed(re.split(r"[\s,]", line)))
    punctuated = [chunk for chunk in chunks if chunk and not chunk.isalnum()]
    kinds = ([*dict.fromkeys(each)][:_MOST_WORDS_TRIED] for each in (words, mixed, punctuated))
    by_turns = dict.fromkeys(filter(None, chain(*zip_longest(*kinds))))
    return sorted(by_turns, key=lambda word: word == game or bool(_HARDLY_A_PASSWORD.match(word)))


def _write(session: Session, options: Sequence[PressOption], *, postal: bool = False) -> None:
    game, given = session.game, {option.name: option for option in options}
    if len(given) < len(options):
        raise Refusal("An option is given twice. Name all who are to get it after one TO.")
    if given.keys() >= {"white", "grey"} or len(given.keys() & {"fake", "fake_to", "no_fake"}) > 1:
        raise Refusal("Its options contradict each other.")
    byline = session.actor.byline
    if "byline" in given:
        byline = find_power(given["byline"].names[0].rstrip(":"), game.variant)
    to = _addressees(game, given["to"], byline, given) if "to" in given else ()
    text, closing, doubt = session.block.text, session.block.closing, None
    if closing is Closing.NONE:
        # It runs to the end of the mail, and so into the letter that the Reply button quoted.
        text, doubt = _without_quotes(text), unread_text.cuts_text_short(session)
    message = _message(session, byline, to, given, text)
    press_checks.pay_for(session, message, closing)
    if to != (MASTER,) and _quotes_private_letter(session.subject, message.text):
        doubt = doubt or "it quotes a letter that is marked Private"
    press_checks.submit(session, replace(message, postal=postal), closing, doubt)


def _message(
    session: Session, byline: str, to: tuple[str, ...], given: Options, text: str
) -> Message:
    game = session.game
    grey, shown_to = False, to
    if to != (MASTER,):
        grey, shown_to = (
            _is_grey(game, byline, given),
            _apparent_addressees(game, byline, to, given),
        )
    if game.conceals(byline) or not game.secrecy.names_players or grey:
        text = _without_quotes(text)
    # A token planted in the text could send its reader's reply somewhere else.
    text = REPLY_TOKEN.sub("[token]", text)
    return Message(byline, session.member.address, to, shown_to, grey, text, session.received)


def _without_quotes(text: str) -> str:
    return "\n".join(line for line in text.split("\n") if not is_quoted(line)).strip("\n")


def _quotes_private_letter(subject: str, text: str) -> bool:
    quoted = "\n".join(filter(is_quoted, text.split("\n")))
    return bool(quoted) and bool(_PRIVATE_SUBJECT.search(subject) or _PRIVATE_TEXT.search(quoted))


def _is_grey(game: Game, byline: str, given: Options) -> bool:
    by_default = game.settings.colours[:1] == (Colour.GREY,) and byline != MASTER
    if byline == OBSERVER and game.settings.observer_press is ObserverPress.WHITE:
        by_default = False
    return "grey" in given or (by_default and "white" not in given)


def _addressees(game: Game, option: PressOption, byline: str, given: Options) -> tuple[str, ...]:
    if not option.names:
        return ()
    names = read_names(option.names, game.variant)
    powers = [name for name in names if name in game.variant.powers]
    if powers and not game.started:
        raise Refusal("No power has a player yet. You can BROADCAST, or write to the GM.")
    if not option.all_but:
        return names
    seated = [power for seat in game.seats for power in seat.public]
    if unseated := [power for power in powers if power not in seated]:
        raise Refusal(f"ALL BUT covers public powers only, and {unseated[0]} is not one.")
    # The author of grey press stays on the list, where the gap would name them.
    left_out = names if _is_grey(game, byline, given) else (*names, byline)
    rest = tuple(name for name in (*sorted(seated), MASTER, OBSERVER) if name not in left_out)
    if not rest:
        raise Refusal("That leaves nobody to get it.")
    return rest


def _apparent_addressees(
    game: Game, byline: str, to: tuple[str, ...], given: Options
) -> tuple[str, ...]:
    faking = Faking.OPTIONAL if byline == MASTER else game.settings.faking
    if "fake_to" in given:
        return _addressees(game, given["fake_to"], byline, given)
    if "no_fake" in given and faking is Faking.ALWAYS and to:
        raise Refusal("In this game private press always looks like a broadcast.")
    by_default = faking in (Faking.DEFAULT, Faking.ALWAYS) and "no_fake" not in given
    return () if "fake" in given or by_default else to
