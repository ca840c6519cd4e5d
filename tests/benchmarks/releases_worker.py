"""One part of the benchmark `releases`, on whichever release is on the path. Prints JSON."""

import json
import re
import sys
import time
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median

import judge
from judge.store.inbox import RawMail

if (Path(judge.__file__).parent / "service" / "referee.py").exists():  # release 0.1
    from judge.service.accounts import transport_for
    from judge.service.deadlines import work_due
    from judge.service.intake import Intake, Outcome
    from judge.service.passwords import Vault
    from judge.service.referee import Referee as Transactions
    from judge.service.sender import Sender

    from judge.service import oneshot
    from judge.service.home import open_home
else:
    from judge.cli.quick_start import collect_garbage_seldom
    from judge.service.commit.transactions import Transactions
    from judge.service.home.folder import open_home
    from judge.service.home.hashing import Vault
    from judge.service.home.mail_accounts import transport_for
    from judge.service.incoming.due_games import work_due
    from judge.service.incoming.intake import Intake, Outcome
    from judge.service.outgoing.sender import Sender
    from judge.service.running import oneshot

    collect_garbage_seldom()  # as `judge serve` does

RESULTS = 80  # games; their 40 positions are more than either release keeps maps of
MAILS = 140
TICKS = 500


def build(path, games):
    """The last game's passwords are hashed at the default cost, and the others' cheaply."""
    from tests.benchmarks import scale_games
    from tests.benchmarks.scale_games import SEATS, Member, new_judge, orders_mail, put_games

    # Release 0.1's own benchmark gave its players no token, and so they would get no reply key.
    scale_games.Member = lambda address, hashed, _: Member(address, hashed, address[:20])
    last = int(games) - 1
    new_judge(path, last)
    with open_home(path) as home:
        put_games(path, [last], vault=Vault(home.config.passwords.cost))
    (mails := path / "mails").mkdir()
    for seat in range(SEATS):
        (mails / f"hashed-{seat}").write_bytes(orders_mail(last, seat))
    for number in range(MAILS):
        mail = orders_mail(*divmod(number, SEATS))
        (mails / f"cheap-{number:04}").write_bytes(mail)
    return {}


def take_over(path):
    """Stores each game in the present format, as its next mail would."""
    from judge.game import entry
    from judge.game.model.ports import Effects
    from judge.store.games import Encoded

    with open_home(path) as home, home.store.transaction():
        for name in home.store.games.due(_after_the_deadlines()):
            game = home.lookup.game(name)
            home.store.games.save(Encoded.of(Effects(game=game), entry.wake_at(game)))
    return {}


def results(path):
    """The first game's are not timed: they load the libraries and draw the empty board."""
    now = _after_the_deadlines()
    with open_home(path) as home, transport_for(home.config, path) as transport:
        transactions = Transactions(home, lambda: now)
        sender = Sender(transactions, transport)
        steps = work_due(transactions, Intake(transactions), now)
        transactions.vault.hash("as any daemon has")
        next(steps)
        sender.drain()
        list(islice(steps, RESULTS))
        seconds, letters = _timed(sender.drain)
    assert letters >= 7 * RESULTS
    transactions.vault.hash("and will again")
    return {
        "a letter of results, ms": seconds / letters * 1e3,
        "peak memory with maps and hashing, MB": _peak_megabytes(),
    }


def orders(path):
    """Every seat writes once. Then each line on standard input has one game's seats timed."""
    mails = [file.read_bytes() for file in sorted((path / "mails").glob("cheap-*"))]
    with open_home(path) as home:
        intake = Intake(Transactions(home))

        def timed(mail, turn):
            fresh = mail.replace(b"Message-ID: <", b"Message-ID: <%d." % turn)
            seconds, outcome = _timed(intake.receive, RawMail(fresh, datetime.now(UTC)))
            assert outcome is Outcome.HANDLED
            return seconds * 1e3

        print(mean(timed(mail, 0) for mail in mails), flush=True)
        again = cycle(mails)
        for turn, _ in enumerate(sys.stdin, 1):
            print(mean(timed(mail, turn) for mail in islice(again, 7)), flush=True)
        assert all("Signed on as" in copy.text for copy in home.store.outbox.unsent())


def idle(path):
    with open_home(path) as home:
        transactions = Transactions(home)
        times = [_timed(oneshot.tick, transactions)[0] for _ in range(TICKS)]
    return {"an idle tick, ms": median(times) * 1e3}


def deadlines(path):
    now = _after_the_deadlines()
    with open_home(path) as home:
        transactions, games = Transactions(home, lambda: now), len(home.store.games.due(now))
        seconds, _ = _timed(list, work_due(transactions, Intake(transactions), now))
        assert home.store.db.execute("SELECT count(*) FROM phases").fetchone() == (games,)
    return {"all deadlines at once, s": seconds, "peak memory of those, MB": _peak_megabytes()}


def _after_the_deadlines():
    return datetime.now(UTC) + timedelta(days=2, minutes=1)


def _timed(work, *arguments):
    began = time.process_time()
    outcome = work(*arguments)
    return time.process_time() - began, outcome


def _peak_megabytes():
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1e3


if __name__ == "__main__":
    part, home, *more = sys.argv[1:]
    print(json.dumps(globals()[part](Path(home), *more)))
