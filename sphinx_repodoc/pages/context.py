"""What every section is made from, and the links that they all need."""

from dataclasses import dataclass, field

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.analysis.summaries import local_name
from sphinx_repodoc.linking.catalog import File, ancestors
from sphinx_repodoc.linking.values import Target
from sphinx_repodoc.pages.blocks import Code, Destination, Inline, Paragraph, Ref, joined
from sphinx_repodoc.pages.host import Host

MAX_EXCERPT = 160


@dataclass(frozen=True)
class Context:
    repository: Repository
    host: Host
    destinations: dict[Target, Destination] = field(default_factory=dict)  # a cache

    def shows(self, section: str) -> bool:
        return section in self.repository.settings.sections

    def line_anchor(self, line: int) -> str:
        """Return the anchor of a line, or none where pages have no source."""
        return f"L{line}" if line and self.shows("source") else ""

    def file_ref(self, file: File, line: int = 0, text: str = "") -> Inline:
        if not file.entry.has_page:
            return Code(text or file.path)
        return Ref(text or file.path, file.path, self.line_anchor(line))

    def line_ref(self, file: File, line: int) -> Ref:
        return Ref(f"line {line}", file.path, self.line_anchor(line), is_code=False)

    def folder_ref(self, path: str) -> Ref:
        if path:
            return Ref(f"{path}/", path)
        return Ref(self.repository.settings.title, path, is_code=False)

    def path_ref(self, path: str) -> Inline:
        file = self.repository.catalog.by_path.get(path)
        return self.file_ref(file) if file else self.folder_ref(path)

    def symbol_anchor(self, target: Target) -> str:
        if self.shows("symbols"):
            return self.repository.anchors(self.repository.files[target.file])[target.symbol]
        return self.line_anchor(self.repository.symbol(target).line)

    def symbol_ref(self, target: Target, text: str = "") -> Ref:
        file = self.repository.files[target.file]
        text = text or local_name(file, self.repository.symbol(target))
        return Ref(text, file.path, self.symbol_anchor(target))

    def external_url(self, file: File, name: str) -> str | None:
        """Return where another project documents a name that *file* imports."""
        return self.host.external_urls.get(name) if file.entry.language == "python" else None

    def breadcrumbs(self, path: str) -> Paragraph:
        above: list[Inline] = [
            Ref(folder.rpartition("/")[2], folder, is_code=False) if folder else self.folder_ref("")
            for folder in reversed(ancestors(path))
        ]
        return Paragraph(joined([*above, path.rpartition("/")[2]], " / "), "path")


def excerpt(file: File, line: int) -> str:
    text = file.record.lines.row(line).strip()
    return text if len(text) <= MAX_EXCERPT else text[: MAX_EXCERPT - 1] + "…"
