"""Press that would give away more than its author meant."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from judge.commands.conversation.name_lists import read_names
from judge.commands.screening import personal_traces as traces
from judge.commands.screening.first_person import speaks_for
from judge.commands.screening.stray_commands import holds_code, is_command, is_misspelt_end_mark
from judge.game.model.game import Game
from judge.game.model.members import MASTER, Message, Seat
from judge.game.model.refusal import Refusal
from judge.language.orders.likeness import Play, any_play, play_in
from judge.language.statements.commands import PressOption, read_calls
from judge.language.statements.prices import price_of_lines
from judge.language.statements.script import Closing, resembles_sign_on
from judge.language.text.errors import Unreadable
from judge.language.text.tidy import tidy

_MOST_WORDS_IN_A_GARBLED_ORDER = 7
_SCREENED_TO_A_STEP = 8  # characters


@dataclass(frozen=True, slots=True)
class Author:
    seat: Seat | None
    addresses: Collection[str]
    names: Collection[str]  # as registered in this game, and as their mail program gives it
    passwords: Collection[str]
    proven: bool  # by a password. The answer to a letter may be another's forgery.


def price_of_checking(game: Game, message: Message, closing: Closing) -> int:
    """In steps. Only what all may know of the game counts."""
    lines = message.text.splitlines()
    read = filter(_may_open_press, lines) if closing is Closing.END_MARK else lines
    screened = len(message.text) // _SCREENED_TO_A_STEP if _is_screened(game, message) else 0
    return price_of_lines(read) + screened


def slip(game: Game, message: Message, closing: Closing, author: Author) -> str | None:
    """Why a message should wait for its author's second look."""
    lines = [line for line in message.text.splitlines() if line.strip()]
    if any(map(resembles_sign_on, lines)):
        return "it holds a sign-on line"
    if any(_has_word(message.text, password) for password in author.passwords):
        return "it holds your password"
    if any(map(holds_code, lines)):
        return "it holds what looks like a code from the judge"
    if any(_opens_press(game, line) for line in lines):
        return "a line in it opens another message, so an ENDPRESS may be missing"
    if closing is not Closing.END_MARK and (overrun := _overrun(game, lines, closing, author)):
        return f"it has no ENDPRESS and runs into {overrun}"
    if _is_screened(game, message):
        return _shows_person(game, message, lines, author) or _shows_power(
            game, message, lines, author
        )
    return None


def _is_screened(game: Game, message: Message) -> bool:
    return message.to != (MASTER,) and (game.secrecy.screens_press or message.grey)


def _overrun(game: Game, lines: Sequence[str], closing: Closing, author: Author) -> str | None:
    """What a message without an end mark has swallowed."""
    unquoted = [line.lstrip("> ") for line in lines]
    if any_play(unquoted, game.variant) or any(_is_garbled_order(game, x) for x in unquoted):
        return "order lines, which were not entered as orders"
    if command := next((line for line in lines if is_command(line, game)), None):
        kind = "SET command" if command.lower().split()[0] == "set" else "command"
        return f"a {kind}, which was not carried out"
    if any(map(is_misspelt_end_mark, lines)):
        return "a line that may have been meant as one"
    if closing is Closing.NONE and (
        traces.holds_contact_details("\n".join(lines[1:]))
        or traces.signed_with(lines, _personal_words(game, author), anywhere=True)
        or traces.ends_in_signature(lines, _titles(game, game.variant.powers))
    ):
        return "what looks like a signature"
    return None


def _is_garbled_order(game: Game, line: str) -> bool:
    terse = len(line.split()) <= _MOST_WORDS_IN_A_GARBLED_ORDER and not line.endswith((*".!?,",))
    return terse and Play.NEAR_MISS in play_in(line, game.variant)


def _shows_person(game: Game, message: Message, lines: Sequence[str], author: Author) -> str | None:
    if game.secrecy.names_players and not _is_nameless(game, message):
        return None
    if traces.holds_address(message.text, author.addresses):
        return "it holds your mail address, perhaps inside a link"
    if traces.holds_wrapped_link(message.text):
        return "a mail system has rewritten a link in it, and such a link can tell who you are"
    names = [*author.names, *(address.partition("@")[0] for address in author.addresses)]
    if traces.signed_with(lines, _personal_words(game, author), anywhere=True) or (
        traces.holds_name(message.text, names, _common_words(game))
    ):
        return "it is signed with your name"
    if traces.holds_contact_details(message.text):
        return "it holds an address, a phone number or an employer's small print"
    return None


def _shows_power(game: Game, message: Message, lines: Sequence[str], author: Author) -> str | None:
    own = game.commanded_by(author.seat) if author.seat else []
    # A forger must not learn who holds a power from whether the forgery gets through. So without
    # a password, every power that might be the author's in secret is taken to be.
    possible = [
        power
        for power in game.variant.powers
        if author.seat and (game.conceals(power) or game.conceals(message.byline))
    ]
    others = [
        power
        for power in {*own, *(() if author.proven else possible)}
        if (power != message.byline or message.grey)
        and (_is_nameless(game, message) or game.conceals(power))
    ]
    whose = (
        "a power of yours that its heading keeps secret"
        if author.proven
        else "a power that its heading does not show"
    )
    signature = traces.signed_with(
        lines, _personal_words(game, author) | _titles(game, [*others, message.byline])
    )
    if signature & _titles(game, others):
        return f"it is signed with the name of {whose}"
    byline = None if message.grey else message.byline
    if speaks_for(message.text, others, byline, game.variant, game.position):
        return f'it says "I", "we" or "my" of {whose}'
    return None


def _is_nameless(game: Game, message: Message) -> bool:
    return game.conceals(message.byline) or message.grey


def _common_words(game: Game) -> set[str]:
    return _titles(game, game.variant.powers) | traces.AROUND_A_NAME


def _personal_words(game: Game, author: Author) -> set[str]:
    words = traces.words_in([*author.names, *(a.partition("@")[0] for a in author.addresses)])
    return {word for word in words if len(word) > 1} - _common_words(game)


def _titles(game: Game, powers: Iterable[str]) -> set[str]:
    known = (game.variant.powers[power] for power in powers if power in game.variant.powers)
    return traces.words_in(title for power in known for title in (power.name, power.adjective))


def _has_word(text: str, word: str) -> bool:
    return bool(re.search(rf"(?<![a-z0-9]){re.escape(word)}(?![a-z0-9])", text, re.I))


def _may_open_press(line: str) -> bool:
    return line.strip().lower().startswith(("press", "broadcast", "postal"))


def _opens_press(game: Game, line: str) -> bool:
    """As against "Press to attack": it must be in capitals, or name real powers."""
    call = next(iter(read_calls(tidy(line))), None) if _may_open_press(line) else None
    if call is None:
        return False
    named = [each.names for each in call.arguments if isinstance(each, PressOption) and each.names]
    try:
        return bool([read_names(names, game.variant) for names in named]) or line.isupper()
    except (Refusal, Unreadable):
        return False
