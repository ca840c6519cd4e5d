"""Spares cattrs the converting of values that need none, which is most of a stored document."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import repeat
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from cattrs import Converter
from cattrs.fns import identity


def add_shortcuts(converter: Converter) -> None:
    """Code for what is in a list or an optional is made only once there is something in it."""
    reader: Callable[[Any], Callable[[Any, Any], Any]] = cache(converter.get_structure_hook)
    writer: Callable[[Any], Callable[[Any], Any]] = cache(converter.get_unstructure_hook)

    def optional_reader(kind: Any) -> Callable[[Any, Any], object]:
        inner = get_args(kind)[0]
        return lambda data, _: None if data is None else reader(inner)(data, inner)

    def optional_writer(kind: Any) -> Callable[[Any], object]:
        inner = get_args(kind)[0]
        return lambda value: None if value is None else writer(inner)(value)

    def list_reader(kind: Any) -> Callable[[Any, Any], object]:
        (inner,) = get_args(kind)
        return lambda items, _: [] if items == [] else [*map(reader(inner), items, repeat(inner))]

    def row_reader(kind: Any) -> Callable[[Any, Any], object]:
        inner = get_args(kind)[0]
        return lambda items, _: tuple(map(reader(inner), items, repeat(inner))) if items else ()

    def list_writer(kind: Any) -> Callable[[Any], object]:
        inner = get_args(kind)[0]
        return lambda items: [*map(writer(inner), items)] if items else []

    # The last that fits a type is used.
    converter.register_structure_hook_factory(_is_optional, optional_reader)
    converter.register_unstructure_hook_factory(_is_optional, optional_writer)
    converter.register_structure_hook_factory(_is_list, list_reader)
    converter.register_unstructure_hook_factory(_is_list, list_writer)
    converter.register_structure_hook_factory(_is_row, row_reader)
    converter.register_unstructure_hook_factory(_is_row, list_writer)
    converter.register_structure_hook_func(_is_plain, lambda data, _: data)
    converter.register_unstructure_hook_func(_is_plain, identity)
    converter.register_structure_hook_func(_is_plain_row, lambda items, _: tuple(items))
    converter.register_unstructure_hook_func(_is_plain_row, identity)


def _is_plain(kind: Any) -> bool:
    """JSON has this very type, so there is nothing to convert."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType, list) or (origin in (dict, Mapping) and parts[0] is str):
        return all(map(_is_plain, parts))
    return kind in (str, int, float, bool, NoneType)


def _is_row(kind: Any) -> bool:
    """A tuple of any length."""
    return get_origin(kind) is tuple and get_args(kind)[1:] == (...,)


def _is_plain_row(kind: Any) -> bool:
    return _is_row(kind) and _is_plain(get_args(kind)[0])


def _is_optional(kind: Any) -> bool:
    return get_origin(kind) in (Union, UnionType) and get_args(kind)[1:] == (NoneType,)


def _is_list(kind: Any) -> bool:
    return get_origin(kind) is list
