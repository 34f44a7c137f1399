"""Objective-C. The grammar knows no macros, so Apple's usual ones are rewritten."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.declared.description import Description, Names, words

_ENUM = re.compile(rb"typedef +(?:NS|CF)_\w*(?:ENUM|OPTIONS) *\([\w ]+, *(\w+) *\)")
_ANNOTATION = re.compile(
    rb"^[ \t]*#.*"  # a directive is passed over
    rb"|\b((?:(?:NS|CF|API|UI)_(?!ENUM|OPTIONS)[A-Z_]+|__(?:deprecated|attribute|unused)\w*"
    rb"|[A-Z_]*_(?:EXPORT|EXTERN|(?:UN)?AVAILABLE|DEPRECATED)[A-Z_]*|DEPRECATED_\w+"
    rb"|[A-Z]+_[A-Z_]+(?=\s+@(?:interface|protocol)))\b"
    rb"(?: ?\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\))?)",
    re.MULTILINE,
)


def _without_macros(data: bytes, language: str) -> bytes:
    data = _ENUM.sub(
        lambda m: b"enum".ljust(m.start(1) - m.start()) + m[1].ljust(m.end() - m.start(1)), data
    )
    return _ANNOTATION.sub(lambda found: b" " * len(found[0]) if found[1] else found[0], data)


def _selector(whole: Node, name: Node) -> str | None:
    """Return "insert:at:" for a method or a message with those two keywords."""
    if whole.type not in ("method_declaration", "method_definition", "message_expression"):
        return None
    parts = zip(whole.children, whole.children[1:], strict=False)
    keywords = (one.text or b"" for one, after in parts if after.type in (":", "method_parameter"))
    return b"".join(keyword + b":" for keyword in keywords).decode(errors="replace")


DESCRIPTION = Description(
    ("objective-c",),
    "tree_sitter_objc:language",
    Names.GLOBAL,
    static_apart=True,
    conditionals=True,
    standard=words("AppKit Cocoa CoreFoundation Foundation UIKit XCTest dispatch objc sys"),
    headers=True,
    prepare=_without_macros,
    spell=_selector,
)
