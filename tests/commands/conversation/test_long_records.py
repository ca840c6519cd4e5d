"""However much a game has on record, an answer holds a bounded part of it and says so."""

import json

import pytest

from judge.game.model.records import NoteKind
from tests.commands.conversation.test_budget import PAST_LIMIT
from tests.support.records import add_notes, fill
from tests.support.situations import started
from tests.support.table import GM

PAGE = ("x" * 9_999 + "\n") * 2


@pytest.fixture
def game(table):
    return started(table)


def diary(game):
    return game.home.lookup.notes("alpha", NoteKind.DIARY)


@pytest.mark.parametrize("entries", [["Dear diary"] * 500, [PAGE] * 25], ids=["entries", "size"])
def test_a_full_diary_takes_nothing_until_room_is_made(game, entries):
    add_notes(game, NoteKind.DIARY, "England", entries)
    entry = "DIARY\nOne more\nENDPRESS\n"
    assert "500 entries and 500,000 characters" in game.player("England", f"{entry}F lon - eng")
    assert game.shown["orders"]["England"] == ["F lon - eng"]
    assert len(diary(game)) == len(entries)
    assert "Diary entry 1" in game.player("France", entry)
    assert f"Diary entry {len(entries)}" in game.player("England", f"DIARY DELETE 1\n{entry}")


def test_a_diary_from_before_the_limit_is_read_and_published_whole(game):
    add_notes(game, NoteKind.DIARY, "England", [f"Day {number}." for number in range(1, 601)])
    assert "Day 600." in game.player("England", "DIARY READ 600")
    assert game.gm("TERMINATE").to("France").saying("Day 1.").saying("Day 600.")


def test_what_others_have_written_in_private_costs_a_player_nothing(game):
    def receipt():
        return game.player("England", "HISTORY LINES 1\nDIARY LIST\n" * 6 + "F lon H\n" * 500)

    assert PAST_LIMIT not in receipt()
    for kind in NoteKind:
        add_notes(game, kind, "France", ["Secret\nplans"] * 500)
    assert PAST_LIMIT not in receipt()


def test_what_a_command_reads_is_paid_for(game):
    add_notes(game, NoteKind.DIARY, "England", ["Dear diary"] * 500)
    assert PAST_LIMIT in game.player("England", "DIARY READ 1\n" * 12)


def test_history_is_cut_by_size_and_never_stops_the_orders_below_it(game):
    fill(game, 25_000, 50)
    add_notes(game, NoteKind.PRESS, "England", ["Press from Italy\nThe last word"])
    letters = game.player("England", "HISTORY LINES 20000\nF lon - eng")
    assert letters.saying("The last word").saying("There is more.")
    assert game.shown["orders"]["England"] == ["F lon - eng"]
    add_notes(game, NoteKind.PRESS, "Italy", [f"Press from France\n{PAGE}"] * 100)
    letters = game.player("Italy", "HISTORY LINES 20000")
    assert sum(each.text.count("Subject: Press from France") for each in letters) == 50


def test_overview_shows_the_end_of_a_long_log(game):
    add_notes(game, NoteKind.LOG, "gm@example.org", ["The first act", *[PAGE] * 60, "The last act"])
    letters = game.gm("OVERVIEW")
    assert letters.saying("The last act").saying("These are its last 50 lines.")
    assert "The first act" not in letters


@pytest.mark.parametrize(("pieces", "exported"), [(119, 119), (120, 119)])
def test_an_export_says_when_it_leaves_press_out(game, pieces, exported):
    fill(game, 25_000, pieces)
    letters = game.mail("ann@example.org", "EXPORT alpha")
    files = [part for each in letters for part in each.message.iter_attachments()]
    [own] = [json.loads(f.get_content()) for f in files if f.get_filename() == "alpha.json"]
    assert len(own["press"]) == exported
    assert ("only its first 119 pieces" in letters) == (pieces > exported)


@pytest.mark.parametrize("cycle", ["UNSTART\nFORCE BEGIN\n", "TERMINATE\nRESUME\n"])
def test_a_game_cannot_be_started_or_ended_over_and_over(game, cycle):
    assert PAST_LIMIT not in game.gm(cycle * 2)
    assert PAST_LIMIT in game.gm(cycle * 99)


def test_nor_by_rolling_back_its_end(game):
    for _ in range(7):
        game.gm("PROCESS")
    cycles = "".join(f"TERMINATE\nROLLBACK {number}\n" for number in range(7, 0, -1))
    assert PAST_LIMIT in game.gm(cycles)
    assert game.game.number == 4  # each has paid for a picture, and for the phases read


def test_observers_cannot_swell_a_game_with_press_that_is_held_back(game):
    slip = f"PRESS TO M\n{PAGE}SIGNON Falpha guess\nENDPRESS\n" * 5
    first, second = (game.mail(f"{n}@example.org", f"OBSERVE alpha word\n{slip}") for n in "ab")
    assert "Nor can it be held back" not in first
    assert "Nor can it be held back" in second
    assert [len(each.held) for each in game.game.observers] == [5, 4]
    game.gm(slip)
    assert len(game.game.masters[0].held) == 5
    assert "Nor can it be held back" not in game.mail(
        "a@example.org", f"SIGNON Oalpha word\n{slip}"
    )


def test_a_game_cannot_be_read_over_and_over(game):
    assert PAST_LIMIT not in game.mail(GM, "CREATE ?beta gmword\n" + "WHOGAME alpha\n" * 12)
    assert PAST_LIMIT in game.mail(GM, "SIGNON Mbeta gmword\n" + "WHOGAME alpha\n" * 45)


def test_a_phase_takes_only_so_many_corrections(game, monkeypatch):
    monkeypatch.setattr("judge.commands.master.edits._MOST_IN_A_PHASE", 1)
    letters = game.gm("CORRECT UNIT England A wal\nCORRECT UNIT France A pic")
    assert "corrections at most" in letters
    assert {"wal", "pic"} & set(game.game.position.units) == {"wal"}
