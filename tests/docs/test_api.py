"""The API page against the code. An entry is a list item that begins with a name, under its module."""

import ast
import doctest
import importlib
import inspect
import re
import textwrap
from contextlib import suppress
from enum import Enum
from pathlib import Path

import pytest

PAGE = Path(__file__).resolve().parents[2] / "docs" / "api.md"
TEXT = PAGE.read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## (engine\.\w+)\n(.*?)(?=^## |\Z)", TEXT, re.MULTILINE | re.DOTALL))
ENTRIES = [
    pytest.param(module, entry, id=f"{module}.{name}")
    for module, section in SECTIONS.items()
    for entry, name in re.findall(r"^- (`(\w+).*\n(?:  .*\n)*)", section, re.MULTILINE)
]
KNOWN_EVERYWHERE = {"None", "len", "in", "prove", *(entry.id.rpartition(".")[2] for entry in ENTRIES)}
NAME_OR_CALL = re.compile(r"`(\w+)(\(.*?\))?(?: -> (.*?))?`")


def source(value):
    return ast.parse(textwrap.dedent(inspect.getsource(value))).body[0]


def arguments(call):
    """As the page writes them: with no types, and a record of defaults as `Rules()`."""
    shown = []
    for name, parameter in inspect.signature(call).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            name = f"**{name}"
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in shown:
            shown.append("*")
        default = parameter.default.value if isinstance(parameter.default, Enum) else parameter.default
        text = re.sub(r"^(\w+)\(.*", r"\1()", repr(default)).replace("<factory>", "...")
        shown.append(name if default is parameter.empty else f"{name}={text}")
    return f"({', '.join(name for name in shown if name != 'self')})"


def own_names(value):
    """Its arguments; and of a class, its enum values or members, with those that its methods set."""
    if inspect.isclass(value) and issubclass(value, Enum):
        return {member.value for member in value}
    names = set(dir(value))
    with suppress(ValueError):  # an exception has no signature
        names |= set(inspect.signature(value).parameters)
    for base in getattr(value, "__mro__", ()):
        if base.__module__.startswith("engine."):
            nodes = [node for node in ast.walk(source(base)) if isinstance(node, ast.Attribute)]
            names |= {node.attr for node in nodes if isinstance(node.ctx, ast.Store)}
    return names


def faults(module, entry):
    """What the code has in place of each thing that the entry gets wrong."""
    quoted = NAME_OR_CALL.findall(entry)
    subject = quoted[0][0]
    value = getattr(importlib.import_module(module), subject)
    names = own_names(value)
    for name, shown, result in quoted:
        if name not in names | KNOWN_EVERYWHERE:
            yield f"no {name}"
        elif shown:
            call = value if name == subject else getattr(value, name)
            if shown != arguments(call):
                yield name + arguments(call)
            if result and result != (returned := ast.unparse(source(call).returns)):
                yield f"{name} -> {returned}"
    if inspect.isclass(value) and issubclass(value, Enum):
        yield from (f"also {name}" for name in names - {name for name, _, _ in quoted})


@pytest.mark.parametrize(("module", "entry"), ENTRIES)
def test_an_entry_agrees_with_the_code(module, entry):
    assert list(faults(module, entry)) == []


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ("`verify(level, moves)`", "verify(level, moves, *, position=None)"),
        ("`twin_key(level) -> int`", "twin_key -> str"),
        ("`Game`: has `won` and `lost`", "no lost"),
        ("`Game`: `move()`", "move(letter)"),
        ("`Finder`: `player`", "also solver"),
    ],
)
def test_drift_is_noticed(entry, fault):
    assert list(faults("engine.sokoban", entry)) == [fault]


def test_the_examples_run_and_use_only_listed_names():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed
    imports = re.findall(r">>> from (\S+) import (.*)", TEXT)
    used = {f"{module}.{name}" for module, names in imports for name in names.split(", ")}
    assert used <= {entry.id for entry in ENTRIES}
