"""What a round says: its clock, its verdicts and its summary."""

from math import ceil

from textual.content import Content

from engine.ruzzle import ROUND_SECONDS, Attempt, Round, Rules, Verdict
from engine.text import plural, printable

_HURRY_SECONDS = 15


def clock_text(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(ceil(seconds), 60))


def share_text(part: int, whole: int) -> str:
    """Only none is 0%, and only all is 100%."""
    percent = 100 * part // max(whole, 1)
    return "<1%" if part and not percent else f"{percent}%"


def _gauge(label: str, share: float, width: int, colour: str) -> Content:
    room = max(width - len(label) - 1, 0)
    full = ceil(share * room)
    return Content.assemble(
        (label, f"bold {colour}"), " ", ("━" * full, colour), ("─" * (room - full), "dim")
    )


def invitation(rules: Rules, *, with_my_board: bool) -> Content:
    keys = [("enter", "play my board"), ("4", "play a dealt board")]
    keys = keys if with_my_board else [("enter", "deal a board and start")]
    return Content.assemble(
        (f"{plural(ROUND_SECONDS[rules.game] // 60, 'minute')} on the clock\n\n", "bold"),
        f"Find words of {plural(rules.shortest, 'letter')} or more. Type them, or drag across the tiles.\n",
        *(Content.assemble((f"\n{key:7}", "bold $accent"), text) for key, text in keys),
    )


def standing(played: Round, width: int) -> Content:
    hurry = played.remaining <= _HURRY_SECONDS
    label = clock_text(played.remaining) + ("!" if hurry else "")
    clock = _gauge(label, played.remaining / played.seconds, width, "$error" if hurry else "$primary")
    score = f"{plural(played.score, 'point')} · " if played.has_points else ""
    return Content.assemble(clock, "\n", (score, "bold"), f"{len(played.found):,} of ", _all_words(played))


def _all_words(played: Round) -> str:
    return plural(len(played.words), "word")


def summary(played: Round) -> Content:
    shares = [("Words", len(played.found), len(played.words))]
    if played.has_points:
        shares.insert(0, ("Points", played.score, played.possible))
    if common := sum(word.common for word in played.words):
        shares.append(("Common", sum(word.common for word in played.found), common))
    parts, wholes = (max(len(f"{share[column]:,}") for share in shares) for column in (1, 2))
    lines = [
        Content.assemble(
            f"{name:7}",
            (f"{part:>{parts},}", "bold"),
            f"/{whole:<{wholes},} ",
            (f"{share_text(part, whole):>4}", "bold"),
        )
        for name, part, whole in shares
    ]
    if not played.has_points:
        lines.append(Content.styled("No points: tile values unknown", "dim"))
    return Content("\n").join(lines)


def ending(played: Round) -> str:
    if len(played.found) == len(played.words):
        return f"All found in {clock_text(played.elapsed)}"
    return f"Ended after {clock_text(played.elapsed)}" if played.remaining else "Time is up"


def feedback(attempt: Attempt, played: Round) -> Content:
    text = printable(attempt.word.spelling if attempt.word else attempt.text).upper()
    text = text if len(text) <= 16 else text[:15] + "…"
    if attempt.word and attempt.verdict is Verdict.FOUND:
        gain = f"+{plural(attempt.word.points, 'point')}" if played.has_points else "found"
        return Content.styled(f"✓ {text} {gain}", "bold $success")
    if attempt.verdict is Verdict.REPEATED:
        return Content.styled(f"= {text} already found", "$warning")
    need = f" (under {played.rules.shortest})" if attempt.verdict is Verdict.TOO_SHORT else ""
    return Content.styled(f"✗ {text} {attempt.verdict}{need}", "$error")
