"""A game's record grows without limit, so an answer holds only so much of it."""

from collections.abc import Callable, Iterable
from typing import TypeVar

_Item = TypeVar("_Item")

_MOST_CHARACTERS = 1_000_000
_FOR_A_HEADING = 400  # characters, so that many short items count too


def excerpt(
    items: Iterable[_Item], text_of: Callable[[_Item], str], most: int = _MOST_CHARACTERS
) -> tuple[list[_Item], bool]:
    """The first items, up to the one that fills the room; and whether any are left unread."""
    taken: list[_Item] = []
    for item in items:
        if most <= 0:
            return taken, True
        most -= len(text_of(item)) + _FOR_A_HEADING
        taken.append(item)
    return taken, False
