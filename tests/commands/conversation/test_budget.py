"""Past its budget a mail is stopped, and the receipt names the limit."""

import pytest

from judge.language.orders import syntax
from judge.language.statements import commands
from judge.language.statements.prices import MOST_STEPS
from tests.support.situations import started
from tests.support.table import GM

PAST_LIMIT = f"{MOST_STEPS:,} steps of work at most"


@pytest.fixture
def game(table):
    return started(table)


@pytest.mark.parametrize(
    "text",
    ["We march at dawn, and so on.\n" * 4_990, "MAP\n" * 5, "WHATIF\n" + "A Par - Bur\n" * 900],
    ids=["prose", "maps", "a trial"],
)
def test_what_comes_before_the_limit_stands(game, text):
    letters = game.player("England", f"F lon - eng\n{text}F lon - nth")
    assert letters.saying(PAST_LIMIT).saying("[Error Flag]")
    assert game.shown["orders"]["England"] == ["F lon - eng"]


def test_six_hundred_orders_are_within_it(game):
    assert PAST_LIMIT not in game.player("England", "F lon - eng\n" * 600)


def test_phases_that_are_read_count_but_one_export_always_works(game, monkeypatch):
    monkeypatch.setattr("judge.commands.conversation.budget.PHASE_READ", MOST_STEPS)
    game.play()
    once, twice = (game.player("England", "EXPORT\n" * times) for times in (1, 2))
    assert PAST_LIMIT not in once
    assert PAST_LIMIT in twice
    files = [[part.get_filename() for part in x.message.iter_attachments()] for x in once + twice]
    assert files[0] == files[1] != []


def test_lines_sent_ahead_are_capped_in_characters(game):
    wide = "IF " + " OR ".join(["English army Constantinople"] * 12) + "\nF lon H\nENDIF\n"
    assert "characters in all" not in game.player("England", f"PHASE F1902M\n{wide * 40}")
    assert "20,000 characters in all" in game.player("England", f"PHASE F1903M\n{wide * 40}")
    assert len(game.game.seat_of("England").ahead) == 1


def test_the_games_of_one_mail_share_its_budget_and_its_bytes(game):
    game.mail(GM, "CREATE ?beta gmword")
    both = "SIGNON Malpha gmword\n{}SIGNON Mbeta gmword\nVERSION\n"
    assert PAST_LIMIT in game.mail(GM, both.format("MAP\n" * 3))
    letters = game.mail(GM, both.format("") + f"> {'old ' * 15}\n" * 3_500)
    assert "400,000 bytes" in letters
    assert "diplomacy-judge" not in letters


def junk(lines, opening="zq"):
    return "".join(f"{opening}{number}\n" for number in range(lines))


@pytest.fixture
def parsed(monkeypatch):
    """The texts that were tried as an order, and those tried as a command."""
    texts = set(), set()
    for module, name, found in zip((syntax, commands), ("_parse", "_parsed"), texts, strict=True):
        usual = getattr(module, name)
        monkeypatch.setattr(
            module, name, lambda text, *more, u=usual, f=found: f.add(text) or u(text, *more)
        )
    return texts


def test_three_hundred_and_fifty_different_orders_are_within_it(game):
    places = sorted(game.game.variant.board.provinces)
    orders = [f"F lon S {one} - {other}" for one in places for other in places][:350]
    assert PAST_LIMIT not in game.player("England", "\n".join(orders))


@pytest.mark.parametrize("answered", ["receipt", "press", "welcome", "seat in a forming game"])
def test_a_long_reply_is_read_only_as_far_as_the_budget_goes(game, parsed, answered):
    game.mail(GM, "CREATE ?beta gmword")
    letter = {
        "receipt": lambda: game.player("England"),
        "press": lambda: game.player("France", "PRESS TO E\nHello\nENDPRESS").to("England"),
        "welcome": lambda: game.mail("ann@example.org", "JOIN beta"),
        "seat in a forming game": lambda: game.mail("ann@example.org", "SIGNON ?beta annword"),
    }[answered]()[0]
    letters = game.reply(letter, f"France, Italy\n{junk(3_000)}F lon - eng")
    assert letters.to(letter.to).saying(PAST_LIMIT)
    assert not letters.to("France")
    assert max(map(len, parsed)) < 500


def test_commands_that_cannot_be_paid_for_are_not_parsed(game, parsed):
    text = "".join(f"SET TIMEZONE zq{number}\n" for number in range(4_000))
    letters = game.player("England", text)
    assert letters.saying("More lines were refused").saying(PAST_LIMIT)
    assert "HTML copy" not in letters
    assert 0 < len(parsed[1]) < 500


def test_a_game_below_what_was_read_is_not_passed_over_in_silence(game):
    for name in ("beta", "gamma"):
        game.mail(GM, f"CREATE ?{name} gmword")
    text = "".join(
        f"SIGNON M{name} gmword\n{junk(300, name)}" for name in ("alpha", "beta", "gamma")
    )
    assert game.mail(GM, text).about("beta").saying(PAST_LIMIT).saying("The rest of your mail")


def test_press_that_cannot_be_checked_is_not_sent_and_the_mail_goes_on(game):
    long = "We march at dawn and so on and so forth as you know.\n" * 500
    assert game.player("England", f"PRESS TO F\n{long}ENDPRESS").to("France")
    letters = game.player("England", f"F lon - eng\nPRESS TO F\n{long}")
    assert letters.saying("too long to be checked").saying(PAST_LIMIT).saying("[Error Flag]")
    assert not letters.to("France")
    assert game.shown["orders"]["England"] == ["F lon - eng"]


def test_press_that_is_screened_for_secrets_is_paid_for_by_its_length(table):
    table.start("woolworth")
    piece = "PRESS TO F\n" + "Peace is good for trade, and so for all.\n" * 700 + "ENDPRESS\n"
    letters = table.player("England", piece * 2 + "PRESS TO G\nHello\nENDPRESS")
    assert letters.saying("too long to be checked")
    assert [len(letters.to(power)) for power in ("France", "Germany")] == [1, 1]
