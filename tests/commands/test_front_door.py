"""Whatever surrounds them, orders are neither lost nor misread, and prose runs nothing."""

from datetime import timedelta

import pytest

from judge.commands.conversation.budget import MOST_COMMANDS
from judge.language.statements.prices import MOST_STEPS
from tests.support.situations import started
from tests.support.table import GM, JUDGE, address

ENGLAND, SIGN_ON = address("England"), "SIGNON Ealpha dnalgne77"
OPENING = ["A lvp - yor", "F edi - nth", "F lon - eng"]
PROSE = """
Hello there judge
Hello dear France
Hello judge,
Watch out France
Observe the truce
Withdrawing to Wales would be unwise.
Resign yourself to it
Create some havoc
Reset your expectations now
Log in later please
Phase two of my plan
Phase 2 begins in the spring
If you get this, please confirm.
If so, thanks
If France moves to the Channel, I shall be cross.
Else we all lose
Clear skies ahead
Press on regardless, men
Broadcasting my intentions now
Process of elimination
Terminate with prejudice
Pause for thought
Set the table
Good luck in Fall 1901
Settings look fine
Register my protest
Diary of a nobody
What if I lose?
A good plan, I think
F is for fleet
""".strip().splitlines()


@pytest.fixture
def game(table):
    return started(table)


def orders(table, power="England"):
    return table.shown["orders"].get(power, [])


def test_prose_runs_nothing_and_costs_no_order(game):
    for line in PROSE:
        game.player("England", "F lon H; F edi H; A lvp H")
        press = "PRESS TO France\nNow for France, judge: the truce, and some havoc.\nENDPRESS"
        body = [line, SIGN_ON, OPENING[0], line, *OPENING[1:], press, line]
        letters = game.mail(ENGLAND, "\n".join(body))
        assert orders(game) == OPENING, line
        assert letters.recipients == {ENGLAND, address("France")}, line
        assert "Error Flag" not in letters, line
    assert game.home.lookup.game_names() == ["alpha"]
    assert not game.game.seat_of("England").member.resigning


def test_a_players_become_ends_the_mail_only_if_it_names_a_power(game):
    game.player("England", "Become friends\nF lon - eng\nBecome France\nF lon H")
    assert orders(game) == ["F lon - eng"]


def test_the_gms_prose_runs_nothing(game):
    before = game.shown, game.game.settings
    letters = game.gm("\n".join(PROSE))
    assert (game.shown, game.game.settings) == before
    assert letters.recipients == {GM}
    assert "was not run" not in letters


def test_a_nonsense_line_costs_only_itself(game):
    letters = game.player("England", "F lon - eng\nxyzzy plugh\nF edi - mars\nA lvp - yorr")
    assert orders(game) == ["F lon - eng"]
    assert "Not accepted: xyzzy plugh" in letters
    assert "Marseilles" in letters
    assert "Did you mean Yorkshire" in letters
    assert letters.about("[Error Flag]")


def test_a_signature_neither_flags_nor_stalls(game):
    for power in game.game.variant.majors:
        holds = "\n".join(f"{unit} H" for unit in game.shown["units"][power])
        assert "Error Flag" not in game.player(power, f"{holds}\n\nBest regards,\nJo Smith")
    assert game.wait(hours=13).about("Results")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SIGNON Enowhere dnalgne77", "no game of that name"),
        ("hello enowhere dnalgne77", "no game of that name"),
        ("observe nowhere dnalgne77", "no game of that name"),
        ("SIGNON Ealpha dnalgne78", "wrong password"),
        ("SIGNON Falpha dnalgne77", "wrong password"),
        ("SIGNON Ealpha", "SIGNON <letter><game> <password>"),
        ("SIGNON E alpha dnalgne77", "as one word"),
        ("SINGON Ealpha dnalgne77", "SIGNON <letter><game> <password>"),
        ("> SIGNON Ealpha dnalgne77", "below a line that signs on"),
        ("CREATE ?beta dnalgne77", "may not create"),
        ("LSIT alpha", "LIST [game|FULL]"),
        ("SET WAIT", "Sign on first"),
    ],
)
def test_a_mail_that_does_not_get_in_says_why(game, text, cause):
    letters = game.mail(ENGLAND, f"{text}\nF lon - eng")
    assert (letters.recipients, orders(game)) == ({ENGLAND}, [])
    assert cause in letters
    assert "dnalgne" not in letters
    assert "lon - eng" not in letters


@pytest.mark.parametrize("body", [b"", b" \r\n\r\n", bytes(range(256)) * 9])
def test_an_empty_or_binary_mail_is_answered(game, body):
    letters = game.deliver(f"From: {ENGLAND}\r\nTo: {JUDGE}\r\n\r\n".encode() + body)
    assert "no text" in letters.to("England")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("CREATE ?alpha gmword", "exists already"),
        ("CREATE ?be-ta gmword", "letters and digits"),
        ("CREATE ?beta gmword nowhere", "woolworth"),
        ("CREATE ?beta woolworth gmword", "password comes before the variant"),
        ("CREATE ?beta woolworth", "password comes before the variant"),
        ("CREATE ?beta", "CREATE ?<game> <password>"),
        ("SIGNON Malpha gmwords", "wrong password"),
    ],
)
def test_nothing_runs_after_a_failed_create_or_sign_on(table, line, cause):
    table.mail(GM, "CREATE ?alpha gmword")
    letters = table.mail(GM, f"{line}\nSET NMR\nVERSION")
    assert cause in letters
    assert "The rest of your mail was not run" in letters
    assert "diplomacy-judge" not in letters
    assert "gmword" not in letters
    assert (table.game.settings.nmr, table.home.lookup.game_names()) == (None, ["alpha"])


def test_a_mail_has_one_guess_at_a_games_password(table):
    table.mail(GM, "CREATE ?alpha gmword")
    table.mail(GM, "SIGNON Malpha guess\nSIGNON Malpha gmword\nSET NMR")
    assert table.game.settings.nmr is None


def test_a_command_that_cannot_run_says_which_way_it_fails(game):
    before = game.shown, game.game.settings
    causes = {
        "PROCESS": "Only the GM may use PROCESS",
        "SET NMR": "Only the GM",
        "SET PREFERENCE EFG": "cannot be used while the game is being played",
        "SET WAITT": "SET [NO]WAIT",
        "draw": "SET [NO]DRAW",
        "SET FROB": "HELP SET lists them",
        "DIARY READ one": "DIARY READ <number>",
        "CORRECT": "CORRECT UNIT <power|NONE>",
        "RESGIN": "The nearest form: RESIGN",
    }
    for line, cause in causes.items():
        letters = game.player("England", line)
        assert f"Not accepted: {line}" in letters
        assert cause in letters
    assert "nearest form" not in game.player("England", "Best\nRegards\nThanks\nHello\nJohn")
    assert "Send BECOME <power> first" in game.gm("F lon - eng")
    assert (game.shown, game.game.settings) == before


@pytest.mark.parametrize("second", ["SIGNON Mbeta gmword", "hello mbeta gmword", "watch beta x1"])
def test_orders_for_a_second_game_never_reach_the_first(game, second):
    game.mail(GM, "CREATE ?beta gmword")
    letters = game.player("England", f"F lon - eng\n{second}\nF lon - nth")
    assert orders(game) == ["F lon - eng"]
    assert letters.recipients == {ENGLAND, GM} or "You are now an observer" in letters


def test_orders_outside_the_sign_on_and_sign_off_are_not_dropped_silently(game):
    assert "above the SIGNON" in game.mail(ENGLAND, f"F lon - eng\n{SIGN_ON}")
    assert "below SIGNOFF" in game.mail(ENGLAND, f"{SIGN_ON}\nSIGNOFF\nF lon - eng")
    assert "below SIGNOFF" in game.mail(ENGLAND, f"{SIGN_ON}\nSIGNOFF\n{SIGN_ON}\nF lon - eng")
    assert "Not accepted" not in game.mail(ENGLAND, f"{SIGN_ON}\nSIGNOFF\nRESIGN\nAnn")
    assert orders(game) == []


@pytest.mark.parametrize(
    "above", ["Press to follow later", "REGISTER\nName: Ann", "Diary", "What if", "Broadcast"]
)
def test_unclosed_text_does_not_swallow_the_sign_on(game, above):
    game.mail(ENGLAND, f"{above}\n{SIGN_ON}\nF lon - eng", subject="Unsubscribe me please")
    assert orders(game) == ["F lon - eng"]


def test_an_unclosed_form_does_not_swallow_orders(game):
    game.player("England", "REGISTER\nName: Ann\n\nF lon - eng")
    assert orders(game) == ["F lon - eng"]


@pytest.mark.parametrize(
    "opening",
    ["PRES TO France", "Press France", "PRESS TO Frnace", "Message to France:", "BRODCAST", "To F"],
)
def test_the_text_of_press_gone_wrong_is_never_run(game, opening):
    letters = game.player("England", f"{opening}\nF lon - eng\nSET DRAW\nENDPRESS\nF edi - nth")
    assert (orders(game), letters.recipients) == (["F edi - nth"], {ENGLAND})
    assert game.game.seat_of("England").vote is None
    assert "read as orders" in letters
    assert letters.about("[Error Flag]")


def test_an_end_mark_that_closes_nothing_is_reported(game):
    assert "closes nothing" in game.player("England", "Dear France, shall we?\nENDPRESS")


@pytest.mark.parametrize("mark", ["ENDPRESS", "END PRESS", "endbroadcast", "End press."])
def test_press_is_opaque_up_to_its_end_mark(game, mark):
    text = f"PRESS TO f\nF lon - eng\nRESIGN\n> ENDPRESS\n{mark}\nF edi - nth"
    letters = game.player("England", text)
    assert orders(game) == ["F edi - nth"]
    assert "F lon - eng RESIGN" in letters.to("France")
    assert "edi" not in letters.to("France").text.split()


def test_unclosed_press_is_held_and_the_orders_above_it_stand(game):
    letters = game.mail(ENGLAND, f"{SIGN_ON}\nF edi - nth\nPRESS TO f\nPeace?\nF lon - eng\nAnn")
    assert (orders(game), letters.recipients) == (["F edi - nth"], {ENGLAND})
    assert "RELEASE PRESS" in letters


def test_what_word_processors_do_to_commands_is_undone(game):
    body = "\ufeff*SIGNON*\xa0Ealpha\u200b dnalgne77\n1. Ｆ lon → eng\n• F edi–nth\n- *set  wait*"
    game.mail(ENGLAND, body)
    assert orders(game) == OPENING[1:]
    assert game.game.seat_of("England").waiting


@pytest.mark.parametrize("stop", ["SIGNOFF", "sign off", "-- ", "--"])
def test_reading_stops_at_the_sign_off_or_signature(game, stop):
    game.mail(ENGLAND, f"Dear judge,\n{SIGN_ON}\nF lon - eng\n{stop}\nF lon - nth\nSET WAIT")
    assert orders(game) == ["F lon - eng"]
    assert not game.game.seat_of("England").waiting


def test_a_wrapped_order_is_joined_only_where_it_dangles(game):
    game.player("England", "F edi - nth; F lon S\nF edi - nth, A lvp -\nyor")
    assert orders(game) == ["A lvp - yor", "F edi - nth", "F lon S F edi - nth"]
    game.player("England", "F lon\nF edi - nwg")
    assert orders(game) == ["A lvp - yor", "F edi - nwg", "F lon S F edi - nth"]


def test_the_password_signs_on_and_the_answer_goes_to_the_address_on_record(game):
    other = "other@example.org"
    letters = game.mail(other, f"{SIGN_ON}\nF lon - eng\nLIST\nMAP", Reply_To=other, Cc=other)
    assert (orders(game), letters.recipients) == (["F lon - eng"], {ENGLAND})
    assert not game.mail(f"{ENGLAND}, {other}", f"{SIGN_ON}\nF lon - nth")
    assert "wrong password" in game.mail(f'"{ENGLAND}" <{other}>', "SIGNON alpha dnalgne77")
    assert orders(game) == ["F lon - eng"]


def test_a_failed_sign_on_reads_the_same_whatever_was_wrong(table):
    table.start("woolworth")
    attempts = ["Ealpha wrong", "Balpha wrong", "Aalpha dnalgne77", "Xalpha dnalgne77", "Malpha x"]
    texts = {table.mail(ENGLAND, f"SIGNON {each}").text for each in attempts}
    assert len(texts) == 1


def test_no_password_is_ever_quoted_or_stored(game):
    slips = """
        SET PASWORD camelot9 now
        set pw camelot9 please
        SET WAIT, PW camelot9, FROB
        My new password is camelot9
        SETPASSWORD camelot9
        SET PASSWORD camelot9!
        sign in ebeta camelot9
        watch beta camelot9
        reset alpah 12345 camelot9
        dnalgne77
        F lon - eng (dnalgne77)
        F edi - dnalgne77
        LIST dnalgne77
        WHY dnalgne77
        PRESS TO dnalgne77
        ENDPRESS
        PRESS TO France
        Sign on as me: dnalgne77
        ENDPRESS
        DIARY
        dnalgne77
        ENDPRESS
        PHASE Fall 1901
        F eng - bel [DNALGNE77]
        IF dnalgne77
        F eng H
        ENDIF
        PHASE dnalgne77 1902
    """
    game.player("England", slips)
    game.gm("SET COMMENT gmword\nSET DEADLINE gmword\nEJECT gmword\nSET NMR PASSWORD gmword")
    assert orders(game) == ["F lon - eng"]
    game.gm("PROCESS\nOVERVIEW")
    assert orders(game) == ["F eng - bel"]
    stored = repr(game.game) + game.letters.text
    stored += "".join(path.read_text("latin-1") for path in game.home.path.glob("judge.db*"))
    for password in ("camelot9", "dnalgne77", "gmword"):
        assert password not in stored.lower()


def test_a_password_that_is_a_common_word_spoils_nothing(game):
    game.player("England", "SET PASSWORD english")
    game.mail(ENGLAND, "SIGNON Ealpha english\nPHASE F1901M\nIF English fleet Lon\nF lon - eng")
    game.play()
    assert orders(game) == ["F lon - eng"]


def test_in_a_hidden_game_a_refused_command_is_quoted_only_in_private(table):
    table.start("woolworth")
    letters = table.player("England", "Help the Balkans\nPHASE Balkans 01\nBECOME Balkans")
    assert "Balkans" not in letters.open
    assert "Not accepted: BECOME Balkans" in letters.private


def test_past_a_limit_the_rest_is_refused_and_the_start_stands(game):
    letters = game.player("England", "F lon - eng\n" + "SET WAIT\n" * MOST_COMMANDS + "F lon H")
    assert f"{MOST_COMMANDS} commands at most" in letters
    assert orders(game) == ["F lon - eng"]
    letters = game.player("England", "F edi - nth\n" + f"{';' * 1000}\n" * 10 + "F lon H")
    assert f"{MOST_STEPS:,} steps of work at most" in letters
    assert orders(game) == OPENING[1:]


class TestCutOffs:
    def test_orders_received_before_the_results_left_are_refused_naming_their_phase(self, game):
        written = game.now + timedelta(minutes=5)
        game.wait(minutes=10)
        game.play()
        letters = game.mail(ENGLAND, f"{SIGN_ON}\nF lon - eng", received=written)
        assert "too late for S1901M" in letters
        assert orders(game) == []
        game.mail(ENGLAND, f"{SIGN_ON}\nPHASE Fall 1901\nF lon - nth", received=written)
        assert orders(game) == ["F lon - nth"]

    def test_for_an_hour_a_receipt_opens_with_the_change_of_phase(self, game):
        game.play()
        game.wait(minutes=59)
        text = game.player("England", "F lon - eng")[0].text
        assert text.index("The phase has changed") < text.index("Signed on as England")
        assert orders(game) == ["F lon - eng"]
        game.wait(minutes=2)
        assert "phase has changed" not in game.player("England", "F lon - nth")

    def test_where_missing_orders_hold_the_deadline_is_the_cut_off(self, table):
        table.start("woolworth")
        for seat in table.game.seats:
            table.player(seat.name)
        table.now = table.deadline + timedelta(minutes=5)
        table.mail(ENGLAND, f"{SIGN_ON}\nF lon - nth", received=table.deadline)
        letters = table.player("England", "F lon - eng")
        assert "too late for S01M" in letters
        assert orders(table) == ["F lon - nth"]

    def test_elsewhere_late_orders_count_until_the_phase_runs(self, game):
        game.wait(until=game.deadline + timedelta(hours=5))
        game.player("England", "F lon - eng")
        assert orders(game) == ["F lon - eng"]
