"""What JavaScript defines by assignment: CommonJS exports, prototypes, and fields of `this`."""

import re
from typing import Any

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.classes import Classes
from sphinx_repodoc.languages.javascript.exports import Exports
from sphinx_repodoc.languages.javascript.facts import TYPESCRIPT
from sphinx_repodoc.languages.javascript.functions import Functions
from sphinx_repodoc.languages.javascript.members import Members, Owner
from sphinx_repodoc.languages.javascript.patterns import Patterns
from sphinx_repodoc.languages.javascript.symbols import Symbols
from sphinx_repodoc.languages.javascript.syntax import (
    FUNCTIONS,
    arguments,
    has_methods,
    is_placeholder,
    unwrapped,
)
from sphinx_repodoc.languages.javascript.values import JavaScriptValues
from sphinx_repodoc.model import NONE, Flag, Space, Unnamed
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Scope
from sphinx_repodoc.syntax.walk import Steps, Visits, children, fields

_DOTTED = re.compile(r"[\w$]+(?:\.[\w$]+){0,8}")


class Assignments:
    def __init__(
        self,
        file: ParsedFile,
        draft: Draft,
        values: JavaScriptValues,
        symbols: Symbols,
        members: Members,
        exports: Exports,
        patterns: Patterns,
        functions: Functions,
        classes: Classes,
    ) -> None:
        self._file = file
        self._draft = draft
        self._values = values
        self._symbols = symbols
        self._members = members
        self._exports = exports
        self._patterns = patterns
        self._functions = functions
        self._classes = classes

    def visit_assignment_expression(self, node: Node, scope: Scope) -> Steps:
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        if left is None or right is None:
            return
        if left.type != "member_expression":
            self._assign_name(node, left, right, scope)
            yield from self._patterns.assign(left, right, scope)
            yield right, scope
            return
        index = self._assign_member(node, left, right, scope)
        if index == NONE:
            yield from ((left, scope), (right, scope))
        else:
            yield from fields(left, scope, "object")
            yield right, self._symbols.inside(index, right, scope)

    def visit_augmented_assignment_expression(self, node: Node, scope: Scope) -> Visits:
        left = node.child_by_field_name("left")
        if left and left.type == "identifier":
            self._values.note_assignment(left, node.child_by_field_name("right"), scope)
        return children(node, scope)

    def _assign_name(self, node: Node, left: Node, right: Node, scope: Scope) -> None:
        """``name = function () {}`` defines it, although the name was declared earlier or never."""
        value = unwrapped(right) or right
        is_code = value.type in FUNCTIONS or value.type == "class" or has_methods(value)
        is_named = self._values.symbol_of(value) != NONE or right.type == "assignment_expression"
        if left.type == "identifier" and is_code and not is_named:
            self._symbols.add_assigned(left, node, right, "variable", scope)

    def _assign_member(self, node: Node, left: Node, right: Node, scope: Scope) -> int:
        """Return the symbol that the assignment defines, if it defines one."""
        owner, name = left.child_by_field_name("object"), left.child_by_field_name("property")
        value = unwrapped(right)
        if owner is None or name is None or value is None:
            return NONE
        if owner.type == "this":
            self._classes.note_stored(self._file.text(name), right, scope)
            if (index := self._field(node, name, value, scope)) != NONE:
                return index
        if is_placeholder(value):
            return NONE
        if self._values.is_module_exports(left):
            return self._exports.export_whole(node, name, right, scope, Unnamed.WHOLE)
        if self._exports.is_exports(owner, scope):
            return self._exports.export_member(node, name, right, scope)
        if self._file.text(name) == "prototype":
            self._prototype(owner, value, scope)
            return NONE
        return self._attach(node, owner, name, right, scope)

    def _field(self, node: Node, name: Node, value: Node, scope: Scope) -> int:
        owner = self._functions.constructed_in(scope)
        # TypeScript declares its fields, so one that it only assigns is inherited.
        if owner == NONE or self._file.source.language in TYPESCRIPT:
            return NONE
        key = self._file.text(name)
        is_rebound = self._file.data.startswith(f"this.{key}.bind(".encode(), value.start_byte)
        if is_rebound or not self._classes.claim_name(owner, key):
            return NONE
        index = self._symbols.add_assigned(name, node, value, "field", scope, parent=owner)
        privacy = Flag.INTERNAL if key.startswith("_") else 0
        self._draft.amend(index, flags=self._draft.symbols[owner].flags & Flag.LOCAL | privacy)
        self._members.add(
            Owner(owner, Space.INSTANCE), key, self._draft.symbol_value(index), weak=True
        )
        self._values.set_receiver(value, lambda: self._values.this(scope))
        self._classes.hold_field(index, node, scope, [])
        return index

    def _prototype(self, owner: Node, value: Node, scope: Scope) -> None:
        index = self._named_symbol(owner, scope)
        if index == NONE:
            return
        if value.type == "object":
            self._members.set_owner(value, Owner(index, Space.INSTANCE))
            self._values.set_symbol(value, index)
        elif base := value.child_by_field_name("constructor"):
            self._values.add_bases(index, [base], scope)
        elif self._file.data.startswith(b"Object.create(", value.start_byte):
            self.inherit(owner, next(iter(arguments(value)), None), scope)

    def inherit(self, child: Node, base: Node | None, scope: Scope) -> None:
        """Note a base of a constructor function. Either may be written with `.prototype`."""
        index = self._named_symbol(self._without_prototype(child), scope)
        if index != NONE and base and base.type != "null":
            self._values.add_bases(index, [self._without_prototype(base)], scope)

    def _without_prototype(self, node: Node) -> Node:
        name, owner = node.child_by_field_name("property"), node.child_by_field_name("object")
        return owner if name and owner and self._file.text(name) == "prototype" else node

    def _named_symbol(self, node: Node, scope: Scope) -> int:
        return (
            self._symbols.declared_symbol(self._file.text(node), scope)
            if node.type == "identifier"
            else NONE
        )

    def _attach(self, node: Node, owner: Node, name: Node, right: Node, scope: Scope) -> int:
        """Treat ``a.b = function`` as a method, and other values as fields at the top level."""
        value = unwrapped(right) or right
        is_field = (
            self._symbols.is_outermost(scope)
            and self._named_symbol(self._without_prototype(owner), scope) != NONE
        )
        is_object = value.type == "object" and value.named_child_count > 0
        if not (is_field or is_object or value.type in FUNCTIONS or value.type == "class"):
            return NONE
        facts: dict[str, Any] = {}
        path = self._file.text(owner) if owner.end_byte - owner.start_byte < 200 else ""
        if _DOTTED.fullmatch(path) and owner.type != "this":
            dotted = f"{path.replace('.prototype', '')}.{self._file.text(name)}"
            facts["qualname"] = self._draft.qualified(scope.symbol, dotted)
        index = self._symbols.add_assigned(name, node, right, "field", scope, **facts)
        self._values.suggest_receiver(value, lambda: self._values.expression(owner, scope))
        self._symbols.hold(index, lambda: self._values.expression(right, scope))

        def attach() -> None:
            if place := self._members.owner_of(self._values.expression(owner, scope)):
                # Data and replacements inside functions must not hide a declared member.
                weak = value.type not in FUNCTIONS or not self._symbols.is_outermost(scope)
                self._members.add(
                    place, self._file.text(name), self._draft.symbol_value(index), weak
                )

        self._draft.later(attach)
        return index
