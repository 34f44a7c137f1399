"""What a language module provides."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.model import Outline
from sphinx_repodoc.syntax.rules import Rule
from sphinx_repodoc.syntax.source import Hint, Source


class Survey(NamedTuple):
    """How a language learns from all of its files what some words mean, as C does of macros.

    A file's hint is then the words that occur in it. Both steps see unmasked bytes, and what is
    learnt must hold no secret.
    """

    clues: Callable[[bytes], Sequence[Any]]  # what one file tells
    learn: Callable[[Iterable[Any]], Mapping[bytes, Hint]]  # from all clues, by word


@dataclass(frozen=True, eq=False)
class Language:
    """A language, or a family whose files import each other."""

    names: tuple[str, ...]  # Pygments' first aliases: ("c", "cpp", "cuda")
    outline: Callable[[Source], Outline]  # runs in a worker, on one file
    resolver: type[Resolver] = Resolver  # one serves the whole repository
    rules: tuple[Rule, ...] = ()
    # What `outline` must know beyond a file's text, from its path and its unmasked bytes.
    hint: Callable[[str, bytes], Hint] = lambda path, content: ()
    survey: Survey | None = None  # in place of `hint`

    def rule(self, name: str) -> Rule:
        return next(rule for rule in self.rules if rule.name == name)
