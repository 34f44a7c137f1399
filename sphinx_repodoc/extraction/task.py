"""One unit of a worker's work."""

from dataclasses import replace
from typing import NamedTuple

from sphinx_repodoc.digests import digest
from sphinx_repodoc.extraction.cache import code_version
from sphinx_repodoc.extraction.extract import Job, extract
from sphinx_repodoc.extraction.interface import interface_digest
from sphinx_repodoc.model import Record


class Task(NamedTuple):
    job: Job
    is_readme: bool = False

    @property
    def key(self) -> str:
        """A digest of all that the record depends on."""
        return digest((code_version(), *self.job, self.is_readme))

    def run(self) -> Record:
        record = extract(self.job)
        return replace(
            record,
            rendered=self._rendered(record),
            key=self.key,
            interface=interface_digest(record.lines, record.outline),
            is_fallback=bool(self.job.failure),
        )

    def _rendered(self, record: Record) -> str:
        if not self.is_readme or self.job.failure:
            return ""
        # Slow to import, and most workers meet no README.
        from sphinx_repodoc.extraction.readme import render_readme

        return render_readme(record.lines.text, self.job.language)

    def plain(self, failure: str) -> "Task":
        """Return the task that takes just the text, because this one failed."""
        return Task(self.job._replace(failure=failure))
