"""What the site around our pages adds to them. It is known only after Sphinx has read that site."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sphinx_repodoc.linking.values import Target
from sphinx_repodoc.pages.blocks import DocRef


@dataclass(frozen=True)
class Host:
    # The prose pages that name a file or one of its symbols, by path and by symbol.
    file_mentions: Mapping[str, Sequence[DocRef]] = field(default_factory=dict)
    symbol_mentions: Mapping[Target, Sequence[DocRef]] = field(default_factory=dict)
    ranges: Mapping[str, Sequence[tuple[int, int]]] = field(default_factory=dict)
    api_entries: Mapping[Target, DocRef] = field(default_factory=dict)
    # The addresses of dotted Python names in other projects' documentation.
    external_urls: Mapping[str, str] = field(default_factory=dict)
