"""Say what a file mainly holds, where its author has not said what it is for."""

import re
from collections import Counter

from sphinx_repodoc.analysis.clues import Clues, passes_on
from sphinx_repodoc.analysis.quoting import local_name
from sphinx_repodoc.discovery.detect import language_title
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import FileLinks
from sphinx_repodoc.languages.javascript.facts import LANGUAGE_NAMES
from sphinx_repodoc.model import (
    CALLABLE_KINDS,
    DOCUMENT_KINDS,
    NONE,
    TYPE_KINDS,
    Flag,
    Form,
    Import,
    Symbol,
)
from sphinx_repodoc.wording import FEW, a_few, count, listing

_PACKAGES_OWN = ("__init__", "index", "mod", "lib")
_UNSOUGHT = re.compile(r"default(?:_\d)?|__[a-z]+(?:[A-Z][a-z]+)+")
_PLAIN_BASES = ("object", "Object")
_RELATIVE = re.compile(r"^(?:\.\.?/)+|^\.+(?![^/]*/)")
_WORKFLOW = re.compile(r"(?:^|/)\.(?:github|forgejo|gitea)/workflows/[^/]+\.ya?ml$")
_PLAIN_VALUE = re.compile(r"name:\s*[\"']?(\w[^\"'#$]*?)[\"']?\s*")


def holdings(file: File, main: list[int], links: FileLinks, clues: Clues) -> str:
    """*main* has the file's outermost symbols, the most important first."""
    symbols = [s for index in main if _is_findable(s := file.record.symbols[index])]
    if file.entry.language == "go":  # nothing can call it, and any file may have one
        symbols = [symbol for symbol in symbols if symbol.name != "init"] or symbols
    imports = [found for found in file.record.imports if found.form is Form.CODE]
    if not file.record.lines.text.strip():
        return "An empty file."
    if symbols and symbols[0].kind in DOCUMENT_KINDS:
        return _document(file, symbols, clues)
    has_code = any(symbol.is_code or members_of(file, symbol) for symbol in symbols[:FEW])
    if not has_code and (passed := _passing_on(file, symbols, imports)):
        return passed
    if symbols:
        return _code(file, symbols, links, clues)
    clue, modules = clues.about(file), _modules(imports)
    if modules and not clue.startswith(("calls", "runs")):
        return _with(f"{_extent(file)}, using {a_few(modules, 'modules')}", clue)
    return _with(_extent(file), clue)


def _with(statement: str, more: str) -> str:
    return f"{statement}; {more}." if more else f"{statement}."


def _is_findable(symbol: Symbol) -> bool:
    """No reader looks for `default`, a compiler's helper, or a method of a nameless object."""
    if symbol.kind == "method":
        return bool(symbol.qualifier)
    return not _UNSOUGHT.fullmatch(symbol.name)


def noun_of(file: File, main: list[int], symbol: Symbol) -> str:
    """Return "classes" if the file has others of the symbol's kind, and else "definitions"."""
    alike = sum(file.record.symbols[index].kind == symbol.kind for index in main)
    return _plural(_kind(file, symbol)) if alike > 1 else "definitions"


def _kind(file: File, symbol: Symbol) -> str:
    is_trait = symbol.kind == "interface" and file.entry.language == "rust"
    return "trait" if is_trait else symbol.kind


def _plural(kind: str) -> str:
    return kind + ("es" if kind.endswith("s") else "s")


def _extent(file: File) -> str:
    language = language_title(file.entry.language or "").replace("Text", "text")
    return f"{count(file.record.length, 'line')} of {language}"


def _some(noun: str, names: list[str]) -> str:
    """Return "the class A", "the classes A and B" or "classes such as A, B and C"."""
    different, named = len(set(names)), a_few(names, _plural(noun))
    if different > FEW:
        return named
    return f"the {noun if different == 1 else _plural(noun)} {named}"


def _quoted(names: list[str]) -> list[str]:
    return [f"“{name}”" for name in names]


def _document(file: File, symbols: list[Symbol], clues: Clues) -> str:
    first, names = symbols[0], [symbol.name for symbol in symbols]
    if first.kind == "target":
        return _with(f"Has {_some('target', names)}", clues.about(file) if len(names) < FEW else "")
    if first.kind == "heading":
        inner = [s.name for s in file.record.symbols if s.parent != NONE]
        if len(symbols) == 1 and inner:
            return f"{first.name}, with {_some('section', _quoted(inner))}."
        return f"Covers {a_few(_quoted(names), 'topics')}."
    if _WORKFLOW.search(file.path) and "jobs" in names:
        return _workflow(file, symbols)
    largest = max(symbols, key=lambda symbol: symbol.end_line - symbol.line)
    if len(symbols) > 1 and 2 * (largest.end_line - largest.line) > file.record.length:
        return f"{_extent(file)}, most of them under {largest.name}."
    return f"{_extent(file)}, with {_some('key', names)}."


def _workflow(file: File, keys: list[Symbol]) -> str:
    rows = (_PLAIN_VALUE.fullmatch(file.record.row(key.line)) for key in keys)
    title = next((f" “{found[1]}”" for found in rows if found), "")
    section = next(key for key in keys if key.name == "jobs")
    lines = map(file.record.row, range(section.line + 1, section.end_line + 1))
    found = [job for row in lines if (job := re.match(r"( +)([\w-]+):", row))]
    jobs = [job[2] for job in found if job[1] == found[0][1]]
    return f"{'The' if title else 'A'} workflow{title}" + (
        f", with {_some('job', jobs)}." if jobs else "."
    )


def _code(file: File, symbols: list[Symbol], links: FileLinks, clues: Clues) -> str:
    first, kind = symbols[0], _kind(file, symbols[0])
    alike = [symbol for symbol in symbols if symbol.kind == first.kind]
    names = [local_name(file, symbol) for symbol in alike]
    verb = "Declares" if all(s.flags & Flag.DECLARATION for s in alike[:FEW]) else "Defines"
    members = members_of(file, first)
    if first.kind == "method" and first.flags & Flag.ATTACHED:
        own = [s.name for s in alike if s.qualifier == first.qualifier and not _is_special(s)]
        owner = names[0].removesuffix(first.name).rstrip(":.")
        if own and owner:
            # The owner may be a namespace, which has no methods.
            return f"Implements {owner}, with {_some('member', own)}."
    is_bare = not any(s.kind in CALLABLE_KINDS for s in file.record.symbols)
    is_thin = is_bare or (first.kind in CALLABLE_KINDS and len(set(names)) < FEW)
    doing = clues.about(file) if is_thin else ""
    if first.kind not in TYPE_KINDS and not members:
        return _with(f"{verb} {_some(kind, names)}", doing)
    is_rust = file.entry.language == "rust"
    bases = [_base(symbol, links if is_rust else None) for symbol in alike]
    base, derived = next(iter(Counter(filter(None, bases)).most_common(1)), ("", 0))
    if derived > 2 and 2 * derived > len(alike):
        some = listing([n for n, b in zip(names, bases, strict=True) if b == base][:FEW], FEW)
        return (
            f"{verb} {'types that implement' if is_rust else 'subtypes of'} {base}, such as {some}."
        )
    parts = [f"{verb} the {kind} {names[0]}"]
    parts += [f"{'implementing' if is_rust else 'a subtype of'} {bases[0]}"] if bases[0] else []
    parts += [f"with {members}"] if members else []
    others = [name for name in names if name != names[0]] if first.kind in TYPE_KINDS else []
    more = f"also {a_few(others, _plural(kind))}" if others else doing
    return _with(", ".join(parts), more)


def _base(symbol: Symbol, links: FileLinks | None) -> str:
    """With *links*, only the repository's own count: nearly every type of Rust's has `Clone`."""
    bases = (base for base in symbol.bases if not links or base.value in links.targets)
    return next((base.text for base in bases if base.text not in _PLAIN_BASES), "")


def members_of(file: File, owner: Symbol) -> str:
    """Name a type's longest methods, or else its fields."""
    # In JavaScript, a function may have methods on its prototype.
    if owner.kind in CALLABLE_KINDS and file.entry.language not in LANGUAGE_NAMES:
        return ""
    members = [
        symbol
        for symbol in file.record.symbols
        if symbol.qualifier == owner.qualname and not symbol.flags & (Flag.INTERNAL | Flag.LOCAL)
        if not _is_special(symbol)
    ]
    members.sort(key=lambda s: (s.kind != "method", -(s.end_line - s.line).bit_length()))
    names = [symbol.name for symbol in members if symbol.kind == members[0].kind]
    return _some(members[0].kind, names) if names else ""


def _is_special(member: Symbol) -> bool:
    """Constructors and operators say nothing of what a type is for."""
    owner = re.split(r"[.:]", member.qualifier)[-1]
    return member.name.strip("~") in (owner, "constructor") or member.name.startswith(
        ("__", "operator")
    )


def _modules(imports: list[Import]) -> list[str]:
    """`from . import code` imports `code`."""
    each = ((name,) if (name := _RELATIVE.sub("", one.text)) else one.names for one in imports)
    return [name for names in each for name in names if name and name != "__future__"]


def _passing_on(file: File, data: list[Symbol], imports: list[Import]) -> str:
    """Describe a file that is there to offer the names of others, whatever else it sets up."""
    if file.entry.language in LANGUAGE_NAMES:
        modules = _modules(imports) if not data and passes_on(file) else []
        return f"Passes on the exports of {a_few(modules, 'modules')}." if modules else ""
    names = [name for found in imports for name in found.names if name != "*"]
    is_package = file.stem in _PACKAGES_OWN and len(names) > 2 * len(data)
    return f"Imports {_some('name', names)}." if is_package else ""
