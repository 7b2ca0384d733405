"""Rebuilds David W. Skinner's collections from Debian's `cavepacker-data`.

apt-get download cavepacker-data
python -m levels.build cavepacker-data_*.deb
"""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

from levels import TITLES

_MAPS = "usr/share/games/cavepacker/maps"
_HEADER = """Collection: {title}
Author: David W. Skinner
Copyright: David W. Skinner. These levels may be freely distributed provided they remain properly credited.
Taken from Debian's cavepacker-data.
"""


def level_text(path: Path, heading: str) -> str:
    lines = [line.rstrip() for line in path.read_text(encoding="latin-1").splitlines()]
    comments = " ".join(line for line in lines if line.startswith(";"))
    name = re.search(r"'(.*)'", comments)
    board = "\n".join(line for line in lines if line and not line.startswith(";"))
    return f"\n; {heading}{f': {name[1]}' if name else ''}\n\n{board}\n"


def build(maps: Path, destination: Path) -> None:
    for name, title in TITLES.items():
        if series := re.fullmatch(r"(microban|sasquatch)(\d?)", name):
            paths = sorted(maps.glob(f"{series[1]}0{series[2] or 1}_*.sok"))
            if not paths:
                raise SystemExit(f"the package holds no level of {title}")
            levels = (level_text(path, f"{title} {number}") for number, path in enumerate(paths, 1))
            text = _HEADER.format(title=title) + "".join(levels)
            (destination / f"{name}.xsb").write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("package", type=Path, help="the cavepacker-data .deb file")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["dpkg-deb", "--extract", parser.parse_args().package, folder], check=True)
        build(Path(folder, _MAPS), Path(__file__).parent)


if __name__ == "__main__":
    main()
