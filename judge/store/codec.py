"""Dataclasses to numbered JSON documents and back. See docs/storage.md."""

import json
import zlib
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from datetime import datetime
from functools import cache
from operator import eq, is_
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin

import orjson
from cattrs import Converter
from cattrs.errors import ForbiddenExtraKeysError
from cattrs.fns import identity
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from judge.game.model.game import Game
from judge.game.model.members import Member, Seat
from judge.game.model.schedule import Schedule
from judge.rules.orders import Order
from judge.rules.outcomes import Adjudication
from judge.rules.phase import Phase
from judge.rules.position import Position, Unit
from judge.rules.rulebook import Rulebook
from judge.store.formats.history import FORMAT
from judge.store.formats.names import type_name
from judge.store.formats.upgrading import TAG, upgraded
from judge.store.shortcuts import add_shortcuts
from judge.variants.variant import Variant

T = TypeVar("T")
_FORMAT = "_format"  # documents of format 1 have none
_ITEMS = "_items"  # holds a document that is a list
_BY_ORJSON = f'{{"{_FORMAT}":{FORMAT},'  # `json` puts a space after the colon
# Most of their many fields are empty, and are left out. So those must stay empty by default.
SPARSE = (Member, Seat)


class FormatError(ValueError):
    """A stored document cannot be read. The text names the cause, and quotes no stored value."""


def _is_choice(kind: Any) -> bool:
    """A union of several dataclasses, such as an order or a reason."""
    if get_origin(kind) not in (Union, UnionType):
        return False
    members = [member for member in get_args(kind) if member is not NoneType]
    return len(members) > 1 and all(map(is_dataclass, members))


@cache
def _reader(kind: Any) -> Callable[[Any, Any], object]:
    return _converter.get_structure_hook(kind)


class _Shared:
    """Small frozen values recur all through a game, so each is built once and written once."""

    KINDS = frozenset([Unit, Phase, Rulebook, Schedule])

    def __init__(self, most: int) -> None:
        self._most = most
        self._read: dict[tuple[int, bytes], object] = {}
        self._written: dict[int, tuple[object, dict[str, Any]]] = {}

    def reader(self, kind: Any) -> Callable[[Any, Any], object]:
        usual = (
            _choice_reader(kind) if _is_choice(kind) else make_dict_structure_fn(kind, _converter)
        )
        known = self._read

        def read(data: Any, _: Any) -> object:
            try:
                key = id(kind), orjson.dumps(data)
            except orjson.JSONEncodeError:
                return usual(data, kind)
            if (value := known.get(key)) is None:
                if len(known) > self._most:
                    known.clear()
                value = known[key] = usual(data, kind)
            return value

        return read

    def writer(self, usual: Callable[[Any], Any]) -> Callable[[Any], dict[str, Any]]:
        known = self._written

        def write(value: object) -> dict[str, Any]:
            # The entry keeps its value alive, so no other can come by the same id.
            if (entry := known.get(id(value))) is None:
                if len(known) > self._most:
                    known.clear()
                entry = known[id(value)] = value, usual(value)
            return entry[1]

        return write


def _is_shared(kind: Any) -> bool:
    return isinstance(kind, type) and kind in _Shared.KINDS


def _write_choice(value: object) -> object:
    kind: type = type(value)
    return None if value is None else {TAG: kind.__name__, **_writer(kind)(value)}


@cache
def _writer(kind: type) -> Callable[[Any], dict[str, Any]]:
    if kind in _Shared.KINDS:
        return _shared.writer(make_dict_unstructure_fn(kind, _converter))
    omitted = empty_by_default(kind) if kind in SPARSE else []
    overrides: dict[str, Any] = dict.fromkeys(omitted, override(omit_if_default=True))
    return make_dict_unstructure_fn(kind, _converter, **overrides)


def empty_by_default(kind: type) -> list[str]:
    return [
        each.name
        for each in fields(kind)
        if each.default_factory in (list, dict) or each.default in (None, 0)
    ]


class _LastWritten:
    """A position or an adjudication is bulky, and goes into a game, its record and its letters."""

    def __init__(self, kind: type, is_same: Callable[[object, object], bool]) -> None:
        self._kind, self._is_same = kind, is_same
        self._last: tuple[object, object] = (None, None)

    def __call__(self, value: object) -> object:
        last, written = self._last
        if not self._is_same(value, last):
            written = _writer(self._kind)(value)
            self._last = (value, written)
        return written


def _choice_reader(kind: Any) -> Callable[[Any, Any], object]:
    classes = {member.__name__: member for member in get_args(kind)}

    def read(data: Any, _: Any) -> object:
        if data is None:
            return None
        if (tag := data.pop(TAG)) not in classes:
            raise FormatError(f"A stored document holds a {tag}, which this release does not know.")
        return _reader(classes[tag])(data, classes[tag])

    return read


_converter = Converter(detailed_validation=False, forbid_extra_keys=True)
_converter.register_unstructure_hook(datetime, identity)
_converter.register_structure_hook(datetime, lambda text, _: datetime.fromisoformat(text))
add_shortcuts(_converter)
_converter.register_unstructure_hook_func(_is_choice, _write_choice)
_converter.register_structure_hook_factory(_is_choice, _choice_reader)
_shared = _Shared(most=2_000)
_converter.register_unstructure_hook_factory(_is_shared, _writer)
_converter.register_structure_hook_factory(_is_shared, _shared.reader)
_converter.register_structure_hook_func(lambda kind: kind == Order, _shared.reader(Order))
_converter.register_unstructure_hook_func(lambda kind: kind == Order, _shared.writer(_write_choice))
_converter.register_structure_hook(Position, _Shared(most=64).reader(Position))
_converter.register_unstructure_hook_factory(lambda kind: kind in SPARSE, _writer)
_converter.register_unstructure_hook(Adjudication, _LastWritten(Adjudication, eq))
# Equal positions may list their units in another order, which must not pass between games.
_converter.register_unstructure_hook(Position, _LastWritten(Position, is_))
# A game's variant lies in a table of its own, and is handed to `decode_game`.
_converter.register_unstructure_hook(Variant, lambda _: None)
_converter.register_structure_hook(Variant, lambda variant, _: variant)
# Left as they come: cattrs would turn 71 hours into 71.0, and a letter would then read differently.
_converter.register_structure_hook(float, lambda number, _: number)


def encode(value: object) -> str:
    data = numbered(_converter.unstructure(value))
    try:
        return orjson.dumps(data, default=_simplified).decode()
    except orjson.JSONEncodeError:
        # Several times slower, but it takes the lone surrogates and huge numbers that mail brings.
        return json.dumps(data, default=_simplified)


def _simplified(value: datetime | Mapping[str, object]) -> object:
    return value.isoformat() if isinstance(value, datetime) else dict(value)


def decode(text: str, kind: type[T]) -> T:
    return _structured(read_document(text, type_name(kind)), kind)


def decode_game(text: str, variant: Variant) -> Game:
    return _structured({**read_document(text, Game.__name__), "variant": variant}, Game)


def decode_outline(text: str, variant: Variant) -> Game:
    """A game without what can make it slow to read: its observers and the press that waits."""
    data = read_document(text, Game.__name__)
    return _structured({**data, "variant": variant, "observers": [], "queued": []}, Game)


def numbered(data: object) -> dict[str, Any]:
    """Plain data as a document of the present format."""
    return {_FORMAT: FORMAT, **(data if isinstance(data, dict) else {_ITEMS: data})}


def read_document(text: str, kind: str) -> Any:
    """A document of any format so far, as plain data of the present one."""
    # orjson would round a huge number, so it reads only what it wrote.
    data, number = orjson.loads(text) if text.startswith(_BY_ORJSON) else json.loads(text), 1
    if isinstance(data, dict):
        number = data.pop(_FORMAT, number)
        data = data.get(_ITEMS, data)
    if number > FORMAT:
        raise FormatError(
            f"A stored {kind} has format {number}, from a newer release; this one reads up to "
            f"format {FORMAT}. Upgrade the judge."
        )
    return upgraded(data, kind, number)


def _structured(data: Any, kind: type[T]) -> T:
    try:
        return _converter.structure(data, kind)
    except ForbiddenExtraKeysError as error:
        names = ", ".join(f"{error.cl.__name__}.{key}" for key in sorted(error.extra_fields))
        raise FormatError(
            f"A stored {type_name(kind)} holds {names}, which this release does not know."
        ) from error


def pack(text: str) -> bytes:
    # For a short text, setting up a large window costs more than the packing.
    window, memory = (12, 4) if len(text) <= 1 << 12 else (15, 6)
    packer = zlib.compressobj(1, wbits=window, memLevel=memory)
    return packer.compress(text.encode()) + packer.flush()


def unpack(data: bytes) -> str:
    return zlib.decompress(data).decode()


def storable(text: str) -> str:
    """SQLite takes no lone surrogate, which a mail in a broken charset can bring."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode()
