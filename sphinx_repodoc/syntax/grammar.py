"""A tree-sitter grammar with its query, loaded when first used."""

import importlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

from tree_sitter import Language, Node, Parser, Query, QueryCursor, Range, Tree

from sphinx_repodoc.syntax.rules import Rule

NOTE_CAPTURE = "note."


@dataclass(frozen=True)
class Grammar:
    """The query's captures are named for Pygments' classes: ``@k``, ``@s``, ``@c``."""

    name: str  # the Pygments alias that `Rule.languages` refers to
    loader: str  # "tree_sitter_python:language"
    package: str  # where the query files are
    queries: tuple[str, ...] = ("highlights.scm",)
    rules: tuple[Rule, ...] = ()

    @cached_property
    def _language(self) -> Language:
        module, _, function = self.loader.partition(":")
        return Language(getattr(importlib.import_module(module), function)())

    @cached_property
    def _query(self) -> Query:
        # One query for colours and rules, because each query walks the whole tree.
        parts = [(files(self.package) / name).read_text("utf-8") for name in self.queries]
        parts += [
            rule.query.replace("@note", f"@{NOTE_CAPTURE}{number}")
            for number, rule in enumerate(self.rules)
            if not rule.languages or self.name in rule.languages
        ]
        return Query(self._language, "\n".join(parts))

    @cached_property
    def rules_by_call(self) -> dict[str, list[Rule]]:
        table: dict[str, list[Rule]] = {}
        for rule in self.rules:
            if not rule.languages or self.name in rule.languages:
                for name in rule.calls:
                    table.setdefault(name, []).append(rule)
        return table

    def parse(self, data: bytes) -> Tree:
        return Parser(self._language).parse(data)

    def parse_joined(self, data: bytes, joined: Sequence[int]) -> Tree:
        """Parse *data* as if a line ended after each byte of *joined*, unseen by the grammar."""
        ranges, start, row = [], 0, 0
        for end in (*(byte + 1 for byte in joined), len(data)):
            rows = data.count(b"\n", start, end)
            column = end - max(start, data.rfind(b"\n", start, end) + 1)
            ranges.append(Range((row, 0), (row + rows, column), start, end))
            start, row = end, row + rows + 1
        return Parser(self._language, included_ranges=ranges).parse(data)

    def captures(self, root: Node) -> dict[str, list[Node]]:
        return QueryCursor(self._query).captures(root)
