"""Moments, as a letter prints them."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from judge.reports.layout import count
from judge.views.dates import classic_date


@dataclass(frozen=True, slots=True)
class Clock:
    """Names of days and months come from `ctime`, which no locale changes."""

    zone: str
    now: datetime

    def classic(self, moment: datetime) -> str:
        return _classic(moment.timestamp(), self.zone)

    def friendly(self, moment: datetime) -> str:
        """`Mon 11 Jan 2027, 23:30 CET`."""
        local = self._local(moment)
        weekday, month, *_ = local.ctime().split()
        return f"{weekday} {local.day} {month} {local:%Y, %H:%M %Z}"

    def stamp(self, moment: datetime) -> str:
        """`Mon Jan  4 10:00:05 2027 (1799056805)`."""
        return f"{self._local(moment).ctime()} ({int(moment.timestamp())})"

    def time_left(self, moment: datetime) -> str | None:
        """`2 days, 3 hours`, never rounded up. None once the moment has passed."""
        left = moment.astimezone(UTC) - self.now.astimezone(UTC)
        if left.total_seconds() <= 0:
            return None
        hours, minutes = divmod(left.seconds // 60, 60)
        spans = [(left.days, "day"), (hours, "hour"), (minutes, "minute")]
        largest = spans[:2] if left.days else spans[1:]
        return ", ".join(count(*span) for span in largest if span[0]) or "under a minute"

    def _local(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.zone))


@lru_cache(maxsize=64)  # most letters print their deadline twice
def _classic(stamp: float, zone: str) -> str:
    return classic_date(datetime.fromtimestamp(stamp, ZoneInfo(zone)))
