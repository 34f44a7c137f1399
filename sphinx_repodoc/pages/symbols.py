"""The symbols section: nested definitions, each with its relations and its uses."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from sphinx_repodoc.analysis.uses import Usage
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.model import DATA_KINDS, NONE, TYPE_KINDS, Flag, Symbol
from sphinx_repodoc.pages.blocks import (
    Block,
    Code,
    DocRef,
    Href,
    Inline,
    Phrase,
    Ref,
    SymbolEntry,
    Symbols,
    UseGroup,
    UseLine,
    joined,
)
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.lists import cut, split, with_rest

MAX_DEPTH = 8
"""Deeper symbols are listed beside their parent, so that no output nests without bound."""

MAX_RELATIVES = 12
MAX_DECLARATIONS = 3
MAX_USES = {"code": 10, "tests": 5, "docs": 5}
_GROUP_OF_ROLE = {"test": "tests", "benchmark": "tests", "docs": "docs", "example": "docs"}


class _Relatives(NamedTuple):
    """Of one file's symbols, by anchor."""

    subclasses: Mapping[str, Sequence[tuple[Target, str]]]
    definitions: Mapping[str, Target]
    api_entries: Mapping[str, tuple[str, str, str]]


def symbols(context: Context, file: File) -> list[Block]:
    top: list[SymbolEntry] = []
    # For each symbol: the list that its members join, and how deep that is.
    homes: list[tuple[list[SymbolEntry], int]] = []
    types: dict[str, int] = {}
    uses, path = context.repository.uses, file.path
    api_entries = context.repository.host.api_entries(path)
    relatives = _Relatives(uses.subclasses(path), uses.definitions[path], api_entries)
    for index, symbol in enumerate(file.record.symbols):
        home, depth = homes[symbol.parent] if NONE < symbol.parent < index else (top, 0)
        # Go, Rust and C++ define methods outside their type's body.
        owner = types.get(symbol.qualifier)
        if symbol.kind == "method" and owner is not None and owner != symbol.parent:
            home, depth = homes[owner]
        elif symbol.kind in TYPE_KINDS and not symbol.is_forward:
            types.setdefault(symbol.qualname, index)
        members: list[SymbolEntry] = []
        homes.append((members, depth + 1) if depth < MAX_DEPTH else (home, depth))
        anchor = file.record.anchor(index)
        only_names = symbol.kind == "namespace" or (
            symbol.is_forward and anchor in relatives.definitions
        )
        home.append(
            SymbolEntry(
                anchor,
                symbol.kind,
                symbol.name,
                symbol.signature or symbol.name,
                symbol.line,
                symbol.doc,
                _facts(context, file, symbol, anchor, relatives),
                () if only_names else _uses(context, context.uses(file).get(anchor, ())),
                members,
                is_minor=_is_minor(symbol),
            )
        )
    for entries in (top, *(members for members, _ in homes if len(members) > 1)):
        entries.sort(key=lambda entry: entry.line)
    return [Symbols(file.path, top, context.shows("source"))] if top else []


def _is_minor(symbol: Symbol) -> bool:
    """Tell whether it is private data, or data for the language itself, such as `__all__`."""
    return symbol.kind in DATA_KINDS and bool(
        symbol.flags & Flag.INTERNAL or symbol.name[:2] == symbol.name[-2:] == "__"
    )


def _facts(
    context: Context, file: File, symbol: Symbol, anchor: str, relatives: _Relatives
) -> Sequence[tuple[str, Phrase]]:
    facts: list[tuple[str, Phrase]] = []
    if symbol.bases:
        bases = (_base(context, file, base.text, base.value) for base in symbol.bases)
        facts.append(("Bases", joined(bases)))
    if subclasses := relatives.subclasses.get(anchor):
        names = (Ref(name, *target) for target, name in subclasses)
        facts.append(("Subclasses", cut(names, MAX_RELATIVES)))
    if definition := relatives.definitions.get(anchor):
        facts.append(("Defined in", [_place(context, definition)]))
    if declarations := context.repository.uses.declarations(Target(file.path, anchor)):
        first, rest = split(declarations, MAX_DECLARATIONS)
        places = (_place(context, place) for place in first)
        facts.append(("Declared in", with_rest(places, [Ref(at.path, *at) for at in rest])))
    if entry := relatives.api_entries.get(anchor):
        facts.append(("API reference", [DocRef(*entry)]))
    if pages := context.mentions(file.path, anchor):
        facts.append(("In the docs", cut(pages, MAX_RELATIVES)))
    return facts


def _base(context: Context, file: File, text: str, expression: int) -> Inline:
    links = context.repository.links[file.path]
    target = links.targets.get(expression)
    if target and target.anchor:
        return context.symbol_ref(target, text)
    url = context.external_url(file, links.external.get(expression, ""))
    return Href(text, url) if url else Code(text)


def _place(context: Context, target: Target) -> Inline:
    file, line = context.repository.files[target.path], context.repository.symbol(target).line
    return context.file_ref(file, line, f"{file.name}:{line}")


def _uses(context: Context, uses: Sequence[Usage]) -> Sequence[UseGroup]:
    if not uses:
        return ()
    files = context.repository.files
    groups: dict[str, list[Usage]] = {"code": [], "tests": [], "docs": []}
    for path, in_file in groupby(uses, attrgetter("path")):
        groups[_GROUP_OF_ROLE.get(files[path].entry.role.name, "code")] += in_file
    return [
        UseGroup(title, len(group), [_line(use) for use in spread(group, MAX_USES[title])])
        for title, group in groups.items()
        if group
    ]


def _line(use: Usage) -> UseLine:
    return UseLine(use.path, use.line, use.inside_name, use.text)


def spread(uses: Sequence[Usage], most: int) -> Sequence[Usage]:
    """Choose *most* uses from as many files as possible, and keep their order."""
    if len(uses) <= most:
        return uses
    firsts: dict[str, Usage] = {}
    for use in uses:
        if firsts.setdefault(use.path, use) is use and len(firsts) == most:
            break
    chosen = dict.fromkeys([*firsts.values(), *uses[:most]])
    return sorted(list(chosen)[:most])
