"""The app's two themes, and the loader for the style sheet that sits beside each widget."""

from pathlib import Path

from textual.theme import Theme

DARK = Theme(
    name="puzzletui-dark",
    primary="#7aa7f7",
    secondary="#b69cf5",
    accent="#f2b155",
    success="#7fcf8b",
    warning="#f2b155",
    error="#f47a86",
    foreground="#d9deea",
    background="#14171f",
    surface="#1b1f2a",
    panel="#272c3b",
    dark=True,
    variables={
        "footer-background": "#1b1f2a",
        "border-blurred": "#3a4155",
    },
)
LIGHT = Theme(
    name="puzzletui-light",
    primary="#2a5cb8",
    secondary="#7247c4",
    accent="#965300",
    success="#1b7034",
    warning="#965300",
    error="#c22b3e",
    foreground="#0c0f1c",
    background="#faf8f3",
    surface="#f0ede4",
    panel="#e1ddd0",
    dark=False,
    variables={
        "footer-background": "#f0ede4",
        "border-blurred": "#bdb8a8",
    },
)


def stylesheet(module_file: str) -> str:
    return Path(module_file).with_suffix(".tcss").read_text(encoding="utf-8")
