"""A bar that shows a share, with or without colour."""

from textual.content import Content
from textual.widget import Widget


class Meter(Widget):
    DEFAULT_CSS = "Meter { height: 1; }"

    _share = 0.0

    def show(self, share: float) -> None:
        self._share = share
        self.refresh()

    def render(self) -> Content:
        filled = int(self._share * self.size.width)
        return Content.assemble(("█" * filled, "$success"), ("░" * (self.size.width - filled), "dim"))
