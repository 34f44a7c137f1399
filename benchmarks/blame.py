"""Compare our blame with `git blame` on every line, and measure what it costs.

Usage: python -m benchmarks.blame PATH [--only PATTERN] [--no-check]

PATH is a clone with its history. It is not changed: the commit that is measured is made in a
scratch clone. Only the blame step is run, and its CPU time includes git's.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sphinx_repodoc.discovery.blame import IGNORE_FILE
from sphinx_repodoc.discovery.discover import Selection
from sphinx_repodoc.discovery.root import root_at
from sphinx_repodoc.extraction.blames import BLAMES, update_blames
from sphinx_repodoc.extraction.past import recall
from sphinx_repodoc.index.store import Store
from sphinx_repodoc.reporting import SILENT
from sphinx_repodoc.settings import parse_settings


def git(root, *arguments):
    return subprocess.run(["git", "-C", root, *arguments], check=True, capture_output=True).stdout


def measured(name, root, settings, store):
    selection = Selection(root_at(root), settings, (), {})
    history = recall(selection, settings, store)[0]
    cpu, wall = sum(os.times()[:4]), time.monotonic()
    keys = update_blames(selection, history, settings, store, SILENT)
    cpu, wall = sum(os.times()[:4]) - cpu, time.monotonic() - wall
    print(f"{name}: {len(keys):,} files, {cpu:.2f} s of CPU, {wall:.2f} s of wall time", flush=True)
    return keys


def check(root, keys, store):
    options = ["--ignore-revs-file", IGNORE_FILE] * (root / IGNORE_FILE).exists()
    lines = differences = 0
    for path, key in keys.items():
        blame = store.load(BLAMES, key)
        ours = [blame.changes[place].commit for number, place in blame.runs for _ in range(number)]
        output = git(root, "blame", "--porcelain", *options, "--", path).decode("latin-1")
        theirs = re.findall(r"^([0-9a-f]{40,64}) \d", output, re.MULTILINE)
        wrong = sum(map(str.__ne__, ours, theirs)) + abs(len(ours) - len(theirs))
        lines, differences = lines + len(theirs), differences + wrong
        if wrong:
            print(f"{path}: {wrong} lines differ")
    print(f"{lines:,} lines, {differences:,} differences")
    return differences


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--only", action="append", default=[], help="as in repodoc_include")
    parser.add_argument("--no-check", action="store_true", help="only measure")
    arguments = parser.parse_args()
    values = {"repodoc_blame": True, "repodoc_since": "", "repodoc_include": arguments.only}
    settings, store = parse_settings(values), Store(None, "")
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "tree")
        git(scratch, "clone", "-q", "--shared", arguments.path.resolve(), root)
        keys = measured("cold", root, settings, store)
        differences = 0 if arguments.no_check else check(root, keys, store)
        measured("no change", root, settings, store)
        edited = sorted(keys, key=lambda path: (root / path).stat().st_size)[len(keys) // 2]
        with open(root / edited, "a") as file:
            file.write("\n")
        git(
            root,
            "-c",
            "user.name=A",
            "-c",
            "user.email=a@example.invalid",
            "commit",
            "-qam",
            "Edit",
        )
        measured(f"after a commit to {edited}", root, settings, store)
    return bool(differences)


if __name__ == "__main__":
    sys.exit(main())
