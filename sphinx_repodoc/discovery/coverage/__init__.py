"""Coverage reports: which lines of our files the tests have run. We never run them ourselves."""

from sphinx_repodoc.discovery.coverage.merging import Measured, read_coverage

__all__ = ["Measured", "read_coverage"]
