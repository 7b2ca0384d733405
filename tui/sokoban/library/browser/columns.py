"""Text cut and padded to the columns of a list."""

from rich.style import Style
from rich.text import Text

from engine.text import printable


def column(text: str, width: int, style: Style | str = "") -> Text:
    """It ends in a space, which parts it from the next."""
    if width < 2:
        return Text()
    cell = Text(printable(text), style)
    cell.truncate(width - 1, overflow="ellipsis", pad=True)
    return cell + " "
