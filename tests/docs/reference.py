"""Rewrites the reference in docs/api.md from the code: `python -m tests.docs.reference`.

An entry is a signature line, a description, and lines of members. The description and the entry's place
belong to the page; the rest comes from the code. A new export goes last in its module, with its docstring.
"""

import ast
import dataclasses
import importlib
import inspect
import re
import textwrap
from enum import Enum
from functools import cache
from pathlib import Path

from engine.store import Store
from tests.promises.names import SUPPORT, is_method, literal, signature

PAGE = Path(__file__).resolve().parents[2] / "docs" / "api.md"
MODULES = (*SUPPORT, "engine.sokoban", "engine.ruzzle")
ENTRY = re.compile(r"^- `(?P<name>\w+).*\n(?P<description>(?:  (?!- ).*\n)*)(?:  .*\n)*", re.MULTILINE)

_OPERATORS = {"__len__": "len(x)", "__contains__": "in", "__getitem__": "x[key]", "__iter__": "iter(x)"}
_STORE_MEMBERS = {"close", "problem", "retry", "saved"}  # the rest of it is the engine's own
_WIDTH = 120


def exports(module):
    home = importlib.import_module(module)
    return {name: getattr(home, name) for name in SUPPORT.get(module) or home.__all__}


def section(page, module):
    return re.search(rf"^## {re.escape(module)}\n.*?(?=^## |\Z)", page, re.MULTILINE | re.DOTALL)[0]


def rewritten(page):
    for module in MODULES:
        old = section(page, module)
        page = page.replace(old, _rewritten_section(old, exports(module)))
    return page


def _rewritten_section(text, public):
    unlisted = dict(public)

    def refresh(match):
        name = match["name"]
        if name not in unlisted:
            return ""
        return entry(name, unlisted.pop(name), match["description"])

    text = ENTRY.sub(refresh, text)
    body = text.rstrip("\n") + "\n"
    return body + "".join(entry(name, value) for name, value in unlisted.items()) + text[len(body) :]


def entry(name, value, description=""):
    lines = _member_lines(value) if inspect.isclass(value) else ()
    return f"- {_heading(name, value)}:\n{description or _summary(value)}{''.join(lines)}"


@cache
def _source(value):
    """Annotations are read from the source, where they keep their aliases, such as `Square`."""
    return ast.parse(textwrap.dedent(inspect.getsource(value))).body[0]


def _is_defined(value):
    return type(value).__name__ != "GenericAlias" and (inspect.isclass(value) or inspect.isfunction(value))


def _summary(value):
    text = ast.get_docstring(_source(value)) if _is_defined(value) else None
    lines = textwrap.wrap((text or "").partition("\n\n")[0], _WIDTH - 2, break_on_hyphens=False)
    return "".join(f"  {line}\n" for line in lines)


def _call(name, function):
    returns = _source(function).returns
    result = ast.unparse(returns).strip("'") if returns else "None"
    return f"`{name}{signature(function)}{'' if result == 'None' else f' -> {result}'}`"


def _heading(name, value):
    if not _is_defined(value):
        shown = str(value) if callable(value) else literal(value)
        return f"`{name}`" if shown == "..." else f"`{name} = {shown}`"
    if inspect.isfunction(value):
        return _call(name, value)
    if issubclass(value, Enum):
        return f"`{name}`, an enum"
    if issubclass(value, Exception):
        return f"`{name}`, a kind of `{value.__base__.__name__}`"
    head = f"`{name}{signature(value) if _has_public_constructor(value) else ''}`"
    if dataclasses.is_dataclass(value):
        head += ", a record"
    if bases := _public_bases(value):
        heirs = [kind for kind in value.__mro__ if bases[0] in kind.__mro__[1:]]
        generic = [base for heir in heirs for base in _source(heir).bases if isinstance(base, ast.Subscript)]
        types = "".join(ast.unparse(base).removeprefix(ast.unparse(base.value)) for base in generic[:1])
        head += f", a kind of `{bases[0].__name__}{types}`"
    return head


def _public_bases(kind):
    public = [value for module in MODULES for value in exports(module).values()]
    return [base for base in kind.__mro__[1:] if base in public]


def _has_public_constructor(kind):
    return not any(name.startswith("_") for name in signature(kind).parameters)


def members(kind):
    """The public names of a class, with those that its constructor sets, and the operators that it has."""
    names = set()
    for base in kind.__mro__:
        if base.__module__.startswith("engine."):
            names |= {*vars(base), *inspect.get_annotations(base), *_assigned(base)}
    names = {name for name in names if not name.startswith("_") or name in _OPERATORS}
    return names & _STORE_MEMBERS if kind is Store else names


def _assigned(kind):
    for node in ast.walk(_source(kind)):
        match node:
            case ast.Attribute(value=ast.Name(id="self"), ctx=ast.Store()):
                yield node.attr


def _member_lines(kind):
    names = members(kind)
    if issubclass(kind, Enum):
        names -= set(kind.__members__)
        yield _listing("Values", [f"`{member.name} = {literal(member)}`" for member in kind])
    elif dataclasses.is_dataclass(kind) and _has_public_constructor(kind):
        names -= set(signature(kind).parameters)
    for base in _public_bases(kind):
        names -= members(base)
    operators = sorted(names & set(_OPERATORS))
    names = sorted(names - set(operators))
    methods = [name for name in names if is_method(getattr(kind, name, None))]
    yield _listing("Attributes", [f"`{name}`" for name in names if name not in methods])
    yield _listing("Methods", [_call(name, getattr(kind, name)) for name in methods])
    yield _listing("Operators", [f"`{_OPERATORS[name]}`" for name in operators])


def _listing(label, items):
    if not items:
        return ""
    lines = [f"  - {label}: {items[0]}"]
    for item in items[1:]:
        lines[-1] += ","
        if len(lines[-1]) + len(item) + 2 > _WIDTH:
            lines.append("   ")
        lines[-1] += f" {item}"
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(rewritten(PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
