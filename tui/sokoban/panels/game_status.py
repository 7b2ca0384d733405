"""What play says about the game and its analysis."""

from functools import lru_cache

from engine.sokoban import Game, Square, is_ordinary
from engine.text import plural
from tui.sokoban.live_analysis import LiveAnalysis
from tui.wording.sokoban import size_text


def standing(game: Game | None, *, lost: bool) -> tuple[str, str]:
    """One line, and its style."""
    if not game:
        return "This level cannot be played.", "$error"
    if game.won:
        return "Solved!", "bold $success"
    if lost:
        return f"Lost.{' U undoes the last push.' if game.pushes_made else ''}", "bold $error"
    if away := _boxes_away(game.position.boxes, game.level.goals):
        return f"{plural(away, 'box')} to go · c cursor", "$foreground 70%"
    return "Push a box, then bring all home.", "$foreground 70%"


def congratulation(game: Game | None, to_beat: tuple[int | None, int | None]) -> tuple[str, str]:
    """Empty unless the game is won. `to_beat` holds the player's fewest pushes and moves before it."""
    if not (game and game.won):
        return "", ""
    pushes, moves = to_beat
    praise = "Solved"
    if game.helped:
        praise = "With help"
    elif pushes and moves and (game.pushes_made < pushes or game.moves_made < moves):
        praise = "A new best"
    if game.hinted and not game.helped:
        praise += ", with hints"
    return f"★ {praise}: {size_text(game.pushes_made, game.moves_made)}", "enter next level · r play again"


def waiting_text(live: LiveAnalysis) -> str:
    """What stands in for a verdict that is still to come."""
    if live.finished:
        return ""
    if is_ordinary(live.asked.level):
        return "Analysing…"
    text = "Analysis stopped; esc resumes it." if live.suspended else "Analysing… esc stops it."
    if (bound := live.analysis.lower_bound) is not None:
        return f"Lower bound: {plural(bound, 'push')}.\n{text}"
    if live.earlier and (bound := live.earlier.lower_bound) is not None:
        return f"{text}\nAn earlier position needed at least {plural(bound, 'push')}."
    return text


@lru_cache(maxsize=1)
def _boxes_away(boxes: frozenset[Square], goals: frozenset[Square]) -> int:
    """Kept between pushes, since it takes milliseconds on a huge level."""
    return len(boxes - goals)
