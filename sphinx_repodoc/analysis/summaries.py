"""One sentence for each file and folder: the author's if there is one, else what it defines."""

import re
from collections.abc import Callable
from typing import NamedTuple

from sphinx_repodoc.analysis.quoting import local_name
from sphinx_repodoc.analysis.testing import cases_of
from sphinx_repodoc.discovery.detect import language_title
from sphinx_repodoc.discovery.roles import is_readme
from sphinx_repodoc.index.files import File
from sphinx_repodoc.model import CALLABLE_KINDS, NONE, TYPE_KINDS, Flag, Form, Symbol
from sphinx_repodoc.syntax.prose import first_sentence, shorten, states_purpose
from sphinx_repodoc.wording import count, listing

# Files whose purpose line is also their folder's.
_PACKAGE_FILES = ("__init__.py", "doc.go", "package-info.java", "mod.rs", "lib.rs", "package.json")
_NAMED = 3


class Summary(NamedTuple):
    text: str
    is_authors: bool = False


def readme_of(files: list[File]) -> File | None:
    """Return a folder's README, preferring Markdown, then reST."""
    readmes = [file for file in files if is_readme(file.name) and file.entry.status == "shown"]
    order = {"markdown": 0, "restructuredtext": 1}
    return min(readmes, key=lambda file: order.get(file.entry.language or "", 2), default=None)


def main_symbols(file: File) -> list[int]:
    """Return the file's outermost symbols, those that say most about it first."""
    symbols = file.record.symbols
    topic = re.sub(r"[\W_]", "", file.name.partition(".")[0].lower())
    outermost: dict[str, int] = {}
    for index, symbol in enumerate(symbols):
        is_outer = symbol.parent == NONE or symbols[symbol.parent].kind == "namespace"
        if (
            is_outer
            and not symbol.is_forward
            and symbol.kind != "namespace"
            and symbol.name != "__all__"
        ):
            outermost.setdefault(symbol.qualname, index)
    for qualname, index in list(outermost.items()):
        # A method defined outside its type's body is still that type's.
        if symbols[index].kind == "method" and symbols[index].qualifier in outermost:
            del outermost[qualname]

    def rank(index: int) -> tuple[bool, bool, int]:
        symbol = symbols[index]
        is_type = symbol.kind in TYPE_KINDS and not symbol.flags & Flag.ALIAS
        weight = 0 if is_type else 1 if symbol.kind in CALLABLE_KINDS else 2
        is_namesake = symbol.name.replace("_", "").lower() == topic and symbol.kind != "method"
        return not is_namesake, bool(symbol.flags & Flag.INTERNAL) or weight == 2, weight

    return sorted(outermost.values(), key=rank)


def first_of_each_name(file: File, is_wanted: Callable[[Symbol], bool]) -> list[int]:
    """Return each qualified name's first definition, or else its first declaration."""
    symbols = tuple(file.record.symbols)
    chosen: dict[str, int] = {}
    for index, symbol in enumerate(symbols):
        if is_wanted(symbol):
            earlier = symbols[chosen.setdefault(symbol.qualname, index)]
            if earlier.flags & ~symbol.flags & Flag.DECLARATION:
                chosen[symbol.qualname] = index
    return list(chosen.values())


def file_summary(file: File) -> Summary:
    if file.record.summary:
        return Summary(file.record.summary, is_authors=True)
    if file.entry.status != "shown":
        return Summary("")
    if file.entry.role.name == "test" and (cases := cases_of(file)):
        return Summary(f"Holds {count(len(cases), 'test case')}.")
    symbols = [file.record.symbols[index] for index in main_symbols(file)]
    if symbols:
        return Summary(shorten(_what_it_defines(file, symbols), 300))
    if not file.record.lines.text.strip():
        return Summary("An empty file.")
    imports = [found.text for found in file.record.imports if found.form is not Form.GUESS]
    if imports and file.entry.role.name == "source":
        return Summary(shorten(f"Imports {listing(list(dict.fromkeys(imports)), _NAMED)}.", 300))
    language = language_title(file.entry.language or "").replace("Text", "text")
    return Summary(f"{count(file.record.length, 'line')} of {language}.")


def _what_it_defines(file: File, symbols: list[Symbol]) -> str:
    first = symbols[0]
    names = listing([local_name(file, symbol) for symbol in symbols], _NAMED)
    if first.kind == "heading":
        return f"Covers {names}."
    if first.kind == "key":
        return f"Sets {names}."
    if first.kind == "target":
        return f"Has the {'target' if len(symbols) == 1 else 'targets'} {names}."
    verb = "Declares" if all(s.flags & Flag.DECLARATION for s in symbols[:_NAMED]) else "Defines"
    types = [symbol for symbol in symbols if symbol.kind in TYPE_KINDS]
    stands_alone = len(symbols) == 1 or [s for s in types if not s.flags & Flag.ALIAS] == [first]
    if stands_alone and states_purpose(first.doc):
        return f"{verb} {local_name(file, first)}: {first_sentence(first.doc)}"
    return f"{verb} {names}."


def folder_purpose_file(files: list[File]) -> File | None:
    """Return the file whose purpose line is also its folder's."""
    by_name = {file.name: file for file in files if file.name in _PACKAGE_FILES}
    candidates = [*(by_name.get(name) for name in _PACKAGE_FILES), readme_of(files)]
    # An inner folder's README is often a note on one matter; the root's introduces the project.
    if files and not files[0].folder:
        candidates.insert(0, candidates.pop())
    return next((file for file in candidates if file and states_purpose(file.record.summary)), None)
