"""A tree-sitter grammar with its query, loaded when first used."""

import importlib
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

from tree_sitter import Language, Node, Parser, Query, QueryCursor, Tree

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

    def captures(self, root: Node) -> dict[str, list[Node]]:
        return QueryCursor(self._query).captures(root)
