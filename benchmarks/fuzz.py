"""Damage real files at random, read and link them, and check that all stays within their text.

Usage: python -m benchmarks.fuzz PATH... [--seconds 180] [--seed 1] [--keep FOLDER]

Each round takes the next language, and damages a few neighbouring files of it. A round depends only
on the seed, its number and the trees. The files of a round that fails are written below --keep.
"""

import argparse
import itertools
import random
import shutil
import sys
import tempfile
import time
import traceback
from collections import defaultdict
from pathlib import Path

from sphinx_repodoc.discovery.root import root_at
from sphinx_repodoc.extraction.extract import Job, extract
from sphinx_repodoc.languages import language_named
from sphinx_repodoc.pipeline import Snapshot, load_repository
from sphinx_repodoc.settings import parse_settings
from tests.damage import assert_sound, damaged

FILES_PER_ROUND = 12
MAX_BYTES = 40_000


def files_by_language(roots):
    """Languages that are read only from their tokens count as one."""
    found, lexed = defaultdict(list), language_named("text")
    for root in roots:
        for path, reading in Snapshot(root_at(root), parse_settings({})).selection.files.items():
            entry = reading.entry
            if entry.status == "shown" and 0 < reading.size < MAX_BYTES:
                group = "other" if language_named(entry.language) is lexed else entry.language
                found[group].append((root, path, entry.language))
    return dict(sorted(found.items()))


def check_links(folder):
    repository = load_repository(folder, parse_settings({}))
    for file in repository.catalog.files:
        for link in repository.occurrences(file):
            assert 0 <= link.start < link.end <= len(file.record.lines.text), file.path
            if link.target and link.target.anchor:
                lines = repository.files[link.target.path].record.lines
                assert 1 <= repository.symbol(link.target).line <= len(lines), file.path


def run_round(files, chance, folder):
    first = chance.randrange(max(1, len(files) - FILES_PER_ROUND + 1))
    chosen = files[first : first + FILES_PER_ROUND]
    for root, path, language in chosen:
        text = damaged((root / path).read_text("utf-8", "replace"), chance)
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.encode())
        # Here, and not in a worker, which would turn a crash into a plain page.
        assert_sound(extract(Job(text.encode(), language)), path)
    check_links(folder)
    return len(chosen)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("roots", nargs="+", type=Path)
    parser.add_argument("--seconds", type=float, default=180)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    languages = files_by_language([root.resolve() for root in options.roots])
    end, count, failures = time.monotonic() + options.seconds, 0, 0
    for number, language in enumerate(itertools.cycle(languages)):
        if time.monotonic() > end:
            break
        with tempfile.TemporaryDirectory() as scratch:
            chance = random.Random(f"{options.seed} {number}")
            try:
                count += run_round(languages[language], chance, Path(scratch))
            except Exception:
                failures += 1
                print(f"round {number}, {language}:", traceback.format_exc(-4))
                if options.keep:
                    shutil.copytree(scratch, options.keep / str(number))
    print(f"{count:,} damaged files, {failures} failed rounds; in", ", ".join(languages))
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
