"""How the reader tells the resolver what the outline has no field for."""

from typing import Final, NamedTuple

# Rust has separate namespaces, so a name in an expression is marked. A bare one is a value.
TYPE: Final = ":"  # "Pool:", a type or a module
MACRO: Final = "!"  # "println!"
ANY: Final = "~"  # "open~", the end of a `use` path
FIELD: Final = "."  # ".size", or "Variant.size" where a pattern names the variant
MARKS: Final = TYPE + MACRO + ANY + FIELD

# Names of bindings that no identifier can have.
OWNER: Final = "impl for"  # in a member of an `impl`: its type
TRAIT: Final = "impl of"  # in the same: its trait
IMPLEMENTS: Final = "implements "  # before the number of a trait's expression: a type that has it
PUBLIC: Final = "pub "  # before a bound name that other modules may see
USED: Final = "use "  # before the number of an import: each path that it names


class Declared(NamedTuple):
    """What `mod name;` says, kept as its import's `form`."""

    scope: int  # the inline module or function that holds it
    shares_macros: bool  # `#[macro_use]`
    path: str  # `#[path = "..."]`

    def form(self) -> str:
        return f"mod {self.scope} {int(self.shares_macros)} {self.path}"

    @classmethod
    def read(cls, form: str) -> "Declared | None":
        if not form.startswith("mod "):
            return None
        _, scope, shares_macros, path = form.split(" ", 3)
        return cls(int(scope), shares_macros == "1", path)
