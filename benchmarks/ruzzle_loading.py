"""Times a word list's first and cached loads, and the longest that each keeps another thread waiting."""

import argparse
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from engine.ruzzle import load_lexicon


def measure(word_list: str) -> str:
    with ThreadPoolExecutor(1) as pool:
        began = last = time.perf_counter()
        loading = pool.submit(load_lexicon, word_list)
        longest = 0.0
        while not loading.done():
            time.sleep(0.001)
            now = time.perf_counter()
            longest, last = max(longest, now - last), now
        loading.result()
    return f"{(time.perf_counter() - began) * 1000:5.0f} ms, longest wait {longest * 1000:3.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word_lists", nargs="+")
    with tempfile.TemporaryDirectory() as home:
        os.environ["PUZZLETUI_HOME"] = home
        for word_list in parser.parse_args().word_lists:
            print(f"{word_list}: first {measure(word_list)}; cached {measure(word_list)}")


if __name__ == "__main__":
    main()
