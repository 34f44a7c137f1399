"""Rebuild a site along a repository's commits, and compare each result with a clean build.

Usage: python benchmarks/replay.py TREE [--commits 30] [-- OPTIONS FOR BUILD]

Every published byte counts, the search index and the ledger included. TREE is never changed.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import REPODOC


def git(tree: Path, *words: object) -> str:
    command = ["git", "-C", str(tree), *map(str, words)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def build(tree: Path, out: Path, options: list[str]) -> float:
    start = time.monotonic()
    done = subprocess.run([*REPODOC, tree, "-o", out, *options], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return time.monotonic() - start


def published(out: Path) -> dict[Path, bytes]:
    files = (file.relative_to(out) for file in out.rglob("*") if file.is_file())
    return {file: (out / file).read_bytes() for file in files if file.parts[0] != ".doctrees"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tree", type=Path)
    parser.add_argument("--commits", type=int, default=30)
    parser.add_argument("options", nargs="*")
    arguments = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as scratch:
        tree, kept, clean = (Path(scratch, name) for name in ("tree", "kept", "clean"))
        git(Path(), "clone", "-q", arguments.tree, tree)
        commits = git(tree, "rev-list", "--first-parent", f"-n{arguments.commits + 1}", "HEAD")
        first, *later = reversed(commits.split())
        git(tree, "checkout", "-q", first)
        build(tree, kept, arguments.options)
        unequal = 0
        for commit in later:
            changed = len(git(tree, "diff", "--name-only", commit).splitlines())
            git(tree, "checkout", "-q", commit)
            shutil.rmtree(clean, ignore_errors=True)
            times = [build(tree, out, arguments.options) for out in (kept, clean)]
            ours, theirs = published(kept), published(clean)
            wrong = sorted(
                str(file) for file in ours | theirs if ours.get(file) != theirs.get(file)
            )
            unequal += bool(wrong)
            verdict = f"{len(wrong)} files differ: {wrong[:5]}" if wrong else "equal"
            took = "rebuild {:.1f} s, clean {:.1f} s".format(*times)
            print(f"{commit[:7]} {changed:4} changed, {took}: {verdict}", flush=True)
    print(f"{len(later) - unequal} of {len(later)} rebuilds equal a clean build")
    return bool(unequal)


if __name__ == "__main__":
    sys.exit(main())
