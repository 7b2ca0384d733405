"""The Python API as lines of text, and what today's code has broken of such a line.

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

from engine import ruzzle, sokoban
from engine.jobs import Job
from engine.store import Store

SUPPORT = {
    "engine.jobs": ["Ending", "Job", "Limits"],
    "engine.errors": ["ClusterError", "FileError", "LimitError", "PuzzleError"],
    "engine.store": ["Store"],
}
_OPERATORS = ("__contains__", "__getitem__", "__iter__", "__len__", "__lt__", "__str__")
_POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
# Argument, released default and today's. English rules gave wrong results with a list in another language.
_CORRECTED_DEFAULTS = {("rules", "Rules()", "None")}
# Released lines that changed on purpose, each with an upgrade step in the changelog.
_CORRECTED_LINES = {"engine.ruzzle.DEFAULT_LIST = 'english'": "engine.ruzzle.DEFAULT_LIST = 'english-game'"}


@cache
def _instances():
    """One of each class whose attributes exist only once it has been made."""
    level, moves = sokoban.load_collection("microban").level(2), "rddLruulDuullddR"
    lexicon, board = ruzzle.load_lexicon(), ruzzle.parse_board("ae/st")
    store = Store()
    store.close()
    jobs = (ruzzle.Estimator, ruzzle.Optimizer, ruzzle.Prover, ruzzle.Race)
    made = [
        *(kind(level) for kind in (sokoban.Analyzer, sokoban.SearchTracer, sokoban.Solver)),
        *(kind(level) for kind in (sokoban.Draft, sokoban.Game, sokoban.Hints)),
        *(kind(level, moves) for kind in (sokoban.Playback, sokoban.Reviewer, sokoban.Shortener)),
        *(kind(lexicon, size=(2, 2)) for kind in jobs),
        sokoban.BatchSolver([level]),
        sokoban.Progress(store),
        sokoban.Router(level, level.start),
        ruzzle.Leaderboard(store, lexicon),
        ruzzle.Round(board, lexicon),
        level,
        lexicon,
        store,
    ]
    return {type(instance): instance for instance in made}


def _attributes(kind):
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    return {*fields, *vars(kind), *dir(_instances().get(kind, kind))}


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


def describe(api_page):
    """`api_page` is the text of `docs/api.md`, which says which attributes are public."""
    documented = set(re.findall(r"`(\w+)", api_page))
    modules = {"engine.sokoban": sokoban.__all__, "engine.ruzzle": ruzzle.__all__, **SUPPORT}
    paths = [f"{module}.{name}" for module, names in modules.items() for name in names]
    public = {path: pkgutil.resolve_name(path) for path in paths}
    for path, value in public.items():
        if isinstance(value, type):
            yield from _describe_class(path, value, public, documented)
        elif inspect.isfunction(value):
            yield f"{path}{signature(value)}"
        elif isinstance(value, dict | tuple):
            yield from (f"{path} has {literal(key)}" for key in value)
        else:
            yield path if literal(value) == "..." else f"{path} = {literal(value)}"


def _describe_class(path, kind, public, documented):
    bases = {"builtins.str": str, "builtins.tuple": tuple, **public}
    if kind.__base__ is Exception:
        bases["builtins.Exception"] = Exception
    yield from (
        f"{path} < {name}" for name, base in bases.items() if any(base is b for b in kind.__mro__[1:])
    )
    if issubclass(kind, Enum):
        yield from (f"{path}.{member.name} = {literal(member)}" for member in kind)
    elif kind is Store:  # the page lists these alone; the rest of it is the engine's own
        yield f"{path}(path=None)"
    elif issubclass(kind, Exception) or any(name[0] == "_" for name in signature(kind).parameters):
        yield path  # only the engine makes one
    else:
        yield f"{path}{signature(kind)}"
    own = {name for base in kind.__mro__ if base.__module__.startswith("engine.") for name in vars(base)}
    fields = set(getattr(kind, "__dataclass_fields__", ()))
    names = {"close", "problem"} if kind is Store else own | fields | (_attributes(kind) & documented)
    if issubclass(kind, Enum):
        names = (own - set(kind.__members__)) - set(_OPERATORS)
    elif issubclass(kind, Job) and kind is not Job:
        names -= set(dir(Job))
    for name in sorted(names):
        if name in _OPERATORS:
            yield f"{path}.{name}"
        elif not name.startswith("_"):
            member = getattr(kind, name, None)
            yield f"{path}.{name}{signature(member) if is_method(member) else ''}"


def is_method(member):
    return inspect.isfunction(member) or inspect.ismethod(member)


def breaks(line):
    """The reasons why a program that relies on this line would fail today."""
    path, rest = re.fullmatch(r"([\w.]+) ?(.*)", _CORRECTED_LINES.get(line, line)).groups()
    package, module, name, *member = path.split(".")
    home = pkgutil.resolve_name(f"{package}.{module}")
    if not hasattr(home, name) or name not in getattr(home, "__all__", [name]):
        return [f"{name} is not exported"]
    value = getattr(home, name)
    if member:
        inherited = getattr(object, member[0], NotImplemented)
        if member[0] not in _attributes(value) or getattr(value, member[0], None) is inherited:
            return ["it is gone"]
        value = getattr(value, member[0], None)
    if rest.startswith("("):
        return (
            list(_call_breaks(_parse_signature(rest), signature(value))) if callable(value) else ["no call"]
        )
    relation, _, other = rest.partition(" ")
    match relation:
        case "<":
            return [] if issubclass(value, pkgutil.resolve_name(other)) else ["it has lost that base"]
        case "=":
            return [] if literal(value) == other else [f"it is now {literal(value)}"]
        case "has":
            return [] if ast.literal_eval(other) in value else ["it has lost that"]
    return ["it is now a method"] if is_method(value) and member[0] not in _OPERATORS else []


def _call_breaks(released, today):
    now = list(today.parameters.values())
    matched = set()
    for position, old in enumerate(released.parameters.values()):
        if old.kind in (Parameter.POSITIONAL_ONLY, Parameter.VAR_POSITIONAL):
            new = now[position] if position < len(now) else None
        else:
            new = today.parameters.get(old.name)
        if new is None:
            yield f"{old.name} is gone"
            continue
        matched.add(new.name)
        widened = new.kind is Parameter.POSITIONAL_OR_KEYWORD and old.kind not in _VARIADIC
        if new.kind is not old.kind and not widened:
            yield f"{old.name} is now {new.kind.description}"
        elif old.kind in _POSITIONAL and now.index(new) != position:
            yield f"{old.name} has moved"
        if old.default is not old.empty and new.default is new.empty:
            yield f"{old.name} is now required"
        elif old.default not in (old.empty, "...", new.default) and (
            (old.name, old.default, new.default) not in _CORRECTED_DEFAULTS
        ):
            yield f"{old.name} now defaults to {new.default}"
    for new in now:
        if new.name not in matched and new.default is new.empty and new.kind not in _VARIADIC:
            yield f"{new.name} is new and required"
