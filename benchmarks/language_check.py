"""What the checks of a language share: their arguments, and the files that they look at."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.index.files import File
from sphinx_repodoc.pipeline import load_repository
from sphinx_repodoc.settings import parse_settings


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a tree to read")
    parser.add_argument(
        "--language", action="append", default=[], help="a Pygments alias; may be repeated"
    )
    parser.add_argument("--cache", type=Path, help="a folder that keeps parsed files between runs")
    return parser


def each_tree(arguments: argparse.Namespace) -> Iterator[tuple[Path, Repository]]:
    for path in arguments.paths:
        root = path.resolve()
        cache = arguments.cache / root.name if arguments.cache else None
        yield root, load_repository(root, parse_settings({}), cache=cache)


def files_by_language(repository: Repository, wanted: list[str]) -> dict[str, list[File]]:
    """Group the files whose source is shown. No *wanted* language means all of them."""
    groups: dict[str, list[File]] = {}
    for file in repository.catalog.files:
        language = file.entry.language
        if language and file.entry.status == "shown" and (not wanted or language in wanted):
            groups.setdefault(language, []).append(file)
    return dict(sorted(groups.items()))


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.1%})" if whole else "none to count"
