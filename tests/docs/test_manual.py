import importlib
import re
import shlex
from collections import Counter
from pathlib import Path

import click
import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [README, *MANUAL]
MOST_WORDS = 18_000


def parse(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them: a repeated heading gets -1, -2 and so on."""
    tokens = parse(page)
    headings = [
        tokens[index + 1].content for index, token in enumerate(tokens) if token.type == "heading_open"
    ]
    slugs = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {
        f"{slug}-{repeat}" if repeat else slug for slug, count in slugs.items() for repeat in range(count)
    }


def links(page):
    spans = [span for token in parse(page) for span in token.children or ()]
    targets = {span.attrs.get("href") or span.attrs.get("src") for span in spans}
    return sorted(target for target in targets if target and "://" not in target)


def resolves(target, page):
    name, _, anchor = target.partition("#")
    path = page.parent / name if name else page
    return path.exists() and (not anchor or anchor in anchors(path))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    assert [target for target in links(page) if not resolves(target, page)] == []


def test_every_page_that_the_source_names_exists():
    folders = ("engine", "tui", "levels", "dicts", "benchmarks", "tests")
    named = {
        target
        for folder in folders
        for source in (ROOT / folder).rglob("*.py")
        for target in re.findall(r"docs/[\w-]+\.md(?:#[\w-]+)?", source.read_text(encoding="utf-8"))
    }
    assert named
    assert [target for target in named if not resolves(target, README)] == []


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in MANUAL} <= set(links(README))


def test_broken_links_are_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A `b`?\n\n```\n# code\n```\n\n[1](#a-b) [2](#code) [3](page.md#a-b-1) ![4](gone.png)\n"
    )
    assert [target for target in links(page) if not resolves(target, page)] == [
        "#code",
        "gone.png",
        "page.md#a-b-1",
    ]


def test_the_manual_is_short_enough_to_read():
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in PAGES) <= MOST_WORDS


def commands_shown():
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    return re.findall(r"(?:^|`)puzzletui ((?:sokoban|ruzzle) [^`>#\n]*)", text, re.MULTILINE)


def commands_of(puzzle):
    group = importlib.import_module(f"tui.cli.{puzzle}").commands
    context = click.Context(group)
    return {name: group.get_command(context, name) for name in group.list_commands(context)}


@pytest.mark.parametrize("line", commands_shown())
def test_a_command_shown_is_accepted(line):
    puzzle, name, *arguments = shlex.split(line)
    # Click keeps the first help option that a command is given, also for later tests.
    commands_of(puzzle)[name].make_context(name, arguments, help_option_names=["-h", "--help"])


def test_every_command_is_described_and_every_option_named_exists():
    commands = [*commands_of("sokoban").items(), *commands_of("ruzzle").items()]
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert [name for name, _ in commands if f"`{name}`" not in page] == []
    options = {
        flag
        for _, command in commands
        for option in command.params
        for flag in option.opts + option.secondary_opts
    }
    other_programs = {"figures.md", "clusters.md"}  # these also name options of the benchmarks and of Dask
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES if page.name not in other_programs)
    assert set(re.findall(r"--[a-z][\w-]*", text)) - options == {"--help"}
