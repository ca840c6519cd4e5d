"""For one seat, the mail received last wins, in whatever order mails are handled."""

from dataclasses import dataclass, field
from datetime import datetime

FAULT, WAIT, CLEAR = "fault", "wait", "clear"  # subjects that several modules share
PASSED_OVER = "was passed over: a mail received after this one has settled that."


def is_later(one: datetime, other: datetime) -> bool:
    """Mail servers count whole seconds. Within one, the mail handled last wins."""
    return one > other and one.replace(microsecond=0) > other


@dataclass(slots=True)
class LastWord:
    """By subject, when the latest mail that settled it was received."""

    received: dict[str, datetime] = field(default_factory=dict)

    def is_after(self, subject: str, received: datetime) -> bool:
        return subject in self.received and is_later(self.received[subject], received)

    def claim(self, subject: str, received: datetime) -> bool:
        """Give a mail the last word on a subject, unless a later one has it."""
        if self.is_after(subject, received):
            return False
        self.received[subject] = received
        return True
