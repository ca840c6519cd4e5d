"""Hashing passwords never comes before the deadline of another game."""

import threading
from datetime import timedelta

import pytest

from judge.service.commit.transactions import Transactions
from judge.service.home import hashing
from judge.service.incoming.intake import Intake, Outcome
from judge.service.running import oneshot
from judge.service.running.loop import Loop
from judge.store.inbox import RawMail
from tests.support.homes import STRICT, raw_mail
from tests.support.metered import MeteredTable
from tests.support.table import GM, address, password


@pytest.fixture
def table(tmp_path):
    """`alpha` is due, and `beta` is not."""
    with MeteredTable(tmp_path / "home") as table:
        table.start(settings="\n".join(STRICT))
        table.now += timedelta(days=1)
        table.start_game("beta", "\n".join(STRICT))
        table.now = table.deadline + timedelta(seconds=5)
        yield table


@pytest.fixture
def restarted(table):
    return Transactions(table.home, lambda: table.now)


@pytest.fixture
def hashed_in(table, monkeypatch):
    """The phase that alpha was in at each hash."""
    phases, scrypt = [], hashing._scrypt
    monkeypatch.setattr(
        hashing, "_scrypt", lambda *given: phases.append(table.shown["phase"]) or scrypt(*given)
    )
    return phases


def hand_in(table, transactions, *mails):
    intake, received = Intake(transactions, gives_way=True), table.now - timedelta(minutes=1)
    return {intake.receive(RawMail(raw_mail(*mail), received)) for mail in mails}


def by_daemon(transactions):
    loop = Loop(transactions, None, threading.Event(), threading.Event())
    while loop.make():
        pass


def orders(game, power, text, word=None):
    sender = address(power if game == "alpha" else f"{game}.{power}")
    return sender, f"SIGNON {power[0]}{game} {word or password(power)}\n{text}"


@pytest.mark.parametrize("run", [by_daemon, oneshot.tick])
def test_a_deadline_waits_only_for_its_own_mail(table, restarted, hashed_in, run):
    flood = [(f"x{n}@example.org", "SIGNON Ebeta wrong") for n in range(5)]
    flood += [(f"y{n}@example.org", "OBSERVE beta word") for n in range(5)]
    mails = *flood, orders("beta", "France", "A par - bur"), orders("alpha", "Italy", "A ven - tyr")
    assert hand_in(table, restarted, *mails) == {Outcome.WAITING}
    run(restarted)
    assert hashed_in == ["S1901M"] + ["F1901M"] * 11
    assert "tyr" in table.game.position.units
    beta = table.home.lookup.game("beta")
    assert len(beta.observers) == 5
    assert "A par - bur" in str([*map(str, beta.filed.orders["France"]["France"])])
    assert not table.home.store.inbox.parked()


def test_mail_does_not_overtake_the_mail_that_it_depends_on(table, restarted):
    hand_in(
        table,
        restarted,
        (GM, "CREATE ?gamma gmword"),
        ("ann@example.org", "SIGNON ?gamma annword"),
        orders("beta", "France", "SET PASSWORD fresh1"),
        orders("beta", "France", "A par - bur", "fresh1"),
    )
    by_daemon(restarted)
    assert len(table.home.lookup.game("gamma").seats) == 1
    assert table.home.lookup.game("beta").filed.orders["France"]


@pytest.mark.parametrize(
    "text", ["LIST alpha\nOBSERVE beta word", "LIST alpha\nCREATE ?gamma word"]
)
def test_a_mail_waits_whichever_other_games_it_looks_at(table, restarted, hashed_in, text):
    assert hand_in(table, restarted, (GM, text)) == {Outcome.WAITING}
    by_daemon(restarted)
    assert hashed_in == ["F1901M"]


def test_a_waiting_mail_holds_back_the_game_that_it_signs_on_to(table, restarted):
    hand_in(table, restarted, orders("alpha", "Italy", ""))
    Intake(restarted).resume()
    changing = orders("alpha", "Italy", "A ven - tyr\nLIST beta\nSET PASSWORD fresh1")
    assert hand_in(table, restarted, changing) == {Outcome.WAITING}
    by_daemon(restarted)
    assert "tyr" in table.game.position.units


@pytest.mark.parametrize("meant", ["alpha", "ialpha"])
def test_a_sign_on_that_may_mean_two_games_holds_back_both(table, restarted, meant):
    table.mail(GM, "CREATE ?ialpha gmword")
    table.mail(address("Italy"), "SIGNON ?ialpha other")
    word = password("Italy") if meant == "alpha" else "other"
    assert hand_in(table, restarted, orders("alpha", "Italy", "A ven - tyr", word)) == {
        Outcome.WAITING
    }
    waiting = table.home.store.inbox.waiting_for
    assert [len(waiting(name)) for name in ("alpha", "ialpha", "beta")] == [1, 1, 0]
    by_daemon(restarted)
    assert table.shown["phase"] == "F1901M"
    assert ("tyr" in table.game.position.units) == (meant == "alpha")
