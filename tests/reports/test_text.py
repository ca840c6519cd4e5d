from dataclasses import replace
from datetime import timedelta
from typing import get_args

import pytest

from judge.language.statements.script import read_script
from judge.mail.limits import Tally
from judge.mail.reading.replies import own_words
from judge.reports.clock import Clock
from judge.reports.text import MARKER, write
from judge.rules.orders import Move
from judge.views import answers, holdings, public
from judge.views.letter import Audience, Body, Circle
from tests.support import letters
from tests.support.letters import MINORS, SITE, STANDARD, WOOLWORTH, every_letter, letter, unit

NAMES = list(every_letter())


def written(body, variant=STANDARD, **changes):
    return write(letter(body, **changes), variant, SITE)


def test_the_samples_cover_every_body_and_answer():
    assert {type(each.body) for each, _ in every_letter().values()} == set(get_args(Body))
    assert set(map(type, letters.every_answer("x"))) == set(get_args(answers.Answer))


@pytest.mark.parametrize("name", NAMES)
def test_a_letter_sent_back_unquoted_is_not_read(name):
    text = write(*every_letter()[name], SITE).text
    assert text.startswith(f"{MARKER}\n\n")
    assert own_words(["LIST", "", *text.splitlines()], MARKER, Tally())[0] == ("LIST",)


@pytest.mark.parametrize(
    "line",
    [
        "SIGNON Ebeta secret",
        "  sign on ebeta secret",
        "signon eother secret standard gunboat",
        "1. *SIGNON* ?new secret",
        "\u2022 Ｌｏｇｉｎ ebeta sec\u200bret",
        "hello ebeta secret",
        "create ?new secret woolworth",
        "watch beta secret",
    ],
)
def test_no_letter_holds_a_sign_on_even_without_its_marker(line):
    def sign_ons(text):
        found = (s for each in text.splitlines() for s in read_script([each]))
        entries = (s for s in found if s.name in ("sign_on", "hello", "create", "observe"))
        return [s.line for s in entries if "secret" in s.line]

    assert sign_ons(line)
    for name, (each, variant) in every_letter(f"Look:\n{line}").items():
        if each.heading:
            assert sign_ons(write(each, variant, SITE).text) == [], name


@pytest.mark.parametrize("line", ["Hello dear France", "Watch your back", "Hello France,"])
def test_press_that_only_sounds_like_a_sign_on_is_left_alone(line):
    assert written(public.Press("Italy", None, (), line)).text.endswith(f"\n\n{line}\n")


def test_help_examples_lose_their_password():
    line = answers.HelpLine("Joining", "SIGNON", "Signs on.", "SIGNON Ealpha secret\nA par H")
    text = written(answers.Receipt((answers.Help(False, (line,), True),))).text
    assert "        SIGNON Ealpha <password>\n        A par H\n" in text


@pytest.mark.parametrize("name", [name for name in NAMES if name != "press"])
def test_prose_is_wrapped(name):
    text = write(*every_letter("word " * 40)[name], SITE).text
    kept_whole = ("word " * 39, "Not accepted: ")
    prose = [line for line in text.splitlines() if not line.lstrip().startswith(kept_whole)]
    assert [line for line in prose if len(line) > 78 and "word word" in line] == []


@pytest.mark.parametrize(
    ("body", "subject"),
    [
        (answers.Receipt(()), "Re: TEST:beta - S1901M Receipt"),
        (answers.Receipt((), error_flag=True), "Re: [Error Flag] TEST:beta - S1901M Receipt"),
        (answers.Receipt((), event="Pending Orders"), "TEST:beta - S1901M Pending Orders"),
        (letters.start(STANDARD), "TEST:beta - S1901M Game Starting"),
        (holdings.Reminder((), False, ""), "TEST:beta - S1901M Reminder"),
        (
            public.Notice("Late Notice: FT", (), urgent=True),
            "[You are late!] TEST:beta - S1901M Late Notice: FT",
        ),
    ],
)
def test_subjects(body, subject):
    assert written(body).subject == subject


@pytest.mark.parametrize("name", NAMES)
def test_what_was_typed_never_reaches_a_subject(name):
    assert "typed" not in write(*every_letter("typed")[name], SITE).subject


@pytest.mark.parametrize(
    "body",
    [
        answers.Receipt((), "Balkans"),
        answers.Receipt((), "Balkans", event="Pending Orders"),
        letters.power_report(),
        holdings.InfluenceReport("Balkans", True, letters.ALLOWANCE, (), ()),
        holdings.Reminder((), True, ""),
        public.Press("England", None, ("Balkans",), "Hello"),
        public.Notice("Betrayal", (), urgent=True),
    ],
)
def test_every_hidden_letter_has_the_same_subject(body):
    assert written(body, WOOLWORTH, circle=Circle.HIDDEN).subject == "TEST:beta - S01M Private"


def test_a_hidden_receipt_adds_only_the_error_flag():
    flagged = written(
        answers.Receipt((), "Balkans", error_flag=True), WOOLWORTH, circle=Circle.HIDDEN
    )
    assert flagged.subject == "[Error Flag] TEST:beta - S01M Private"


@pytest.mark.parametrize(
    ("press", "event", "first_line"),
    [
        (
            ("Turkey", "t@example.org", ("France",)),
            "Press from T to F",
            "Message from t@example.org as Turkey to France in 'beta':",
        ),
        (
            ("Turkey", "t@example.org", ()),
            "Broadcast from T",
            "Broadcast message from t@example.org as Turkey in 'beta':",
        ),
        (
            ("England", None, ("France", "Master")),
            "Press from E to FM",
            "Message from England to France and Master in 'beta':",
        ),
        (
            ("Iberia", None, ("Italy", "France", "Russia")),
            "Press from Iberia to FR, Italy",
            "Message from Iberia to Italy, France and Russia in 'beta':",
        ),
        ((None, None, ("France",)), "Press to F", "Message to France in 'beta':"),
        ((None, None, ()), "Broadcast", "Broadcast message in 'beta':"),
    ],
)
def test_press_headings(press, event, first_line):
    text = "  Kept   as it is, " * 9
    found = written(public.Press(*press, text), MINORS)
    assert found.subject == f"TEST:beta - S1901M {event}"
    assert found.text == f"{MARKER}\n\n{first_line}\n\n{text}\n"


@pytest.mark.parametrize(
    ("shown", "really", "first_line"),
    [
        ((), "", "Broadcast message [from e@x.org as England] in 'beta':"),
        (("Italy",), " to Italy", "Message [from e@x.org as England to Italy] in 'beta':"),
        (("Italy",), " to France", "Message [from e@x.org as England to France] to Italy in"),
    ],
)
def test_the_masters_copy_unmasks(shown, really, first_line):
    press = public.Press(None, None, shown, "Hi", f"from e@x.org as England{really}")
    assert written(press).record.startswith(first_line)


def test_press_says_whom_reply_answers_and_history_keeps_no_token():
    press = public.Press("Italy", None, ("France", "Turkey"), "Hi", token="abc123")
    found = write(replace(letter(press), audience=Audience(Circle.SEAT, "France")), STANDARD, SITE)
    assert "\nYour Reply button answers Italy and Turkey, as France.\n" in found.text
    assert found.text.endswith("\nReply token: abc123\n")
    assert found.record == "Message from Italy to France and Turkey in 'beta':\n\nHi\n"


def test_a_receipt():
    sheet = replace(letters.SHEET, warnings=("No fleet convoys it.",))
    sheet = replace(sheet, orders=(Move(unit("E A yor"), "nwy", via_convoy=True),))
    refused = (answers.Refused("F lon - mun", "London does not border Munich."),)
    ahead = (answers.SentAhead(letters.phase("F1901A"), ("build f lon",)),)
    receipt = answers.Receipt(refused, "England", (sheet,), ahead, "The phase has changed.")
    assert written(receipt).record == (
        """The phase has changed.

Signed on as England in 'beta'.

Not accepted: F lon - mun
    London does not border Munich.

Movement orders for Spring of 1901.  (beta.003)

England: Army Yorkshire -> Norway via convoy.
England: Army Liverpool, No Order Processed.

England has 1 unit still unordered.
Warning: No fleet convoys it.

----- Pending orders:
For Winter of 1901, Adjustment:
    build f lon

The deadline for orders will be Mon Jan 11 2027 23:30:00 +0000.
Time left: 3 days, 3 hours.
"""
    )


@pytest.mark.parametrize(
    ("span", "words"),
    [
        (timedelta(days=1, minutes=59), "1 day"),
        (timedelta(hours=2, minutes=1, seconds=59), "2 hours, 1 minute"),
        (timedelta(seconds=59), "under a minute"),
        (timedelta(0), None),
    ],
)
def test_time_left_is_never_rounded_up(span, words):
    assert Clock("UTC", letters.NOW).time_left(letters.NOW + span) == words


def test_deadlines_are_in_the_games_zone():
    text = written(letters.start(STANDARD), zone="America/New_York").text
    assert "will be Mon Jan 11 2027 18:30:00 -0500.\n" in text


@pytest.mark.parametrize(
    "body",
    [
        letters.start(WOOLWORTH, "Russia"),
        answers.Receipt((letters.listing(WOOLWORTH.start),)),
        letters.power_report(),
        letters.power_report(due=None),
    ],
)
def test_a_choice_of_unit_never_shows_its_default(body):
    text = written(body, WOOLWORTH).text
    assert "A or F St Petersburg" in text
    assert "Fleet St Petersburg" not in text
    assert "coast" not in text
    assert ":: Deadline: S01M " in text
    assert "1901" not in text


def test_once_revealed_a_choice_prints_as_its_unit():
    text = written(letters.power_report(due=None), WOOLWORTH, code="F1901M").text
    assert "Fleet St Petersburg (south coast)" in text


def test_the_start_letter_teaches_what_the_variant_needs():
    text = " ".join(written(letters.start(MINORS), MINORS).text.split())
    assert "This reply would put 2 points on Balkans: BID 2 ON Balkans" in text
    assert "BID 5 ON Balkans" in text
    assert " ".join(MINORS.about.split()) in text
    assert "BID" not in written(letters.start(STANDARD)).text


@pytest.mark.parametrize(
    ("province", "units"),
    [
        ("nth", ["Fleet North Sea", "Fleet Belgium", "Fleet English Channel"]),
        ("stp", ["Fleet Barents Sea", "Army Norway", "Fleet St Petersburg"]),
        ("tri", ["Army Trieste", "Army Tyrolia"]),
        ("por", []),
    ],
)
def test_a_ruling_covers_the_orders_from_at_and_into_a_province(province, units):
    record = written(answers.Receipt((answers.Ruling(province, letters.battle()),))).record
    orders = [line.split(": ")[1] for line in record.splitlines() if ": " in line[:10]]
    assert len(orders) == len(units)
    assert all(map(str.startswith, orders, units))
