"""Compare the methods that we say a method overrides with an independent answer.

Usage: python -m benchmarks.overrides PATH --against python|javac [--classpath JARS]
       python -m benchmarks.overrides PATH --sample N [--seed N]

What is counted is pairs of a method and a nearest method of the tree that it overrides. Pairs whose
first method the other side could not judge are counted apart. `--sample` prints pairs for reading.
"""

import argparse
import random
import subprocess
import tempfile
from pathlib import Path

from benchmarks.python_order import python_overrides
from sphinx_repodoc.pipeline import load_repository
from sphinx_repodoc.settings import parse_settings

SOURCES = {"python": ["*.py"], "javac": ["*.java"]}


def our_pairs(repository):
    """Yield the path and the symbol of each method or type, and the same for a base of it."""
    for path, file in repository.files.items():
        for anchor, bases in repository.overrides.bases_of(path).items():
            for base in bases:
                yield path, file.record.at(anchor), base.path, repository.symbol(base)


def javac_overrides(root, paths, classpath):
    """Return the bases of each method, all as (path, line)."""
    program = Path(__file__).with_name("Overrides.java")
    with tempfile.NamedTemporaryFile("w", suffix=".txt") as listed:
        listed.write("\n".join(str(root / path) for path in paths))
        listed.flush()
        command = ["java", str(program), listed.name, classpath]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    found = {}
    for row in output.splitlines():
        places = (place.rpartition(":") for place in row.split("\t"))
        method, *bases = ((Path(p).relative_to(root).as_posix(), int(n)) for p, _, n in places)
        found.setdefault(method, set()).update(bases)
    return found


def compare(ours, answers):
    theirs = {(method, base) for method, bases in answers.items() for base in bases}
    judged = {pair for pair in ours if pair[0] in answers}
    for verdict, pairs in (("wrong", judged - theirs), ("missed", theirs - ours)):
        for method, base in sorted(pairs):
            print(verdict, "{}:{} overrides {}:{}".format(*method, *base))
    right = len(judged & theirs)
    print(f"right: {right} of {len(judged)} ({right / len(judged):.2%})")
    print(f"found: {right} of {len(theirs)} ({right / len(theirs):.2%})")
    print(f"not judged: {len(ours - judged)}")


def print_sample(pairs, size, seed):
    print(f"{len(pairs)} pairs")
    for path, own, base_path, base in random.Random(seed).sample(pairs, min(size, len(pairs))):
        print(f"{path}:{own.line} {own.qualname}: {own.signature}")
        print(f"  -> {base_path}:{base.line} {base.qualname}: {base.signature}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument("--against", choices=SOURCES)
    mode.add_argument("--sample", type=int)
    parser.add_argument("--classpath", default="")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cache", type=Path, help="keeps the index for the next run")
    options = parser.parse_args()
    root = options.path.resolve()
    settings = {"repodoc_include": SOURCES[options.against]} if options.against else {}
    repository = load_repository(root, parse_settings(settings), cache=options.cache)
    pairs = list(our_pairs(repository))
    if options.sample:
        print_sample(pairs, options.sample, options.seed)
        return
    paths = [path for path, file in repository.files.items() if file.entry.status == "shown"]
    if options.against == "python":
        answers = python_overrides(root, paths)
    else:
        answers = javac_overrides(root, paths, options.classpath)
    compare({((path, own.line), (other, base.line)) for path, own, other, base in pairs}, answers)


if __name__ == "__main__":
    main()
