"""What JavaScript defines by assignment: CommonJS exports, prototypes, and fields of `this`."""

import re
from typing import Any

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.facts import OWN_MODULE, VALUE
from sphinx_repodoc.languages.javascript.structures import Structures
from sphinx_repodoc.languages.javascript.symbols import Owner
from sphinx_repodoc.languages.javascript.syntax import (
    FUNCTIONS,
    LITERAL_DEFINITIONS,
    arguments,
    has_methods,
    is_placeholder,
    unwrapped,
)
from sphinx_repodoc.model import NONE, BoundName, Flag, Space, Unnamed
from sphinx_repodoc.syntax.reader import Steps, Visits
from sphinx_repodoc.syntax.scopes import Scope

_DOTTED = re.compile(r"[\w$]+(?:\.[\w$]+){0,8}")


class Assignments(Structures):
    def visit_assignment_expression(self, node: Node, scope: Scope) -> Steps:
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        if left is None or right is None:
            return
        if left.type != "member_expression":
            self._assign_name(node, left, right, scope)
            yield from self.assign_pattern(left, right, scope)
            yield right, scope
            return
        index = self._assign_member(node, left, right, scope)
        if index == NONE:
            yield from ((left, scope), (right, scope))
        else:
            yield from self.fields(left, scope, "object")
            yield right, self.inside(index, right, scope)

    def visit_augmented_assignment_expression(self, node: Node, scope: Scope) -> Visits:
        left = node.child_by_field_name("left")
        if left and left.type == "identifier":
            self.assignments.append((left, node.child_by_field_name("right"), scope))
        return self.children(node, scope)

    def _assign_name(self, node: Node, left: Node, right: Node, scope: Scope) -> None:
        """``name = function () {}`` defines it, although the name was declared earlier or never."""
        value = unwrapped(right) or right
        is_code = value.type in FUNCTIONS or value.type == "class" or has_methods(value)
        is_named = value.id in self.symbol_at or right.type == "assignment_expression"
        if left.type == "identifier" and is_code and not is_named:
            self.add_assigned(left, node, right, "variable", scope)

    def _assign_member(self, node: Node, left: Node, right: Node, scope: Scope) -> int:
        """Return the symbol that the assignment defines, if it defines one."""
        owner, name = left.child_by_field_name("object"), left.child_by_field_name("property")
        value = unwrapped(right)
        if owner is None or name is None or value is None:
            return NONE
        if owner.type == "this":
            self.stored.append((self.text(name), right, scope))
            if (index := self._field(node, name, value, scope)) != NONE:
                return index
        if is_placeholder(value):
            return NONE
        if self.is_module_exports(left):
            return self.export_whole(node, name, right, scope, Unnamed.WHOLE)
        if self.is_exports(owner, scope):
            return self._export(node, name, right, scope)
        if self.text(name) == "prototype":
            self._prototype(owner, value, scope)
            return NONE
        return self._attach(node, owner, name, right, scope)

    def is_exports(self, node: Node, scope: Scope) -> bool:
        if node.type == "identifier" and self.text(node) == "exports":
            # Wrappers for several module systems pass it as a parameter.
            return self.declared_symbol("exports", scope) == NONE
        return self.is_module_exports(node)

    def _field(self, node: Node, name: Node, value: Node, scope: Scope) -> int:
        function = scope.enclosing("function")
        owner = self.constructors.get(function, NONE) if function else NONE
        # TypeScript declares its fields, so one that it only assigns is inherited.
        if owner == NONE or self.source.language in ("typescript", "tsx"):
            return NONE
        names = self.member_names.setdefault(owner, set())
        key = self.text(name)
        is_rebound = self.data.startswith(f"this.{key}.bind(".encode(), value.start_byte)
        if key in names or is_rebound:
            return NONE
        names.add(key)
        index = self.add_assigned(name, node, value, "field", scope, parent=owner)
        privacy = Flag.INTERNAL if key.startswith("_") else 0
        self.amend(index, flags=self.symbols[owner].flags & Flag.LOCAL | privacy)
        self.add_member(Owner(owner, Space.INSTANCE), key, self.symbol_value(index), weak=True)
        self.receiver_at[value.id] = lambda: self.this(scope)
        self.hold_field(index, node, scope, [])
        return index

    def export_whole(
        self, node: Node, word: Node, right: Node, scope: Scope, key: BoundName
    ) -> int:
        """Export a value without a name of its own; its symbol, if it needs one, is *word*."""
        value = unwrapped(right) or right
        owner = self.exporter(scope)
        if value.type == "identifier" and not self.is_exports(value, scope):
            self.meaning_at[value.id] = Space.ANY
            self.export_local(self.text(value), key, scope)
        elif value.id in self.first_holder:
            self._export_symbol(owner, key, self.first_holder[value.id])
        elif self.is_import(value):
            self.alias_member(Owner(owner), key, value, scope)
        elif value.type == "object" and key is Unnamed.WHOLE:
            self.owner_at[value.id] = Owner(NONE)
        elif value.type != "identifier":
            name = value.child_by_field_name("name") if value.type in LITERAL_DEFINITIONS else None
            index = self._add_exported(node, name or word, right, scope)
            self._export_symbol(owner, key, index)
            return index
        return NONE

    def _export(self, node: Node, name: Node, right: Node, scope: Scope) -> int:
        value = unwrapped(right) or right
        key = self.text(name)
        is_named = value.type == "identifier" and all(
            local.alias for local in scope.find(self.text(value), 0)
        )
        if value.id in self.first_holder:
            self._export_symbol(NONE, key, self.first_holder[value.id])
            return NONE
        if is_named or self.is_import(value):
            self.alias_member(Owner(NONE), key, value, scope)
            return NONE
        index = self._add_exported(node, name, right, scope)
        self.receiver_at.setdefault(value.id, lambda: self.free_name(OWN_MODULE, scope))
        self._export_symbol(NONE, key, index)
        return index

    def _export_symbol(self, owner: int, key: BoundName, index: int) -> None:
        for meaning in (VALUE, Space.TYPE):
            self.add_member(Owner(owner, meaning), key, self.symbol_value(index))

    def _add_exported(self, node: Node, name: Node, right: Node, scope: Scope) -> int:
        index = self.add_assigned(name, node, right, "variable", scope)
        self.amend(index, flags=0)
        self.hold(index, lambda: self.expression(right, scope))
        return index

    def _prototype(self, owner: Node, value: Node, scope: Scope) -> None:
        index = self._named_symbol(owner, scope)
        if index == NONE:
            return
        if value.type == "object":
            self.owner_at[value.id] = Owner(index, Space.INSTANCE)
            self.symbol_at.setdefault(value.id, index)
        elif base := value.child_by_field_name("constructor"):
            self.add_bases(index, [base], scope)
        elif self.data.startswith(b"Object.create(", value.start_byte):
            self.inherit(owner, next(iter(arguments(value)), None), scope)

    def inherit(self, child: Node, base: Node | None, scope: Scope) -> None:
        """Note a base of a constructor function. Either may be written with `.prototype`."""
        index = self._named_symbol(self._without_prototype(child), scope)
        if index != NONE and base and base.type != "null":
            self.add_bases(index, [self._without_prototype(base)], scope)

    def _without_prototype(self, node: Node) -> Node:
        name, owner = node.child_by_field_name("property"), node.child_by_field_name("object")
        return owner if name and owner and self.text(name) == "prototype" else node

    def _named_symbol(self, node: Node, scope: Scope) -> int:
        return self.declared_symbol(self.text(node), scope) if node.type == "identifier" else NONE

    def _attach(self, node: Node, owner: Node, name: Node, right: Node, scope: Scope) -> int:
        """Treat ``a.b = function`` as a method, and other values as fields at the top level."""
        value = unwrapped(right) or right
        is_field = (
            scope in self.outermost
            and self._named_symbol(self._without_prototype(owner), scope) != NONE
        )
        is_object = value.type == "object" and value.named_child_count > 0
        if not (is_field or is_object or value.type in FUNCTIONS or value.type == "class"):
            return NONE
        facts: dict[str, Any] = {}
        path = self.text(owner) if owner.end_byte - owner.start_byte < 200 else ""
        if _DOTTED.fullmatch(path) and owner.type != "this":
            outer = f"{self.symbols[scope.symbol].qualname}." if scope.symbol != NONE else ""
            facts["qualname"] = f"{outer}{path.replace('.prototype', '')}.{self.text(name)}"
        index = self.add_assigned(name, node, right, "field", scope, **facts)
        self.receiver_at.setdefault(value.id, lambda: self.expression(owner, scope))
        self.hold(index, lambda: self.expression(right, scope))

        def attach() -> None:
            if place := self.owner_of(self.expression(owner, scope)):
                # Data and replacements inside functions must not hide a declared member.
                weak = value.type not in FUNCTIONS or scope not in self.outermost
                self.add_member(place, self.text(name), self.symbol_value(index), weak)

        self.later(attach)
        return index
