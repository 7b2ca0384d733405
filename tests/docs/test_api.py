import doctest
import inspect
import keyword
import re
from enum import Enum

import pytest

from tests.docs.reference import ENTRY, MODULES, PAGE, exports, members, rewritten, section

TEXT = PAGE.read_text(encoding="utf-8")


def test_the_reference_is_up_to_date():
    assert rewritten(TEXT) == TEXT, "run `python -m tests.docs.reference`"


@pytest.mark.parametrize("module", MODULES)
def test_every_export_is_listed_once_and_described(module):
    described = [match["name"] for match in ENTRY.finditer(section(TEXT, module)) if match["description"]]
    assert sorted(described) == sorted(exports(module))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("- `solve(level, *, position=None, ", "- `solve(level, *, "),
        ("- `Hint(", "- `Hints("),
        ("`pushes_left`", "`pushes_to_go`"),
        ("`seek_push(step)", "`seek_push()"),
        ("`UNSOLVABLE = 'unsolvable'`, ", ""),
    ],
)
def test_drift_is_noticed(right, wrong):
    stale = TEXT.replace(right, wrong)
    assert rewritten(stale) != stale


def vocabulary():
    """Every export, and each one's arguments, members and enum values."""
    words = set(keyword.kwlist)
    for module in MODULES:
        words |= {*module.split("."), *exports(module)}
        for value in exports(module).values():
            names = members(value) if inspect.isclass(value) else set()
            words |= names
            calls = [value, getattr(value, "__init__", None), *(getattr(value, name, None) for name in names)]
            for call in filter(inspect.isroutine, calls):
                words |= set(inspect.signature(call).parameters) if hasattr(call, "__code__") else set()
            if inspect.isclass(value) and issubclass(value, Enum):
                words |= {member.value for member in value}
    return words


def test_the_prose_quotes_only_names_that_exist():
    prose = ENTRY.sub(lambda match: match["description"], re.sub(r"```.*?```", "", TEXT, flags=re.DOTALL))
    quoted = re.findall(r"`([^`]*)`", prose)
    names = {match[1] for code in quoted if (match := re.fullmatch(r"([A-Za-z_][\w.]*)(\(.*\))?", code))}
    assert len(names) > 100
    assert {word for name in names for word in name.split(".")} - vocabulary() == set()


def test_the_examples_run():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed
