import pytest
from textual.color import Color

from tui.theme import DARK, LIGHT


def luminance(colour):
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.normalized
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=["dark", "light"])
def test_text_has_the_contrast_of_wcag_aa(theme):
    for ground in map(Color.parse, (theme.background, theme.surface)):
        names = "foreground", "primary", "secondary", "accent", "success", "warning", "error"
        inks = {name: Color.parse(getattr(theme, name)) for name in names}
        inks["muted"] = ground.blend(inks["foreground"], 0.6)
        for name, ink in inks.items():
            darker, lighter = sorted(map(luminance, (ink, ground)))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, name
