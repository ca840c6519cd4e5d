"""A mail has two password hashes, and any more come out of its budget."""

import pytest

from judge.commands.conversation.budget import FREE_HASHES, HASH
from judge.language.statements.prices import MOST_STEPS
from judge.service.home import hashing
from judge.service.home.config import Limits
from tests.support.situations import started
from tests.support.table import GM, Table, address, password

MOST = FREE_HASHES + MOST_STEPS // HASH
PAST_LIMIT = f"may try or set {MOST} passwords at most"
NAMES = [f"game{number}" for number in range(8)]


@pytest.fixture
def game(table):
    return started(table)


@pytest.fixture
def games(tmp_path):
    with Table(tmp_path / "home", limits=Limits(failed_sign_on_answers_per_hour=50)) as table:
        for name in NAMES:
            table.mail(GM, f"CREATE ?{name} word{name}")
        restart(table)
        yield table


@pytest.fixture
def hashes(monkeypatch):
    made, scrypt = [], hashing._scrypt
    monkeypatch.setattr(hashing, "_scrypt", lambda *given: made.append(1) or scrypt(*given))
    return made


def restart(table):
    table._transactions.vault = hashing.Vault(1)


def to_each(lines):
    return "\n".join(lines.format(name=name) for name in NAMES)


def test_a_mail_hashes_two_passwords_at_most(game, hashes):
    changes = "".join(f"SET PASSWORD word{number}\n" for number in range(199))
    assert "2 passwords at most" in game.mail("ann@example.org", f"OBSERVE alpha ann1\n{changes}")
    assert len(hashes) == 2
    assert "Sign-on failed" not in game.mail("ann@example.org", "SIGNON Oalpha word0")


def test_a_wrong_guess_at_a_secret_power_costs_one_hash_whatever_is_remembered(table, hashes):
    table.start("woolworth")
    for _ in ("remembered", "forgotten"):
        hashes.clear()
        assert "Sign-on failed" in table.mail("eve@example.org", "SIGNON Balpha guess")
        assert len(hashes) == 1
        restart(table)


@pytest.mark.parametrize("lines", ["SIGNON M{name} wrong", "OBSERVE {name} new{name}"])
def test_wrong_and_new_passwords_are_counted_over_all_of_a_mails_games(games, hashes, lines):
    letters = games.mail(GM, to_each(lines))
    assert len(hashes) == MOST
    assert len(letters.saying(PAST_LIMIT)) == len(NAMES) - MOST


def test_a_mail_that_has_used_its_steps_has_only_two(games, hashes):
    filler = "F lon - eng\n" * 140
    games.mail(GM, to_each("SIGNON M{name} word{name}"))
    hashes.clear()
    text = "".join(f"SIGNON M{name} word{name}\n{filler}" for name in NAMES[:5])
    text += "".join(f"OBSERVE {name} new{name}\n" for name in NAMES[5:])
    assert len(games.mail(GM, text).saying(PAST_LIMIT)) == 1
    assert len(hashes) == FREE_HASHES


def test_a_right_password_for_each_game_is_never_refused_and_is_hashed_once(games, hashes):
    for _ in range(2):
        letters = games.mail(GM, to_each("SIGNON M{name} word{name}"))
        assert len(letters.saying("Signed on as")) == len(NAMES) == len(hashes)


def test_a_new_password_is_hashed_once_for_all_the_games_of_a_mail(games, hashes):
    games.mail(GM, to_each("CREATE ?new{name} sesame"))
    assert len(hashes) == 1
    restart(games)
    assert "Signed on as" in games.mail(GM, f"SIGNON Mnew{NAMES[-1]} sesame")


def test_sections_that_have_to_wait_get_no_more_hashes_by_it(games, hashes, monkeypatch):
    monkeypatch.setattr(type(games.home.store.outbox), "may_have_left", lambda *_: True)
    assert not games.mail(GM, to_each("OBSERVE {name} new{name}")).saying("now an observer")
    monkeypatch.setattr(type(games.home.store.outbox), "may_have_left", lambda *_: False)
    assert len(games.wait(minutes=2).saying("now an observer")) == MOST == len(hashes)


def test_a_sign_on_is_not_tried_against_every_gm(game, hashes):
    for number in range(6):
        game.mail(f"gm{number}@example.org", f"OBSERVE alpha word{number}")
        game.gm(f"PROMOTE gm{number}@example.org")
    restart(game)
    hashes.clear()
    assert PAST_LIMIT in game.mail("eve@example.org", "SIGNON Malpha guess")
    assert len(hashes) == MOST
    assert "Signed on as Master" in game.mail("away@example.org", "SIGNON Malpha word2")
    assert "Signed on as Master" in game.mail("gm5+work@example.org", "SIGNON Malpha word5")


def test_a_reply_to_press_tries_its_likeliest_words_and_no_more(game, hashes):
    asked = game.player("England", "PRESS TO F\nPeace?\nENDPRESS").to("France")[0]
    talk = "In S1901M, by the 2nd, as in game alpha, it's x1, y2 or z3, isn't it, my-oh-my?"
    restart(game)
    hashes.clear()
    assert game.reply(asked, talk).to("England")
    assert len(hashes) == MOST
    letters = game.reply(
        asked, f"For S1901M and F1901M I sign on to alpha. {password('France')} it is"
    )
    assert letters.recipients == {address("France")}
    assert "it holds your password" in letters
