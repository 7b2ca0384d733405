"""What a round says: its clock, its verdicts and its summary."""

from collections.abc import Sequence
from math import ceil, isfinite

from textual.content import Content

from engine.ruzzle import Attempt, Round, Rules, Verdict, family_notice
from engine.ruzzle.languages import capitals
from engine.ruzzle.practice.puzzle import Puzzle
from engine.ruzzle.practice.record import Deal, RoundRecord
from engine.ruzzle.practice.saved_puzzles import SavedPuzzle
from engine.ruzzle.practice.trend import Measure, Trend
from engine.ruzzle.preferences import PracticeOptions
from engine.text import percent_text, plural, printable
from tui.wording.ruzzle import clock_text

_HURRY_SECONDS = 15
_LENGTHS_A_LINE = 3


def limit_text(seconds: float) -> str:
    return clock_text(ceil(seconds)) if isfinite(seconds) else "no limit"


def duration_text(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return plural(int(seconds), "second") if rest else plural(minutes, "minute")


def measure_text(measure: Measure, value: float) -> str:
    return f"{value:.1f}%" if measure is Measure.SHARE else f"{value:,.0f}"


def _gauge(label: str, share: float, width: int, colour: str) -> Content:
    room = max(width - len(label) - 1, 0)
    full = ceil(share * room)
    return Content.assemble(
        (label, f"bold {colour}"), " ", ("━" * full, colour), ("─" * (room - full), "dim")
    )


def invitation(
    rules: Rules, options: PracticeOptions, board_name: str, waiting: Sequence[SavedPuzzle]
) -> Content:
    seconds = options.seconds(rules)
    family = "off" if not options.family else "English only" if family_notice(rules.language) else "on"
    starts = [("enter", f"play {board_name}"), ("4", "play a dealt board")]
    starts = starts if board_name else [("enter", "deal a board and start")]
    starts.append(("d", "play today's puzzle"))
    if waiting:
        more = f"{waiting[0].left:,} to go" if len(waiting) == 1 else f"{len(waiting)} puzzles"
        starts.insert(0, ("r", f"resume: {more}"))
    return Content.assemble(
        (
            f"{duration_text(seconds)} on the clock\n\n"
            if isfinite(seconds)
            else "No time limit: a puzzle\n\n",
            "bold",
        ),
        f"Find words of {plural(rules.shortest, 'letter')} or more. Type them, or drag across the tiles.\n",
        _keys(*starts, ("3", "drill the words I miss"), ("9", "see my progress")),
        "\n",
        _keys(("1", f"time: {limit_text(seconds)}"), ("2", f"difficulty: {options.difficulty}")),
        _keys(("*", f"family filter: {family}")),
    )


def _keys(*keys: tuple[str, str]) -> Content:
    return Content.assemble(*(Content.assemble((f"\n{key:7}", "bold $accent"), text) for key, text in keys))


def next_round(rules: Rules, options: PracticeOptions) -> Content:
    """With the keys that change it."""
    time, style = limit_text(options.seconds(rules)), "bold $accent"
    return Content.assemble(("1", style), f" {time} · ", ("2", style), f" {options.difficulty}")


def standing(played: Round, drilled: Sequence[str], width: int) -> Content:
    score = f"{plural(played.score, 'point')} · " if played.has_points else ""
    if isinstance(played, Puzzle):
        found, targets = played.targets_found, len(played.targets)
        label = f"{found:,} of {plural(targets, _target_name(played))}"
        gauge = _gauge(label, found / max(targets, 1), width, "$primary")
        words = f"{len(played.found) - found:,} bonus"
    else:
        hurry = played.remaining <= _HURRY_SECONDS
        label = clock_text(ceil(played.remaining)) + ("!" if hurry else "")
        gauge = _gauge(label, played.remaining / played.seconds, width, "$error" if hurry else "$primary")
        words = f"{len(played.found):,} of {plural(len(played.words), 'word')}"
    line = Content.assemble(gauge, "\n", (score, "bold"), words)
    if drilled:
        found = _drilled_found(played, drilled)
        marks = ("●" * found, "$success"), ("○" * (len(drilled) - found), "dim")
        line += Content.assemble("\n", *marks, f" {found} of {len(drilled)} drilled")
    return line


def _target_name(puzzle: Puzzle) -> str:
    return (
        "common word"
        if puzzle.rated
        else "word"
        if len(puzzle.targets) == len(puzzle.words)
        else "short word"
    )


def puzzle_state(puzzle: Puzzle, clue: str) -> Content:
    """How many are left of each length, and the hint. `clue` is the meaning of its word."""
    counts = [
        Content.assemble(f"{length:>2}: ", (f"{left:<4}", "bold") if left else ("✓   ", "$success"))
        for length, left in puzzle.left_by_length().items()
    ]
    lines = [Content.styled("Left, by length", "dim")]
    lines += [
        Content("").join(counts[at : at + _LENGTHS_A_LINE]) for at in range(0, len(counts), _LENGTHS_A_LINE)
    ]
    if hint := puzzle.hint:
        told = capitals(puzzle.spell(hint.path), puzzle.rules.language)
        blanks = "·" * (len(hint.word.text) - len(puzzle.spell(hint.path)))
        length = f" ({len(hint.word.text)})"
        lines.append(Content.assemble(("\nHint ", "dim"), (told + blanks, "bold $accent"), (length, "dim")))
        if clue:
            lines.append(Content.styled(printable(clue), "italic"))
    return Content("\n").join(lines)


def round_title(played: Round, deal: Deal, *, replay: bool) -> str:
    kind = "Drill" if deal.drilled else "Puzzle" if isinstance(played, Puzzle) else "Practice"
    return "Replay" if replay else _daily_title(deal) or kind


def _daily_title(deal: Deal) -> str:
    return f"Daily, {deal.day.day} {deal.day:%b}" if deal.day else ""


def saved_text(saved: SavedPuzzle) -> str:
    name = _daily_title(saved.deal) or capitals(str(saved.deal.board), saved.rules.language)
    return f"{name}: {len(saved.found):,} found, {saved.left:,} to go"


def _drilled_found(played: Round, drilled: Sequence[str]) -> int:
    return sum(word.text in drilled for word in played.found)


def against_bests(record: RoundRecord, trend: Trend) -> Content:
    """`trend` has the earlier rounds of its category."""
    if record.replay:
        return Content.styled("A replay sets no bests", "dim")
    if beaten := trend.beaten_by(record):
        return Content.styled(f"★ Best {', '.join(beaten)}!", "bold $success")
    measure = Measure.WORDS if record.score is None else Measure.POINTS
    if best := trend.best(measure):
        return Content.styled(f"Your best: {plural(int(best[1]), measure.removesuffix('s'))}", "dim")
    return Content.styled(
        "Your first of this kind" if record.found else "No word, so it does not count", "dim"
    )


def summary(played: Round, drilled: Sequence[str]) -> Content:
    shares = [("Words", len(played.found), len(played.words))]
    if played.has_points:
        shares.insert(0, ("Points", played.score, played.possible))
    if common := sum(word.common for word in played.words):
        shares.append(("Common", sum(word.common for word in played.found), common))
    elif isinstance(played, Puzzle) and len(played.targets) < len(played.words):
        shares.append(("Short", played.targets_found, len(played.targets)))
    if drilled:
        shares.append(("Drill", _drilled_found(played, drilled), len(drilled)))
    parts, wholes = (max(len(f"{share[column]:,}") for share in shares) for column in (1, 2))
    lines = [
        Content.assemble(
            f"{name:7}",
            (f"{part:>{parts},}", "bold"),
            f"/{whole:<{wholes},} ",
            (f"{percent_text(part, whole):>4}", "bold"),
        )
        for name, part, whole in shares
    ]
    if hinted := len(played.found) - len(played.unaided):
        lines.append(Content.styled(f"{hinted:,} hinted, kept as missed", "dim"))
    if not played.has_points:
        lines.append(Content.styled("No points: tile values unknown", "dim"))
    return Content("\n").join(lines)


def ending(played: Round) -> str:
    if len(played.found) == len(played.words):
        return f"All found in {clock_text(ceil(played.elapsed))}"
    if played.complete:
        return f"Solved in {clock_text(ceil(played.elapsed))}"
    return f"Ended after {clock_text(ceil(played.elapsed))}" if played.remaining else "Time is up"


def feedback(attempt: Attempt, played: Round) -> Content:
    text = capitals(printable(attempt.word.spelling if attempt.word else attempt.text), played.rules.language)
    text = text if len(text) <= 16 else text[:15] + "…"
    if attempt.word and attempt.verdict is Verdict.FOUND:
        gain = f"+{plural(attempt.word.points, 'point')}" if played.has_points else "found"
        if isinstance(played, Puzzle) and attempt.word not in played.targets:
            return Content.styled(f"★ {text} bonus {gain}", "bold $accent")
        return Content.styled(f"✓ {text} {gain}", "bold $success")
    if attempt.verdict is Verdict.REPEATED:
        return Content.styled(f"= {text} already found", "$warning")
    need = f" (under {played.rules.shortest})" if attempt.verdict is Verdict.TOO_SHORT else ""
    return Content.styled(f"✗ {text} {attempt.verdict}{need}", "$error")
