"""The present code beside release 0.1, in one run and on the same games. Needs git and Linux.

python -m tests.benchmarks.releases [--only PART] [--rounds N] [--games 1000]

Release 0.1 makes the games, and the present code takes them over as after an upgrade. Each part
runs in a process of its own, the releases taking turns. Times are CPU times, the median round's. A
ratio is the median of each round's own, as the machine's speed changes from round to round.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.homes import Judge, table_of
from tests.support.smtp_server import SmtpServer

FIRST_RELEASE = "0332990"
ROOT = Path(__file__).parents[2]
WORKER = Path(__file__).with_name("releases_worker.py")
# With their rounds: the shorter a part, the more a passing change in the machine's speed tells.
PARTS = {"results": 1, "deliver": 9, "orders": 200, "idle": 9, "deadlines": 15}
DELIVERIES = 3  # in a round


class Release:
    def __init__(self, tree, folder):
        self.tree, self.folder, self.home = tree, folder, folder / "home"
        folder.mkdir(exist_ok=True)
        # Both have their bytecode, as an installed package does.
        self._environment = os.environ | {
            "PYTHONPATH": str(tree),
            "PYTHONPYCACHEPREFIX": str(folder.parent / "bytecode"),
            "PYTHONDONTWRITEBYTECODE": "",
        }

    def python(self, *arguments):
        """What it prints, and what the process used."""
        command = [sys.executable, *map(str, arguments)]
        with subprocess.Popen(
            command, cwd=self.tree, env=self._environment, stdout=subprocess.PIPE
        ) as process:
            printed = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, command
        return printed, usage

    def work(self, part, home, *arguments):
        return json.loads(self.python(WORKER, part, home, *arguments)[0])

    def fresh_home(self, smtp):
        home = self.folder / "copy"
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(self.home, home)
        smtp.deliveries.clear()
        Judge(home).configure(smtp=table_of(smtp.account()), passwords=None)
        return home

    def start(self, part, smtp):
        command = [sys.executable, WORKER, part, self.fresh_home(smtp)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, cwd=self.tree, env=self._environment, **pipes)

    def measure(self, part, smtp):
        home = self.fresh_home(smtp)
        figures = self._deliver(home) if part == "deliver" else self.work(part, home)
        if part == "results":
            assert all(b"text/html" in d.raw and b"image/png" in d.raw for d in smtp.deliveries)
            sizes = [len(each.raw) for each in smtp.deliveries]
            figures["a letter of results, kB"] = sum(sizes) / len(sizes) / 1e3
        if part == "deliver":
            assert [b"Signed on as" in d.raw for d in smtp.deliveries] == [True] * (DELIVERIES + 1)
        return figures

    def _deliver(self, home):
        mails = sorted((home / "mails").glob("hashed-*"))[: DELIVERIES + 1]
        first, *uses = [self.python("-m", "judge", "deliver", "--home", home, m)[1] for m in mails]
        return {
            "judge deliver, s": median(use.ru_utime + use.ru_stime for use in uses),
            "judge deliver, first in a home, s": first.ru_utime + first.ru_stime,
        }


def prepared(folder, games):
    tree = folder / "tree"
    tree.mkdir()
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", tree], input=archive, check=True)
    old, new = Release(tree, folder / "old"), Release(ROOT, folder / "new")
    old.work("build", old.home, games)
    shutil.copytree(old.home, new.home)
    new.work("take_over", new.home)
    return old, new


def by_rounds(releases, part, rounds, smtp):
    found = defaultdict(lambda: ([], []))
    for _ in range(rounds):
        for place, release in enumerate(releases):
            for label, figure in release.measure(part, smtp).items():
                found[label][place].append(figure)
    return found


def by_turns(releases, part, turns, smtp):
    """A machine's speed can swing twofold within seconds, so both stay running, on one core."""
    old, new = (release.start(part, smtp) for release in releases)
    figures = ([], [])
    with old, new:
        for worker in (old, new):
            os.sched_setaffinity(worker.pid, {min(os.sched_getaffinity(0))})
            worker.stdout.readline()
        for _ in range(turns):
            for worker, found in zip((old, new), figures, strict=True):
                print(file=worker.stdin, flush=True)
                found.append(float(worker.stdout.readline()))
        for worker in (old, new):
            worker.communicate()
            assert worker.returncode == 0
    return {"an orders mail, ms": figures}


def compare(releases, part, rounds, smtp):
    measure = by_turns if part == "orders" else by_rounds
    for label, figures in measure(releases, part, rounds, smtp).items():
        old, new = map(median, figures)
        ratio = median(now / then for then, now in zip(*figures, strict=True))
        print(f"{label:42}{old:10.3f}{new:10.3f}{ratio:8.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part alone")
    parser.add_argument("--rounds", type=int, help="for every part")
    parser.add_argument("--games", type=int, default=1_000)
    given = parser.parse_args()
    with TemporaryDirectory() as folder, SmtpServer() as smtp:
        releases = prepared(Path(folder), given.games)
        print(f"{f'{given.games:,} games':42}{'0.1':>10}{'now':>10}{'ratio':>8}")
        for part in given.only or PARTS:
            compare(releases, part, given.rounds or PARTS[part], smtp)


if __name__ == "__main__":
    main()
