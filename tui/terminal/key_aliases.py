"""Keys that stand for others: the keypad's signs, and ctrl+c twice."""

from textual import events

from tui.commands.keys import key_names

# The kitty keyboard protocol gives these names of their own.
_KEYPAD = {
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "divide": "/",
    "decimal": ".",
    "separator": ",",
    "equal": "=",
}
_CONTROL_KEYS = ("left_control", "right_control")  # that protocol reports each press of ctrl itself too
REPEAT_SECONDS = 3.0


class KeyAliases:
    def __init__(self) -> None:
        self._interrupted_at: float | None = None

    def resolve(self, event: events.Key) -> events.Key:
        if event.key == "ctrl+c":
            before, self._interrupted_at = self._interrupted_at, event.time
            if before is not None and event.time - before < REPEAT_SECONDS:
                return events.Key("ctrl+q", None)
        elif event.key not in _CONTROL_KEYS:
            self._interrupted_at = None
        if event.key in _KEYPAD:
            sign = event.character or _KEYPAD[event.key]  # the decimal key types a comma in some layouts
            return events.Key(key_names(sign)[0], sign)
        return event
