"""What an expression or an import can turn out to be."""

from typing import Final, NamedTuple

from sphinx_repodoc.index.occurrences import Origin
from sphinx_repodoc.model import NONE, Container


class Is:
    """The kinds of value. Plain numbers, as those of `Op` are."""

    SYMBOL: Final = 0  # symbol `symbol` of file `file`
    INSTANCE: Final = 1  # a value of that symbol's type
    SUPER: Final = 2  # that type without its own members
    MODULE: Final = (
        3  # file `file`, if there is one; `name` is the language's own, such as its folder
    )
    NAMESPACE: Final = 4  # a qualified `name` that many files add to
    NATIVE: Final = 5  # what native code offers to Python: see `NativeModules`
    EXTERNAL: Final = 6  # outside the repository: `name` is dotted, or "" if it is not even known
    RECEIVER: Final = 7  # whatever the method that returns it was called on
    VARIABLE: Final = 8  # a value of the type parameter `name` of that symbol
    SHAPE: Final = (
        9  # a function, a tuple or an object without a name, of which only the parts are known
    )


Slot = str | tuple[int, int, str]
"""The name of a shape's part, or the file, symbol and name of a type parameter."""


class Value(NamedTuple):
    kind: int  # one of `Is`
    file: int = NONE
    symbol: int = NONE
    name: str = ""
    containers: tuple[Container, ...] = ()  # around an INSTANCE, outermost first
    given: "tuple[tuple[Slot, Value], ...]" = ()  # type arguments, a shape's parts, or a bound

    @property
    def outermost(self) -> Container | None:
        return self.containers[0] if self.containers else None

    def put_in(self, container: Container) -> "Value":
        return self._replace(containers=(container, *self.containers))

    def taken_out(self, *instead: Container) -> "Value":
        """Return it without its outermost container, or with others in that place."""
        return self._replace(containers=instead + self.containers[1:])


Values = tuple[Value, ...]
"""All that an expression may be. Several that lead to different places give no link."""

UNKNOWN = Value(Is.EXTERNAL)


class Located(NamedTuple):
    """Where an import leads."""

    origin: Origin
    files: tuple[int, ...] = ()  # the files that it depends on
    values: Values = (UNKNOWN,)  # what it brings in


UNRESOLVED = Located("unresolved")


class Handle(NamedTuple):
    """Where a link leads, by numbers that hold for this build alone."""

    file: int
    symbol: int  # NONE for the file itself
