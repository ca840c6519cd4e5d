"""The costliest mails that we could think of, for `tests.benchmarks.budget`."""

from base64 import encodebytes
from html import escape
from itertools import count, islice
from random import Random

from judge.mail import limits
from tests.rules.tabletop import BOARD

SIGN_ON = "SIGNON Ealpha dnalgne77\n"
_CODES = sorted(BOARD.provinces)
_PROSE = (
    "I think that we should move to support you and hold in the north while France attacks Munich"
    " with his army from Burgundy but Russia wants a fleet near Sweden so tell me soon"
)
_ORDER_WORDS = "A F Par Lon Nor Bur - S C H to ( ) , and via the / nc : * hold build"
_CLAIM_WORDS = ("I", "we", "my", "our", "will", "the", "Serbia", "Italy", "Italian", "fleet", ",")
_WORDS, _SIGNS = _PROSE.split(), _ORDER_WORDS.split()
_NUMBERS = count()


def _pick(random, words, many):
    return " ".join(random.choices(words, k=many))


def _gibberish(random):
    return "".join(random.choices("abcdefghilmnoprstu", k=random.randint(4, 9)))


def _condition(random):
    return "IF " + " OR ".join(f"English army {random.choice(_CODES)}" for _ in range(18))


# Each makes a line; no two are alike, so that no cache helps.
LINES = {
    "prose": lambda r: _pick(r, _WORDS, 14),
    "prose with commas": lambda r: ", ".join(_pick(r, _WORDS, 2) for _ in range(8)),
    "short words": _gibberish,
    "orders": lambda r: "F lon S {} - {}".format(*r.choices(_CODES, k=2)),
    "good orders": lambda r: r.choice(["F lon - nth", "F lon - eng", "All units hold"]),
    "misspelt orders": lambda r: f"A {_gibberish(r)} S {_gibberish(r)} - {_gibberish(r)}",
    "vague orders": lambda r: f"Nor C Nor - Nor - Nor - Nor - {r.choice(_CODES)}",
    "vaguer orders": lambda r: f"Lvp - Nor - Nor - Nor - Gul - {r.choice(_CODES)}",
    "vaguest orders": lambda r: f"Nor S Nor-Nor-{r.choice(['Gul', 'Nor', 'Liv'])}",
    "lists": lambda r: "Build " + ", ".join(r.choices(_CODES, k=60)),
    "order words": lambda r: _pick(r, _SIGNS, 60),
    "long lines": lambda r: _pick(r, _WORDS, 3_500),
    "long lists": lambda r: "/".join(r.choices(_CODES, k=4_900)),
    "bids": lambda r: f"Bid {r.randrange(99)} on {_gibberish(r)}",
    "conditions": lambda r: f"{_condition(r)}\nF lon H\nENDIF",
    "settings": lambda r: f"SET {_pick(r, _WORDS, 4)}",
    "titles": lambda r: f"{_gibberish(r)} Spring 1901 orders:",
    "headings": lambda r: f"{_gibberish(r)}:",
    "dated lines": lambda r: f"On {r.randrange(28)} May 2027 9:12, {_gibberish(r)} said:".lower(),
    "nearly dated lines": lambda r: f"{_gibberish(r)} plans for 2027 are:",
    "commands": lambda r: f"SET TIMEZONE {_gibberish(r)}",
    "long commands": lambda r: "SET PREF " + _pick(r, ["A", "E", "F", "G", "I", "R", "T"], 150),
    "claims": lambda r: _pick(r, _CLAIM_WORDS, 14),
}
RUNS = [*"(*a _-<é1", "- ", "1. ", "a ", "a.", "a@", "*a ", "> ", "On ", "(*", "1-"]
# What stands above and below such lines.
PLACES = {
    "as orders": (SIGN_ON, ""),
    "sent ahead": (f"{SIGN_ON}PHASE F1902M\n", ""),
    "as press": (f"{SIGN_ON}PRESS TO F\n", "\nENDPRESS"),
    "in WHATIF": (f"{SIGN_ON}WHATIF\n", ""),
    "above SIGNON": ("", f"\n{SIGN_ON}"),
    "below SIGNOFF": (f"{SIGN_ON}F lon H\nSIGNOFF\n", ""),
    "as a signature": (f"{SIGN_ON}F lon H\n-- \n", ""),
    "as old mail": (f"{SIGN_ON}F lon H\n-----Original Message-----\nFrom: a@example.org\n\n", ""),
    "not signed on": ("", ""),
    "as press without an end": (f"{SIGN_ON}PRESS TO F\n", ""),
    "as a broadcast": (f"{SIGN_ON}BROADCAST\n", "\nENDPRESS"),
    "as a diary": (f"{SIGN_ON}DIARY\n", "\nENDPRESS"),
}
PRESS_SIZE = 28_000  # characters: a little less than one piece of press may have
COMMANDS = [
    *("MAP", "PAD", "EXPORT", "HISTORY alpha", "LIST", "LIST FULL", "LIST alpha", "SUMMARY alpha"),
    *("HELP", "HELP SET", "OPTIONS Lon", "WHY Tun", "WHOGAME alpha", "DIARY LIST", "CLEAR"),
    *("SET WAIT", "RECOVER alpha", "BROADCAST\nHello\nENDPRESS", "VERSION", "RULES", "STATUS"),
]
GM_COMMANDS = [
    *("PROCESS", "PROCESS\nROLLBACK", "BECOME England\nF lon H\nBECOME MASTER", "EXPORT"),
    *("SET DEADLINE next Friday 23:30 Europe/London", "CORRECT UNIT England A wal", "PREDICT"),
]
TO_A_CROWD = [
    *(f"{how}\nHello\nENDPRESS" for how in ("BROADCAST", "PRESS TO F", "PRESS TO ALL BUT f")),
    *("WHOGAME alpha FULL", "LIST alpha", "SET WAIT"),
]
READING_THE_RECORD = [
    (
        SIGN_ON,
        "england@example.org",
        [
            *("EXPORT", "HISTORY", "HISTORY LINES 20000", "HISTORY LINES 1", "DIARY LIST"),
            *("DIARY READ 1", "DIARY\nMore\nENDPRESS", "DIARY DELETE 1"),
        ],
    ),
    ("", "new@example.org", ["EXPORT alpha", "HISTORY alpha LINES 20000"]),
    (
        "SIGNON Malpha gmword\n",
        "gm@example.org",
        ["OVERVIEW", "TERMINATE\nRESUME", "TERMINATE", "UNSTART\nFORCE BEGIN"],
    ),
]


def raw(text, sender="england@example.org", headers=""):
    head = f"From: {sender}\nTo: judge@example.org\nMessage-ID: <{next(_NUMBERS)}@example.org>\n"
    kind = "" if "Content-Type" in headers else "Content-Type: text/plain; charset=utf-8\n"
    return f"{head}{kind}{headers}\n{text}\n".encode()


def text_of(make, characters, random):
    lines, size = [], 0
    while size < characters and len(lines) < 4_990:
        lines += make(random).split("\n")
        size += len(lines[-1]) + 1 + sum(map(len, lines[-3:-1])) * (lines[-1] == "ENDIF")
    return "\n".join(lines)


def texts(sizes):
    """A name and the text of each."""
    random = Random(next(_NUMBERS))
    makers = dict(LINES)
    for run in RUNS:
        makers[f"runs of {run!r}"] = lambda r, run=run: (run * 14_000)[:14_000] + _gibberish(r)
    for size in sizes:
        for name, make in makers.items():
            yield f"{name}, {size:,}", text_of(make, size, random)


def placed(place):
    above, below = PLACES[place]
    return lambda text: raw(above + text + below)


def as_reply_to(letter):
    head = f"Subject: Re: {letter.subject}\nIn-Reply-To: {letter.message['Message-ID']}\n"
    return lambda text: raw(text, letter.to, head)


def as_many_pieces_of_press(text):
    pieces = (text[at : at + PRESS_SIZE] for at in range(0, len(text), PRESS_SIZE))
    return raw(SIGN_ON + "".join(f"PRESS TO F\n{piece}\nENDPRESS\n" for piece in pieces))


def from_a_robot(text):
    return raw(f"I am out of the office.\n{text}", headers="Subject: Automatic reply: Orders\n")


def in_three_copies(text):
    """They differ, so each has to be read."""
    page = escape(text.upper()).replace("\n", "<br>")
    body = (
        f"--x\nContent-Type: multipart/alternative; boundary=y\n\n--y\n\n{text}\n"
        f"--y\nContent-Type: text/html\n\n{page}\n--y--\n"
        f"--x\nContent-Disposition: attachment\n\n{text.title()}\n--x--"
    )
    return raw(body, headers="Content-Type: multipart/mixed; boundary=x\n")


def other_mails():
    """A kind, a name and the bytes of each."""
    random = Random(1)
    for command in COMMANDS:
        yield "199 of one command", command, raw(SIGN_ON + f"{command}\n" * 199)
    changes = "".join(f"SET PASSWORD word{number}\n" for number in range(199))
    yield "199 password changes", "", raw(f"OBSERVE alpha word\n{changes}", "new@example.org")
    yield "199 sign-ons", "", raw("SIGNON Falpha wrong\n" * 199, "new@example.org")
    yield from (("Huge mail", *each) for each in _huge(random))
    for command in GM_COMMANDS:
        text = "SIGNON Malpha gmword\n" + f"{command}\n" * 199
        yield "199 of a GM's command", command, raw(text, "gm@example.org")


def _huge(random):
    html = "Content-Type: text/html\n"
    order = f"{SIGN_ON}F lon H\n"
    tags, size = limits.HTML_TAGS - 9, limits.TEXT_BYTES - 999
    for name, piece, many in (
        ("HTML tags", "<b>a</b>", tags // 2),
        ("HTML styles", '<span style="color:red;font:1px a">a</span>', tags // 2),
        ("HTML quotes", "<blockquote>A Par - Bur</blockquote>", tags // 2),
        ("HTML breaks", "<br>", tags),
        ("HTML entities", "&amp;", size // 5),
        ("HTML attributes", "<p " + "a=b " * 1_000 + ">", size // 4_010),
        ("unclosed HTML", "<a ", tags),
        ("unclosed comments", "<!--", tags),
    ):
        body = order.replace("\n", "<br>") + piece * many
        yield f"{name}", raw(body, headers=html)
    lines = limits.LINES_WITH_QUOTES - 9
    for name, opening, mark in (
        ("quoted", "", "> "),
        ("old mail", "-----Original Message-----\nFrom: a@example.org\nSent: Monday\n\n", ""),
    ):
        for kind in ("prose", "orders", "long lines"):
            old = (mark + LINES[kind](random) + "\n" for _ in count())
            text = "".join(islice(old, min(lines, size // len(next(old)) + 1)))[:size]
            yield f"{name} {kind}", raw(order + opening + text)
    yield "blank lines", raw(order + "\n" * lines)
    yield (
        "headers",
        raw(order, headers="A: b\n" * (limits.HEADER_BYTES // 6)),
    )
    prose = text_of(LINES["prose"], limits.CHARACTERS - 999, random)
    quotes = "".join(
        f"> {LINES['prose'](random)}\n" for _ in range(limits.LINES_WITH_QUOTES - 5_000)
    )
    words = text_of(_gibberish, 7_000, random)
    yield "every limit at once", raw(f"{order}{words}\n{prose[7_000:]}\n{quotes}")
    to = "Cc: " + "a@b, " * 1_500 + "\n"
    yield "addresses", raw(order, headers=to * 30)
    mixed = "Content-Type: multipart/mixed; boundary=x\n"
    photo = encodebytes(random.randbytes(24_000_000)).decode()
    for name, part, many in (
        (
            "a photograph",
            f"Content-Type: image/png\nContent-Transfer-Encoding: base64\n\n{photo}",
            1,
        ),
        ("parts", "\nhello there", 990),
        (
            "text files",
            "Content-Disposition: attachment\n\n" + text_of(LINES["prose"], 250_000, random),
            20,
        ),
        ("enclosed mails", "Content-Type: message/rfc822\n\nA: b\n\n" + "> a b\n" * 20_000, 20),
    ):
        yield name, raw(f"--x\n\n{order}" + f"--x\n{part}\n" * many + "--x--", headers=mixed)
