"""Find the symbol that a comment names, as the code beside the comment would. In doubt, none."""

import builtins
import re
from collections.abc import Iterator, Sequence

from sphinx_repodoc.analysis.api_objects import ApiObject
from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.languages.c.resolver import CResolver
from sphinx_repodoc.languages.declared.facts import Place, Wanted
from sphinx_repodoc.languages.java.facts import Method
from sphinx_repodoc.languages.javascript.facts import LANGUAGE_NAMES as JAVASCRIPT_LANGUAGES
from sphinx_repodoc.languages.python.standard import ALWAYS
from sphinx_repodoc.languages.rust.facts import Field
from sphinx_repodoc.linking.anchors import by_anchor, target_of
from sphinx_repodoc.linking.resolver import unique
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import (
    CALLABLE_KINDS,
    DATA_KINDS,
    NONE,
    TYPE_KINDS,
    Detail,
    Space,
    Use,
)
from sphinx_repodoc.paths import ancestors, join

_PYTHON = ("python", "cython")
_INIT = "__init__.py"
_MAX_PARTS = 12
# Code shows by its place whether a name is a type or a method. A comment may mean any.
_MEANINGS: dict[str, tuple[Detail, ...]] = {
    **dict.fromkeys((*_PYTHON, "go", "c", "cpp", "cuda"), (None,)),
    **dict.fromkeys(JAVASCRIPT_LANGUAGES, (None, Space.TYPE, Space.NAMESPACE)),
    "java": (Space.TYPE, None, Method()),
    "rust": (Space.TYPE, Space.ANY, Field()),
}
_DECLARED_MEANINGS = (Wanted(Place.TYPE), Wanted(Place.VALUE), Wanted(Place.CALL))
_KINDS_OF_ROLE = {
    **dict.fromkeys(("class", "exc"), TYPE_KINDS),
    "func": CALLABLE_KINDS | TYPE_KINDS | DATA_KINDS | {"macro"},
    "meth": CALLABLE_KINDS,
    "attr": DATA_KINDS | CALLABLE_KINDS,
    "default": TYPE_KINDS | CALLABLE_KINDS,
    "mod": frozenset(),
}


class CommentLinks:
    """Serves the comment of one symbol, or of a file."""

    def __init__(self, repository: Repository, place: Target) -> None:
        self._repository = repository
        self._place = place
        self._file = file = repository.files[place.path]
        self._resolver = repository.resolvers(file)
        self._language = file.entry.language or ""
        self._meanings = _MEANINGS.get(self._language, _DECLARED_MEANINGS)
        self._scope = NONE
        if place.anchor:
            self._scope = by_anchor(file, repository.symbol(place).name)[place.anchor]

    def find(self, name: str, role: str) -> Target | None:
        """*name* is as the author wrote it: "pkg.Pool", "#get(int)". *role* may be "meth"."""
        path, _, arguments = name.partition("(")
        parts = re.split(r"\.|::|#", path.removeprefix("::").lstrip(".#"))
        if len(parts) > _MAX_PARTS or not all(parts):
            return None
        if self._language in _PYTHON:
            found = self._python(parts, role, is_relative=path.startswith("."))
        else:
            found = self._target(self._overload(self._values(path, parts), arguments))
        if not found or found == self._place or not self._fits(found, role):
            return None
        return found if self._repository.files[found.path].entry.has_page else None

    def _fits(self, target: Target, role: str) -> bool:
        if not target.anchor:
            return role in ("", "mod", "any", "obj", "default")
        return role not in _KINDS_OF_ROLE or (
            self._repository.symbol(target).kind in _KINDS_OF_ROLE[role]
        )

    def _target(self, values: Values) -> Target | None:
        found = self._resolver.target(self._file, values) if values else None
        return target_of(self._repository.catalog, found) if found else None

    def _members(self, values: Values, names: list[str]) -> Values:
        for name in names:
            owners = self._resolver.contents(values)
            values = unique(member for owner in owners for member in self._member(owner, name))
        return values

    def _member(self, owner: Value, name: str) -> Values:
        """A comment names an instance's member through its type."""
        is_type = owner.kind == Is.SYMBOL and self._resolver.symbol(owner).kind in TYPE_KINDS
        owners = (owner, owner._replace(kind=Is.INSTANCE)) if is_type else (owner,)
        found = (self._resolver.member_of(o, name, one) for o in owners for one in self._meanings)
        return next(filter(None, found), ())

    def _outwards(self) -> Iterator[int]:
        scope = self._scope
        while scope != NONE:
            yield scope
            scope = self._file.record.symbols[scope].parent

    def _own_type(self) -> Values:
        """Return the type that the comment is on or in."""
        for scope in self._outwards():
            symbol = self._file.record.symbols[scope]
            if symbol.kind in TYPE_KINDS:
                return (Value(Is.SYMBOL, self._file.id, scope),)
            if symbol.owner != NONE:
                return self._resolver.evaluate(self._file, symbol.owner)
        return ()

    # Other languages than Python.

    def _values(self, path: str, parts: list[str]) -> Values:
        if path.startswith("#") or parts[0] in ("Self", "this"):
            members = self._members(self._own_type(), parts[not path.startswith("#") :])
            # In Doxygen's "#name" the name may be anything in scope.
            if members or not isinstance(self._resolver, CResolver):
                return members
        scope = NONE if path.startswith("::") else self._scope
        found = self._members(self._named(parts[0], scope, len(parts) > 1), parts[1:])
        if not found and len(parts) > 1 and isinstance(self._resolver, CResolver):
            return self._resolver.qualified(self._file, parts, wants_type=False)
        return found

    def _named(self, name: str, scope: int, is_qualifier: bool) -> Values:
        file, resolver = self._file, self._resolver
        if self._language in JAVASCRIPT_LANGUAGES:
            return self._in_script(name)
        meanings = self._meanings
        if isinstance(resolver, CResolver):
            # Inside a class, its name is also that of its constructors.
            meanings = (Space.TYPE,) if is_qualifier else (Space.TYPE, None)
        return next(filter(None, (resolver.lookup(file, scope, name, one) for one in meanings)), ())

    def _in_script(self, name: str) -> Values:
        """JavaScript's reader has settled each name by itself, so its resolver knows no scopes."""
        file = self._file
        for scope in (*self._outwards(), NONE):
            if items := [item for item in file.record.named(scope, name) if isinstance(item, int)]:
                return tuple(Value(Is.SYMBOL, file.id, item) for item in items)
        return self._imported(file).get(name) or self._members(self._own_type(), [name])

    def _imported(self, file: File) -> dict[str, Values]:
        text, imported = file.record.lines.text, {}
        for start, end, expression, scope, use in file.record.each_mention():
            if scope != NONE:
                break
            if use == Use.IMPORT:
                imported[text[start:end]] = self._resolver.evaluate(file, expression)
        return imported

    def _overload(self, values: Values, arguments: str) -> Values:
        """Keep those that take as many arguments as "int, String)" shows."""
        written = arguments.removesuffix(")").strip()
        if not arguments or "<" in written or (not written and self._language != "java"):
            return values
        count = written.count(",") + bool(written)
        arities = (self._resolver.symbol(v).arity if v.kind == Is.SYMBOL else None for v in values)
        both = zip(values, arities, strict=True)
        return tuple(value for value, arity in both if not arity or arity[0] <= count <= arity[1])

    # Python.

    def _python(self, parts: list[str], role: str, is_relative: bool) -> Target | None:
        """Follow Sphinx: the class, the module, a whole name, and last the packages around."""
        if parts[0] == "self":
            return self._target(self._members(self._own_type(), parts[1:]))
        in_class = self._members(self._own_type(), parts[:1])
        in_module = self._resolver.lookup(self._file, NONE, parts[0])
        is_builtin = len(parts) == 1 and hasattr(builtins, parts[0])
        if role in ("meth", "attr") and len(parts) == 1:
            return self._target(in_class)
        if in_module and (not in_class or role in ("func", "class", "exc", "mod") or parts[1:]):
            found = self._target(self._members(in_module, parts[1:]))
            if found or in_module[0].kind != Is.MODULE:
                return found
        elif in_class and not is_builtin:
            return None if in_module else self._target(self._members(in_class, parts[1:]))
        if (is_builtin or parts[0] in ALWAYS) and not is_relative:
            return None
        packages = self._packages(self._file.path)
        if len(parts) > 1 and parts[0] in self._names_of(packages):
            return self._in_package(packages[-1], parts[1:])
        # A reference is often written for the page of a package that exports the symbol.
        if is_relative or parts[0][0].isupper() or (len(parts) == 1 and role != "mod"):
            exported = {self._in_package(folder, parts) for folder in packages} - {None}
            return exported.pop() if len(exported) == 1 else None
        return self._whole_name(parts)

    def _whole_name(self, parts: list[str]) -> Target | None:
        """Its first part must be outermost: `yaml.load` does not mean `ours.yaml.load`."""
        found = self._repository.lookup.api_object(ApiObject(".".join(parts), ""))
        if len(found) != 1:
            return None
        module = found[0].path.rpartition(".")[0]
        return found[0] if parts[0] in self._names_of(self._packages(module) or [module]) else None

    def _packages(self, path: str) -> list[str]:
        """Return those around a file, innermost first."""
        return [one for one in ancestors(path) if join(one, _INIT) in self._repository.files]

    def _names_of(self, packages: list[str]) -> Sequence[str]:
        """Return the name by which the outermost is imported. The root may be a package too."""
        if packages and not packages[-1]:
            return self._repository.catalog.root_names
        return [folder.rpartition("/")[2] for folder in packages[-1:]]

    def _in_package(self, folder: str, parts: list[str]) -> Target | None:
        package = Value(Is.MODULE, self._repository.files[join(folder, _INIT)].id, name=folder)
        return self._target(self._members((package,), parts))
