"""What the `?` menu lists: a short first page, the pages below it, and what typing finds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tui.commands import Command, Topic
from tui.commands.keys import key_label
from tui.commands.table import Entry, by_sentence
from tui.commands.vocabulary import closeness

LIMIT = 20  # the most lines of the first page
MENU_KEY = "question_mark"
_OPEN = (Topic.ACTIONS, Topic.LEVELS, Topic.WORDS)  # of the others, the first page has only the commonest
_COMMON = 3  # the footer's ranks up to this one


@dataclass(frozen=True)
class Item:
    """A line of the menu. It runs its command, or else opens the page of its `items`."""

    topic: Topic
    label: str
    keys: str = ""
    command: Command | None = None
    items: tuple["Item", ...] = ()

    def commands(self) -> Iterator[Command]:
        if self.command:
            yield self.command
        for item in self.items:
            yield from item.commands()

    @property
    def rank(self) -> int:
        """The lower, the commoner."""
        return min(map(_rank, self.commands()))


def _rank(command: Command) -> int:
    """Of those that the footer leaves out, a mode's arrows lead, and the others follow the common ones."""
    if command.footer:
        return command.footer
    return 0 if command.key_label and command.topic is Topic.ACTIONS else _COMMON + 1


def _first_key(entry: Entry) -> str:
    return key_label(entry.keys[0], short=True) if entry.keys else ""


def _single(entry: Entry, label: str) -> Item:
    """Of a command's keys it shows the first, and the first that works in the field that has the focus."""
    keys = dict.fromkeys(key_label(key, short=True) for key in (*entry.keys[:1], *entry.arriving[:1]))
    return Item(entry.command.topic, label, " ".join(keys), entry.command)


def _merged(label: str, group: Sequence[Entry]) -> Item:
    first = group[0].command
    if all(entry.command.run == first.run for entry in group):
        return _single(group[0], first.sentence)
    names = [entry.command.sentence if first.family else entry.command.name for entry in group]
    if len(set(names)) < len(names):
        names = [f"{name} {_first_key(entry)}" for name, entry in zip(names, group, strict=True)]
    keys = [key for entry in group if (key := _first_key(entry))]
    shown = "".join(keys) if first.key_label else " ".join(keys)
    if len(shown) > len("backspace"):
        shown = f"{keys[0]} …"
    # Keys that step or steer are better pressed than chosen.
    steers = first.topic is Topic.ACTIONS and not (first.family or first.footer or first.key_label)
    variants = tuple(map(_single, group, names))
    return Item(Topic.MORE if steers else first.topic, label, shown, items=variants)


def items(listed: Sequence[Entry]) -> list[Item]:
    """One for each command or family of commands, by topic and then the commonest first."""
    families: dict[str, list[Entry]] = {}
    for sentence, group in by_sentence([entry for entry in listed if MENU_KEY not in entry.keys]).items():
        families.setdefault(group[0].command.family or sentence, []).extend(group)
    merged = (_merged(label, group) for label, group in families.items())
    return sorted(merged, key=lambda item: (list(Topic).index(item.topic), item.rank, bool(item.items)))


def first_page(every: Sequence[Item]) -> list[Item]:
    """All if they fit, or else the commonest of each topic and a line that opens the topic's page."""
    if len(every) <= LIMIT:
        return list(every)
    shown = [item for item in every if item.topic in _OPEN or item.rank <= _COMMON]
    while len(page := [line for topic in Topic for line in _lines_of(topic, every, shown)]) > LIMIT:
        shown.remove(max(reversed(shown), key=lambda item: item.rank))
    return page


def _lines_of(topic: Topic, every: Sequence[Item], shown: Sequence[Item]) -> list[Item]:
    own = [item for item in every if item.topic is topic]
    rest = [item for item in own if item not in shown]
    if len(rest) < 2:
        return own
    names = dict.fromkeys(next(item.commands()).name for item in rest)
    door = Item(topic, ", ".join(names), items=tuple(rest))
    return [*(item for item in own if item in shown), door]


def found(every: Sequence[Item], typed: str) -> list[Item]:
    """Those that match most of the typed words, the closest first. A key finds its command too."""

    def score(item: Item) -> tuple[int, int]:
        names = " ".join(command.name for command in item.commands())
        text = " ".join([item.label, *(command.sentence for command in item.commands())])
        each = closeness(typed, names, text, item.topic.value)
        if any(typed.strip() in command.keys.split() for command in item.commands()):
            return 1, max(each, default=0) + 10
        return sum(map(bool, each)), sum(each)

    scored = sorted(((score(item), item) for item in every), key=lambda pair: pair[0], reverse=True)
    return [item for (matched, _), item in scored if matched and matched == scored[0][0][0]]
