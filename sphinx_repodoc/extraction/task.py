"""One unit of a worker's work."""

from dataclasses import replace
from typing import NamedTuple

from sphinx_repodoc.extraction.extract import Job, extract
from sphinx_repodoc.model import Record


class Task(NamedTuple):
    job: Job
    is_readme: bool = False

    def run(self) -> Record:
        record = extract(self.job)
        if not self.is_readme or self.job.failure:
            return record
        # Slow to import, and most workers meet no README.
        from sphinx_repodoc.extraction.readme import render_readme

        return replace(record, rendered=render_readme(record.lines.text, self.job.language))

    def plain(self, failure: str) -> "Task":
        """Return the task that takes just the text, because this one failed."""
        return Task(self.job._replace(failure=failure))
