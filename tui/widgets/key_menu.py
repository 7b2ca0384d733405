"""Every command that works now, by name, for when the footer has no room or the key is forgotten."""

from functools import partial

from textual.widget import Widget

from tui.widgets.help import described_keys
from tui.widgets.picker import Choice, Picker


class KeyMenu(Picker[str]):
    @classmethod
    def offer(cls, owner: Widget) -> None:
        def chosen(action: str | None) -> None:
            if action:
                owner.call_later(partial(owner.app.run_action, action, owner))

        # Several actions under one description, such as the four ways to walk, are better pressed.
        choices = [
            Choice(actions.pop(), description, " ".join(names))
            for description, (names, actions) in described_keys(owner).items()
            if len(actions) == 1 and actions != {"menu"}
        ]
        owner.app.push_screen(cls("Commands", choices), chosen)
