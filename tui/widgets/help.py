"""Help for what has focus: the `HELP` text and the keys of the widget and of each one around it."""

from inspect import cleandoc

from rich.table import Table
from rich.text import Text
from textual import actions
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.dom import DOMNode
from textual.keys import format_key
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from tui.theme import stylesheet

_SPELLED_OUT = ("enter", "backspace", "delete")  # clearer than their signs


class HelpScreen(ModalScreen[None]):
    """A widget takes part by setting `HELP`: a title line, then paragraphs."""

    DEFAULT_CSS = stylesheet(__file__)
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [Binding("escape,q", "dismiss", "Close")]

    def __init__(self, subject: Widget) -> None:
        super().__init__()
        self._subject = subject

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as dialog:
            dialog.border_title = "Help"
            dialog.border_subtitle = "↑↓ scroll · esc close"
            for node in self._subject.ancestors_with_self:
                if text := getattr(node, "HELP", None):
                    yield from self._section(node, text)
            yield from self._section(self.app, "Everywhere")

    def _section(self, node: DOMNode, text: str) -> ComposeResult:
        title, _, body = cleandoc(text).partition("\n")
        yield Static(Text(title), classes="heading")
        if body.strip():
            paragraphs = (" ".join(part.split()) for part in body.strip().split("\n\n"))
            yield Static(Text("\n\n".join(paragraphs)), classes="prose")
        if keys := described_keys(node):
            table = Table.grid(padding=(0, 2))
            table.add_column(style="bold", min_width=12)
            for description, (names, _) in keys.items():
                table.add_row(Text(" ".join(names)), Text(description))
            yield Static(table, classes="keys")


def described_keys(node: DOMNode) -> dict[str, tuple[list[str], set[str]]]:
    """The names and actions of the project's own keys that work now, by what they do."""
    keys: dict[str, tuple[list[str], set[str]]] = {}
    for owner in type(node).__mro__:
        if owner.__module__.startswith("tui."):
            for binding in Binding.make_bindings(vars(owner).get("BINDINGS", ())):
                _, action, parameters = actions.parse(binding.action)
                description = binding.tooltip or binding.description
                if description and node.check_action(action, parameters) is not False:
                    names, bound = keys.setdefault(description, ([], set()))
                    bound.add(binding.action)
                    if (name := _key_name(binding)) not in names:
                        names.append(name)
    return keys


def _key_name(binding: Binding) -> str:
    if binding.key_display:
        return binding.key_display
    *modifiers, key = binding.key.split("+")
    name = key.upper() if key[1:].isdigit() else key if key in _SPELLED_OUT else format_key(key)
    return "+".join([*modifiers, name])
