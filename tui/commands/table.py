"""The commands that apply now, and which of them a key runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from textual.dom import DOMNode
from textual.screen import Screen

from tui.commands import Command
from tui.commands.keys import character, key_label


@dataclass(frozen=True)
class Entry:
    """A command that applies, as seen from the focus."""

    owner: DOMNode
    command: Command
    keys: tuple[str, ...]  # those that no earlier command has
    arriving: tuple[str, ...]  # of those, the ones that no field takes as text

    @property
    def labels(self) -> list[str]:
        if self.keys and self.command.key_label:
            return [self.command.key_label]
        return [key_label(key) for key in self.keys]


def focus_chain(screen: Screen[Any]) -> list[DOMNode]:
    """From the focused widget outwards to the app."""
    return list((screen.focused or screen).ancestors_with_self)


def _own_commands(node: DOMNode) -> Iterator[Command]:
    if commands := getattr(node, "commands", None):
        yield from commands()


def _taken_as_text(key: str, nodes: list[DOMNode]) -> bool:
    return any(node.check_consume_key(key, character(key)) for node in nodes)


def entries(screen: Screen[Any]) -> list[Entry]:
    chain = focus_chain(screen)
    found: list[Entry] = []
    taken: set[str] = set()
    for depth, node in enumerate(chain):
        for command in _own_commands(node):
            if command.when():
                keys = tuple(key for key in command.key_names if key not in taken)
                arriving = tuple(key for key in keys if not _taken_as_text(key, chain[:depth]))
                taken.update(keys)
                found.append(Entry(node, command, keys, arriving))
    return found


def by_sentence(listed: list[Entry]) -> dict[str, list[Entry]]:
    groups: dict[str, list[Entry]] = {}
    for entry in listed:
        if entry.command.sentence:
            groups.setdefault(entry.command.sentence, []).append(entry)
    return groups


def labels(group: list[Entry]) -> str:
    return " ".join(dict.fromkeys(label for entry in group for label in entry.labels))


async def run(screen: Screen[Any], command: Command) -> None:
    await command.invoke()
    screen.refresh_bindings()


async def press(screen: Screen[Any], key: str) -> bool:
    """Runs the key's command. False leaves the key to Textual."""
    chain = focus_chain(screen)
    for depth, node in enumerate(chain):
        for command in _own_commands(node):
            if key in command.key_names and command.when():
                if not await _textual_takes(screen, key, chain[:depth]):
                    await run(screen, command)
                return True
        if _taken_as_text(key, [node]):
            break
    return False


async def _textual_takes(screen: Screen[Any], key: str, inner: list[DOMNode]) -> bool:
    """Textual's own widgets come first where they are nearer the focus: a field's cursor keys, say."""
    bound = screen.active_bindings.get(key) if inner else None
    if bound is None or bound.node not in inner:
        return False
    return await screen.app.run_action(bound.binding.action, bound.node)
