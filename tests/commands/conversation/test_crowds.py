"""However many people and games there are, one mail causes a bounded amount of work."""

import pytest

from tests.commands.conversation.test_budget import PAST_LIMIT
from tests.support.crowds import copy_game, fill_league, fill_queue, gather
from tests.support.records import prose
from tests.support.situations import started
from tests.support.table import GM

OLIVE = "olive0@example.org"
NO_ROOM = "only 30,000 characters may wait to go out under one name"


@pytest.fixture
def game(table):
    return started(table)


def postal(*texts):
    return "".join(f"POSTAL PRESS\n{text}\nENDPRESS\n" for text in texts)


def test_a_full_league_takes_no_new_game_and_keeps_its_own(game):
    fill_league(game, 499)
    assert "counts in league 'club'" in game.mail(GM, "CREATE ?beta gmword\nSET LEAGUE club")
    assert "holds 500 games at most" in game.mail(GM, "CREATE ?gamma gmword\nSET LEAGUE club")
    assert "counts in league 'club'" in game.mail(GM, "SIGNON Mbeta gmword\nSET LEAGUE club")
    assert len(game.home.lookup.league("club")) == 500


def test_a_league_is_paid_for_by_its_games(game):
    fill_league(game, 300)
    assert PAST_LIMIT not in game.mail("ann@example.org", "STANDINGS club\n" * 2)
    assert PAST_LIMIT in game.mail("ann@example.org", "STANDINGS club\n" * 9)


def test_a_crowded_game_is_listed_like_any_other_and_stays_whole(game):
    game.gm("SET LIST\nSET WATCH ALL PRESS")
    before = game.mail("ann@example.org", "LIST FULL").text
    gather(game, masters=1)
    fill_queue(game, 1)
    [outline], _ = game.home.lookup.listed(1)
    assert outline.observers == outline.queued == []
    assert game.mail("ann@example.org", "LIST FULL").text == before
    assert (len(game.game.observers), len(game.game.queued)) == (200, 8)


@pytest.mark.parametrize(("listed", "answers"), [(10, 5), (200, 2)])
def test_the_games_of_one_mail_cannot_all_overdraw_their_shares(game, listed, answers):
    game.gm("SET LIST")
    names = [name for [name] in copy_game(game, listed)][:5]
    sections = (f"SIGNON M{name} gmword\nLIST FULL\n" for name in names)
    letters = game.mail(GM, "".join(sections) + "SIGNON Ealpha dnalgne77\nF lon - eng")
    assert len(letters.saying("Ask for this in another mail")) == len(names) - answers
    assert game.shown["orders"]["England"] == ["F lon - eng"]


def test_a_game_has_ten_gms_at_most(game):
    gather(game, observers=2, masters=9, addresses=1)
    letters = game.gm(f"PROMOTE {OLIVE}\nPROMOTE olive1@example.org")
    assert letters.saying(f"{OLIVE} is now a GM too").saying("A game has 10 GMs at most")
    assert [each.address for each in game.game.observers] == ["olive1@example.org"]


def test_only_so_much_press_waits_under_one_name(game):
    assert NO_ROOM not in game.player("England", postal(prose(20_000)))
    assert NO_ROOM in game.player("England", postal(prose(11_000), "Short") + "F lon - eng")
    assert NO_ROOM not in game.player("France", postal(prose(20_000)))
    assert [each.byline for each in game.game.queued] == ["England", "England", "France"]
    assert game.shown["orders"]["England"] == ["F lon - eng"]
    assert game.player("England", f"PRESS TO F\n{prose(11_000)}\nENDPRESS").to("France")
    game.gm("PROCESS")
    assert NO_ROOM not in game.player("England", postal(prose(11_000)))


def test_only_so_many_messages_wait_under_one_name(game):
    letters = game.player("England", postal(*(f"Piece {number}" for number in range(21))))
    assert "20 messages under that name are waiting" in letters
    assert len(game.game.queued) == 20


@pytest.mark.parametrize(("observers", "stopped"), [(1, False), (200, True)])
def test_letters_to_observers_are_paid_for(game, monkeypatch, observers, stopped):
    gather(game, observers, masters=1)
    monkeypatch.setattr(game, "_drain", lambda: None)  # thousands of letters
    game.gm("BROADCAST\nHello\nENDPRESS\n" * 15)
    sql = "SELECT text FROM letters ORDER BY id"
    receipts = [" ".join(text.split()) for (text,) in game.home.store.db.execute(sql)]
    assert any(PAST_LIMIT in each for each in receipts) == stopped


def test_a_few_observers_get_waiting_press_piece_by_piece(game):
    gather(game, observers=2, masters=1, addresses=1)
    game.player("England", postal("One", "Two", "Three"))
    assert len(game.gm("PROCESS").to(OLIVE).saying("Broadcast message")) == 3


def test_a_crowd_gets_it_in_one_letter_and_the_players_as_ever(game):
    gather(game, observers=51, masters=1, addresses=1)
    game.player("England", postal(*(f"Piece {number}." for number in range(20))))
    letters = game.gm("PROCESS")
    [gathered] = letters.to(OLIVE).saying("Broadcast message")
    assert all(f"\n    Piece {number}.\n" in gathered.text for number in range(20))
    assert len(letters.to("France").saying("Broadcast message")) == 20
    history = game.mail("ann@example.org", "HISTORY alpha LINES 5000").text
    assert all(history.count(f"Piece {number}.") == 1 for number in range(20))


def test_what_a_crowd_gets_tells_no_secret(table, monkeypatch):
    monkeypatch.setattr("judge.game.press.delivery._MOST_COPIES_FOR_OBSERVERS", 1)
    table.start("woolworth", "SET SECRET PRESS")
    gather(table, observers=2, masters=1, addresses=1)
    table.player("England", "BROADCAST\nPeace to all\nENDPRESS", letter="B")
    table.player("France", "PRESS TO G\nBetween us\nENDPRESS", letter="A")
    [gathered] = table.wait(hours=7).to(OLIVE)
    assert "Balkans" in gathered.text
    assert "Peace to all" in gathered.text
    assert not any(word in gathered.text.lower() for word in ("england", "between us", "austria"))


def test_those_who_watch_private_press_each_get_it_unless_they_play(game):
    gather(game, observers=2, masters=1, addresses=1)
    game.mail("Italy+spy@example.org", "OBSERVE alpha word\nSET ALL PRESS")
    letters = game.player("England", "PRESS TO F\nBetween us\nENDPRESS").saying("Between us")
    watchers = letters.recipients - {"england@example.org", "france@example.org"}
    assert watchers == {OLIVE, "olive1@example.org"}
