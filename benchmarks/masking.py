"""Mask every tracked text file, and print a seeded sample of the masked lines to read.

    python benchmarks/masking.py PYTORCH DJANGO

The sample shows the lines as they were, so it may hold real secrets. With --hostile, time inputs
that are made to be slow instead: ten times the input should take about ten times as long.
"""

import argparse
import random
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from sphinx_repodoc.discovery import git
from sphinx_repodoc.discovery.decoding import decode, is_binary
from sphinx_repodoc.discovery.secrets import is_private_key, mask, withheld_by_name

HEADER = "-----BEGIN PRIVATE" + " KEY-----"
VALUE = random.Random(0).randbytes(8).hex()
NEAR_MATCHES = [
    *("a", "a ", " ", "\n", '"', "\\", "0", "a-", "a.", "@", "a@a.a", "-", "eyJ", "eyJaaaaaaaa."),
    *("token", "token ", "token=", "token(", 'token="', "token:\n", "password = f(x) ", "key-"),
    *('token="ab" "', 'token "abcdefgh" ', "password,a\n", "| token | a |\n", "tokens:\n "),
    *("token) values (", "token) values ('", "kind: Secret\n", '"a" == token ', "ghp_", "sk-"),
    *("token: " + "[]<>" * 25 + f" {VALUE} ", "password\n", f'token="{VALUE}" '),
    *("://", "://a:", "://a:b@", "://a:b", " -p", " -u a:", " -u 'a:", HEADER, f"{HEADER}\nAb3"),
]
PREFIXES = ["", "token = ", 'token = "', "tokens:\n a: ", "http://a:", " -u 'a:", HEADER]


def texts(root: Path) -> Iterator[tuple[str, str]]:
    for path in git.tracked(root):
        file = root / path
        if file.is_file() and not file.is_symlink() and not withheld_by_name(path):
            content = file.read_bytes()
            if not is_binary(content) and not is_private_key(path, content):
                yield path, decode(content).text


def masked_lines(root: Path) -> list[str]:
    found, size, cpu = [], 0, 0.0
    for path, text in texts(root):
        start = time.process_time()
        masked, lines = mask(text)
        cpu += time.process_time() - start
        size += len(text)
        before, after = (text.split("\n"), masked.split("\n")) if lines else ([], [])
        assert len(before) == len(after), path
        for line in lines:
            old, new = before[line - 1], after[line - 1]
            first = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), 0)
            found.append(
                f"{root.name}/{path}:{line}: {old[max(0, first - 60) : first + 70].strip()}"
            )
    print(f"{root.name}: {len(found):,} masked lines in {size / 1e6:.1f} MB, {cpu:.2f} s of CPU")
    return found


def cpu_time(text: str) -> float:
    start = time.process_time()
    mask(text)
    return time.process_time() - start


def time_hostile_inputs(size: int) -> None:
    rows = []
    for prefix, unit in product(PREFIXES, NEAR_MATCHES):
        small, large = (cpu_time(prefix + unit * (n // len(unit))) for n in (size // 10, size))
        rows.append((large, small, f"{prefix!r} + {unit!r} * n"))
    print(f"The slowest of {len(rows)} inputs: seconds for {size // 10:,} and {size:,} characters")
    for large, small, name in sorted(rows, reverse=True)[:10]:
        print(f"{small:7.2f}{large:7.2f}  {name}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="a git work tree")
    parser.add_argument("--sample", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--hostile", type=int, nargs="?", const=1_000_000, metavar="SIZE")
    arguments = parser.parse_args()
    if arguments.hostile:
        time_hostile_inputs(arguments.hostile)
    found = [line for path in arguments.paths for line in masked_lines(path.resolve())]
    sample = random.Random(arguments.seed).sample(found, min(arguments.sample, len(found)))
    print(*sorted(sample), sep="\n")


if __name__ == "__main__":
    main()
