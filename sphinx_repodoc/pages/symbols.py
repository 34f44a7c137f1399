"""The symbols section: nested definitions, each with its relations and its uses."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from sphinx_repodoc.analysis.uses import Usage
from sphinx_repodoc.discovery.roles import group_of
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.model import DATA_KINDS, DOCUMENT_KINDS, NONE, TYPE_KINDS, Flag, Symbol
from sphinx_repodoc.pages.blocks import Block, SymbolEntry, Symbols, UseGroup, UseLine
from sphinx_repodoc.pages.comments import comment_of
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.relations import Relations

MAX_DEPTH = 8
"""Deeper symbols are listed beside their parent, so that no output nests without bound."""

MAX_USES = {"code": 10, "tests": 5, "docs": 5}


def symbols(context: Context, file: File) -> list[Block]:
    top: list[SymbolEntry] = []
    # For each symbol: the list that its members join, and how deep that is.
    homes: list[tuple[list[SymbolEntry], int]] = []
    types: dict[str, int] = {}
    relations, definitions = (
        Relations(context, file),
        context.repository.uses.definitions[file.path],
    )
    namesakes = Counter(symbol.qualname for symbol in file.record.symbols)
    for index, symbol in enumerate(file.record.symbols):
        home, depth = homes[symbol.parent] if NONE < symbol.parent < index else (top, 0)
        # Go, Rust and C++ define methods outside their type's body.
        owner = types.get(symbol.qualifier)
        is_inside = symbol.parent != NONE and file.record.symbols[symbol.parent].kind in TYPE_KINDS
        if symbol.kind == "method" and owner is not None and not is_inside:
            home, depth = homes[owner]
        elif symbol.kind in TYPE_KINDS and not symbol.is_forward and not symbol.flags & Flag.ALIAS:
            types.setdefault(symbol.qualname, index)
        members: list[SymbolEntry] = []
        homes.append((members, depth + 1) if depth < MAX_DEPTH else (home, depth))
        target = Target(file.path, file.record.anchor(index))
        only_names = symbol.kind == "namespace" or (
            symbol.is_forward and target.anchor in definitions
        )
        place, doc, facts = target, symbol.doc, relations.of(symbol, target.anchor)
        if lender := context.comment_lender(target, symbol):
            place, doc = context.commented(lender), context.comment(lender)
            facts.insert(0, ("Comment from", [context.symbol_ref(lender)]))
        home.append(
            SymbolEntry(
                target.anchor,
                symbol.kind,
                symbol.name,
                symbol.signature or symbol.name,
                symbol.line,
                doc,
                facts,
                () if only_names else _uses(context, context.uses(file).get(target.anchor, ())),
                members,
                symbol.qualname,
                has_namesake=namesakes[symbol.qualname] > 1,
                may_have_more_uses=not only_names and _may_have_more_uses(context, target, symbol),
                is_minor=_is_minor(symbol),
                comment=comment_of(context, place, doc) if doc else (),
            )
        )
    for entries in (top, *(members for members, _ in homes if len(members) > 1)):
        entries.sort(key=lambda entry: entry.line)
    return [Symbols(file.path, top, context.shows("source"))] if top else []


def _is_minor(symbol: Symbol) -> bool:
    """Tell whether it is private data, or data for the language itself, such as `__all__`."""
    return symbol.kind in DATA_KINDS and bool(
        symbol.flags & (Flag.INTERNAL | Flag.TYPE_VARIABLE)
        or symbol.name[:2] == symbol.name[-2:] == "__"
    )


def _may_have_more_uses(context: Context, target: Target, symbol: Symbol) -> bool:
    """Only yes or no: a number would change with many edits elsewhere, and so would the page."""
    repository = context.repository
    if symbol.kind in DOCUMENT_KINDS:
        return False
    if symbol.name in repository.named.unresolved:
        return True
    bases = context.overridden(target) if symbol.kind == "method" else ()
    defined = (repository.uses.definitions[base.path].get(base.anchor, base) for base in bases)
    return any(base.anchor in repository.named.in_use[base.path] for base in defined)


def _uses(context: Context, uses: Sequence[Usage]) -> Sequence[UseGroup]:
    if not uses:
        return ()
    files = context.repository.files
    groups: dict[str, list[Usage]] = {"code": [], "tests": [], "docs": []}
    for path, in_file in groupby(uses, attrgetter("path")):
        groups[group_of(files[path].entry.role.name)] += in_file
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
