"""One mail may sign on to several games. Each section is run once, whatever befalls the others."""

import sqlite3
from dataclasses import replace

import pytest

from judge.commands import entry
from judge.game.model.records import NoteKind
from judge.service.admin.gm_view import gm_view
from judge.service.commit.transactions import Transactions
from judge.service.home import hashing
from judge.service.incoming.intake import Intake, Outcome
from judge.store.inbox import RawMail
from tests.support.table import GM, JUDGE, address

ENGLAND = address("England")
ALPHA, BETA = "SIGNON Ealpha dnalgne77", "SIGNON Fbeta other"
DIARIES = f"{ALPHA}\nDIARY\nOne.\nENDPRESS\n{BETA}\nDIARY\nTwo.\nENDPRESS\n"
RAW = f"From: {ENGLAND}\nTo: {JUDGE}\nMessage-ID: <both@example.org>\n\n{DIARIES}".encode()


@pytest.fixture
def games(started):
    table = started()
    table.mail(GM, "CREATE ?beta gmword")
    table.mail(ENGLAND, "SIGNON ?beta other\nSET PREF F")
    table.mail(GM, "SIGNON Mbeta gmword\nFORCE BEGIN")
    return table


def orders(table):
    shown = (gm_view(table.home.lookup.game(name))["orders"] for name in ("alpha", "beta"))
    return [[order for own in each.values() for order in own] for each in shown]


def diaries(table):
    return [len(table.home.lookup.notes(name, NoteKind.DIARY)) for name in ("alpha", "beta")]


@pytest.mark.parametrize(
    "between", ["", "SIGNOFF\n\nAnd in the other:\n", "PHASE Fall 1901\n", "WHATIF\nF lon H\n"]
)
def test_each_game_gets_its_own_orders_and_its_own_receipt(games, between):
    letters = games.mail(ENGLAND, f"{ALPHA}\nF lon - eng\n{between}{BETA}\nF bre - mao\nSIGNOFF")
    assert orders(games) == [["F lon - eng"], ["F bre - mao"]]
    assert [len(letters.about(name)) for name in ("alpha", "beta")] == [1, 1]
    assert "beta" not in letters.about("alpha")
    assert not letters.about("Error Flag")
    assert games.home.store.inbox.parked() == []
    assert b"dnalgne77" not in b"".join(p.read_bytes() for p in games.home.path.glob("judge.db*"))


@pytest.mark.parametrize("failing", ["SIGNON Ealpha wrong", "SIGNON Egamma dnalgne77"])
@pytest.mark.parametrize("step", [1, -1])
def test_a_failed_sign_on_costs_only_its_own_lines(games, failing, step):
    sections = [f"{failing}\nA par H", f"{BETA}\nF bre - mao"][::step]
    not_run = "up to the next game's" if step == 1 else "The rest of your mail"
    assert not_run in games.mail(ENGLAND, "\n".join(sections))
    assert orders(games) == [[], ["F bre - mao"]]


def test_a_game_is_signed_on_to_only_once(games):
    letters = games.mail(ENGLAND, f"{ALPHA}\nF lon H\n{BETA}\nF bre H\n{ALPHA}\nF bre - mao")
    assert orders(games) == [["F lon H"], ["F bre H"]]
    assert "only once" in letters.about("Error Flag")


@pytest.mark.parametrize("end", ["", "ENDPRESS"])
def test_a_sign_on_inside_press_is_neither_run_nor_passed_on(games, end):
    letters = games.mail(ENGLAND, f"{ALPHA}\nPRESS TO Italy\nHello\n{BETA}\nF bre H\n{end}")
    assert (orders(games), letters.recipients) == ([[], []], {ENGLAND})


def test_the_html_copy_is_not_reported_as_unread(games):
    lines = [ALPHA, "F lon H", BETA, "F bre H"]
    parts = {"plain": "\n".join(lines), "html": "".join(f"<p>{line}</p>" for line in lines)}
    body = "".join(f"--b\nContent-Type: text/{kind}\n\n{text}\n" for kind, text in parts.items())
    head = f"From: {ENGLAND}\nContent-Type: multipart/alternative; boundary=b\n\n"
    assert "not read" not in games.deliver(f"{head}{body}--b--\n".encode())
    assert orders(games) == [["F lon H"], ["F bre H"]]


def test_an_outage_half_way_loses_nothing_and_repeats_nothing(games, monkeypatch):
    honest = entry.handle_mail

    def failing(mail, world):
        if mail.section.start:
            raise sqlite3.OperationalError("database or disk is full")
        return honest(mail, world)

    with monkeypatch.context() as patch:
        patch.setattr(entry, "handle_mail", failing)
        with pytest.raises(sqlite3.OperationalError):
            games.deliver(RAW)
    assert diaries(games) == [1, 0]
    for _ in range(2):
        games.deliver(RAW)
        assert diaries(games) == [1, 1]


def test_a_section_that_must_wait_is_run_before_its_phase(games):
    limits = replace(games.home.config.limits, signed_on_mails_per_hour=1)
    object.__setattr__(games.home.config, "limits", limits)
    games.wait(hours=2)
    games.mail(ENGLAND, f"{ALPHA}\nF lon H\n{BETA}\nF bre - mao")
    assert orders(games) == [["F lon H"], []]
    games.mail(GM, "SIGNON Mbeta gmword\nPROCESS")
    assert "F mao" in gm_view(games.home.lookup.game("beta"))["units"]["France"]


@pytest.mark.parametrize(
    ("failing", "named"),
    [
        ("SIGNON Ealpha wrong", "Game 2 of 2 in your mail, 'alpha': Sign-on failed"),
        ("SIGNON dnalgne77 Ealpha", "Game 2 of 2 in your mail: There is no game"),
    ],
)
def test_a_failed_sign_on_says_which_it_was(games, failing, named):
    letters = games.mail(ENGLAND, f"{BETA}\nF bre H\n{failing}")
    assert named in " ".join(letters.text.split()) and "dnalgne77" not in letters


def test_a_deadline_that_falls_between_two_hashes_goes_first_and_no_sign_on_is_lost(
    games, monkeypatch
):
    due, hashes, scrypt = [], [], hashing._scrypt

    def hash_until_a_game_is_due(*arguments):
        hashes.append(arguments)
        due[:] = ["gamma"] * (len(hashes) == 1)
        return scrypt(*arguments)

    monkeypatch.setattr(hashing, "_scrypt", hash_until_a_game_is_due)
    monkeypatch.setattr(type(games.home.store.games), "due", lambda *_: due)
    restarted = Intake(Transactions(games.home, lambda: games.now), gives_way=True)
    assert restarted.receive(RawMail(RAW, games.now)) is Outcome.WAITING
    assert (len(hashes), diaries(games)) == (1, [1, 0])
    due.clear()
    assert restarted.resume()
    assert (len(hashes), diaries(games)) == (2, [1, 1])
