"""Where the names in a file lead. These facts are stored, so they hold only stable identities."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from sphinx_repodoc.index.files import File
from sphinx_repodoc.model import NONE, Use

Origin = Literal["repository", "standard", "third-party", "unresolved"]


class Target(NamedTuple):
    """A symbol or a file, by a name that edits elsewhere do not change."""

    path: str
    anchor: str = ""  # "sym-Pool.get"; "" for the file itself


class Imported(NamedTuple):
    """Where an import leads."""

    origin: Origin
    paths: tuple[str, ...]


class FileLinks(NamedTuple):
    """What each expression of a file turned out to be. Its mentions give them their spans."""

    imports: tuple[Imported, ...]  # one for each import of the file
    targets: dict[int, Target]
    candidates: dict[int, tuple[Target, ...]]  # of an ambiguous name, which gets no link
    external: dict[int, str]  # "numpy.ndarray"


class Occurrence(NamedTuple):
    """A name in the text."""

    start: int
    end: int
    use: int  # one of `Use`
    inside: str  # the anchor of the symbol that encloses it, if any
    target: Target | None  # None where the name did not resolve
    candidates: tuple[Target, ...]


def occurrences(file: File, links: FileLinks) -> Iterator[Occurrence]:
    """Yield a file's names in text order. They never overlap a link."""
    position = 0
    for start, end, expression, scope, use in file.record.each_mention():
        target = links.targets.get(expression)
        if start < position or (target and use == Use.DECLARE and is_itself(file, start, target)):
            continue
        if target:
            position = end
        inside = file.record.anchor(scope) if scope != NONE else ""
        yield Occurrence(start, end, use, inside, target, links.candidates.get(expression, ()))


def is_itself(file: File, start: int, target: Target) -> bool:
    """A declaration with no definition elsewhere resolves to itself."""
    if target.path != file.path or not target.anchor:
        return False
    return file.record.at(target.anchor).line == file.record.lines.line_of(start)
