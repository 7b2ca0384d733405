"""Builds the bundled English list from Debian's scowl package: `python -m dicts.build [PACKAGE.deb]`."""

import argparse
import gzip
import re
import subprocess
import tempfile
import unicodedata
from pathlib import Path

_CATEGORIES = ("english", "american", "variant_1", "variant_2")
_LARGEST_SIZE = 80
_HEADER = """\
# puzzletui word list 1
# Each word with its size class. From SCOWL, copyright Kevin Atkinson and others: see SCOWL-NOTICE.txt.
"""
# SCOWL lists the plural of every letter. These five are words for another reason.
_WORDS_LIKE_LETTER_PLURALS = {"as", "es", "is", "os", "us"}
# Its word files also hold some abbreviations (kw, mkt), which have no vowel. These few do not either.
_WORDS_WITHOUT_VOWELS = re.compile(r"brr+|crwths?|cwms?|grr+|hm+|mm|nth|pf+t|pht|ps+t|sh+|tsks?|tsktsks?")


def playable(word: str) -> bool:
    if not re.fullmatch("[a-z]{2,}", word):
        return False
    if re.fullmatch(".s", word):
        return word in _WORDS_LIKE_LETTER_PLURALS
    return bool(re.search("[aeiouy]", word) or _WORDS_WITHOUT_VOWELS.fullmatch(word))


def collect(folder: Path) -> dict[str, int]:
    """Each word with the smallest size class that lists it."""
    words: dict[str, int] = {}
    for category in _CATEGORIES:
        for path in folder.glob(f"{category}-words.*"):
            size = int(path.suffix[1:])
            if size > _LARGEST_SIZE:
                continue
            for entry in unicodedata.normalize("NFD", path.read_text("utf-8")).split():
                word = "".join(sign for sign in entry if not unicodedata.combining(sign))
                if playable(word):
                    words[word] = min(size, words.get(word, size))
    return words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", nargs="?", type=Path, help="default: fetched with apt-get download")
    parser.add_argument("--output", type=Path, default=Path(__file__).parent, help="the folder to write to")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        if options.package is None:
            subprocess.run(["apt-get", "download", "scowl"], cwd=root, check=True)
        subprocess.run(["dpkg-deb", "-x", options.package or next(root.glob("*.deb")), root], check=True)
        words = collect(root / "usr/share/dict/scowl")
        if not words:
            parser.error("the package holds no SCOWL word files")
        notice = (root / "usr/share/doc/scowl/copyright").read_bytes()
    text = _HEADER + "".join(f"{word} {size}\n" for word, size in sorted(words.items()))
    (options.output / "english.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    (options.output / "SCOWL-NOTICE.txt").write_bytes(notice[notice.index(b"The collective work") :])
    print(f"{len(words):,} words")


if __name__ == "__main__":
    main()
