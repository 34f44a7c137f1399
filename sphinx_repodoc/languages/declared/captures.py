"""Parse a file and run its language's query. "Adding a language" in the manual lists the captures.

Comments, strings, numbers and keywords are told by the names of the grammar's nodes, so a query
needs to colour only what those miss.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

from tree_sitter import Node, Query, QueryCursor

from sphinx_repodoc.colours import INDEX
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.nodes import parts

ROLES = (
    *("skip", "package", "import", "def", "scope", "is", "head", "omit", "base", "receiver", "doc"),
    *("parameter", "local", "assigned", "outer", "public", "private", "export", "type", "label"),
    *("self", "super", "instance", "call", "member", "same", "ref"),
)
"""The captures that mean something by themselves, in the order in which one node's are read."""

_RANKS = {role: rank for rank, role in enumerate(ROLES)}
_COLOURED_NODES = {
    "c": re.compile(r"(?:[a-z]+_)?comment"),
    "s": re.compile(
        r"(?:(?:raw|verbatim|multi_?line|line|encapsed|interpolated)_)?string(?:_literal|_expression)?"
        r"|char(?:acter)?(?:_literal)?|(?:here|now)doc(?:_body)?|regex(?:_literal)?"
    ),
    "m": re.compile(r"(?:integer|float|real|number|floating_point|hex|oct|bin)(?:_literal)?"),
    "kc": re.compile(r"true|false|nil|null(?:_literal)?|boolean(?:_literal)?"),
    "kt": re.compile(r"(?:primitive|predefined|builtin)_type"),
    "n": re.compile(r"interpolation|interpolated_expression"),
}
_FRAGMENT = re.compile(r"^(\$[A-Z]+) = (.*(?:\n +.*)*)", re.MULTILINE)
_COUNT = re.compile(rb"[0-9]{1,3}")
_KEYWORD = re.compile(r"[@#]?[a-z][a-z_]+[?!]?")


@dataclass(slots=True)
class Capture:
    """A node in a role, with all that the patterns which gave it that role say of it."""

    role: str  # "def"
    variant: str  # "class", for `@def.class`
    node: Node
    parts: dict[str, list[Node]]  # the other captures of those patterns
    suffix: str = ""  # from `(#set! suffix "=")`: what its name ends in, unseen
    binds: str = ""  # from `(#set! binds "it")`: a local that a scope has without declaring it

    def part(self, name: str) -> Node | None:
        nodes = self.parts.get(name)
        return nodes[0] if nodes else None

    def argument_count(self) -> int | None:
        """Count the nodes in each `@arguments`, and each `@argument`, unless a `@count` says it."""
        if (count := self.part("count")) and (digits := _COUNT.fullmatch(count.text or b"")):
            return int(digits[0])
        lists, single = self.parts.get("arguments", ()), self.parts.get("argument", ())
        return sum(len(parts(one)) for one in lists) + len(single) if lists or single else None


class DeclaredGrammar(Grammar):
    @cached_property
    def _query(self) -> Query:
        own = (files(self.package) / self.queries[0]).read_text("utf-8")
        return Query(self._language, "\n".join([*self._colour_patterns(), _expanded(own)]))

    def _colour_patterns(self) -> Iterator[str]:
        language = self._language
        kinds = {
            (language.node_kind_for_id(number) or "", language.node_kind_is_named(number))
            for number in range(language.node_kind_count)
            if language.node_kind_is_visible(number)
        }
        for kind, is_named in sorted(kinds):
            if is_named:
                colours = (c for c, names in _COLOURED_NODES.items() if names.fullmatch(kind))
                yield from (f"({kind}) @{colour}" for colour in colours)
            elif _KEYWORD.fullmatch(kind):
                yield f'"{kind}" @k'

    def read(self, root: Node) -> tuple[list[Capture], dict[str, list[Node]]]:
        """Return the captures, each before those inside it, and the nodes of each colour.

        Where two patterns say different things of one node, the later holds.
        """
        query = self._query
        found: dict[object, Capture] = {}
        colours: dict[Node, str] = {}
        for pattern, matched in sorted(
            QueryCursor(query).matches(root), key=lambda match: match[0]
        ):
            for name, nodes in matched.items():
                role, _, variant = name.partition(".")
                if name in INDEX:
                    colours |= dict.fromkeys(nodes, name)
                elif role in _RANKS:
                    settings = query.pattern_settings(pattern)
                    suffix, binds = settings.get("suffix") or "", settings.get("binds") or ""
                    for node in nodes:
                        _merge(found, Capture(role, variant, node, matched, suffix, binds))
        by_colour: dict[str, list[Node]] = {}
        for node, colour in colours.items():
            by_colour.setdefault(colour, []).append(node)
        return sorted(found.values(), key=_place), by_colour


def _expanded(query: str) -> str:
    """Write out the fragments that lines such as `$NAME = (pattern)` define."""
    while fragment := _FRAGMENT.search(query):
        rest = query[fragment.end() :].split(fragment[1])
        query = query[: fragment.start()] + fragment[2].join(rest)
    return query


def _merge(found: dict[object, Capture], new: Capture) -> None:
    key: tuple[object, ...] = (new.role, new.node.id)
    if new.role in ("def", "import", "export"):
        # One statement may define or import several names.
        key += (new.part("name") or new.part("path"),)
    elif new.role == "is":
        key += (new.variant,)
    old = found.setdefault(key, new)
    if old is not new:
        old.parts = old.parts | new.parts
        old.variant, old.suffix = new.variant or old.variant, new.suffix or old.suffix
        old.binds = new.binds or old.binds


def _place(capture: Capture) -> tuple[int, ...]:
    node, name = capture.node, capture.part("name")
    order = (_RANKS[capture.role], name.start_byte if name else 0)
    return node.start_byte, -node.end_byte, -node.descendant_count, *order
