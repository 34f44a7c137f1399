"""Find a name in Rust's modules: items, `use` bindings, globs, other crates and macros."""

from collections.abc import Iterator, Set
from functools import cached_property

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.rust.crates import Crates, module_around
from sphinx_repodoc.languages.rust.facts import Brings, Field, Seen
from sphinx_repodoc.linking.resolver import ResolverOf, unique
from sphinx_repodoc.linking.typed import TypedResolver
from sphinx_repodoc.linking.values import UNKNOWN, UNRESOLVED, Is, Located, Value, Values
from sphinx_repodoc.model import NONE, TYPE_KINDS, Detail, Flag, Op, Space, Unnamed

_STANDARD = ("std", "core", "alloc", "proc_macro", "test")
_OF_MODULES = (Space.TYPE, Space.ANY)
_KINDS: dict[Detail, Set[str]] = {
    Space.TYPE: TYPE_KINDS | {"namespace"},
    Space.MACRO: {"macro"},
    None: {"function", "method", "constant", "variable", "struct"},
}


class RustModules(TypedResolver):
    """A module is a MODULE value: a file, with a symbol if it is written inline.

    What a leading `::` starts from is a NAMESPACE value, with the file that it is seen from.
    """

    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self.crates = Crates(catalog)

    # Imports.

    def located(self, file: File, index: int) -> Located:
        found = file.record.imports[index]
        if found.detail is Brings.USE:
            return self._used(file, index)
        if found.detail is Brings.EXTERN_CRATE:
            name = "crate" if found.text == "self" else found.text
            values = self._crate(file, name) or (Value(Is.EXTERNAL, name=name),)
            return self._place(values[0])._replace(values=values)
        child = self.crates.modules.get((file.id, index))
        if child is None:
            return UNRESOLVED
        return Located("repository", (child.id,), (Value(Is.MODULE, child.id),))

    @staticmethod
    def _place(value: Value) -> Located:
        if value.kind != Is.EXTERNAL:
            return Located("repository", (value.file,))
        if not value.name:
            return UNRESOLVED
        return Located("standard" if value.name.partition("::")[0] in _STANDARD else "third-party")

    def _used(self, file: File, index: int) -> Located:
        """A `use` depends on the module that it names, or on the one that it takes a name from."""
        places: list[Located] = []
        for path in file.record.imports[index].paths:
            places += map(self._place, self._sources(file, path))
        if files := tuple(dict.fromkeys(found for place in places for found in place.files)):
            return Located("repository", files)
        if places:
            return places[0]
        head = file.record.imports[index].text.partition("::")[0]
        is_own = head in ("crate", "self", "super") or self.crates.places[file.id].manifest
        return UNRESOLVED if is_own or not head.islower() else Located("third-party")

    def _sources(self, file: File, path: int) -> Values:
        """Return what a path takes its last name from, or the module that it ends in."""
        values = self.evaluate(file, path)
        if modules := tuple(value for value in values if value.kind == Is.MODULE):
            return modules
        while path != NONE and (path := file.record.expressions[path][2]) != NONE:
            if file.record.expressions[path][0] == Op.ROOT:
                break
            values = self.evaluate(file, path)
            # A module of the repository may pass on a type from elsewhere.
            if not values or any(value.kind != Is.EXTERNAL for value in values):
                break
        return values

    def _crate(self, file: File, name: str) -> Values:
        place = self.crates.places[file.id]
        if name == "crate":
            return (Value(Is.MODULE, place.root),) if place.root != NONE else ()
        known = place.manifest.crates if place.manifest else {}
        if root := known.get(name):
            return (Value(Is.MODULE, root.id),)
        return (Value(Is.EXTERNAL, name=name),) if name in known or name in _STANDARD[:4] else ()

    # Names.

    def _compute(
        self, file: File, op: int, name: str, base: int, number: int, detail: Detail
    ) -> Values:
        if op == Op.ROOT:
            return (Value(Is.NAMESPACE, file.id),)
        return super()._compute(file, op, name, base, number, detail)

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        module = module_around(file, scope)
        if name == "crate":
            return self._crate(file, name)
        if name in ("self", "super"):
            return (module,) if name == "self" else self.module_member(module, name, detail)
        scopes = list(self._scopes(file, scope, module.symbol))
        for inner in scopes:
            if found := self._declared_in(file, inner, name, detail, is_head=True):
                return found
            if inner != module.symbol and (
                found := self._through_globs(file, inner, name, detail, module)
            ):
                return found
        # Crates come before globs, because the path of a glob may start with one.
        found = self._crate(file, name) if detail in _OF_MODULES else ()
        found = found or self._through_globs(file, module.symbol, name, detail, module)
        if not found and detail in (Space.MACRO, Space.ANY):
            found = self._macro(module, name)
        if not found and detail in _OF_MODULES:
            return self._in_root(file, name, detail)
        return found

    @staticmethod
    def _scopes(file: File, scope: int, module: int) -> Iterator[int]:
        while scope != module:
            symbol = file.record.symbols[scope]
            if symbol.kind in ("function", "method"):
                yield scope
            scope = symbol.parent
        yield module

    def _in_root(self, file: File, name: str, detail: Detail) -> Values:
        """The root's `extern crate` is seen everywhere; in the 2015 edition paths start there."""
        place = self.crates.places[file.id]
        if place.root == NONE:
            return ()
        root = self.files[place.root]
        if place.manifest and place.manifest.is_2015:
            return self._declared_in(root, NONE, name, detail)
        return unique(
            value
            for binding in self.bindings_in(root, NONE, name)
            if binding.value != NONE and root.record.expressions[binding.value][0] == Op.IMPORT
            if root.record.imports[root.record.expressions[binding.value][3]].detail
            is Brings.EXTERN_CRATE
            for value in self.evaluate(root, binding.value)
        )

    def _declared_in(
        self,
        file: File,
        scope: int,
        name: str,
        detail: Detail,
        seen: Seen | None = None,
        is_head: bool = False,
    ) -> Values:
        """Return a scope's items and bindings. With *seen*, only those marked `pub`."""
        if not file.record.named(scope, name, None):
            return ()
        hidden = Flag.INTERNAL if seen else 0
        # An item inside a constant's or a macro's block has the module as its parent too.
        holder = file.record.symbols[scope] if scope != NONE else None
        if holder is None or (holder.kind == "namespace" and not holder.flags & Flag.LOCAL):
            hidden |= Flag.LOCAL
        found = [
            value._replace(kind=Is.MODULE) if self.symbol(value).kind == "namespace" else value
            for value in self.symbols_in(file, scope, name)
            if not self.symbol(value).flags & (hidden | Flag.ATTACHED) and self._fits(value, detail)
        ]
        starts_path = is_head and detail in _OF_MODULES
        for binding in self.bindings_in(file, scope, name, seen):
            # In `use log::log` the first name is not the one that is being bound.
            if starts_path and self._starts_with(file, binding.value, name):
                continue
            values = self.evaluate(file, binding.value) or (() if found else (UNKNOWN,))
            found += [value for value in values if self._fits(value, detail)]
        return unique(found)

    @staticmethod
    def _starts_with(file: File, index: int, name: str) -> bool:
        expressions = file.record.expressions
        while index != NONE and expressions[index][0] == Op.MEMBER:
            index = expressions[index][2]
        if index == NONE:
            return False
        _, first, _, _, space = expressions[index]
        return first == name and space in _OF_MODULES

    def _fits(self, value: Value, detail: Detail) -> bool:
        if detail is Space.ANY or value.kind == Is.EXTERNAL:
            return True
        if value.kind != Is.SYMBOL:
            return detail is Space.TYPE
        symbol = self.symbol(value)
        if symbol.kind == "constant" and symbol.parent != NONE and detail is Space.TYPE:
            return self.files[value.file].record.symbols[symbol.parent].kind == "enum"
        return symbol.kind in _KINDS[detail]

    def _through_globs(
        self, file: File, scope: int, name: str, detail: Detail, viewer: Value
    ) -> Values:
        """Search the modules that globs lead to. Globs may form cycles, so each is entered once."""
        found: list[Value] = []
        pending: list[tuple[File, int, Seen | None, Value]] = [(file, scope, None, viewer)]
        seen = {Value(Is.MODULE, file.id, scope)}
        while pending:
            file, scope, visible, viewer = pending.pop()
            for binding in self.bindings_in(file, scope, Unnamed.STAR, visible):
                if self._starts_with(file, binding.value, name):
                    continue
                for owner in self.contents(self.evaluate(file, binding.value)):
                    if owner in seen or owner.kind == Is.EXTERNAL:
                        continue
                    seen.add(owner)
                    is_open = owner.kind != Is.MODULE or owner in self.enclosing(viewer)
                    source, needed = self.files[owner.file], None if is_open else Seen.PUBLIC
                    if own := self._declared_in(source, owner.symbol, name, detail, needed):
                        found += own
                    else:
                        pending.append((source, owner.symbol, needed, owner))
        return unique(found)

    def enclosing(self, module: Value) -> Iterator[Value]:
        """Yield a module and those around it, up to its crate's root."""
        current: Value | None = module
        while current:
            yield current
            current = self._parent(current)

    def _parent(self, module: Value) -> Value | None:
        if module.symbol == NONE:
            return self.crates.places[module.file].parent
        return module_around(self.files[module.file], self.symbol(module).parent)

    def module_member(self, module: Value, name: str, detail: Detail = None) -> Values:
        if isinstance(detail, Field):
            return ()
        file = self.files[module.file]
        if module.kind == Is.NAMESPACE:
            return self._crate(file, name) or self._in_root(file, name, detail)
        if name == "super":
            parent = self._parent(module)
            return (parent,) if parent else ()
        found = self._declared_in(file, module.symbol, name, detail)
        found = found or self._through_globs(file, module.symbol, name, detail, module)
        if not found and detail in (Space.MACRO, Space.ANY) and self._parent(module) is None:
            macros = self._macros.get((module.file, name), ())
            return tuple(m for m in macros if not self.symbol(m).flags & Flag.INTERNAL)
        return found

    # Macros, which are seen by their place in the text.

    @cached_property
    def _macros(self) -> dict[tuple[int, str], list[Value]]:
        """By crate and name."""
        macros: dict[tuple[int, str], list[Value]] = {}
        for file in self.crates.files:
            root = self.crates.places[file.id].root
            for index, symbol in enumerate(file.record.symbols):
                if symbol.kind == "macro" and not symbol.flags & Flag.LOCAL:
                    key = (file.id if root == NONE else root, symbol.name)
                    macros.setdefault(key, []).append(Value(Is.SYMBOL, file.id, index))
        return macros

    def _macro(self, module: Value, name: str) -> Values:
        root = self.crates.places[module.file].root
        root = module.file if root == NONE else root
        around = list(self.enclosing(module))
        found = tuple(m for m in self._macros.get((root, name), ()) if self._reach(m) in around)
        # `#[macro_use] extern crate` brings in all that the crate exports.
        crate = self.files[root]
        return found or unique(
            macro
            for index, item in enumerate(crate.record.imports)
            if item.detail is Brings.EXTERN_CRATE
            for other in self.located(crate, index).files
            for macro in self._macros.get((other, name), ())
            if not self.symbol(macro).flags & Flag.INTERNAL
        )

    def _reach(self, macro: Value) -> Value:
        """Return the outermost module in which a macro is seen."""
        module = module_around(self.files[macro.file], macro.symbol)
        while parent := self._parent(module):
            if module.symbol == NONE:
                is_shared = self.crates.places[module.file].shares_macros
            else:
                lines, symbol = self.files[module.file].record.lines, self.symbol(module)
                is_shared = (
                    "macro_use" in lines.text[slice(*lines.span(symbol.first_line, symbol.line))]
                )
            if not is_shared:
                break
            module = parent
        return module
