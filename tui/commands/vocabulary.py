"""The words by which people look for a command, beyond those in its name and its sentence."""

import re

# A command whose text has one of the phrases on the left is also found by the words on the right.
_ALSO = {
    "view, theme, refuse, rules, word list, technique, model, choose the, family filter": (
        "settings options preferences configure"
    ),
    "theme": "colours colors appearance night mode contrast",
    "panels, whole height, the height": "fullscreen zoom maximize sidebar layout bigger larger",
    "denser": "zoom smaller size fit tiles",
    "turn the, mirror": "rotate orientation",
    "deadlock": "dead squares corners stuck",
    "numbers": "labels",
    "undo": "back revert mistake oops",
    "restart": "reset again retry over",
    "hint, go wrong": "help stuck clue tip advice mistake lost",
    "solve": "answer solution solver automatic",
    "fewest, shorten": "optimal optimize optimise shortest improve best",
    "solutions, progress": "records scores best history statistics stats results highscores",
    "snapshot": "save load bookmark",
    "replay": "playback recording demo",
    "library, lesson": "lessons tutorial learn beginner teach",
    "library, jump to a level": "browse levels packs sets load choose select find goto",
    "next level": "skip",
    "edit this, generate": "editor create make design build new",
    "generate, deal": "random new shuffle",
    "export, share, take away": "save copy clipboard send write download",
    "import": "load paste",
    "walk": "move arrows controls",
    "watch": "visualize algorithm csp tree",
    "word list": "dictionary lexicon",
    "word list, language": "language english spanish french german italian",
    "rules": "boggle grid minimum length",
    "practise": "practice play game train quiz timer lessons learn records scores progress statistics",
    "the time": "timer clock duration",
    "difficulty": "easy hard",
    "order, sort": "sort order",
    "filter": "find search",
    "word means": "definition define",
    "best board": "optimizer optimize optimise",
    "block, allow a word": "ban ignore add remove custom",
    "bonus": "multiplier double triple",
    "speed, faster, slower": "speed faster slower",
    "help": "manual keys shortcuts keyboard controls instructions rules how about docs",
    "quit": "exit close leave",
    "sokoban tab": "switch boxes levels lessons",
    "ruzzle tab": "switch boggle words language dictionary practice",
}
_FILLERS = {"a", "an", "the", "to", "my", "i", "of", "do"}
_ENDINGS = ("s", "es", "ed", "ing")


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _has(words: list[str], typed: str) -> bool:
    return any(
        word.startswith(typed) or (len(word) > 2 and typed.removeprefix(word) in _ENDINGS) for word in words
    )


def closeness(typed: str, name: str, sentence: str, topic: str) -> list[int]:
    """For each typed word: 3 if it is in the name, 2 in the sentence, 1 among related words, or else 0."""
    text = " ".join(["", *_words(f"{name} {sentence} {topic}")])
    related = [
        words for phrases, words in _ALSO.items() if any(f" {each}" in text for each in phrases.split(", "))
    ]
    places = {3: _words(name), 2: _words(sentence), 1: _words(" ".join([topic, *related]))}
    wanted = [word for word in _words(typed) if word not in _FILLERS] or _words(typed)
    return [next((score for score, words in places.items() if _has(words, word)), 0) for word in wanted]
