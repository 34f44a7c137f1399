"""Follow Python into extension modules and shared libraries.

All that it finds is a NATIVE value. Its `file` and `symbol` say where it leads, and its `name` is
the space of its members. A class is its own instance in a FUNCTION container, since calling it
gives one. A function has no space.
"""

from collections.abc import Sequence

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.linking.anchors import Anchors, key_of
from sphinx_repodoc.linking.assembly import Member, holders_of
from sphinx_repodoc.linking.exports import F2PY, LIBRARY, Exports
from sphinx_repodoc.linking.resolver import ResolverOf, unique
from sphinx_repodoc.linking.values import UNKNOWN, Is, Value, Values
from sphinx_repodoc.model import CALLABLE_KINDS, DATA_KINDS, NONE, Container, Offers, Symbol
from sphinx_repodoc.paths import ancestors, join, nearest

SHARED_LIBRARY = Value(Is.NATIVE, name=LIBRARY)

_UNSEEN = {Container.POINTER, Container.OPTION}  # Python gets what these hold
_MAX_BASES = 100
_PROJECTS = ("pyproject.toml", "setup.py")
_APART = ("vendored", "example", "benchmark", "test")  # roles whose modules are not the product's


class NativeModules:
    def __init__(
        self, catalog: Catalog, resolver_of: ResolverOf, languages: tuple[str, ...]
    ) -> None:
        """Native code is written in *languages*."""
        self._catalog = catalog
        self._resolver_of = resolver_of
        self._anchors = Anchors(catalog)
        self._exports = Exports(catalog, resolver_of, languages)

    # Modules.

    def module(self, package: str | None, names: Sequence[str]) -> Values:
        """Return the module that *names* lead to from the folder *package*.

        With None they are a whole name, whose first part is no Python code of the repository.
        """
        if names and (code := self._in_cython(package, names)):
            return code
        for count in range(len(names), 0, -1):
            if space := self._root(package, names[:count]):
                found: Values = (Value(Is.NATIVE, self._files(space)[0], name=space),)
                for name in names[count:]:
                    found = tuple(filter(is_module, self.member(found[0], name))) if found else ()
                return found
        return ()

    def _root(self, package: str | None, names: Sequence[str]) -> str:
        roots = self._exports.roots.get(names[-1])
        if not roots:
            return ""
        fitting = [root for root in roots.each if _is_named(root.name, package, names)]
        if not fitting and package is not None:
            place = "/".join(filter(None, (package, *names)))
            loose = [r for r in roots.each if not r.has_folder and self._may_be_at(r.path, place)]
            paths = nearest([root.path for root in loose], place)
            # What follows a module's name is a submodule of it.
            if not (len(names) > 1 and loose and self.module(package, names[:-1])):
                fitting = [root for root in loose if root.path in paths]
        if len(fitting) < 2:
            return fitting[0].space if fitting else ""
        return str(roots.together)

    def _may_be_at(self, source: str, place: str) -> bool:
        """Tell whether a module whose package is unknown may be the one wanted at *place*."""
        role = self._catalog.by_path[source].entry.role.name
        if role in _APART and source.partition("/")[0] != place.partition("/")[0]:
            return False
        own, other = self._project_of(source), self._project_of(place)
        return own in ancestors(place) or other in ancestors(source)

    def _project_of(self, path: str) -> str:
        files = self._catalog.by_path
        above = ancestors(path)
        return next((one for one in above if any(join(one, n) in files for n in _PROJECTS)), "")

    def _in_cython(self, package: str | None, names: Sequence[str]) -> Values:
        """A build file may give a `.pyx` file a name that is not its path."""
        declared = self._exports.extensions.in_cython(names[-1])
        paths = {path for name, path in declared if _is_named(name, package, names)}
        if len(paths) != 1:
            return ()
        file = self._catalog.by_path[paths.pop()]
        return (Value(Is.MODULE, file.id, name=file.path.removesuffix(".pyx")),)

    def files(self, module: Value) -> tuple[int, ...]:
        """Return the files that define a module."""
        return self._files(module.name)

    def _files(self, space: str) -> tuple[int, ...]:
        found = self._exports.spaces.get(space)
        return tuple(self._catalog.by_path[path].id for path in found.paths) if found else (NONE,)

    # Members.

    def member(self, owner: Value, name: str) -> Values:
        """Return what Python calls *name* on a module, a class or an instance."""
        if owner.name == LIBRARY:
            return self._in_library(name)
        if owner.name.startswith(F2PY):
            return self._in_fortran(owner, name)
        spaces = [owner.name] if owner.name else []
        for space in spaces:
            if values := self.own_member(space, name):
                return values
            if len(spaces) < _MAX_BASES and (found := self._exports.spaces.get(space)):
                spaces += [base for base in found.bases if base not in spaces]
        return ()

    def own_member(self, space: str, name: str) -> Values:
        """What one file binds twice under one name, as it does overloads, counts as the first."""
        first: dict[object, Value] = {}
        for member in self._exports.members.get(key_of(space, name), ()):
            value = self._value(member)
            is_plain = not member.space and value.symbol != NONE
            first.setdefault(
                (value.file, self._symbol(value).qualname) if is_plain else value, value
            )
        return tuple(first.values())

    def _symbol(self, value: Value) -> Symbol:
        return self._catalog.files[value.file].record.symbols[value.symbol]

    def _value(self, member: Member) -> Value:
        if not (member.target or member.space):
            return UNKNOWN
        value = self._anchors.value(member.target, Is.NATIVE) if member.target else Value(Is.NATIVE)
        if member.kind is Offers.PROPERTY:
            held = self._given_by(value)
            return value._replace(name=held[0].name) if len(held) == 1 else value
        value = value._replace(name=member.space)
        return value.put_in(Container.FUNCTION) if member.kind is Offers.CLASS else value

    def _in_library(self, name: str) -> Values:
        in_c = (value._replace(kind=Is.NATIVE) for value in self._resolver_of("c").unmangled(name))
        return (*in_c, *self.own_member(LIBRARY, name))

    def _in_fortran(self, owner: Value, name: str) -> Values:
        """A Fortran module has the space of the extension that it is in."""
        if owner.symbol != NONE:
            fortran = self._resolver_of(self._catalog.files[owner.file])
            if not fortran.is_exported(Value(Is.SYMBOL, owner.file, owner.symbol), name):
                return ()  # it is private
            name = f"{self._symbol(owner).qualname.lower()}.{name}"
        holders = (one.split("\0") for one in holders_of(owner.name) if one.startswith(F2PY))
        member = self._exports.f2py.member
        targets = (at for _, path, module in holders for at in member(path, module, name))
        return tuple(
            value._replace(name=owner.name) if self._symbol(value).kind == "namespace" else value
            for value in unique(self._anchors.value(at, Is.NATIVE) for at in targets)
        )

    # Calls.

    def result(self, callee: Value) -> Values:
        """Return what calling a class or a function gives."""
        if callee.containers:
            return instance_of(callee)
        return () if callee.name else self._given_by(callee)

    def _given_by(self, value: Value) -> Values:
        """Return the instance of a bound class that a function returns or a field holds."""
        if value.symbol == NONE:
            return ()
        file = self._catalog.files[value.file]
        if self._symbol(value).kind not in CALLABLE_KINDS | DATA_KINDS:
            return ()
        spaces = self._exports.classes.get(self._anchors.key(value, ""), ())
        resolver = self._resolver_of(file)
        held = () if spaces else resolver.held(value)
        if len(held) == 1 and held[0].kind == Is.INSTANCE and set(held[0].containers) <= _UNSEEN:
            kind = resolver.target(file, (Value(Is.SYMBOL, held[0].file, held[0].symbol),))
            spaces = self._exports.classes.get(self._anchors.key(kind, ""), ()) if kind else ()
        return unique(Value(Is.NATIVE, name=space) for space in spaces)


def _is_named(module: str, package: str | None, names: Sequence[str]) -> bool:
    """Tell whether *names*, from the folder *package*, spell the full name *module*."""
    dotted = ".".join([*filter(None, (package or "").split("/")), *names])
    is_ending = package is not None and "." in module and dotted.endswith(f".{module}")
    return is_ending or dotted == module


def is_module(value: Value) -> bool:
    return value.kind == Is.NATIVE and value.file != NONE and value.symbol == NONE


def instance_of(value: Value) -> Values:
    """Return an instance of *value*, if that is a class."""
    return (Value(Is.NATIVE, name=value.name),) if value.containers else ()
