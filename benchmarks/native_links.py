"""Count the links that lead from Python into native code, and print a seeded sample.

Each pair of a name and its target is equally likely, so a much used function does not fill the
sample. Stubs are left out. With --calls, it also says which matches of a pattern have no link.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator

from language_check import argument_parser, each_tree, share
from sample_links import describe_target, describe_use

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Occurrence


def python_files(repository: Repository) -> list[File]:
    return [file for file in repository.catalog.files if file.name.endswith(".py")]


def native_links(repository: Repository) -> Iterator[tuple[File, Occurrence]]:
    for file in python_files(repository):
        bound = repository.resolvers(file).bound_files(repository.links[file.path].targets.values())
        for link in repository.occurrences(file) if bound else ():
            if link.target and link.target.anchor and link.target.path in bound:
                yield file, link


def print_sample(repository: Repository, count: int, seed: int) -> None:
    links = list(native_links(repository))
    generator = random.Random(seed)
    generator.shuffle(links)
    pairs = {(f.record.lines.text[at.start : at.end], at.target): (f, at) for f, at in links}
    print(
        f"{len(links)} links from {len({file for file, _ in links})} files, {len(pairs)} distinct"
    )
    for number, key in enumerate(generator.sample(sorted(pairs), min(count, len(pairs))), 1):
        file, link = pairs[key]
        assert link.target
        print(f"{number:3} {describe_use(file, link)}")
        print(f"    -> {describe_target(repository, link.target)}")


def print_calls(repository: Repository, pattern: re.Pattern[str]) -> None:
    total, missed = 0, Counter[str]()
    for file in python_files(repository):
        # Matches in strings and comments are no occurrences.
        names = {link.start: link for link in repository.occurrences(file)}
        for match in pattern.finditer(file.record.lines.text):
            if link := names.get(match.start(1)):
                total += 1
                missed[match[1]] += not link.target
    print("linked:", share(total - missed.total(), total))
    print("not linked:", ", ".join(f"{name} {n}" for name, n in (+missed).most_common(40)))


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("-n", "--count", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--calls", type=re.compile, help="a pattern whose first group is the name")
    arguments = parser.parse_args()
    for root, repository in each_tree(arguments):
        print(root.name)
        if arguments.calls:
            print_calls(repository, arguments.calls)
        print_sample(repository, arguments.count, arguments.seed)


if __name__ == "__main__":
    main()
