"""Spares templates from being compiled again, and a page's common part from being filled again."""

from collections.abc import Callable, MutableMapping
from types import MethodType
from typing import Any

import jinja2
from jinja2 import Environment
from jinja2.runtime import Context

from judge.basics.precompiled import recalled


class _Context(Context):
    def call(self, called: Any, /, *given: Any, **named: Any) -> Any:
        """The methods of views want no context, and Jinja is slow to find that out."""
        if type(called) is MethodType and not named:
            return called(*given)
        return super().call(called, *given, **named)


class RecallingEnvironment(Environment):
    context_class = _Context

    def compile(self, source: Any, name: str | None = None, *more: Any, **options: Any) -> Any:
        usual = super().compile
        if name is None:  # not one of the shipped files
            return usual(source, name, *more, **options)
        key = ("jinja", jinja2.__version__, name, bool(self.autoescape))
        return recalled(key, lambda: usual(source, name, *more, **options))

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Ours never change, and Jinja's chain of them is slow to copy at each include."""
        return {**self.globals, **(d or {})}


class SameForAll:
    """`{% call same_for_all(body) %}`: what is inside may depend on that view alone.

    A letter's readers follow one another, and are given the very same object.
    """

    def __init__(self) -> None:
        self._last: tuple[object, str] | None = None

    def __call__(self, view: object, caller: Callable[[], str]) -> str:
        last = self._last
        if last is None or last[0] is not view:
            self._last = last = view, caller()
        return last[1]
