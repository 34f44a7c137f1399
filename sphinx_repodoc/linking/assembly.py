"""Put together the modules and classes that the exports of many files describe.

A holder is known here by a key. A *space* is a module or a class as Python sees it: the members
of one or more holders, and of all that those take in.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.model import Offers

_BETWEEN = "\0/\0"  # the keys of holders, in that of a space
_MAX_SPACES = 50_000
_MODULES = (Offers.MODULE, Offers.SUBMODULE, Offers.REGISTERED)
_NAMED = (*_MODULES, Offers.CLASS, Offers.FUNCTION)
_MEMBERS = (Offers.MEMBER, Offers.PROPERTY, Offers.SETTER)


class Statement(NamedTuple):
    """An `Export`, with its expressions evaluated."""

    path: str
    offers: Offers
    holder: str
    name: str = ""
    thing: str = ""  # "" if it is unknown
    target: Target | None = None  # the thing's symbol


class Member(NamedTuple):
    kind: Offers  # SUBMODULE, CLASS, FUNCTION or PROPERTY
    target: Target | None
    space: str = ""  # of a module or a class


class Space(NamedTuple):
    paths: tuple[str, ...]  # the files that add to it, starting with one that names it
    bases: tuple[str, ...]


class Assembly:
    def __init__(self, statements: Iterable[Statement]) -> None:
        self.statements = list(statements)
        self.members: dict[tuple[str, str], dict[Member, None]] = {}  # by space and name
        self.spaces: dict[str, Space] = {}
        self.classes: dict[str, list[str]] = {}  # the spaces that a type is, or a function returns
        self._about: dict[str, list[Statement]] = {}
        self._named: dict[str, Statement] = {}
        self._pending: list[tuple[str, Sequence[str]]] = []
        for one in self.statements:
            self._about.setdefault(one.holder, []).append(one)
            if one.offers in _NAMED and (one.offers is not Offers.FUNCTION or one.name):
                self._named.setdefault(one.holder, one)
        classes = self.saying(Offers.CLASS)
        for one in classes:
            if one.thing and one.holder not in self.classes.setdefault(one.thing, []):
                self.classes[one.thing].append(one.holder)
        for one in self.saying(Offers.FUNCTION):
            if one.thing in self.classes:
                self.classes[one.holder] = self.classes[one.thing]
        for one in classes:
            self.space([one.holder])

    def saying(self, offers: Offers) -> list[Statement]:
        return [one for one in self.statements if one.offers is offers]

    def space(self, holders: Iterable[str]) -> str:
        """Work out the space of some holders, with its submodules, and return its key."""
        key = self._put_off(holders)
        while self._pending and len(self.spaces) < _MAX_SPACES:
            self._fill(*self._pending.pop())
        return key

    def _put_off(self, holders: Iterable[str]) -> str:
        ordered = sorted(set(holders))
        key = _BETWEEN.join(ordered)
        self._pending.append((key, ordered))
        return key

    def _fill(self, key: str, holders: Sequence[str]) -> None:
        if key in self.spaces:
            return
        said = list(self._within(holders))
        bases = (
            base
            for one in said
            if one.offers is Offers.BASE
            for base in self.classes.get(one.thing, [one.thing])
            if base in self._named
        )
        homes = [self._named[holder].path for holder in holders if holder in self._named]
        paths = dict.fromkeys([*homes, *(one.path for one in said)])
        self.spaces[key] = Space(tuple(paths), tuple(dict.fromkeys(bases)))
        submodules: dict[str, list[Statement]] = {}
        # Setters come last, as they count only where there is no other member.
        for one in sorted(said, key=lambda one: one.offers is Offers.SETTER):
            named = self._named.get(one.thing)
            name = one.name or (named.name.rpartition(".")[2] if named else "")
            if one.offers not in _MEMBERS or not name:
                continue
            if named and named.offers in _MODULES:
                submodules.setdefault(name, []).append(named)
            elif one.offers is not Offers.SETTER or (key, name) not in self.members:
                self.members.setdefault((key, name), {})[_member(one, named)] = None
        for name, some in submodules.items():
            space = self._put_off(one.holder for one in some)
            member = Member(Offers.SUBMODULE, Target(some[0].path), space)
            self.members.setdefault((key, name), {})[member] = None

    def _within(self, holders: Sequence[str]) -> Iterator[Statement]:
        pending, seen = list(holders), set(holders)
        for holder in pending:
            for one in self._about.get(holder, ()):
                if one.offers is Offers.ALL_OF and one.thing not in seen:
                    seen.add(one.thing)
                    pending.append(one.thing)
                yield one


def holders_of(space: str) -> list[str]:
    return space.split(_BETWEEN)


def _member(statement: Statement, named: Statement | None) -> Member:
    if named and named.offers is Offers.CLASS:
        return Member(Offers.CLASS, named.target, named.holder)
    is_called = statement.offers is Offers.MEMBER
    return Member(Offers.FUNCTION if is_called else Offers.PROPERTY, statement.target)
