"""The conditions of Python's rules. Each takes the reader and the node that a rule matched."""

import re
from collections.abc import Callable

from tree_sitter import Node

from sphinx_repodoc.languages.python.reader import PythonReader as Reader
from sphinx_repodoc.syntax.nodes import line_of

Check = Callable[[Reader, Node], bool]

_SQL = re.compile(
    r"[\s(]*(?:select\s|insert\s+(?:or \w+ )?into|update\s|delete\s+from|(?:create|drop|alter)\s)",
    re.IGNORECASE,
)
_SAFE_LOADERS = ("SafeLoader", "BaseLoader")
_WRITABLE_BY_OTHERS = 0o002
_STICKY = 0o1000


def _argument(reader: Reader, call: Node, keyword: str, place: int | None = None) -> Node | None:
    arguments = call.child_by_field_name("arguments") or call.child_by_field_name("superclasses")
    given = [a for a in arguments.named_children if a.type != "comment"] if arguments else []
    for index, argument in enumerate(given):
        if argument.type != "keyword_argument":
            if index == place:
                return argument
        elif reader.file.text(argument.named_children[0]) == keyword:
            return argument.child_by_field_name("value")
    return None


def passes(keyword: str, *values: str) -> Check:
    def check(reader: Reader, call: Node) -> bool:
        value = _argument(reader, call, keyword)
        return value is not None and reader.file.text(value) in values

    return check


def derives_from(*names: str) -> Check:
    def check(reader: Reader, node: Node) -> bool:
        bases = node.child_by_field_name("superclasses")
        return bases is not None and any(
            reader.spelling(base.child_by_field_name("value") or base) in names
            for base in bases.named_children
            if base.type != "keyword_argument"
        )

    return check


def is_abstract(reader: Reader, node: Node) -> bool:
    """Deriving from ABC enforces nothing unless a method is abstract."""
    body = node.child_by_field_name("body")
    metaclass = _argument(reader, node, "metaclass")
    checked = derives_from("abc.ABC")(reader, node) or (
        metaclass is not None and reader.spelling(metaclass) == "abc.ABCMeta"
    )
    return checked and any(
        reader.spelling(decorator.named_children[0]).startswith("abc.abstract")
        for member in (body.named_children if body else ())
        for decorator in member.named_children
        if decorator.type == "decorator"
    )


def is_method(reader: Reader, name: Node) -> bool:
    line = line_of(name)
    return any(symbol.line == line and symbol.kind == "method" for symbol in reader.draft.symbols)


def fills_registry(reader: Reader, function: Node) -> bool:
    """Look for `TABLE[key] = parameter`, where the table belongs to the module."""
    pending = [function]
    parameters: set[str] = set()
    while pending:
        node = pending.pop()
        if node.type == "parameters":
            names = ((item.named_children or [item])[0] for item in node.named_children)
            parameters.update(map(reader.file.text, names))
        elif node.type == "assignment":
            left, right = node.named_children[0], node.named_children[-1]
            table = left.child_by_field_name("value") if left.type == "subscript" else None
            if table and reader.file.text(right) in parameters and reader.values.is_global(table):
                return True
        else:
            pending += reversed(node.named_children)
    return False


def names_attributes(reader: Reader, assignment: Node) -> bool:
    return any(item.type == "string" for item in assignment.named_children[-1].named_children)


def is_first_coroutine(reader: Reader, node: Node) -> bool:
    """One note says that a file is asynchronous; one for each function would bury the rest."""
    first = next((s for s in reader.draft.symbols if s.signature.startswith("async ")), None)
    return first is not None and first.line == line_of(node)


def is_in_coroutine(reader: Reader, call: Node) -> bool:
    around = call.parent
    while around and around.type not in ("function_definition", "lambda"):
        around = around.parent
    return around is not None and around.children[0].type == "async"


def loads_any_yaml(reader: Reader, call: Node) -> bool:
    """A loader of the project's own may well be a safe one, so it gives no note."""
    loader = _argument(reader, call, "Loader", 1)
    name = reader.spelling(loader) if loader else "yaml.Loader"
    return name.startswith("yaml.") and not name.endswith(_SAFE_LOADERS)


def skips_tls_checks(reader: Reader, node: Node) -> bool:
    if node.type == "assignment":
        setting = reader.file.text(node.named_children[0]).rpartition(".")[2]
        value = node.named_children[-1]
        if setting == "check_hostname":
            return value.type == "false"
        return reader.spelling(value) == "ssl.CERT_NONE"
    callee = reader.spelling(node.named_children[0])
    return callee.startswith("ssl.") or passes("verify", "False")(reader, node)


def builds_sql(reader: Reader, call: Node) -> bool:
    query = _argument(reader, call, "sql", 0)
    formatted = False
    while query and query.type != "string":
        if query.type == "binary_operator":
            formatted |= query.named_children[-1].type not in ("string", "concatenated_string")
        elif query.type == "attribute" and reader.file.text(query.named_children[-1]) == "format":
            formatted = True
        elif query.type == "concatenated_string":
            formatted |= any(map(_interpolates, query.named_children))
        elif query.type not in ("call", "parenthesized_expression"):
            return False
        query = next((part for part in query.named_children if part.type != "comment"), None)
    if query is None:
        return False
    return (formatted or _interpolates(query)) and bool(
        _SQL.match(reader.values.string_text(query))
    )


def _interpolates(string: Node) -> bool:
    return any(part.type == "interpolation" for part in string.named_children)


def opens_to_everyone(reader: Reader, call: Node) -> bool:
    mode = _argument(reader, call, "mode", 1)
    octal = re.fullmatch(r"0o?([0-7]+)", reader.file.text(mode)) if mode else None
    bits = int(octal[1], 8) if octal else 0
    return bool(bits & _WRITABLE_BY_OTHERS and not bits & _STICKY)
