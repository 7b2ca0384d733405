"""Checks the words read from Hunspell dictionaries against the `hunspell` program, both ways.

    python benchmarks/ruzzle_hunspell.py /usr/share/hunspell/it_IT.dic=/usr/share/dict/italian ...

A sample of our words must be accepted by `hunspell`. The words in a sample of the independent list after the
= that `hunspell` accepts must be ours. For the second, it gets a copy of the affix file without
compounding. "Recall" is the share of that sample which we have, compounds and all.
It exits with 1 on any difference.
"""

import argparse
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from engine.ruzzle import fold, load_lexicon
from engine.ruzzle.languages import PROFILES
from engine.ruzzle.rules import MAX_WORD_LENGTH
from engine.text import decode

COMPOUNDING = re.compile(rb"^COMPOUND(FLAG|BEGIN|MIDDLE|END|FIRST|LAST|RULE)\b.*", re.MULTILINE)


def accepted(words, dic, hunspell, *, compounds=False):
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "copy"
        affixes = dic.with_suffix(".aff").read_bytes()
        copy.with_suffix(".aff").write_bytes(affixes if compounds else COMPOUNDING.sub(b"", affixes))
        copy.with_suffix(".dic").symlink_to(dic.resolve())
        run = subprocess.run(
            [hunspell, "-i", "utf-8", "-d", copy, "-G"],
            input="".join(f"{word}\n" for word in words),
            env=os.environ | {"LC_ALL": "C.UTF-8", "HOME": folder},
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
    return set(words) & set(run.stdout.split("\n"))


def sample_of_ours(lexicon, size, draw):
    words = lexicon.word_lines().split()
    return [lexicon.spelling(tiles) for tiles in draw.sample(words, min(size, len(words)))]


def is_playable(word, language):
    tiles = fold(word, language)
    written = word == word.lower() or (language == "de" and word.istitle())
    return (
        written
        and tiles.isalpha()
        and len(tiles) <= MAX_WORD_LENGTH
        and set(tiles) <= set(PROFILES[language].tiles)
    )


def check(pair, size, hunspell):
    dic, _, other = pair.partition("=")
    dic, draw = Path(dic), random.Random(1)
    began = time.process_time()
    lexicon = load_lexicon(dic)
    seconds, megabytes = time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    ours = sample_of_ours(lexicon, size, draw)
    joined = any("two parts" in notice for notice in lexicon.notices)
    refused = sorted(set(ours) - accepted(ours, dic, hunspell, compounds=joined))
    line = f"{dic.name}: {len(lexicon):,} words, {seconds:.0f} CPU s, {megabytes} MB"
    line += f"; refused {len(refused)} of {len(ours):,} {refused[:20]}"
    missing = []
    if other:
        listed = decode(Path(other).read_bytes()).splitlines()
        sample = draw.sample(listed, min(size, len(listed)))
        sample = [word for word in sample if is_playable(word, lexicon.language)]
        theirs = accepted(sample, dic, hunspell)
        missing = sorted(word for word in theirs if word not in lexicon)
        line += f"; missing {len(missing)} of {len(theirs):,} {missing[:20]}"
        for longest in (8, MAX_WORD_LENGTH):
            have = [word in lexicon for word in sample if len(word) <= longest]
            line += f"; recall up to {longest} letters {sum(have) / max(len(have), 1):.1%}"
    print(
        line,
        *(notice for notice in lexicon.notices if "limit" in notice or "two parts" in notice),
        flush=True,
    )
    return not refused and not missing


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pairs", nargs="+", metavar="DIC[=LIST]")
    parser.add_argument("--sample", type=int, default=50_000)
    parser.add_argument("--hunspell", default="hunspell", metavar="PATH")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        os.environ["PUZZLETUI_HOME"] = home  # no cache; and a process for each, to measure its memory
        agreed = [
            pool.submit(check, pair, options.sample, options.hunspell).result() for pair in options.pairs
        ]
    sys.exit(not all(agreed))


if __name__ == "__main__":
    main()
