"""What a file's items offer to Python: through PyO3's attributes, or unmangled in a library."""

from tree_sitter import Node

from sphinx_repodoc.languages.rust.attributes import Attributes
from sphinx_repodoc.languages.rust.pyo3_modules import ModuleCalls
from sphinx_repodoc.languages.rust.pyo3_options import Options, options_of, renamed
from sphinx_repodoc.languages.rust.syntax import last_name
from sphinx_repodoc.languages.rust.values import RustValues
from sphinx_repodoc.model import NONE, NOTHING, Export, Holder, Offers, Op, Space
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Scope

_SIGNS = (b"pyo3", b"pyclass", b"pymethods", b"pyfunction", b"pymodule", b"PyModule")
_SIGNS_OF_LIBRARY = (b"no_mangle", b"export_name")
# Python gets what these hold.
_WRAPPERS = {"PyResult", "Result", "Option", "Py", "Bound", "PyRef", "PyRefMut"}


class PyO3:
    """Gathers items during the walk, and exports them after it, when all names are known."""

    def __init__(
        self, file: ParsedFile, draft: Draft, values: RustValues, attributes: Attributes
    ) -> None:
        self._file = file
        self._draft = draft
        self._values = values
        self._attributes = attributes
        self._is_wanted = any(sign in file.data for sign in (*_SIGNS, *_SIGNS_OF_LIBRARY))
        self._items: list[tuple[int, Node, Node | None, Scope]] = []
        self._options: dict[int, Options] = {NONE: {}}  # by symbol
        self._calls = ModuleCalls(file, draft, values)
        if self._is_wanted:
            draft.later(self._export_all)

    def see_item(self, index: int, node: Node, impl: Node | None, scope: Scope) -> None:
        if self._is_wanted:
            self._items.append((index, node, impl, scope))

    def see_use(self, node: Node, value: int, scope: Scope) -> None:
        if self._is_wanted and "pymodule_export" in self._options_at(node):
            self._export(Offers.MEMBER, self._holder(scope.symbol), "", Holder(value))

    def _options_at(self, node: Node) -> Options:
        return options_of(self._attributes.texts(node))

    def _holder(self, index: int) -> Holder:
        return Holder(self._draft.symbol_value(index))

    def _export(self, offers: Offers, holder: Holder, name: str, thing: Holder = NOTHING) -> None:
        self._draft.exports.append(Export(offers, holder, name, thing))

    def _export_all(self) -> None:
        for index, node, impl, scope in self._items:
            options = self._options[index] = self._options_at(node)
            if node.type == "function_item":
                self._calls.see_function(index, node)
            if impl is None:
                self._item(index, node, options, scope)
            elif "pymethods" in self._options_at(impl):
                self._method(index, node, options, scope)
        self._calls.export()

    def _item(self, index: int, node: Node, options: Options, scope: Scope) -> None:
        symbol = self._draft.symbols[index]
        outer = self._options.get(symbol.parent, {})
        if not options and "pyclass" not in outer:
            return
        own, name = self._holder(index), options.get("name") or symbol.name
        parent = self._holder(symbol.parent)
        if "no_mangle" in options or "export_name" in options:
            self._export(Offers.UNMANGLED, own, options.get("export_name") or symbol.name, own)
        if "pyclass" in outer:
            self._field(index, options, outer)
        elif "pyclass" in options:
            self._export(Offers.CLASS, own, name, own)
            if "extends" in options:
                self._export(Offers.BASE, own, "", Holder(self._type(options["extends"], scope)))
        elif "pyfunction" in options or "pyfn" in options:
            self._export(Offers.FUNCTION, own, name, self._result(node, scope))
        elif "pymodule" in options:
            self._export(Offers.MODULE, own, name)
            self._export(Offers.ALL_OF, own, "", self._calls.parameter(index))
        elif "pymodule_init" in options:
            self._export(Offers.ALL_OF, parent, "", self._calls.parameter(index))
        is_marked = options.keys() & {"pyclass", "pyfunction", "pymodule", "pymodule_export"}
        is_in_module = (
            "pymodule" in outer and self._draft.symbols[symbol.parent].kind == "namespace"
        )
        if "pyfn" in options:
            self._export(Offers.MEMBER, self._calls.parameter(symbol.parent), name, own)
        elif is_marked and is_in_module:
            self._export(Offers.MEMBER, parent, name, own)

    def _field(self, index: int, options: Options, outer: Options) -> None:
        symbol = self._draft.symbols[index]
        is_variant = symbol.kind == "constant"
        if is_variant or options.keys() & {"get", "set"} or outer.keys() & {"get_all", "set_all"}:
            name = options.get("name") or renamed(symbol.name, outer.get("rename_all", ""))
            self._export(Offers.PROPERTY, self._holder(symbol.parent), name, self._holder(index))

    def _method(self, index: int, node: Node, options: Options, scope: Scope) -> None:
        symbol = self._draft.symbols[index]
        offers, name = Offers.MEMBER, symbol.name
        if "new" in options:
            name = "__new__"
        elif "getter" in options:
            offers, name = Offers.PROPERTY, options["getter"] or name.removeprefix("get_")
        elif "setter" in options:
            offers, name = Offers.SETTER, options["setter"] or name.removeprefix("set_")
        elif "classattr" in options:
            offers = Offers.PROPERTY
        elif symbol.kind != "method" or "deleter" in options:
            return
        own = self._holder(index)
        self._export(offers, Holder(symbol.owner), options.get("name") or name, own)
        if (result := self._result(node, scope)) != NOTHING:
            self._export(Offers.FUNCTION, own, "", result)

    def _result(self, function: Node, scope: Scope) -> Holder:
        kind = function.child_by_field_name("return_type")
        while kind and kind.type == "generic_type" and last_name(self._file, kind) in _WRAPPERS:
            arguments = parts(kind.child_by_field_name("type_arguments"))
            kind = next((one for one in arguments if one.type != "lifetime"), None)
        return Holder(self._values.expression(kind, scope))

    def _type(self, path: str, scope: Scope) -> int:
        first, *rest = (part.strip() for part in path.split("::"))
        value = self._draft.intern(Op.NAME, first, NONE, scope.symbol, Space.TYPE)
        for name in rest:
            value = self._draft.intern(Op.MEMBER, name, value, detail=Space.TYPE)
        return value
