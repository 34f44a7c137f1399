"""Print a seeded sample of each language's links, each with its line and its target's line.

Every link in the shown source is equally likely. The linked name stands between « and ».
"""

import random

from language_check import argument_parser, each_tree, files_by_language

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Occurrence, Target

CONTEXT = 70


def describe_use(file: File, link: Occurrence) -> str:
    lines = file.record.lines
    line = lines.line_of(link.start)
    start, end = lines.span(line, line)
    before = lines.text[start : link.start].lstrip()[-CONTEXT:]
    after = lines.text[link.end : end].rstrip()[:CONTEXT]
    return f"{file.path}:{line}  {before}«{lines.text[link.start : link.end]}»{after}"


def describe_target(repository: Repository, target: Target) -> str:
    file = repository.files[target.path]
    if not target.anchor:
        return file.path
    symbol = repository.symbol(target)
    text = file.record.lines.row(symbol.line).strip()[: 2 * CONTEXT]
    return f"{file.path}:{symbol.line} [{symbol.kind} {symbol.qualname}]  {text}"


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("-n", "--count", type=int, default=30, help="links for each language")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for root, repository in each_tree(arguments):
        for language, files in files_by_language(repository, arguments.language).items():
            links = [
                (file, link)
                for file in files
                for link in repository.occurrences(file)
                if link.target
            ]
            if not links:
                continue
            sample = random.Random(arguments.seed).sample(links, min(arguments.count, len(links)))
            print(f"{root.name} {language}: {len(sample)} of {len(links)} links")
            for number, (file, link) in enumerate(sample, 1):
                print(f"{number:3} {describe_use(file, link)}")
                print(f"    -> {describe_target(repository, link.target)}")


if __name__ == "__main__":
    main()
