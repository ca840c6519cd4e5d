"""The processor time of the costliest mails, of convoys in wide waters, and a deadline in a flood.

python -m tests.benchmarks.budget [--only PART] [--matching PATTERN]
"""

import argparse
import re
import threading
import time
from collections import defaultdict
from datetime import timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from judge.library import adjudicate, legal_orders, suggest_orders
from judge.rules.legality import why_illegal
from judge.rules.orders import Convoy, Move
from judge.service.commit.transactions import Transactions
from judge.service.home.config import Hashing
from judge.service.incoming.intake import Intake, Outcome
from judge.service.running.loop import Loop
from judge.store.inbox import RawMail
from tests.benchmarks import costly_mails
from tests.benchmarks.costly_mails import SIGN_ON, raw
from tests.support import crowds, ocean, records
from tests.support.homes import STRICT
from tests.support.metered import MeteredTable
from tests.support.table import GM, Table, address, password

# Characters: about what the budget allows, what press may have, and what is still read.
SIZES = (7_000, costly_mails.PRESS_SIZE, 185_000)
GAMES_WRITTEN_TO = (("standard", ""), ("woolworth-minors", "SET GUNBOAT"))
AGE, GAMES = 60, 20


def timed(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def cost(table, data):
    """From the raw bytes to the committed answer, with no rate limit in the way."""
    table.home.store.db.execute("DELETE FROM tallies")
    table.now += timedelta(seconds=1)
    start = time.process_time()
    outcome = table._intake.receive(RawMail(data, table.now))
    assert outcome in (Outcome.HANDLED, Outcome.IGNORED)
    return time.process_time() - start


def warm(table):
    """Parsers and templates are built once for each process."""
    table.player("England", "F lon H\nIF Lon\nENDIF\nA Narnia H\nBid 1 on Narnia\nMAP\nEXPORT")


def report(costs):
    for kind, found in costs.items():
        seconds, name = max(found)
        print(f"{kind}: {len(found)} mails, at most {seconds:.2f} s ({name!r})", flush=True)


def wrappings(table):
    """By place, what makes a mail of a text."""
    receipt = table.player("England", "CLEAR")[0]
    table.player("France", "PRESS TO E\nHello\nENDPRESS")
    press = table.wait(hours=12).saying("Hello") or table.letters.saying("Hello")
    table.mail(GM, "CREATE ?beta gmword")
    joined = table.mail("ann@example.org", "SIGNON ?beta annword")[0]
    welcome = table.mail("bob@example.org", "JOIN beta")[0]
    return {
        **{place: costly_mails.placed(place) for place in costly_mails.PLACES},
        "as many pieces of press": costly_mails.as_many_pieces_of_press,
        "as a reply": costly_mails.as_reply_to(receipt),
        "as a reply to press": costly_mails.as_reply_to(press.to("England")[0]),
        "as a reply before the start": costly_mails.as_reply_to(joined),
        "as a reply to a welcome": costly_mails.as_reply_to(welcome),
        "from a robot": costly_mails.from_a_robot,
        "in three copies": costly_mails.in_three_copies,
    }


def mails(folder, matching):
    for number, (variant, settings) in enumerate(GAMES_WRITTEN_TO):
        with Table(folder / f"mails{number}") as table:
            table.start(variant, settings)
            warm(table)
            for place, wrap in wrappings(table).items():
                if re.search(matching, kind := f"{variant}: Text {place}"):
                    texts = costly_mails.texts(SIZES)
                    report({kind: [(undone(table, wrap(text)), name) for name, text in texts]})
            if variant == "standard" and re.search(matching, "other mails"):
                costs = defaultdict(list)
                for kind, name, data in costly_mails.other_mails():
                    costs[kind].append((cost(table, data), name))
                report(costs)


def undone(table, data):
    """Its cost. The games are put back, so that no mail is refused for what others have left."""
    db = table.home.store.db
    games = db.execute("SELECT state, name FROM games").fetchall()
    seconds = cost(table, data)
    db.conn.executemany("UPDATE games SET state = ? WHERE name = ?", games)
    return seconds


def unsent(table, data):
    """As `undone`, and its letters are thrown away: a crowd's would pile up by the million."""
    seconds = undone(table, data)
    for name in ("outbox", "letters"):
        table.home.store.db.execute(f"DELETE FROM {name}")
    return seconds


def games(folder, matching):
    costs = defaultdict(list)
    with MeteredTable(folder / "old", with_html=False) as table:
        table.start()
        names = [f"game{number}" for number in range(GAMES)]
        for name in names:
            table.mail(GM, f"CREATE ?{name} gmword\nSET LIST")
        for _ in range(AGE):
            table.gm("PROCESS")
            table.now += timedelta(hours=1)
        warm(table)
        for command in costly_mails.COMMANDS:
            seconds = cost(table, raw(SIGN_ON + f"{command}\n" * 199))
            costs[f"199 of one command after {AGE} phases"].append((seconds, command))
        for name, make in costly_mails.LINES.items():
            texts = (costly_mails.text_of(make, 900, Random(each)) for each in names)
            text = "".join(f"SIGNON M{n} gmword\n{t}\n" for n, t in zip(names, texts, strict=True))
            costs[f"Signing on to {GAMES} games"].append((cost(table, raw(text, GM)), name))
        crowds.copy_game(table, 200, prefix="listed")
        table.home.store.db.execute("UPDATE games SET listed = 1")
        for command in ("LIST FULL", "EXPORT alpha", "HISTORY alpha LINES 20000", "SUMMARY alpha"):
            text = "".join(f"SIGNON M{name} gmword\n" + f"{command}\n" * 9 for name in names)
            costs[f"Long answers in {GAMES} games"].append((cost(table, raw(text, GM)), command))
        for command in ("ROLLBACK", *costly_mails.GM_COMMANDS):
            seconds = undone(table, raw("SIGNON Malpha gmword\n" + f"{command}\n" * 199, GM))
            costs[f"199 of a GM's command after {AGE} phases"].append((seconds, command))
    with Table(folder / "html", with_html=True) as table:
        table.start()
        warm(table)
        trials = "WHATIF\nA Par - Bur", "WHY Bur"
        for command in (*costly_mails.COMMANDS, *trials):
            seconds = cost(table, raw(SIGN_ON + f"{command}\n" * 199)) + timed(table._drain)
            costs["199 of one command, and sending the answers as HTML"].append((seconds, command))
    report(costs)


def long_record(folder, matching):
    """Pieces of 60 characters and of 25,000: 50,000 or 100 MB of each kind, and full diaries."""
    costs = defaultdict(list)
    for size, many in ((60, 50_000), (25_000, 4_000)):
        with Table(folder / f"record{size}", with_html=True) as table:
            table.start()
            warm(table)
            records.fill(table, size, many)
            table.home.store.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            for sign_on, sender, commands in costly_mails.READING_THE_RECORD:
                for command in commands:
                    data = raw(sign_on + f"{command}\n" * 199, sender)
                    seconds, name = undone(table, data), f"{command}, {size:,}"
                    costs["199 of one command on a long record"].append((seconds, name))
                    costs["Sending their answers as HTML"].append((timed(table._drain), name))
    report(costs)


def crowd(folder, matching):
    """With all the observers, GMs, addresses, waiting press and league games that there may be."""
    costs = defaultdict(list)
    as_gm, page = "SIGNON Malpha gmword\n", records.prose(29_000)
    for number, (variant, settings) in enumerate(GAMES_WRITTEN_TO):
        with Table(folder / f"crowd{number}") as table:
            table.start(variant, settings)
            warm(table)
            crowds.gather(table)
            for sign_on, sender, commands in (
                (SIGN_ON, address("England"), costly_mails.TO_A_CROWD),
                (as_gm, GM, (*costly_mails.TO_A_CROWD, *costly_mails.GM_COMMANDS, "PAUSE\nRESUME")),
            ):
                for command in commands:
                    for text in {f"{command}\n" * 199, f"{command}\n".replace("Hello", page) * 6}:
                        seconds = unsent(table, raw(sign_on + text, sender))
                        costs["One command over and over"].append((seconds, (sender, command)))
            for to in ((), ("Observer",), tuple(table.game.variant.powers)):
                for pieces in (1, 11 if to[1:] else 20):  # a day's letters allow no more
                    crowds.fill_queue(table, pieces, to)
                    name = f"{variant}, {pieces} under each name to {len(to) or 'all'}"
                    for command in ("LIST alpha", "DISCARD PRESS"):
                        seconds = unsent(table, raw(SIGN_ON + f"{command}\n" * 199))
                        costs["While press waits"].append((seconds, name))
                    seconds = unsent(table, raw(f"{as_gm}PROCESS", GM))
                    costs["PROCESS, which sends all that press"].append((seconds, name))
    for is_crowded in (False, True):
        with Table(folder / f"listed{is_crowded}") as table:
            table.start("woolworth-minors", "SET LIST")
            warm(table)
            if is_crowded:
                crowds.gather(table)
                crowds.fill_queue(table, 20)
            crowds.copy_game(table, 199)
            table.home.store.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            kind = f"199 LISTs of 200 {'crowded' if is_crowded else 'ordinary'} games"
            costs[kind].append((cost(table, raw("LIST\n" * 199, "ann@example.org")), "LIST"))
    with Table(folder / "league", with_html=True) as table:
        table.start()
        warm(table)
        crowds.fill_league(table)
        table.mail("ann@example.org", "CREATE ?beta gmword")
        for sign_on in ("", "SIGNON Mbeta gmword\n"):
            for command in ("STANDINGS club", "SET LEAGUE club"):
                seconds = cost(table, raw(sign_on + f"{command}\n" * 199, "ann@example.org"))
                costs["In a full league"].append((seconds, sign_on + command))
                costs["Sending their answers as HTML"].append((timed(table._drain), command))
    report(costs)


def wide_waters(folder, matching):
    random = Random(1)
    for grid in ocean.GRIDS:
        variant = ocean.variant(grid=grid)
        board, rulebook, start = variant.board, variant.rulebook, variant.start
        vetting, ruling = [], []
        for _ in range(10):
            first = random.randrange(0, ocean.SHORES, 3)
            army = start.units[ocean.shore(first)]
            target = ocean.shore(first + random.choice([1, 2, 3, 5, 8, 30, 60]))
            convoys = [Convoy(start.units[sea], army, target) for sea in ocean.SEAS]
            vetting += [timed(why_illegal, board, rulebook, start, each) for each in convoys]
            orders = [*convoys, Move(army, target, via_convoy=True)]
            ruling.append(timed(adjudicate, variant, start, orders))
        listing = [timed(legal_orders, variant, start, at) for at in ocean.SEAS[::9]]
        print(
            f"{grid} seas, at most: a convoy order {max(vetting) * 1000:.1f} ms, a phase with 80 of"
            f" them {max(ruling) * 1000:.0f} ms, all of a unit's legal orders {max(listing):.2f} s;"
            f" the computer's 80 orders {timed(suggest_orders, variant, start, 'England'):.1f} s"
        )
    with Table(folder / "ocean", with_html=True) as table:
        ocean.install(table.home.variants_folder)
        table.start("ocean")
        warm(table)
        voyage = f"A {ocean.shore(0)} - {ocean.shore(61)}"
        table.player("France", voyage)
        for name, text in (
            ("80 convoy orders", "\n".join(f"F {sea} C {voyage}" for sea in ocean.SEAS)),
            ("OPTIONS", f"OPTIONS {ocean.sea(3, 4)}"),
            ("199 OPTIONS", "".join(f"OPTIONS {sea}\n" for sea in (ocean.SEAS * 3)[:199])),
            ("sweeps", "All units hold\n" * 600),
            ("MAP", "MAP"),
        ):
            seconds, sending = cost(table, raw(SIGN_ON + text)), timed(table._drain)
            print(f"By mail, {name}: {seconds:.2f} s, and {sending:.2f} s to send")
        seconds = cost(table, raw("SIGNON Malpha gmword\nPROCESS", GM))
        print(f"By mail, PROCESS: {seconds:.2f} s, and {timed(table._drain):.2f} s to send")


def flood(folder, matching):
    """After a restart, with passwords hashed at their real cost."""
    with MeteredTable(folder / "flood", passwords=Hashing()) as table:
        table.start(settings="\n".join(STRICT))
        table.now += timedelta(days=1)
        table.start_game("beta", "\n".join(STRICT))
        table.now = table.deadline + timedelta(seconds=1)
        wrong = [raw("SIGNON Ebeta wrong", f"x{n}@example.org") for n in range(1_000)]
        right = f"SIGNON Fbeta {password('France')}\nA par - bur"
        waiting = [*wrong, *(raw(right, address("beta.France")) for _ in range(500))]
        restarted = Transactions(table.home, lambda: table.now)
        loop = Loop(restarted, None, threading.Event(), threading.Event())
        intake, start = Intake(restarted, gives_way=True), time.process_time()
        for data in waiting:
            intake.receive(RawMail(data, table.now))
        read = time.process_time() - start
        while table.shown["phase"] == "S1901M":
            loop.make()
        print(
            f"Behind {len(waiting):,} mails for another game, a deadline ran after"
            f" {time.process_time() - start:.1f} s, of which {read:.1f} s went to reading them"
        )


PARTS = {
    "mails": mails,
    "games": games,
    "record": long_record,
    "crowd": crowd,
    "ocean": wide_waters,
    "flood": flood,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--matching", default="", help="such as 'standard.*as press'")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        for part in [options.only] if options.only else PARTS:
            PARTS[part](Path(scratch), options.matching)
