"""How a game ends: by victory, by vote, or by its GM."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from judge.game.letters.update import GameUpdate
from judge.game.model import victory
from judge.game.model.aftermath import Aftermath
from judge.game.model.game import Ending, Game
from judge.game.model.records import Note, NoteKind, NoteQuery
from judge.game.model.reliability import last_player
from judge.game.phase import votes
from judge.game.play import statements
from judge.game.press import delivery
from judge.game.seeing import ending as seen
from judge.game.seeing.chronicle import played
from judge.rules.words import series
from judge.views.answers import Verbatim
from judge.views.audiences import Bulletin
from judge.views.ending import Finale

_DIARIES = "Diaries"


def check_victory(game: Game) -> str | None:
    """End the game if it is won, and return any news. Of two at the mark the larger wins."""
    claims = victory.claims(game)
    if not claims:
        return _last_standing(game)
    best, seat = claims[0], claims[0].seat
    if len(claims) > 1 and claims[1].centres == best.centres:
        # A new mark would give their totals away.
        if best.joint or not game.secrecy.names_holders:
            return None
        game.raised_mark = best.centres + 1
        return f"The leaders are level, so it now takes {game.victory} supply centres to win."
    who = name = max(seat.public, key=lambda power: len(game.position.centres_of(power)))
    if seat.member and game.secrecy.names_players:
        who = f"{seat.member.address}, playing {name},"
    elif seat.computer:
        who = f"The computer, playing {name},"
    how = ""
    if best.joint:
        how = ", public and secret together" if seat.secret else ", all their powers together"
    text = f"{who} has won game '{game.name}' by reaching {best.mark} supply centres{how}."
    game.ending = Ending((name,), text, by_victory=True)
    return text


def _last_standing(game: Game) -> str | None:
    """In a duel the rival may be gone long before the winner has gathered enough centres."""
    survivors = list(filter(game.survives, game.seats))
    if len(survivors) != 1:
        return None
    text = f"{survivors[0].name} has won game '{game.name}', as no other player is left."
    game.ending = Ending((survivors[0].name,), text, by_victory=True)
    return text


def count_votes(update: GameUpdate) -> None:
    """End the game if every player who still has a power agrees."""
    game = update.game
    winners = votes.winners(game)
    if game.ending or not winners:
        return
    if len(winners) == 1:
        text = f"Game '{game.name}' has been conceded to {winners[0]}."
    else:
        text = f"Game '{game.name}' has been declared a draw between {series(winners)}."
    end(update, Ending(tuple(winners), text, by_victory=False))


def report_awaited_votes(update: GameUpdate) -> None:
    """Votes are secret, so nobody but the GM can know that the game is over in all but name."""
    if names := [seat.name for seat in votes.awaited(update.game)]:
        update.confide(
            "Votes Missing",
            "Every player has voted to end the game. The only votes missing are those of open"
            f" seats: {series(names)}.",
            f"OVERVIEW shows the votes, which lapse when the phase runs. To vote for a seat, send"
            f" BECOME {names[0]} and then SET DRAW or SET CONCEDE; or wait for a replacement.",
        )


def reopen(update: GameUpdate) -> list[str]:
    """Undo any ending, and return what all must know before they play on."""
    game, posts = update.game, update.effects.posts
    if not game.ending:
        return []
    written = game.aftermath.statements.values()
    game.ending, game.aftermath = None, Aftermath()
    news = ["Any end-of-game statements that had yet to go out are dropped."] if written else []
    if any(statement.published for statement in written):
        news.append("Statements went out after the game ended, so everybody may have read them.")
    for seat in game.seats:
        seat.vote = seat.concedes = None
    # An ending that is undone by the mail which caused it must give nothing away.
    unsent = [post for post in posts if getattr(post.letter.body, "event", None) == _DIARIES]
    posts[:] = [post for post in posts if post not in unsent]
    if unsent or not any(_public_diaries(update)):
        return news
    return [
        *news,
        "The diaries were published when the game ended, so everybody may have read them.",
    ]


def end(update: GameUpdate, ending: Ending) -> None:
    delivery.release(update, with_results=True)
    update.game.ending, update.game.pause = ending, None
    announce(update)


def announce(update: GameUpdate) -> None:
    game = update.game
    assert game.ending
    game.ending = replace(game.ending, at=game.ending.at or update.now)
    winners = "".join(game.variant.powers[power].letter or "" for power in game.ending.winners)
    event = {0: "Game Terminated", 1: f"Victory: {winners}"}.get(
        len(winners), f"Draw Declared: {winners}"
    )
    if not game.started:
        update.announce(event, game.ending.text)
        return
    game.aftermath = Aftermath(statements_due=update.now + statements.TIME_TO_WRITE)
    records = (*played(game, update.world.lookup), *update.effects.records)
    standing = {record.number: record for record in records if record.number < game.number}
    finale = Finale(
        event=event,
        paragraphs=(game.ending.text, *seen.holdings(game)),
        position=game.position,
        counts=seen.centre_counts(game, standing.values()),
        scores=seen.scores(game),
        invitations=() if game.practice else tuple(_invitations(update)),
    )
    update.publish(finale)
    _publish_diaries(update)


def reveal_if_agreed(update: GameUpdate) -> None:
    """To leave a finished game, or be put out of it, is not to agree."""
    game = update.game
    players = {seat.name for seat in game.seats if last_player(game, seat)}
    if not players <= {*game.aftermath.for_revealing}:
        return
    game.settings.reveal = True
    told = (f"Every player has agreed to reveal game '{game.name}'.", *seen.holdings(game))
    scored = ["SUMMARY shows the scores, with the secret powers counted in."]
    changes_scores = seen.scores(game) and not game.secrecy.names_holders
    update.announce("Game Revealed", *told, *(scored if changes_scores else ()))
    _publish_diaries(update)


def _invitations(update: GameUpdate) -> Iterator[str]:
    game = update.game
    archived = ", and into the public archive" if game.settings.listed else ""
    if game.practice:
        yield "This was practice, and counts for nothing. LIST shows the games with people in them."
    else:
        yield (
            "Players and GM: how did the game look to you? Reply with STATEMENT on a line of its"
            f" own, then your text, then ENDPRESS. The statements go out together{archived}, once"
            " every player has written, or else on"
            f" {game.when(update.now + statements.TIME_TO_WRITE)}."
        )
    if game.secrecy.is_hidden and not game.revealed:
        yield (
            "The game's secrets are still kept. If every player replies SET REVEAL, all are told"
            " who held what, and the diaries are published."
        )
    if league := game.settings.league:
        yield f"The game is in league '{league}': STANDINGS {league} shows the table."


def _public_diaries(update: GameUpdate) -> Iterable[Note]:
    """Others are not read, or what the mail pays for reading would show their size."""
    return update.notes(NoteQuery(NoteKind.DIARY)) if update.game.secrecy.publishes_diaries else ()


def _publish_diaries(update: GameUpdate) -> None:
    game = update.game
    if diaries := list(_public_diaries(update)):
        entries = (Verbatim(f"{d.author}, {game.when(d.at)}", d.text) for d in diaries)
        update.publish(Bulletin(_DIARIES, tuple(entries)))
