"""Makes loading the judge cheap, for the commands that start anew for each mail or minute.

Python keeps the bytecode of modules, but not the methods that `dataclasses` writes for them, nor
their regular expressions. Those are half the time of an import, and have no public hook. So while
the judge loads, and only then, the two places where Python compiles them go through `precompiled`.
A Python on which that has not been tried is left alone, and is merely slower.
"""

import dataclasses
import gc
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from judge.basics.precompiled import kept_in, recalled

_THE_JUDGE = "judge.service.commit.transactions"
_PYTHONS_TRIED = [(3, 11)]
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


@contextmanager
def quick_start(home: Path, *, with_mail: bool) -> Iterator[None]:
    if _THE_JUDGE in sys.modules:  # within a longer program
        yield
        return
    gc.disable()  # what is loaded now stays to the end
    with kept_in(home):
        with ExitStack() as hooks:
            if sys.version_info[:2] in _PYTHONS_TRIED:
                hooks.enter_context(_recalling_methods())
                hooks.enter_context(_recalling_patterns())
            import_module("judge.cli.once")
            if with_mail:
                import_module("judge.commands.entry")
                # The command parser is built at its first use, which must fall under the hooks.
                import_module("judge.language.statements.commands").read_calls("-")
        collect_garbage_seldom()
        yield
    gc.freeze()  # spares the collection at exit


def collect_garbage_seldom() -> None:
    """Once the judge is loaded. By default the collector runs several times in every mail."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()


@contextmanager
def _recalling_methods() -> Iterator[None]:
    def run(source: str, *scopes: Any) -> None:
        code = recalled(source, lambda: compile(source, "<string>", "exec", dont_inherit=True))
        exec(code, *scopes)

    vars(dataclasses)["exec"] = run
    try:
        yield
    finally:
        del vars(dataclasses)["exec"]


@contextmanager
def _recalling_patterns() -> Iterator[None]:
    compiler: Any = getattr(re, "_compiler", None)
    engine: Any = getattr(compiler, "_sre", None)
    if engine is None:
        yield
        return
    usual = compiler.compile

    def for_the_engine(pattern: str, flags: int) -> Any:
        compiler._sre = SimpleNamespace(**{**vars(engine), "compile": lambda *given: _plain(given)})
        try:
            return usual(pattern, flags)
        finally:
            compiler._sre = engine

    def recall(pattern: Any, flags: int = 0) -> Any:
        if type(pattern) is not str:
            return usual(pattern, flags)
        # Some are joined together from sets, in a new order each time.
        key = (pattern, int(flags))
        given = recalled(key, lambda: for_the_engine(pattern, flags), may_vary=True)
        return engine.compile(*given)

    compiler.compile = recall
    try:
        yield
    finally:
        compiler.compile = usual


def _plain(value: Any) -> Any:
    """Without the subclasses of int, which `marshal` refuses."""
    if isinstance(value, list | tuple):
        return type(value)(map(_plain, value))
    return int(value) if isinstance(value, int) else value
