"""The documented API as lines of text, and what today's code has broken of such a line.

A line is a name, then its signature, `= value`, `< base class`, or nothing if it only has to exist.
"""

import ast
import dataclasses
import inspect
import pkgutil
import re
from enum import Enum
from functools import cache
from inspect import Parameter
from typing import get_args

SUPPORT = {
    "engine.jobs": ["Ending", "Job", "Limits"],
    "engine.errors": ["ClusterError", "FileError", "LimitError", "PuzzleError"],
    "engine.store": ["Store", "StoreError"],
}
_POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def literal(value):
    """Source text that stays the same when a class moves or gains a field. `...` is any other value."""
    if isinstance(value, Enum):
        value = value.value
    if value is None or type(value) in (bool, int, float, str) or value == ():
        return repr(value)
    if type(value) is tuple:
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    if dataclasses.is_dataclass(value):
        usual = type(value)()
        changed = (name for name, held in vars(value).items() if held != getattr(usual, name))
        return f"{type(value).__name__}({', '.join(f'{n}={literal(getattr(value, n))}' for n in changed)})"
    return "..."


class _Source(str):
    __repr__ = str.__str__


def signature(target):
    parameters = [
        Parameter(p.name, p.kind, default=p.empty if p.default is p.empty else _Source(literal(p.default)))
        for p in inspect.signature(target).parameters.values()
        if p.name != "self" and not (p.name[0] == "_" and p.default == ())
    ]
    return inspect.Signature(parameters)


def _parse_signature(text):
    """The defaults stay as text."""
    function = ast.parse(f"def f{text}: ...")
    arguments = function.body[0].args
    for defaults in (arguments.defaults, arguments.kw_defaults):
        defaults[:] = [node and ast.Constant(ast.unparse(node)) for node in defaults]
    scope = {}
    exec(ast.unparse(function), scope)
    return inspect.signature(scope["f"])


def is_method(member):
    return inspect.isfunction(member) or inspect.ismethod(member)


@cache
def _attributes(kind):
    """With those that an instance has only once it is made."""
    own = [base for base in kind.__mro__ if base.__module__.startswith("engine.")]
    fields = [name for base in own for name in (*vars(base), *inspect.get_annotations(base))]
    return {*dir(kind), *fields, *re.findall(r"self\.(\w+)", "".join(map(inspect.getsource, own)))}


def breaks(line):
    """Why a program that relies on this line would fail today. Each reason comes with the names at fault."""
    path, rest = re.fullmatch(r"([\w.]+) ?(.*)", line).groups()
    package, module, name, *member = path.split(".")
    home, named = pkgutil.resolve_name(f"{package}.{module}"), (name, *member)
    if not hasattr(home, name) or name not in getattr(home, "__all__", [name]):
        yield (name,), "it is not exported"
        return
    value = getattr(home, name)
    if member:
        if member[0] not in _attributes(value):
            yield named, "it is gone"
            return
        value = getattr(value, member[0], None)
    relation, _, other = rest.partition(" ")
    if rest.startswith("(") and not callable(value):
        yield named, "it cannot be called"
    elif rest.startswith("("):
        for argument, why in _call_breaks(_parse_signature(rest), signature(value), _unpacked(value)):
            yield (*named, argument), why
    elif relation == "<" and not issubclass(value, pkgutil.resolve_name(other)):
        yield (name, other.rpartition(".")[2]), "it has lost that base"
    elif relation == "=" and literal(value) != other:
        yield named, f"it is now {literal(value)}"
    elif not rest and member and is_method(value) and not member[0].startswith("__"):
        yield named, "it is now a method"


def announced(named, changelog):
    """Whether one item of the changelog quotes all these names."""
    quoted = (" ".join(re.findall(r"`([^`]*)`", item)) for item in re.split(r"\n(?=- |#|\n)", changelog))
    return any(set(named) <= set(re.findall(r"\w+", code)) for code in quoted)


def _unpacked(target):
    """The keywords of a `**options: Unpack[...]`, whose defaults no signature shows."""
    kinds = [p.annotation for p in inspect.signature(target).parameters.values() if p.kind is p.VAR_KEYWORD]
    return {name for kind in kinds for options in get_args(kind) for name in options.__annotations__}


def _call_breaks(released, today, unpacked):
    now = list(today.parameters.values())
    matched = set()
    for position, old in enumerate(released.parameters.values()):
        if old.kind in (Parameter.POSITIONAL_ONLY, Parameter.VAR_POSITIONAL):
            new = now[position] if position < len(now) else None
        else:
            new = today.parameters.get(old.name)
        if new is None:
            if old.kind is not Parameter.KEYWORD_ONLY or old.name not in unpacked:
                yield old.name, "it is gone"
            continue
        matched.add(new.name)
        widened = new.kind is Parameter.POSITIONAL_OR_KEYWORD and old.kind not in _VARIADIC
        if new.kind is not old.kind and not widened:
            yield old.name, f"it is now {new.kind.description}"
        elif old.kind in _POSITIONAL and now.index(new) != position:
            yield old.name, "it has moved"
        if old.default is not old.empty and new.default is new.empty:
            yield old.name, "it is now required"
        elif old.default not in (old.empty, "...", new.default):
            yield old.name, f"it now defaults to {new.default}"
    for new in now:
        if new.name not in matched and new.default is new.empty and new.kind not in _VARIADIC:
            yield new.name, "it is new and required"
