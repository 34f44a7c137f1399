"""The symbols section: nested definitions, each with its relations and its uses."""

from collections.abc import Sequence

from sphinx_repodoc.analysis.summaries import local_name
from sphinx_repodoc.analysis.uses import Site
from sphinx_repodoc.linking.catalog import File
from sphinx_repodoc.linking.values import Target
from sphinx_repodoc.model import NONE, TYPE_KINDS, Symbol
from sphinx_repodoc.pages.blocks import (
    Block,
    Code,
    Href,
    Inline,
    Phrase,
    SymbolEntry,
    Symbols,
    UseGroup,
    UseLine,
    joined,
)
from sphinx_repodoc.pages.context import Context, excerpt

MAX_DEPTH = 8
"""Deeper symbols are listed beside their parent, so that no output nests without bound."""

MAX_RELATIVES = 12
MAX_USES = {"code": 10, "tests": 5, "docs": 5}
_GROUP_OF_ROLE = {"test": "tests", "benchmark": "tests", "docs": "docs", "example": "docs"}


def symbols(context: Context, file: File) -> list[Block]:
    top: list[SymbolEntry] = []
    # For each symbol: the list that its members join, and how deep that is.
    homes: list[tuple[list[SymbolEntry], int]] = []
    types: dict[str, int] = {}
    definitions = context.repository.uses.definition
    anchors = context.repository.anchors(file)
    for index, symbol in enumerate(file.outline.symbols):
        home, depth = homes[symbol.parent] if NONE < symbol.parent < index else (top, 0)
        # Go, Rust and C++ define methods outside their type's body.
        owner = types.get(symbol.qualifier)
        if symbol.kind == "method" and owner is not None and owner != symbol.parent:
            home, depth = homes[owner]
        elif symbol.kind in TYPE_KINDS and not symbol.is_forward:
            types.setdefault(symbol.qualname, index)
        members: list[SymbolEntry] = []
        homes.append((members, depth + 1) if depth < MAX_DEPTH else (home, depth))
        target = Target(file.id, index)
        only_names = symbol.kind == "namespace" or (symbol.is_forward and target in definitions)
        home.append(
            SymbolEntry(
                anchors[index],
                symbol.kind,
                symbol.name,
                symbol.signature or symbol.name,
                symbol.line,
                symbol.doc,
                _facts(context, symbol, target),
                () if only_names else _uses(context, target),
                members,
            )
        )
    for entries in (top, *(members for members, _ in homes if len(members) > 1)):
        entries.sort(key=lambda entry: entry.line)
    return [Symbols(file.path, top, context.shows("source"))] if top else []


def _facts(context: Context, symbol: Symbol, target: Target) -> Sequence[tuple[str, Phrase]]:
    uses, host = context.repository.uses, context.host
    facts: list[tuple[str, Phrase]] = []
    if symbol.bases:
        bases = (_base(context, target.file, *base) for base in symbol.bases)
        facts.append(("Bases", joined(bases)))
    if subclasses := uses.subclasses.get(target):
        names = map(context.symbol_ref, subclasses[:MAX_RELATIVES])
        facts.append(("Subclasses", joined(names, more=len(subclasses) - MAX_RELATIVES)))
    if definition := uses.definition.get(target):
        facts.append(("Defined in", [_place(context, definition)]))
    if declarations := uses.declarations.get(target):
        places = (_place(context, place) for place in declarations[:3])
        facts.append(("Declared in", joined(places, more=len(declarations) - 3)))
    if entry := host.api_entries.get(target):
        facts.append(("API reference", [entry]))
    if pages := host.symbol_mentions.get(target):
        facts.append(
            ("In the docs", joined(pages[:MAX_RELATIVES], more=len(pages) - MAX_RELATIVES))
        )
    return facts


def _base(context: Context, file: int, text: str, expression: int) -> Inline:
    links = context.repository.links[file]
    target = links.targets.get(expression)
    if target and target.symbol != NONE:
        return context.symbol_ref(target, text)
    url = context.external_url(context.repository.files[file], links.external.get(expression, ""))
    return Href(text, url) if url else Code(text)


def _place(context: Context, target: Target) -> Inline:
    file, line = context.repository.files[target.file], context.repository.symbol(target).line
    return context.file_ref(file, line, f"{file.name}:{line}")


def _uses(context: Context, target: Target) -> Sequence[UseGroup]:
    sites = context.repository.uses.of(target)
    if not sites:
        return ()
    files = context.repository.files
    groups: dict[str, list[Site]] = {"code": [], "tests": [], "docs": []}
    for site in sites:
        groups[_GROUP_OF_ROLE.get(files[site.file].entry.role.name, "code")].append(site)
    return [
        UseGroup(
            title, len(group), [use_line(files[s.file], s) for s in spread(group, MAX_USES[title])]
        )
        for title, group in groups.items()
        if group
    ]


def spread(sites: Sequence[Site], most: int) -> Sequence[Site]:
    """Choose *most* sites from as many files as possible, and keep their order."""
    if len(sites) <= most:
        return sites
    firsts: dict[int, Site] = {}
    for site in sites:
        if firsts.setdefault(site.file, site) is site and len(firsts) == most:
            break
    chosen = dict.fromkeys([*firsts.values(), *sites[:most]])
    return sorted(list(chosen)[:most])


def use_line(file: File, site: Site) -> UseLine:
    scope = file.outline.symbols[site.scope] if site.scope != NONE else None
    inside = local_name(file, scope) if scope and scope.kind != "namespace" else ""
    return UseLine(file.path, site.line, inside, excerpt(file, site.line))
