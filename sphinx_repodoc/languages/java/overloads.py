"""Choose among overloads by their arguments' types, wherever what is known of those decides it."""

from collections.abc import Sequence
from typing import NamedTuple

from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.java.conversions import Fit, fit_by_name, has_no_subtype, is_primitive
from sphinx_repodoc.languages.java.facts import Argument, Declared, Literal, Parameters, Variable
from sphinx_repodoc.linking.generics import GenericResolver, items_of
from sphinx_repodoc.linking.substitution import only
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import NONE, Op, parameter_name

_MAX_RIVALS = 40


class _Type(NamedTuple):
    name: Argument = ""  # "" if it is unknown
    own: Value | None = None  # its definition, if the repository has that
    is_variable: bool = False  # then `name` is its bound, and what it stands for may be narrower


class _Candidate(NamedTuple):
    method: Value
    wanted: list[_Type]  # for each argument
    fits: list[Fit]
    is_spread: bool  # its last parameter takes the remaining arguments one by one


class Overloads:
    def __init__(self, resolver: GenericResolver) -> None:
        self._resolver, self._symbol = resolver, resolver.symbol

    def choose(
        self, methods: Values, file: File, spelled: Sequence[Argument], arguments: int
    ) -> Values:
        """Return those that the compiler may choose. *spelled* is what the call's text shows."""
        if len(methods) > _MAX_RIVALS or any(method.kind != Is.SYMBOL for method in methods):
            return methods
        items = dict(enumerate(item for _, item in items_of(file, arguments)))
        given = [self._given(file, name, items.get(n, NONE)) for n, name in enumerate(spelled)]
        every = (one for method in methods for one in self._candidates(method, given))
        possible = [one for one in every if Fit.NEVER not in one.fits]
        left = [one for one in possible if not any(self._beats(b, one, given) for b in possible)]
        return tuple(dict.fromkeys(one.method for one in left)) or methods

    # Types.

    def _given(self, file: File, spelled: Argument, expression: int) -> _Type:
        resolver = self._resolver
        own = self._definition(resolver.type_of(file, expression))
        if own:
            return _Type(self._symbol(own).name, own)
        if spelled or expression == NONE:
            return _Type(spelled)
        # A field or a call has the type that its declaration spells.
        op, _, callee, _, _ = file.record.expressions[expression]
        sources = resolver.evaluate(file, callee if op == Op.CALL else expression)
        names = {self._spelled(source) for source in sources}
        return _Type(names.pop() if len(names) == 1 else "")

    def _spelled(self, source: Value) -> str:
        detail = self._symbol(source).detail if source.kind == Is.SYMBOL else None
        if isinstance(detail, Parameters):
            return detail.result
        return detail.type if isinstance(detail, Declared) else ""

    def _definition(self, value: Value) -> Value | None:
        value = self._resolver.concrete(value)
        is_own = value.kind == Is.INSTANCE and not value.containers
        return Value(Is.SYMBOL, value.file, value.symbol) if is_own else None

    def _candidates(self, method: Value, given: list[_Type]) -> list[_Candidate]:
        """A variadic method has two forms: with an array, and with its elements."""
        symbol = self._symbol(method)
        if not isinstance(symbol.detail, Parameters) or not symbol.arity:
            return [_Candidate(method, [_Type()] * len(given), [Fit.UNKNOWN] * len(given), False)]
        wanted = [
            _Type(erased.name, self._wanted(method, place), isinstance(kind, Variable))
            for place, (kind, erased) in enumerate(
                zip(symbol.detail.types, symbol.detail.erased, strict=True)
            )
        ]
        forms = [(wanted, False)] if len(wanted) == len(given) else []
        if symbol.arity[0] < symbol.arity[1]:
            *fixed, element = wanted
            wanted[-1] = element._replace(own=None)
            element = element._replace(name=str(element.name).removesuffix("[]"))
            forms.append((fixed + [element] * (len(given) - len(fixed)), True))
        return [
            _Candidate(method, kinds, list(map(self._fit, given, kinds)), is_spread)
            for kinds, is_spread in forms
        ]

    def _wanted(self, method: Value, place: int) -> Value | None:
        plain = method._replace(given=())
        return self._definition(only(self._resolver.parameter(plain, parameter_name(place))))

    # Conversions.

    def _fit(self, given: _Type, wanted: _Type) -> Fit:
        name = str(wanted.name)
        if given.name is Literal.NULL:
            return Fit.NEVER if is_primitive(name) else Fit.DIRECT
        if isinstance(given.name, Literal):
            is_class = wanted.own and self._symbol(wanted.own).kind != "interface"
            is_plain = has_no_subtype(name) or (name == "Object" and not wanted.is_variable)
            return Fit.NEVER if is_class or is_plain else Fit.UNKNOWN
        if not given.name:
            return Fit.UNKNOWN
        if given.own and name != "Object":
            return self._derives(given.own, name, wanted.own)
        if wanted.own and given.name != name:
            return Fit.NEVER
        return fit_by_name(given.name, name)

    def _derives(self, kind: Value, name: str, own: Value | None) -> Fit:
        resolver, outside = self._resolver, list[str]()
        for ancestor in resolver.lineage(kind):
            if ancestor == own:
                return Fit.DIRECT
            if ancestor.kind == Is.SYMBOL:
                symbol = self._symbol(ancestor)
                bases = zip(symbol.bases, resolver.bases(ancestor), strict=True)
                outside += [base.text for base, value in bases if value.kind != Is.SYMBOL]
                outside += ["Enum"] * (symbol.kind == "enum")
                outside += ["Record"] * ("record " in symbol.signature)
        names = [text.partition("<")[0].rpartition(".")[2] for text in outside]
        if own:
            return Fit.UNKNOWN if name in names else Fit.NEVER
        fits = (fit_by_name(base, name) for base in names)
        return Fit.NEVER if is_primitive(name) else min(fits, default=Fit.NEVER)

    def _beats(self, one: _Candidate, other: _Candidate, given: list[_Type]) -> bool:
        """Tell whether the compiler would take *one* wherever it could take the *other*."""
        rows = zip(one.wanted, other.wanted, one.fits, other.fits, given, strict=True)
        differing = [row for row in rows if row[0] != row[1]]
        if one.is_spread > other.is_spread or any(
            fit is Fit.UNKNOWN or (ours.is_variable and not self._is_open(one.method))
            for ours, _, fit, _, _ in differing
        ):
            return False
        if other.is_spread > one.is_spread:
            return True
        if any(fit is Fit.BOXED for _, _, fit, _, _ in differing):
            return False
        # Boxing elsewhere would put both off to the second round, where the narrower one wins.
        is_sooner = set(one.fits) == {Fit.DIRECT} and Fit.BOXED in other.fits
        is_narrower = all(
            actual == ours or self._fit(ours, theirs) is Fit.DIRECT
            for ours, theirs, _, _, actual in differing
        )
        has_boxing = any(fit is Fit.BOXED for _, _, _, fit, _ in differing)
        may_box = any(
            fit is not Fit.DIRECT and not actual.own and actual.name is not Literal.FUNCTION
            for fit, actual in zip(one.fits, given, strict=True)
        )
        return bool(differing) and (is_sooner or (is_narrower and not (has_boxing and may_box)))

    def _is_open(self, method: Value) -> bool:
        """A method's own variable takes any type, but one of its class may have been narrowed."""
        detail = self._symbol(method).detail
        return isinstance(detail, Parameters) and all(e.variable == NONE for e in detail.erased)
