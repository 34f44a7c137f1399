"""Print a seeded sample of the summaries of source files and folders, for reading.

Usage: python benchmarks/sample_summaries.py SCAN.json... [--files 100] [--folders 50] [--seed 1]

Each argument is the output of `sphinx-repodoc scan --json`. Every tree gives an equal share.
A source file is a shown file of that role that has a symbol or an import, so data does not count.
"""

import argparse
import json
import random
from itertools import chain, islice, zip_longest
from pathlib import Path


def is_source(file: dict) -> bool:
    return file["role"] == "source" and bool(file["symbols"] or file["imports"])


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("scans", nargs="+", type=Path)
    parser.add_argument("--files", type=int, default=100)
    parser.add_argument("--folders", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    scans = {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in options.scans}
    for kind, size in (("files", options.files), ("folders", options.folders)):
        shuffled = []
        for tree, scan in scans.items():
            rows = [
                f"{tree}/{entry['path']}: {entry['summary']}"
                for entry in scan[kind]
                if kind == "folders" or is_source(entry)
            ]
            shuffled.append(chance.sample(rows, len(rows)))
        in_turn = filter(None, chain.from_iterable(zip_longest(*shuffled)))
        for number, row in enumerate(islice(in_turn, size), 1):
            print(number, row)
        print()


if __name__ == "__main__":
    main()
