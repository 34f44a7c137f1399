"""Where JavaScript's code uses a name: alone, as a member and as a JSX tag."""

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.values import JavaScriptValues
from sphinx_repodoc.model import Space
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Scope
from sphinx_repodoc.syntax.walk import Steps, Visits, fields, skip


class Mentions:
    def __init__(self, file: ParsedFile, values: JavaScriptValues) -> None:
        self._file = file
        self._values = values

    visit_string = visit_jsx_closing_element = visit_jsx_namespace_name = staticmethod(skip)

    def visit_identifier(self, node: Node, scope: Scope) -> None:
        if self._file.data[node.start_byte : node.end_byte] != b"exports":
            self._values.mention(node, node, scope)

    visit_shorthand_property_identifier = visit_identifier
    visit_type_identifier = visit_identifier

    def visit_member_expression(self, node: Node, scope: Scope) -> Visits:
        name = node.child_by_field_name("property")
        if name and not self._values.is_module_exports(node):
            self._values.mention(name, node, scope)
        return fields(node, scope, "object")

    visit_nested_identifier = visit_member_expression

    def visit_nested_type_identifier(self, node: Node, scope: Scope) -> Visits:
        owner = node.child_by_field_name("module")
        while owner:
            self._values.set_meaning(owner, Space.NAMESPACE)
            owner = owner.child_by_field_name("object")
        if name := node.child_by_field_name("name"):
            self._values.mention(name, node, scope)
        return fields(node, scope, "module")

    def visit_jsx_opening_element(self, node: Node, scope: Scope) -> Steps:
        name = node.child_by_field_name("name")
        # A tag in lower case is the platform's, whatever else has that name.
        is_component = name and (
            name.type == "member_expression"
            or (name.type == "identifier" and not self._file.text(name)[:1].islower())
        )
        if name and is_component:
            self._values.call(node, name, scope)
            yield name, scope
        yield from fields(node, scope, "type_arguments", "attribute")

    visit_jsx_self_closing_element = visit_jsx_opening_element
