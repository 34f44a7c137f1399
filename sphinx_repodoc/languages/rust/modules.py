"""Find a name in Rust's modules: items, `use` bindings, globs, other crates and macros."""

from collections.abc import Iterator, Set

from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.rust.crates import Crates, module_around
from sphinx_repodoc.languages.rust.facts import Brings, Field, Seen
from sphinx_repodoc.languages.rust.macro_scopes import MacroScopes
from sphinx_repodoc.linking.resolver import MAX_NAMESAKES, unique
from sphinx_repodoc.linking.typed import TypedResolver
from sphinx_repodoc.linking.values import UNKNOWN, Is, Value, Values
from sphinx_repodoc.model import NONE, TYPE_KINDS, Binding, Detail, Flag, Op, Space, Unnamed

MAX_GLOBS = 1000
"""A search for one name that meets more globs than this gives no link."""

_OF_MODULES = (Space.TYPE, Space.ANY)
_KINDS: dict[Detail, Set[str]] = {
    Space.TYPE: TYPE_KINDS | {"namespace"},
    Space.MACRO: {"macro"},
    None: {"function", "method", "constant", "variable", "struct"},
}


class Modules:
    """What a leading `::` starts from is a NAMESPACE value, with the file that it is seen from."""

    def __init__(self, resolver: TypedResolver, crates: Crates, macros: MacroScopes) -> None:
        self._resolver = resolver
        self._files = resolver.files
        self._crates = crates
        self._macros = macros

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        module = module_around(file, scope)
        if name == "crate":
            return self._crates.named(file, name)
        if name in ("self", "super"):
            return (module,) if name == "self" else self.member(module, name, detail)
        for inner in self._scopes(file, scope, module.symbol):
            found = self._declared_in(file, inner, name, detail, is_head=True)
            if found := self._without_later(file, found, detail):
                return found
            if inner != module.symbol and (
                found := self._through_globs(file, inner, name, detail, module)
            ):
                return found
        # Crates come before globs, because the path of a glob may start with one.
        found = self._crates.named(file, name) if detail in _OF_MODULES else ()
        found = found or self._through_globs(file, module.symbol, name, detail, module)
        if not found and detail in (Space.MACRO, Space.ANY):
            found = self._without_later(file, self._macros.seen_in(module, name), detail)
        if not found and detail in _OF_MODULES:
            return self._in_root(file, name, detail)
        return found

    def _without_later(self, file: File, found: Values, detail: Detail) -> Values:
        """The reader has linked the macros above a call. Only an exported one may be below it."""
        if detail is not Space.MACRO:
            return found
        return tuple(value for value in found if value.file != file.id or self._has_path(value))

    def _has_path(self, macro: Value) -> bool:
        symbol = self._resolver.symbol(macro)
        is_used = any(
            self._resolver.bindings_in(self._files[macro.file], symbol.parent, symbol.name)
        )
        return is_used or not symbol.flags & Flag.INTERNAL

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
        root, package = self._crates.root(file), self._crates.place(file).package
        if root is None:
            return ()
        if package and package.is_2015:
            return self._declared_in(root, NONE, name, detail)
        return unique(
            value
            for binding in self._resolver.bindings_in(root, NONE, name)
            if binding.value != NONE and root.record.expressions[binding.value][0] == Op.IMPORT
            if root.record.imports[root.record.expressions[binding.value][3]].detail
            is Brings.EXTERN_CRATE
            for value in self._resolver.evaluate(root, binding.value)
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
        count = len(file.record.named(scope, name, None))
        if not count or count > MAX_NAMESAKES:
            return (UNKNOWN,) if count else ()
        hidden = Flag.INTERNAL if seen else 0
        # An item inside a constant's or a macro's block has the module as its parent too.
        holder = file.record.symbols[scope] if scope != NONE else None
        if holder is None or (holder.kind == "namespace" and not holder.flags & Flag.LOCAL):
            hidden |= Flag.LOCAL
        found = []
        for value in self._resolver.symbols_in(file, scope, name):
            symbol = self._resolver.symbol(value)
            if not symbol.flags & (hidden | Flag.ATTACHED) and self.fits(value, detail):
                found.append(
                    value._replace(kind=Is.MODULE) if symbol.kind == "namespace" else value
                )
        starts_path = is_head and detail in _OF_MODULES
        for binding in self._resolver.bindings_in(file, scope, name, seen):
            # In `use log::log` the first name is not the one that is being bound.
            if starts_path and self._starts_with(file, binding.value, name):
                continue
            # Nor is the first `log` of `use self::log::log`, which is a module or a type.
            if detail is Space.TYPE and self._passes_through(file, binding, name):
                continue
            values = self._resolver.evaluate(file, binding.value) or (UNKNOWN,)
            found += [value for value in values if self.fits(value, detail)]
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

    def _passes_through(self, file: File, binding: Binding, name: str) -> bool:
        """Tell whether a binding's path looks for *name* in the very module that it is bound in."""
        expressions, index = file.record.expressions, binding.value
        while index != NONE and expressions[index][0] == Op.MEMBER:
            _, part, base, _, _ = expressions[index]
            if index != binding.value and part == name:
                owners = self._resolver.evaluate(file, base)
                if owners == (Value(Is.MODULE, file.id, binding.scope),):
                    return True
            index = base
        return False

    def fits(self, value: Value, detail: Detail) -> bool:
        if detail is Space.ANY or value.kind == Is.EXTERNAL:
            return True
        if value.kind != Is.SYMBOL:
            return detail is Space.TYPE
        symbol = self._resolver.symbol(value)
        if symbol.kind == "constant" and symbol.parent != NONE and detail is Space.TYPE:
            return self._files[value.file].record.symbols[symbol.parent].kind == "enum"
        return symbol.kind in _KINDS[detail]

    def _through_globs(
        self, file: File, scope: int, name: str, detail: Detail, viewer: Value
    ) -> Values:
        """Search the modules that globs lead to. Globs may form cycles, so each is entered once."""
        found: list[Value] = []
        pending: list[tuple[File, int, Seen | None, Value]] = [(file, scope, None, viewer)]
        seen = {Value(Is.MODULE, file.id, scope)}
        tried = 0
        while pending:
            file, scope, visible, viewer = pending.pop()
            for binding in self._resolver.bindings_in(file, scope, Unnamed.STAR, visible):
                tried += 1
                if tried > MAX_GLOBS:
                    return (UNKNOWN,)
                if self._starts_with(file, binding.value, name):
                    continue
                for owner in self._resolver.contents(self._resolver.evaluate(file, binding.value)):
                    if owner in seen or owner.kind == Is.EXTERNAL:
                        continue
                    seen.add(owner)
                    is_open = owner.kind != Is.MODULE or owner in self._crates.enclosing(viewer)
                    source, needed = self._files[owner.file], None if is_open else Seen.PUBLIC
                    if own := self._declared_in(source, owner.symbol, name, detail, needed):
                        found += own
                    else:
                        pending.append((source, owner.symbol, needed, owner))
        return unique(found)

    def member(self, module: Value, name: str, detail: Detail = None) -> Values:
        if isinstance(detail, Field):
            return ()
        file = self._files[module.file]
        if module.kind == Is.NAMESPACE:
            return self._crates.named(file, name) or self._in_root(file, name, detail)
        if name == "super":
            parent = self._crates.parent(module)
            return (parent,) if parent else ()
        found = self._declared_in(file, module.symbol, name, detail)
        found = found or self._through_globs(file, module.symbol, name, detail, module)
        if not found and detail in (Space.MACRO, Space.ANY) and self._crates.parent(module) is None:
            return self._macros.exported(file, name)
        return found
