"""What a declared language says about itself, beside its query."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from tree_sitter import Node


class Names(Enum):
    """Which names of other files a file sees with no import."""

    FILES = auto()  # none: a file, or a module in it, must be imported
    INCLUDED = auto()  # those of the module that includes it, and of all else that it includes
    PACKAGES = auto()  # those of the package that it declares
    GLOBAL = auto()  # those of each namespace around it, and of the global one
    REOPENED = auto()  # as GLOBAL, and any file may add to any class, even to one from outside


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


@dataclass(frozen=True)
class Description:
    names: tuple[str, ...]  # Pygments' first aliases: ("fortran", "fortranfixed")
    grammar: str  # "tree_sitter_ruby:language"
    sees: Names

    # Names.
    ignores_case: bool = False
    implicit_self: bool = False  # a bare name inside a type may be one of its members
    bare_fields: bool = True  # and may be a field, too
    outer_namespaces: bool = False  # inside `namespace A.B`, the names of A are seen
    modules_apart: bool = False  # a module does not see the functions of the one around it
    private_in_order: bool = False  # a file's private name is not seen above its definition
    private_to_file: bool = False  # no other file sees a private member
    global_functions: bool = False  # a call sees the functions outside every package and module
    extension_functions: bool = False  # `a.f()` may mean a function with a `@receiver`
    static_apart: bool = False  # a type and its instances each have their own methods
    fields_apart: bool = False  # a field and a method may share a name, and only a method is called
    overloads: bool = False  # functions share a name, and the number of arguments may decide
    labels: bool = False  # arguments have labels, which are part of a function's name
    companions: bool = False  # a class and an object may share a name
    generics_apart: bool = False  # `List` and `List<T>` are two types
    calls_index: bool = False  # `items(1)` may be an element of an array
    declares_parameters: bool = False  # a later statement gives a parameter its type
    marks_overrides: bool = False  # a method overrides that of a class only if it says so
    builtins: frozenset[str] = frozenset()  # global names that no file defines, even if it seems to

    # Imports.
    standard: frozenset[str] = frozenset()  # the first parts of the standard library's imports
    headers: bool = False  # macros and C's types are seen only through a chain of imports
    module_roots: tuple[str, ...] = ()  # names of the folders in which each folder may be a module
    returns_exports: bool = False  # an importer gets only what the file's `@export` names
    relative_imports: bool = False  # a qualified name may start from the file's own package
    suffixes: tuple[str, ...] = ("",)  # what an imported file's path may leave out
    roots: tuple[str, ...] | None = None  # names of the folders that it starts from; None for any
    path_separator: str = "/"

    # Text.
    comment_marks: str = ""  # a pattern for what to take out of a comment, beside the usual marks
    comments_below: bool = False  # a definition's comment may follow its first line
    conditionals: bool = False  # it has `#if`
    # Rewrites what the grammar cannot parse, given the language's name. Every name keeps its byte
    # offset and its line.
    prepare: Callable[[bytes, str], bytes] | None = None
    # Spells a name that is more than its node's text, given the definition or member and that node.
    spell: Callable[[Node, Node], str | None] | None = None

    def folded(self, name: str) -> str:
        return name.lower() if self.ignores_case else name
